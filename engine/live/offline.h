/* Matches with the ads of machines that are switched off. The collector hears of them, so that
 * condor_rooster or a provisioner can start the machines. */
#pragma once

#include "live/pool.h"

/* Start from zero, with the pool. */
struct offline_matches {
    struct pool *pool;
    struct map by_slot;
    LIST(struct offline_slot *) slots;
};

/* Does nothing if the slot is not offline. */
void offline_note(struct offline_matches *matches, const struct match *match);

/* Merges them into the slots' ads in each collector. Failures are logged. */
void offline_report(const struct offline_matches *matches);
