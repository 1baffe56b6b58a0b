/* Where the time of a cycle goes. */
#ifndef HAGGLE_PROFILE_H
#define HAGGLE_PROFILE_H

#include "haggle/snapshot.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct haggle_profile haggle_profile;

/* The views overlap: each is a way to divide the same time. */
typedef enum haggle_profile_view {
    HAGGLE_BY_SUBMITTER = 0,  /* its turns; work that later turns reuse counts for the first */
    HAGGLE_BY_EXPRESSION = 1, /* a clause of the jobs or the slots, or a rank or other policy */
    HAGGLE_BY_ATTRIBUTE = 2,  /* gathering it from the slots, and each expression that names it */
    HAGGLE_BY_SCALAR_PART = 3 /* what left the vector path */
} haggle_profile_view;

typedef struct haggle_cost {
    const char *name; /* of the submitter or the attribute, or the expression's text */
    const char *side; /* of an expression or a part: "job", "slot" or "policy"; else "" */
    double seconds;
    uint64_t vector_evaluations, scalar_evaluations;
} haggle_cost;

/* Runs a cycle as haggle_cycle_run() does, but on one thread and timing each step. On success the
 * caller owns `*profile`, which does not depend on the snapshot; on failure it is NULL. */
HAGGLE_API haggle_status haggle_profile_cycle(haggle_snapshot *snapshot, haggle_profile **profile,
                                              haggle_error *error);

/* Accepts NULL. */
HAGGLE_API void haggle_profile_destroy(haggle_profile *profile);

/* These last as long as the profile. Costs come dearest first. */
HAGGLE_API const haggle_cost *haggle_profile_total(const haggle_profile *profile);
HAGGLE_API const haggle_cost *haggle_profile_costs(const haggle_profile *profile,
                                                   haggle_profile_view view, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
