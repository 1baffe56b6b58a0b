#include "replay/waits.h"

#include <float.h>
#include <math.h>

enum {
    STEP_BITS = 7,
    STEPS = 1 << STEP_BITS,
    BUCKETS = WAIT_OCTAVES * STEPS,
    LEAST_EXPONENT = -10, /* a wait below a millisecond counts as none */
};

/* The bits of a positive double rise with its value: its exponent and first digits are an index. */
static size_t bucket_of(double seconds) {
    int64_t bits;
    memcpy(&bits, &seconds, sizeof bits);
    const int64_t first = (int64_t)(DBL_MAX_EXP - 1 + LEAST_EXPONENT) * STEPS;
    const int64_t bucket = bits / (INT64_C(1) << (DBL_MANT_DIG - 1 - STEP_BITS)) - first;
    return bucket < 0 ? 0 : bucket < BUCKETS ? (size_t)bucket : BUCKETS - 1;
}

static double least_in(size_t bucket) {
    const size_t octave = bucket / STEPS, step = bucket % STEPS;
    return bucket ? ldexp(1 + (double)step / STEPS, (int)octave + LEAST_EXPONENT) : 0;
}

void waits_add(struct waits *waits, struct arena *arena, double seconds) {
    const size_t bucket = bucket_of(seconds);
    uint64_t **octave = &waits->octaves[bucket / STEPS];
    if (!*octave) {
        *octave = ARENA_ARRAY(arena, uint64_t, STEPS);
    }
    (*octave)[bucket % STEPS]++;
    waits->shortest = waits->count && waits->shortest < seconds ? waits->shortest : seconds;
    waits->longest = waits->longest > seconds ? waits->longest : seconds;
    waits->sum += seconds;
    waits->count++;
}

/* By nearest rank: the least wait that so many in a hundred do not exceed. */
static double percentile(const struct waits *waits, uint64_t percent) {
    const uint64_t rank = (waits->count * percent + 99) / 100;
    uint64_t seen = 0;
    for (size_t octave = 0; rank < waits->count && octave < WAIT_OCTAVES; octave++) {
        for (size_t step = 0; waits->octaves[octave] && step < STEPS; step++) {
            seen += waits->octaves[octave][step];
            if (seen >= rank) {
                return fmax(least_in(octave * STEPS + step), waits->shortest);
            }
        }
    }
    return waits->longest;
}

haggle_waits waits_describe(const struct waits *waits) {
    return (haggle_waits){
        .jobs = waits->count,
        .mean = waits->count ? waits->sum / (double)waits->count : 0,
        .median = percentile(waits, 50),
        .p90 = percentile(waits, 90),
        .p95 = percentile(waits, 95),
        .p99 = percentile(waits, 99),
        .longest = waits->longest,
    };
}
