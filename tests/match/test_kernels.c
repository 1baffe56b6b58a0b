/* Each vector kernel against its scalar twin, bit for bit, and the twin against plain reasoning. */
#include "match/kernels.h"
#include "random_ads.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { ROUNDS = 2000 };

static union lane random_integer(struct dice *dice) {
    static const int64_t edges[] = {0,
                                    1,
                                    -1,
                                    2,
                                    INT64_MAX,
                                    INT64_MIN,
                                    INT32_MAX,
                                    INT32_MIN,
                                    (1LL << 53) + 1,
                                    -(1LL << 53) - 1,
                                    1LL << 32};
    return (union lane){.integer = roll(dice, 2) ? edges[roll(dice, COUNT_OF(edges))]
                                                 : (int64_t)roll_bits(dice) >> roll(dice, 64)};
}

static union lane random_real(struct dice *dice, bool with_nan) {
    static const double edges[] = {NAN,     0.0,      -0.0,      1,       -1,
                                   0.1,     HUGE_VAL, -HUGE_VAL, DBL_MAX, -DBL_MAX,
                                   DBL_MIN, 5e-324,   16777217,  1e39};
    const unsigned edge =
        with_nan ? roll(dice, COUNT_OF(edges)) : 1 + roll(dice, COUNT_OF(edges) - 1);
    return (union lane){.real =
                            roll(dice, 2) ? edges[edge] : (double)random_integer(dice).integer / 7};
}

static uint64_t random_mask(struct dice *dice) {
    const uint64_t some = roll_bits(dice), other = roll_bits(dice);
    const uint64_t masks[] = {0, ALL_LANES, lane_bit(roll(dice, LANES)), some, some & other};
    return masks[roll(dice, COUNT_OF(masks))];
}

/* One lane more at each end exposes a stray write, and keeps the rest off vector alignment. */
struct lanes {
    union lane before, at[LANES], after;
};

static struct lanes random_lanes(struct dice *dice, bool reals, bool with_nan) {
    struct lanes lanes = {.before.integer = 77, .after.integer = 77};
    for (unsigned i = 0; i < LANES; i++) {
        lanes.at[i] = reals ? random_real(dice, with_nan) : random_integer(dice);
    }
    return lanes;
}

/* The payload of a NaN depends on the order of an instruction's operands, and nothing reads it. */
static void assert_same_reals(struct lanes a, struct lanes b) {
    for (unsigned i = 0; i < LANES; i++) {
        a.at[i].real = isnan(a.at[i].real) ? NAN : a.at[i].real;
        b.at[i].real = isnan(b.at[i].real) ? NAN : b.at[i].real;
    }
    assert_memory_equal(&a, &b, sizeof a);
}

static void check_operators(const struct kernels *vector, struct dice *dice) {
    const struct kernels *twin = &scalar_kernels;
    const struct lanes i = random_lanes(dice, false, false), j = random_lanes(dice, false, false);
    const struct lanes x = random_lanes(dice, true, true), y = random_lanes(dice, true, true);
    for (enum expr_op op = OP_LESS; op <= OP_GREATER; op++) {
        assert_int_equal(vector->compare_integers(op, i.at, j.at),
                         twin->compare_integers(op, i.at, j.at));
        assert_int_equal(vector->compare_reals(op, x.at, y.at),
                         twin->compare_reals(op, x.at, y.at));
    }
    for (enum expr_op op = OP_ADD; op <= OP_DIVIDE; op++) {
        struct lanes got = i, expected = i;
        assert_int_equal(vector->combine_reals(op, x.at, y.at, got.at),
                         twin->combine_reals(op, x.at, y.at, expected.at));
        assert_same_reals(got, expected);
        if (op != OP_DIVIDE) {
            vector->combine_integers(op, i.at, j.at, got.at);
            twin->combine_integers(op, i.at, j.at, expected.at);
            assert_memory_equal(&got, &expected, sizeof got);
        }
    }
}

static void check_moves(const struct kernels *vector, struct dice *dice) {
    const struct kernels *twin = &scalar_kernels;
    const struct lanes in = random_lanes(dice, false, false),
                       ordered = random_lanes(dice, true, false);
    const uint64_t mask = random_mask(dice), other = random_mask(dice) & ~mask;
    struct lanes got = random_lanes(dice, true, true), expected = got;
    vector->round_to_floats(got.at);
    twin->round_to_floats(expected.at);
    assert_same_reals(got, expected);
    got = expected = ordered;
    vector->fill(mask, in.at[0], got.at);
    twin->fill(mask, in.at[0], expected.at);
    vector->blend(other, in.at, got.at);
    twin->blend(other, in.at, expected.at);
    assert_memory_equal(&got, &expected, sizeof got);
    vector->to_reals(in.at, mask, other, got.at);
    twin->to_reals(in.at, mask, other, expected.at);
    assert_memory_equal(&got, &expected, sizeof got);
    assert_int_equal(vector->greatest(mask, ordered.at), twin->greatest(mask, ordered.at));
}

static void check_against_twin(haggle_simd simd) {
    if (simd > haggle_simd_best()) {
        skip();
    }
    assert_int_equal(kernels_for(simd)->simd, simd);
    struct dice dice = {1};
    for (unsigned round = 0; round < ROUNDS; round++) {
        check_operators(kernels_for(simd), &dice);
        check_moves(kernels_for(simd), &dice);
    }
}

static void avx2_agrees_with_scalar(void **state) {
    (void)state;
    check_against_twin(HAGGLE_SIMD_AVX2);
}

static void avx512_agrees_with_scalar(void **state) {
    (void)state;
    check_against_twin(HAGGLE_SIMD_AVX512);
}

static void scalar_kernels_mean_what_they_say(void **state) {
    (void)state;
    const struct kernels *kernels = &scalar_kernels;
    union lane counting[LANES], fours[LANES], out[LANES];
    for (unsigned i = 0; i < LANES; i++) {
        counting[i].integer = i;
    }
    kernels->fill(ALL_LANES, (union lane){.integer = 4}, fours);
    assert_int_equal(kernels->compare_integers(OP_LESS, counting, fours), 0xf);
    assert_int_equal(kernels->compare_integers(OP_EQUAL, counting, fours), 0x10);
    kernels->combine_integers(OP_SUBTRACT, fours, counting, out);
    assert_int_equal(out[63].integer, -59);

    kernels->to_reals(counting, 0xff, 0, out);
    assert_true(out[7].real == 7 && out[8].real == 0);
    assert_int_equal(kernels->greatest(0x3f, out), 0x20);
    assert_int_equal(kernels->greatest(0x301, out), 0x301);
    kernels->to_reals(fours, ALL_LANES, 0, fours);
    assert_int_equal(kernels->combine_reals(OP_DIVIDE, fours, out, out), ~(uint64_t)0xfe);
    out[0].real = 16777217;
    kernels->round_to_floats(out);
    assert_true(out[0].real == 16777216);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scalar_kernels_mean_what_they_say),
        cmocka_unit_test(avx2_agrees_with_scalar),
        cmocka_unit_test(avx512_agrees_with_scalar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
