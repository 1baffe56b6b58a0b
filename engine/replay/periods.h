/* From a simulation's running totals to means over stretches of time. */
#pragma once

#include "haggle/simulate.h"
#include "sim/simulation.h"

/* The totals at which the next period starts. Zeroed, it starts with the run. */
struct periods {
    struct pool_report before; /* without its submitters */
    LIST(struct submitter_report) submitters;
    LIST(haggle_share) shares;
};

/* Ends a period at `pool` and starts the next. The result lasts until the next call. The arena
 * grows only with the submitters. */
haggle_period periods_next(struct periods *periods, const struct pool_report *pool,
                           struct arena *arena);
