/* A distribution of waits, in memory that does not grow with their number.
 *
 * Waits are counted in buckets, 128 to each doubling, as a floating-point number with a short
 * mantissa would round them. Only the doublings that occur take memory. Zeroed, it is empty. */
#pragma once

#include "base/arena.h"
#include "haggle/simulate.h"

enum { WAIT_OCTAVES = 48 };

struct waits {
    uint64_t count;
    double sum, shortest, longest;
    uint64_t *octaves[WAIT_OCTAVES];
};

/* `seconds` is finite and not negative. */
void waits_add(struct waits *waits, struct arena *arena, double seconds);

haggle_waits waits_describe(const struct waits *waits);
