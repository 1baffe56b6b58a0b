/* What the negotiator reads from every slot before it matches any: state, user and weight. */
#pragma once

#include "match/matcher.h"
#include "policy/settings.h"

/* A text's data is NULL where the slot has no such string. */
struct slot_facts {
    double weight;
    struct text payer;    /* who is charged for it now */
    struct text occupant; /* who would be preempted: the next user, if one is waiting for it */
    struct text limits[2];
    const struct expr *preempting_rank;
    int32_t multiplier; /* an offline ad can stand for many slots */
    int32_t cpus;
    bool on_offer, partitionable;
    bool busy;           /* Claimed or Preempting */
    bool in_pool_size;   /* passes NEGOTIATOR_SLOT_POOLSIZE_CONSTRAINT */
    bool default_weight; /* its SlotWeight is to be SLOT_WEIGHT */
};

/* Of a slot on its own. Whether it is on offer is not to be relied on, as that takes the time. */
struct slot_facts slot_facts_of(const struct settings *settings, struct evaluator *evaluator,
                                struct arena *arena, const struct ad *slot);

/* One for each slot, in `arena`. */
struct slot_facts *slot_facts_read(struct matcher *matcher, struct arena *arena,
                                   const struct ad_list *slots, const struct settings *settings,
                                   int64_t now);
