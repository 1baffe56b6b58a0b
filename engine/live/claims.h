/* The claim ids of the private ads. Each is handed out at most once a cycle. */
#pragma once

#include "live/pool.h"

/* Start from zero, with the pool. */
struct claims {
    struct pool *pool;
    struct map ads;             /* by name and address, a private ad */
    struct slot_claims **slots; /* each NULL until it is asked for */
};

void claims_index(struct claims *claims);

/* How many the slot has left. */
uint32_t claims_left(struct claims *claims, uint32_t slot);

/* What the schedd needs for the match: the slot's next claim id, and those of the dynamic slots to
 * preempt. It is empty if one is missing, and lasts as long as `arena`. */
struct text claims_for(struct claims *claims, const struct match *match, struct arena *arena);

/* Uses up that next claim id. */
void claims_spend(struct claims *claims, uint32_t slot);
