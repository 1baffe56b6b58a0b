/* One negotiation cycle: HTCondor's decisions, in HTCondor's order. */
#pragma once

#include "match/matcher.h"
#include "policy/settings.h"
#include "policy/source.h"

struct cycle_options {
    const struct settings *settings;
    struct workers *threads;
    haggle_simd simd;
};

struct cycle_report {
    struct match_counters counters;
    uint32_t slots_on_offer, spins;
    double prepare_seconds; /* before the first request */
};

struct cycle;

/* The rest run under a guard (base/guard.h). NULL if there is no memory. */
struct cycle *cycle_create(void);
void cycle_destroy(struct cycle *cycle);

/* Once for each cycle. Fails only on a malformed knob. */
bool cycle_run(struct cycle *cycle, struct source *source, const struct cycle_options *options,
               struct cycle_report *report, haggle_error *error);

/* A question about each request, to be answered without negotiating. */
struct probe {
    uint32_t boundary;  /* divides the slots, all of which must be unclaimed, into two sets */
    const bool *wanted; /* by request */
    uint8_t *findings;  /* by request: enum probe_finding */
};

enum probe_finding {
    FITS_FIRST = 1 << 0,    /* a slot before the boundary matches */
    FITS_SECOND = 1 << 1,   /* one from it on does; not looked for after FITS_FIRST */
    ACCEPTS_SECOND = 1 << 2 /* one of those passes the job's Requirements; only if none matches */
};

/* In place of cycle_run(). */
bool cycle_probe(struct cycle *cycle, struct source *source, const struct cycle_options *options,
                 const struct probe *probe, haggle_error *error);

/* Where a submitter stands after the cycle. It lasts as long as that. */
struct position {
    const struct account *account;
    const struct group *group; /* NULL if the pool has none */
    double pool_weight;
};

struct position cycle_position(struct cycle *cycle, const struct submitter *submitter);

/* Visits each slot that is unclaimed and was not handed out, with what carving left of it. */
void cycle_visit_free_slots(struct cycle *cycle,
                            void (*visit)(void *context, const struct ad *slot), void *context);
