/* A pool over time: startds, schedds and an accountant around the real negotiation cycle.
 *
 * A simulation runs on the calling thread and shares nothing that changes, so several can run at
 * once. Times are seconds since the start of the run, which is the arrival of the first job. */
#pragma once

#include "haggle/match.h"
#include "hosts/hosts.h"
#include "policy/source.h"
#include "submit/job_stream.h"

enum job_fate {
    FATE_COMPLETED,
    FATE_REMOVED, /* by a periodic expression */
    FATE_REFUSED, /* see `shared_job.refusal` */
    FATE_IDLE,    /* these three: its state when the run ended */
    FATE_RUNNING,
    FATE_HELD,
};

/* The texts last for the call. */
struct job_report {
    uint64_t sequence; /* its place in the stream, from 0 */
    const struct shared_job *shared;
    int32_t cluster, proc;
    uint32_t submitter; /* numbered from 0, in order of arrival */
    struct text submitter_name;
    enum job_fate fate;
    const char *why; /* it did not complete, as a phrase; "" if it did */
    double request_cpus, request_memory, request_gpus;

    double arrival;
    double end;       /* when it left the queue, or the run ended */
    double waited;    /* all the time that it was idle */
    double work_lost; /* seconds of the runs that were cut short */
    uint32_t starts, evictions;

    /* Only if it started. All but `first_start` are of its last run. */
    double first_start, start, stop;
    uint64_t claim;        /* from 1, in the order that claims were made */
    struct text slot;      /* the name of a static slot, or of a dynamic slot's parent */
    uint32_t dynamic_slot; /* the 4 of slot1_4@host; 0 for a static slot */
    double slot_cpus, slot_memory, slot_disk, slot_gpus, slot_weight;
};

/* Each is a level in `pool_report.now`, and that level times seconds in `pool_report.sum`. */
struct pool_levels {
    double cpus;              /* of the hosts that are in the pool: the sum of the next five */
    double cpus_used;         /* that running jobs asked for */
    double cpus_claimed_idle; /* claimed, without a job or beyond its request */
    double cpus_stranded;     /* unclaimed, in a slot with too little memory or disk for any job */
    double cpus_draining;     /* unclaimed, on a host that is draining */
    double cpus_free;
    double memory, memory_used; /* MB */
    double gpus, gpus_used;
    double hosts;
    double idle_jobs, running_jobs, held_jobs;
};

struct pool_counts {
    uint64_t arrived, started, completed, removed, holds;
    uint64_t cycles, matches, claims, claim_reuses;
    /* Evictions, by cause. */
    uint64_t rank_preemptions, priority_preemptions, policy_evictions, drain_evictions,
        departure_evictions;
    uint64_t drains;
    double cpu_seconds_lost; /* the part of `sum.cpus_used` that went to runs cut short */
};

struct submitter_report {
    struct text name;
    struct text group; /* empty if the pool has no groups */
    uint64_t idle_jobs, running_jobs;
    double weight;   /* of the slots that it has claimed */
    double priority; /* effective, as of the last cycle */
    /* Weight times seconds. `promised` is its part of the pool, or of its group's allocation, by
     * priority, and no more than it asked for. `delivered` is what it claimed. */
    double promised, delivered;
};

/* All that it points to lasts for the call, or after the run as long as the simulation. */
struct pool_report {
    double time;
    struct pool_levels now, sum;
    struct pool_counts counts;                 /* since the start */
    const struct submitter_report *submitters; /* by number */
    size_t submitter_count;
};

/* Any callback may be NULL. They run under the simulation's guard; false stops the run. */
struct observer {
    void *context;
    /* Once for each job: as it leaves the queue, or in order of arrival when the run ends. */
    bool (*job)(void *context, const struct job_report *job);
    /* At 0, at each multiple of `sample_interval`, and at the end. Also serves to show progress. */
    bool (*sample)(void *context, const struct pool_report *pool);
    haggle_warning_handler *warn; /* of what is not modelled */
};

/* All of it is borrowed for as long as the simulation lasts. Only `hosts` may be shared with
 * another simulation. */
struct simulation_options {
    const haggle_config_options *config; /* the pool's; it is read as each daemon would */
    const char *folder; /* may be NULL; a map file here replaces one of that name */
    const struct hosts *hosts;
    struct job_stream *jobs;
    const struct standing *standings; /* priorities to start from; may be NULL */
    size_t standing_count;
    struct observer observer;
    uint64_t seed;
    double duration;        /* 0 to run until nothing more can happen */
    double sample_interval; /* 0 for no samples */
    haggle_simd simd;
};

enum ending {
    ENDING_FINISHED, /* no job is left */
    ENDING_STUCK,    /* those that are left can never finish */
    ENDING_TIME,     /* `duration` has passed */
    ENDING_STOPPED,  /* by the observer; the jobs left are not reported */
};

struct simulation_result {
    enum ending ending;
    int64_t epoch; /* the Unix time of the start */
    struct pool_report pool;
};

struct simulation;

/* NULL if there is no memory. */
struct simulation *simulation_create(void);

/* Accepts NULL. */
void simulation_destroy(struct simulation *simulation);

/* Once for each simulation, under a guard (base/guard.h). Fails on a malformed knob. */
bool simulation_run(struct simulation *simulation, const struct simulation_options *options,
                    struct simulation_result *result, haggle_error *error);
