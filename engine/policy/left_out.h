/* Which slots a source may leave out of a cycle, and what each then adds to `struct left_out`. An
 * answer holds while the settings, and the attributes that it was worked out from, stay the same.
 */
#pragma once

#include "classad/eval.h"
#include "policy/settings.h"

/* A text's data is NULL where there is none. */
struct contribution {
    double weight;         /* that `payer` is charged */
    struct text payer;     /* the account of a `struct holding` */
    struct text limits[2]; /* each the list of a `struct limit_use` */
    double total_weight;   /* for `least_weight`, and for `pool_weight` if `in_pool_size` */
    int32_t cores;         /* for `pool_cores` */
    bool in_pool_size, has_consumption_policy;
};

/* Its texts are borrowed from the slot, or are in `arena`. */
struct contribution slot_contribution(const struct settings *settings, struct evaluator *evaluator,
                                      struct arena *arena, const struct ad *slot);

/* Whether no job can get the slot, whatever the time. It is so if it is claimed and nothing can
 * preempt it, or if a clause of its Requirements fails without a look at the job, as `MY.Cpus > 0`
 * does in a partitionable slot that is used up. */
bool slot_may_be_left_out(const struct settings *settings, struct evaluator *evaluator,
                          struct arena *scratch, const struct ad *slot);

/* The same for all claimed slots that are not partitionable and have this Rank, which may be NULL.
 * Their CurrentRank must be what that Rank gives. */
bool claimed_slots_may_be_left_out(const struct settings *settings, const struct expr *rank);
