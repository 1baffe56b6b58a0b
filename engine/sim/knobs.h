/* The knobs of the schedds, of the cycle's timing and of condor_defrag, read once. */
#pragma once

#include "policy/settings.h"
#include "sim/timers.h"

/* Such as SYSTEM_PERIODIC_HOLD and its named kin. */
typedef LIST(const struct expr *) policy_list;

enum periodic_action { PERIODIC_VACATE, PERIODIC_HOLD, PERIODIC_RELEASE, PERIODIC_REMOVE };

enum { PERIODIC_ACTIONS = PERIODIC_REMOVE + 1 };

enum drain_speed { DRAIN_GRACEFUL, DRAIN_AT_ONCE };

struct defrag_knobs {
    bool is_running;
    ticks interval;
    double machines_per_hour;
    int64_t most_draining, most_whole; /* negative for no limit */
    enum drain_speed speed;
    /* Any of these may be NULL. */
    const struct expr *requirements, *whole_machine, *cancel, *rank, *start;
};

struct knobs {
    ticks cycle_period;    /* from one cycle to the next, unless a schedd asks for one */
    ticks least_cycle_gap; /* even then */
    ticks schedd_period, least_schedd_gap;
    ticks periodic_interval; /* 0 if periodic expressions are off */

    ticks patience;         /* with a queue that no job leaves */
    int64_t most_running;   /* on one schedd */
    int64_t request_budget; /* the jobs of one submitter that a schedd offers in a turn */
    int64_t most_releases;
    bool takes_leftovers, reuse_heeds_limits, asks_for_cycles;
    struct text uid_domain;
    const struct expr
        *turnaround; /* seconds from a job's end until its claim is free; may be NULL */
    policy_list system_periodic[PERIODIC_ACTIONS];
    struct defrag_knobs defrag;
};

/* The pool's configuration, as each daemon reads it. */
struct daemon_configs {
    struct config *negotiator, *schedd, *defrag;
};

/* Borrows from `configs`. */
bool knobs_read(struct knobs *knobs, struct arena *arena, const struct daemon_configs *configs,
                haggle_error *error);

/* Of odd lines, and of knobs that would change what a real pool does but not the simulation. */
void knobs_warn(struct arena *arena, const struct daemon_configs *configs,
                haggle_warning_handler *warn, void *context);
