/* The significant attributes: the names that slots and policy may look for in a job. A request
 * holds only these and what they refer to, and jobs that agree on them are one autocluster. */
#pragma once

#include "base/map.h"
#include "classad/eval.h"
#include "policy/settings.h"

/* Names in order of arrival, each once. Set the arenas, and zero the rest. */
struct name_set {
    struct map seen;
    LIST(struct name) names;
};

void name_set_add(struct name_set *set, const struct name *name);

/* Adds what the slot's attributes look for. `is_busy`: it is claimed and not partitionable.
 * A visit of `slot` may leave out lone values and lists, which are passed over anyway. */
void significant_add_slot(struct name_set *names, struct evaluator *evaluator,
                          struct arena *scratch, const struct settings *settings,
                          const struct ad *slot, bool is_busy);

/* Adds what the negotiator's own expressions look for, judged by the pool's first slot. */
void significant_add_policy(struct name_set *names, struct evaluator *evaluator,
                            struct arena *scratch, const struct settings *settings,
                            const struct ad *first_slot, bool is_busy);

/* Takes out those that HTCondor or the configuration rule out, and adds the schedd's. */
bool significant_finish(struct name_set *names, struct evaluator *evaluator,
                        const struct settings *settings, haggle_error *error);
