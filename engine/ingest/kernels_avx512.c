#include "ingest/kernels.h"

#include <immintrin.h>

enum { BYTES = 64, LANES = 16 };

static uint64_t find_byte(__m512i bytes, char wanted) {
    return _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(wanted));
}

static size_t common_prefix(const char *a, const char *b, size_t size) {
    for (size_t at = 0; at < size; at += BYTES) {
        __builtin_prefetch(b + at + TEXT_LOOKAHEAD);
        const uint64_t differing =
            _mm512_cmpneq_epi8_mask(_mm512_loadu_si512(a + at), _mm512_loadu_si512(b + at));
        if (differing) {
            at += _tzcnt_u64(differing);
            return at < size ? at : size;
        }
    }
    return size;
}

static struct line_extent measure_line(const char *text, size_t size) {
    uint64_t quotes = 0;
    uint64_t backslashes = 0;
    for (size_t at = 0;; at += BYTES) {
        const __m512i bytes = _mm512_loadu_si512(text + at);
        const uint64_t text_end = size - at < BYTES ? UINT64_C(1) << (size - at) : 0;
        const uint64_t stops = find_byte(bytes, '\n') | find_byte(bytes, '\0') | text_end;
        const uint64_t in_line = ~stops & (stops - 1);
        quotes ^= find_byte(bytes, '"') & in_line;
        backslashes |= find_byte(bytes, '\\') & in_line;
        if (stops) {
            const uint64_t odd_quotes = (uint64_t)_mm_popcnt_u64(quotes) & 1;
            at += _tzcnt_u64(stops);
            const uint32_t equals = (uint32_t)_tzcnt_u64(find_byte(_mm512_loadu_si512(text), '='));
            return (struct line_extent){at, equals < at ? equals : NAME_REACH,
                                        (odd_quotes | backslashes) != 0};
        }
    }
}

static uint32_t copy_lines(const struct line_columns *to, uint32_t to_index,
                           const struct line_columns *from, uint32_t from_index, uint32_t limit,
                           uint32_t shift) {
    const struct line_columns out = *to;
    const struct line_columns in = *from;
    for (uint32_t count = 0;; count += LANES) {
        const uint32_t source = from_index + count;
        const uint32_t target = to_index + count;
        prefetch_columns(&in, source);
        const __m512i ends = _mm512_loadu_si512(in.ends + source);
        _mm512_storeu_si512(out.ends + target,
                            _mm512_add_epi32(ends, _mm512_set1_epi32((int)shift)));
        _mm512_storeu_si512(out.names + target, _mm512_loadu_si512(in.names + source));
        _mm512_storeu_si512(out.lines + target, _mm512_loadu_si512(in.lines + source));
        const uint32_t beyond = _mm512_cmpgt_epi32_mask(ends, _mm512_set1_epi32((int)limit));
        if (beyond) {
            return count + _tzcnt_u32(beyond);
        }
    }
}

static uint32_t find_changes(struct line_change *changes, const line_id *base, const line_id *lines,
                             uint32_t count) {
    const __m512i lane = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    const __m512i low_pairs =
        _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const __m512i high_pairs = _mm512_add_epi32(low_pairs, _mm512_set1_epi32(LANES / 2));
    uint32_t found = 0;
    for (uint32_t at = 0; at < count; at += LANES) {
        const __m512i positions = _mm512_add_epi32(lane, _mm512_set1_epi32((int)at));
        const __m512i current = _mm512_loadu_si512(lines + at);
        const __mmask16 changed = _mm512_mask_cmpneq_epi32_mask(
            _mm512_cmplt_epu32_mask(positions, _mm512_set1_epi32((int)count)), current,
            _mm512_loadu_si512(base + at));
        const __m512i where = _mm512_maskz_compress_epi32(changed, positions);
        const __m512i what = _mm512_maskz_compress_epi32(changed, current);
        _mm512_storeu_si512(changes + found, _mm512_permutex2var_epi32(where, low_pairs, what));
        _mm512_storeu_si512(changes + found + LANES / 2,
                            _mm512_permutex2var_epi32(where, high_pairs, what));
        found += (uint32_t)_mm_popcnt_u32(changed);
    }
    return found;
}

const struct ingest_kernels ingest_kernels_avx512 = {common_prefix, measure_line, copy_lines,
                                                     find_changes};
