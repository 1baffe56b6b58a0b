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

/* Visits each slot that is unclaimed and was not handed out, with what carving left of it. */
void cycle_visit_free_slots(struct cycle *cycle,
                            void (*visit)(void *context, const struct ad *slot), void *context);
