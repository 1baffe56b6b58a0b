/* The kernels in portable C: their specification, and the fallback. */
#include "match/kernels.h"

#include <math.h>

#define COMPARE(field, operator)                                                                   \
    for (unsigned i = 0; i < LANES; i++) {                                                         \
        mask |= (uint64_t)(a[i].field operator b[i].field) << i;                                   \
    }                                                                                              \
    return mask

#define COMPARE_BY_OP(field)                                                                       \
    uint64_t mask = 0;                                                                             \
    switch (op) {                                                                                  \
    case OP_LESS:                                                                                  \
        COMPARE(field, <);                                                                         \
    case OP_LESS_EQUAL:                                                                            \
        COMPARE(field, <=);                                                                        \
    case OP_EQUAL:                                                                                 \
        COMPARE(field, ==);                                                                        \
    case OP_NOT_EQUAL:                                                                             \
        COMPARE(field, !=);                                                                        \
    case OP_GREATER_EQUAL:                                                                         \
        COMPARE(field, >=);                                                                        \
    default:                                                                                       \
        COMPARE(field, >);                                                                         \
    }

static uint64_t compare_integers(enum expr_op op, const union lane *a, const union lane *b) {
    COMPARE_BY_OP(integer)
}

static uint64_t compare_reals(enum expr_op op, const union lane *a, const union lane *b) {
    COMPARE_BY_OP(real)
}

static void combine_integers(enum expr_op op, const union lane *a, const union lane *b,
                             union lane *out) {
    for (unsigned i = 0; i < LANES; i++) {
        const uint64_t x = (uint64_t)a[i].integer, y = (uint64_t)b[i].integer;
        out[i].integer = (int64_t)(op == OP_ADD ? x + y : op == OP_SUBTRACT ? x - y : x * y);
    }
}

static uint64_t combine_reals(enum expr_op op, const union lane *a, const union lane *b,
                              union lane *out) {
    uint64_t infinite = 0;
    for (unsigned i = 0; i < LANES; i++) {
        const double x = a[i].real, y = b[i].real;
        out[i].real = op == OP_ADD        ? x + y
                      : op == OP_SUBTRACT ? x - y
                      : op == OP_MULTIPLY ? x * y
                                          : x / y;
        infinite |= (uint64_t)(out[i].real == HUGE_VAL) << i;
    }
    return infinite;
}

static void to_reals(const union lane *in, uint64_t integers, uint64_t reals, union lane *out) {
    for (unsigned i = 0; i < LANES; i++) {
        out[i].real = integers >> i & 1 ? (double)in[i].integer : reals >> i & 1 ? in[i].real : 0;
    }
}

static void round_to_floats(union lane *reals) {
    for (unsigned i = 0; i < LANES; i++) {
        reals[i].real = (float)reals[i].real;
    }
}

static void fill(uint64_t mask, union lane value, union lane *out) {
    if (mask == ALL_LANES) {
        for (unsigned i = 0; i < LANES; i++) {
            out[i] = value;
        }
        return;
    }
    while (mask) {
        out[take_lane(&mask)] = value;
    }
}

static void blend(uint64_t mask, const union lane *in, union lane *out) {
    while (mask) {
        const unsigned lane = take_lane(&mask);
        out[lane] = in[lane];
    }
}

static uint64_t greatest(uint64_t mask, const union lane *reals) {
    uint64_t winners = 0;
    double best = -HUGE_VAL;
    while (mask) {
        const unsigned lane = take_lane(&mask);
        if (reals[lane].real >= best) {
            winners = (reals[lane].real > best ? 0 : winners) | lane_bit(lane);
            best = reals[lane].real;
        }
    }
    return winners;
}

const struct kernels scalar_kernels = {
    HAGGLE_SIMD_SCALAR,
    compare_integers,
    compare_reals,
    combine_integers,
    combine_reals,
    to_reals,
    round_to_floats,
    fill,
    blend,
    greatest,
};
