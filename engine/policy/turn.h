/* One submitter's turn: its requests in order, until they or its share run out. */
#pragma once

#include "policy/state.h"

struct share {
    double limit;            /* of new slot weight, preempted or not */
    double unoccupied_limit; /* of that which preempts nobody; a group's quota can lower it */
    int32_t headroom;        /* below the submitter's ceiling */
    bool may_exceed_for_rank;
};

/* Takes what it hands out from `pie`. Returns whether a larger share could bring more matches. */
bool take_turn(struct cycle *cycle, const struct participant *participant,
               const struct share *share, double *pie);
