/* These use AVX-512's masks and compression on vectors of 256 bits. With 512 bits, reading a large
 * pool took a tenth longer on a Skylake Xeon than with AVX2: runs are short and never aligned, and
 * the lower clock slows the kernel's copying too. */
#include "ingest/kernels.h"

#include <immintrin.h>

enum { HALF = 32, BYTES = 2 * HALF, LANES = 8 };

static __m256i load(const void *from) {
    return _mm256_loadu_si256(from);
}

static void store(void *to, __m256i vector) {
    _mm256_storeu_si256(to, vector);
}

static uint64_t find_byte(const char *text, char wanted) {
    const __m256i bytes = _mm256_set1_epi8(wanted);
    return _mm512_kunpackd(_mm256_cmpeq_epi8_mask(load(text + HALF), bytes),
                           _mm256_cmpeq_epi8_mask(load(text), bytes));
}

static size_t common_prefix(const char *a, const char *b, size_t size) {
    for (size_t at = 0; at < size; at += BYTES) {
        __builtin_prefetch(b + at + TEXT_LOOKAHEAD);
        const uint64_t differing =
            _mm512_kunpackd(_mm256_cmpneq_epi8_mask(load(a + at + HALF), load(b + at + HALF)),
                            _mm256_cmpneq_epi8_mask(load(a + at), load(b + at)));
        if (differing) {
            at += _tzcnt_u64(differing);
            return at < size ? at : size;
        }
    }
    return size;
}

static struct line_extent measure_line(const char *text, size_t size) {
    const uint32_t equals = (uint32_t)_tzcnt_u64(find_byte(text, '='));
    uint64_t quotes = 0;
    uint64_t backslashes = 0;
    for (size_t at = 0;; at += BYTES) {
        const uint64_t text_end = size - at < BYTES ? UINT64_C(1) << (size - at) : 0;
        const uint64_t stops = find_byte(text + at, '\n') | find_byte(text + at, '\0') | text_end;
        const uint64_t in_line = ~stops & (stops - 1);
        quotes ^= find_byte(text + at, '"') & in_line;
        backslashes |= find_byte(text + at, '\\') & in_line;
        if (stops) {
            const uint64_t odd_quotes = (uint64_t)_mm_popcnt_u64(quotes) & 1;
            at += _tzcnt_u64(stops);
            return (struct line_extent){at, equals < at ? equals : NAME_REACH,
                                        (odd_quotes | backslashes) != 0};
        }
    }
}

/* Copies one vector of each column, and marks the lines that end past the limit. */
static inline __mmask8 copy_vector(const struct line_columns *to, uint32_t target,
                                   const struct line_columns *from, uint32_t source, __m256i limit,
                                   __m256i shift) {
    const __m256i ends = load(from->ends + source);
    store(to->ends + target, _mm256_add_epi32(ends, shift));
    store(to->names + target, load(from->names + source));
    store(to->lines + target, load(from->lines + source));
    return _mm256_cmpgt_epi32_mask(ends, limit);
}

static uint32_t copy_lines(const struct line_columns *to, uint32_t to_index,
                           const struct line_columns *from, uint32_t from_index, uint32_t limit,
                           uint32_t shift) {
    const struct line_columns out = *to;
    const struct line_columns in = *from;
    const __m256i limits = _mm256_set1_epi32((int)limit);
    const __m256i shifts = _mm256_set1_epi32((int)shift);
    for (uint32_t count = 0;; count += 2 * LANES) {
        const uint32_t source = from_index + count;
        const uint32_t target = to_index + count;
        prefetch_columns(&in, source);
        const __mmask8 low = copy_vector(&out, target, &in, source, limits, shifts);
        const __mmask8 high =
            copy_vector(&out, target + LANES, &in, source + LANES, limits, shifts);
        const uint32_t beyond = _mm512_kunpackb(high, low);
        if (beyond) {
            return count + _tzcnt_u32(beyond);
        }
    }
}

static uint32_t find_changes(struct line_change *changes, const line_id *base, const line_id *lines,
                             uint32_t count) {
    const __m256i lane = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    const __m256i low_pairs = _mm256_setr_epi32(0, 8, 1, 9, 2, 10, 3, 11);
    const __m256i high_pairs = _mm256_add_epi32(low_pairs, _mm256_set1_epi32(LANES / 2));
    uint32_t found = 0;
    for (uint32_t at = 0; at < count; at += LANES) {
        const __m256i positions = _mm256_add_epi32(lane, _mm256_set1_epi32((int)at));
        const __m256i current = load(lines + at);
        const __mmask8 changed = _mm256_mask_cmpneq_epi32_mask(
            _mm256_cmplt_epu32_mask(positions, _mm256_set1_epi32((int)count)), current,
            load(base + at));
        const __m256i where = _mm256_maskz_compress_epi32(changed, positions);
        const __m256i what = _mm256_maskz_compress_epi32(changed, current);
        store(changes + found, _mm256_permutex2var_epi32(where, low_pairs, what));
        store(changes + found + LANES / 2, _mm256_permutex2var_epi32(where, high_pairs, what));
        found += (uint32_t)_mm_popcnt_u32(changed);
    }
    return found;
}

const struct ingest_kernels ingest_kernels_avx512 = {common_prefix, measure_line, copy_lines,
                                                     find_changes};
