#include "ingest/kernels.h"

#include <immintrin.h>

enum { BYTES = 32, LANES = 8 };

static __m256i load(const void *from) {
    return _mm256_loadu_si256(from);
}

static void store(void *to, __m256i vector) {
    _mm256_storeu_si256(to, vector);
}

static uint32_t equal_bytes(__m256i a, __m256i b) {
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b));
}

static uint32_t find_byte(__m256i bytes, char wanted) {
    return equal_bytes(bytes, _mm256_set1_epi8(wanted));
}

static uint32_t lane_bits(__m256i comparison) {
    return (uint32_t)_mm256_movemask_ps(_mm256_castsi256_ps(comparison));
}

static size_t common_prefix(const char *a, const char *b, size_t size) {
    for (size_t at = 0; at < size; at += (size_t)BYTES * 2) {
        __builtin_prefetch(b + at + TEXT_LOOKAHEAD);
        const uint64_t low = equal_bytes(load(a + at), load(b + at));
        const uint64_t high = equal_bytes(load(a + at + BYTES), load(b + at + BYTES));
        const uint64_t differing = ~(high << BYTES | low);
        if (differing) {
            at += _tzcnt_u64(differing);
            return at < size ? at : size;
        }
    }
    return size;
}

static uint32_t first_equals(const char *text) {
    const uint64_t high = find_byte(load(text + BYTES), '=');
    return (uint32_t)_tzcnt_u64(high << BYTES | find_byte(load(text), '='));
}

static struct line_extent measure_line(const char *text, size_t size) {
    uint32_t quotes = 0;
    uint32_t backslashes = 0;
    for (size_t at = 0;; at += BYTES) {
        const __m256i bytes = load(text + at);
        const uint32_t text_end = size - at < BYTES ? 1U << (size - at) : 0;
        const uint32_t stops = find_byte(bytes, '\n') | find_byte(bytes, '\0') | text_end;
        const uint32_t in_line = ~stops & (stops - 1);
        quotes ^= find_byte(bytes, '"') & in_line;
        backslashes |= find_byte(bytes, '\\') & in_line;
        if (stops) {
            const uint32_t odd_quotes = (uint32_t)_mm_popcnt_u32(quotes) & 1;
            at += _tzcnt_u32(stops);
            const uint32_t equals = first_equals(text);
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
        const __m256i ends = load(in.ends + source);
        store(out.ends + target, _mm256_add_epi32(ends, _mm256_set1_epi32((int)shift)));
        store(out.names + target, load(in.names + source));
        store(out.lines + target, load(in.lines + source));
        const uint32_t beyond = lane_bits(_mm256_cmpgt_epi32(ends, _mm256_set1_epi32((int)limit)));
        if (beyond) {
            return count + _tzcnt_u32(beyond);
        }
    }
}

static uint32_t find_changes(struct line_change *changes, const line_id *base, const line_id *lines,
                             uint32_t count) {
    enum { BLOCK = 64 }; /* one mispredicted loop exit for this many lines */
    uint32_t found = 0;
    for (uint32_t block = 0; block < count; block += BLOCK) {
        const uint32_t size = count - block < BLOCK ? count - block : BLOCK;
        uint64_t equal = 0;
        for (uint32_t i = 0; i < size; i += LANES) {
            const __m256i same =
                _mm256_cmpeq_epi32(load(base + block + i), load(lines + block + i));
            equal |= (uint64_t)lane_bits(same) << i;
        }
        for (uint64_t changed = _bzhi_u64(~equal, size); changed; changed &= changed - 1) {
            const uint32_t position = block + (uint32_t)_tzcnt_u64(changed);
            changes[found++] = (struct line_change){position, lines[position]};
        }
    }
    return found;
}

const struct ingest_kernels ingest_kernels_avx2 = {common_prefix, measure_line, copy_lines,
                                                   find_changes};
