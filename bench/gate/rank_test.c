#include "gate/rank_test.h"

#include "base/sort.h"

#include <math.h>

int by_size(const void *first, const void *second) {
    const double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

/* How many of the smallest rank sums together have at most this probability, if each rank's sign
 * is the toss of a coin. */
static size_t unlikely_sums(struct arena *scratch, size_t count, double risk) {
    const size_t half = count * (count + 1) / 4;
    double *probability = ARENA_ARRAY(scratch, double, half + 1);
    probability[0] = 1;
    for (size_t rank = 1; rank <= count; rank++) {
        for (size_t sum = half + 1; sum--;) {
            probability[sum] = (probability[sum] + (sum >= rank ? probability[sum - rank] : 0)) / 2;
        }
    }
    size_t sums = 0;
    double total = probability[0];
    while (sums < half && total <= risk) {
        total += probability[++sums];
    }
    return sums;
}

struct ratio_bounds bound_ratio(struct arena *scratch, const double *first, const double *second,
                                size_t count, double risk) {
    const struct arena_mark mark = arena_mark(scratch);
    double *means = ARENA_ARRAY(scratch, double, count *(count + 1) / 2);
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j <= i; j++) {
            means[size++] = sqrt(second[i] / first[i] * (second[j] / first[j]));
        }
    }
    sort_stably(scratch, means, size, sizeof *means, by_size);
    const size_t cut = unlikely_sums(scratch, count, risk);
    const struct ratio_bounds bounds = {
        cut ? means[cut - 1] : 0,
        sqrt(means[(size - 1) / 2] * means[size / 2]),
        cut ? means[size - cut] : (double)INFINITY,
    };
    arena_rewind(scratch, mark);
    return bounds;
}
