/* Wilcoxon's signed-rank test on pairs of times. It assumes no distribution, and a few runs that
 * something else disturbed cannot sway it. */
#pragma once

#include "base/arena.h"

/* Of the ratio of the second time to the first. */
struct ratio_bounds {
    double low, estimate, high; /* 0 and infinity if there are too few pairs to be that sure */
};

/* The estimate is Hodges and Lehmann's. Each bound is wrong with a probability of at most `risk`.
 * There are 1 to 1,000 pairs, and all times are positive. */
struct ratio_bounds bound_ratio(struct arena *scratch, const double *first, const double *second,
                                size_t count, double risk);

/* Orders doubles, for sort_stably(). */
int by_size(const void *first, const void *second);
