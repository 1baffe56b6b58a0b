/* The vector kernels. Each works on one batch: 64 lanes of 64 bits, with one bit of a mask for
 * each lane. kernels_scalar.c specifies them; the other instruction sets must agree bit for bit. */
#pragma once

#include "classad/expr.h"
#include "haggle/common.h"

enum { LANES = 64 };

#define ALL_LANES UINT64_MAX

struct atom;

union lane {
    int64_t integer;
    double real;
    const struct atom *string;
};

struct kernels {
    haggle_simd simd;

    /* OP_LESS to OP_GREATER. */
    uint64_t (*compare_integers)(enum expr_op op, const union lane *a, const union lane *b);
    uint64_t (*compare_reals)(enum expr_op op, const union lane *a, const union lane *b);

    /* OP_ADD, OP_SUBTRACT or OP_MULTIPLY, wrapping around. */
    void (*combine_integers)(enum expr_op op, const union lane *a, const union lane *b,
                             union lane *out);
    /* Those or OP_DIVIDE. Returns the lanes that became +infinity. */
    uint64_t (*combine_reals)(enum expr_op op, const union lane *a, const union lane *b,
                              union lane *out);

    /* Converts `integers`, copies `reals` and zeroes the rest, whose bits could be slow denormals.
     */
    void (*to_reals)(const union lane *in, uint64_t integers, uint64_t reals, union lane *out);
    void (*round_to_floats)(union lane *reals);

    /* These two leave the lanes outside `mask` alone. */
    void (*fill)(uint64_t mask, union lane value, union lane *out);
    void (*blend)(uint64_t mask, const union lane *in, union lane *out);

    /* The lanes of `mask` that hold its greatest real. None of them may be NaN. */
    uint64_t (*greatest)(uint64_t mask, const union lane *reals);
};

/* `simd` must be one that the processor has. */
const struct kernels *kernels_for(haggle_simd simd);

extern const struct kernels scalar_kernels, avx2_kernels, avx512_kernels;

static inline uint64_t lane_bit(unsigned lane) {
    return (uint64_t)1 << lane;
}

static inline unsigned first_lane(uint64_t mask) {
    return (unsigned)__builtin_ctzll(mask);
}

static inline unsigned lane_count(uint64_t mask) {
    return (unsigned)__builtin_popcountll(mask);
}

static inline bool is_one_lane(uint64_t mask) {
    return mask && !(mask & (mask - 1));
}

/* Takes the lowest lane out of a mask that is not empty. */
static inline unsigned take_lane(uint64_t *mask) {
    const unsigned lane = first_lane(*mask);
    *mask &= *mask - 1;
    return lane;
}
