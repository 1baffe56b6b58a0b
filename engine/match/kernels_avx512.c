/* The kernels for AVX-512: eight lanes an instruction, with the masks in mask registers. */
#include "match/kernels.h"

#include <immintrin.h>
#include <math.h>

enum { WIDTH = 8 };

#define EACH_VECTOR(i) _Pragma("GCC unroll 8") for (unsigned i = 0; i < LANES; i += WIDTH)

static inline __m512i integers_at(const union lane *lanes, unsigned i) {
    return _mm512_loadu_si512(lanes + i);
}

static inline __m512d reals_at(const union lane *lanes, unsigned i) {
    return _mm512_loadu_pd(lanes + i);
}

static inline __mmask8 mask_at(uint64_t mask, unsigned i) {
    return (__mmask8)(mask >> i);
}

#define COMPARE(instruction, load, predicate)                                                      \
    EACH_VECTOR(i) {                                                                               \
        mask |= (uint64_t)instruction(load(a, i), load(b, i), predicate) << i;                     \
    }                                                                                              \
    return mask

static uint64_t compare_integers(enum expr_op op, const union lane *a, const union lane *b) {
    uint64_t mask = 0;
    switch (op) {
    case OP_LESS:
        COMPARE(_mm512_cmp_epi64_mask, integers_at, _MM_CMPINT_LT);
    case OP_LESS_EQUAL:
        COMPARE(_mm512_cmp_epi64_mask, integers_at, _MM_CMPINT_LE);
    case OP_EQUAL:
        COMPARE(_mm512_cmp_epi64_mask, integers_at, _MM_CMPINT_EQ);
    case OP_NOT_EQUAL:
        COMPARE(_mm512_cmp_epi64_mask, integers_at, _MM_CMPINT_NE);
    case OP_GREATER_EQUAL:
        COMPARE(_mm512_cmp_epi64_mask, integers_at, _MM_CMPINT_NLT);
    default:
        COMPARE(_mm512_cmp_epi64_mask, integers_at, _MM_CMPINT_NLE);
    }
}

static uint64_t compare_reals(enum expr_op op, const union lane *a, const union lane *b) {
    uint64_t mask = 0;
    switch (op) {
    case OP_LESS:
        COMPARE(_mm512_cmp_pd_mask, reals_at, _CMP_LT_OQ);
    case OP_LESS_EQUAL:
        COMPARE(_mm512_cmp_pd_mask, reals_at, _CMP_LE_OQ);
    case OP_EQUAL:
        COMPARE(_mm512_cmp_pd_mask, reals_at, _CMP_EQ_OQ);
    case OP_NOT_EQUAL:
        COMPARE(_mm512_cmp_pd_mask, reals_at, _CMP_NEQ_UQ);
    case OP_GREATER_EQUAL:
        COMPARE(_mm512_cmp_pd_mask, reals_at, _CMP_GE_OQ);
    default:
        COMPARE(_mm512_cmp_pd_mask, reals_at, _CMP_GT_OQ);
    }
}

static void combine_integers(enum expr_op op, const union lane *a, const union lane *b,
                             union lane *out) {
    EACH_VECTOR(i) {
        const __m512i x = integers_at(a, i), y = integers_at(b, i);
        _mm512_storeu_si512(out + i, op == OP_ADD        ? _mm512_add_epi64(x, y)
                                     : op == OP_SUBTRACT ? _mm512_sub_epi64(x, y)
                                                         : _mm512_mullo_epi64(x, y));
    }
}

static uint64_t combine_reals(enum expr_op op, const union lane *a, const union lane *b,
                              union lane *out) {
    uint64_t infinite = 0;
    EACH_VECTOR(i) {
        const __m512d x = reals_at(a, i), y = reals_at(b, i);
        const __m512d result = op == OP_ADD        ? _mm512_add_pd(x, y)
                               : op == OP_SUBTRACT ? _mm512_sub_pd(x, y)
                               : op == OP_MULTIPLY ? _mm512_mul_pd(x, y)
                                                   : _mm512_div_pd(x, y);
        _mm512_storeu_pd(out + i, result);
        infinite |= (uint64_t)_mm512_cmp_pd_mask(result, _mm512_set1_pd(HUGE_VAL), _CMP_EQ_OQ) << i;
    }
    return infinite;
}

static void to_reals(const union lane *in, uint64_t integers, uint64_t reals, union lane *out) {
    EACH_VECTOR(i) {
        const __m512d copied = _mm512_maskz_mov_pd(mask_at(reals, i), reals_at(in, i));
        _mm512_storeu_pd(out + i,
                         _mm512_mask_cvtepi64_pd(copied, mask_at(integers, i), integers_at(in, i)));
    }
}

static void round_to_floats(union lane *reals) {
    EACH_VECTOR(i) {
        _mm512_storeu_pd(reals + i, _mm512_cvtps_pd(_mm512_cvtpd_ps(reals_at(reals, i))));
    }
}

static void fill(uint64_t mask, union lane value, union lane *out) {
    const __m512i values = _mm512_set1_epi64(value.integer);
    EACH_VECTOR(i) { /* a masked store would stall the load that follows it */
        _mm512_storeu_si512(
            out + i, mask == ALL_LANES
                         ? values
                         : _mm512_mask_mov_epi64(integers_at(out, i), mask_at(mask, i), values));
    }
}

static void blend(uint64_t mask, const union lane *in, union lane *out) {
    EACH_VECTOR(i) {
        _mm512_storeu_si512(out + i, _mm512_mask_mov_epi64(integers_at(out, i), mask_at(mask, i),
                                                           integers_at(in, i)));
    }
}

static uint64_t greatest(uint64_t mask, const union lane *reals) {
    __m512d best = _mm512_set1_pd(-HUGE_VAL);
    EACH_VECTOR(i) {
        best = _mm512_mask_max_pd(best, mask_at(mask, i), best, reals_at(reals, i));
    }
    best = _mm512_set1_pd(_mm512_reduce_max_pd(best));
    uint64_t winners = 0;
    EACH_VECTOR(i) {
        winners |= (uint64_t)_mm512_cmp_pd_mask(reals_at(reals, i), best, _CMP_EQ_OQ) << i;
    }
    return winners & mask;
}

const struct kernels avx512_kernels = {
    HAGGLE_SIMD_AVX512,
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
