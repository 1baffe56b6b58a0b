/* The portable kernels, which the vector ones must equal. */
#include "ingest/kernels.h"

static size_t common_prefix(const char *a, const char *b, size_t size) {
    enum { STEP = 16 }; /* compilers turn a memcmp() of this size into two compares */
    size_t at = 0;
    while (at + STEP <= size && memcmp(a + at, b + at, STEP) == 0) {
        at += STEP;
    }
    while (at < size && a[at] == b[at]) {
        at++;
    }
    return at;
}

static struct line_extent measure_line(const char *text, size_t size) {
    bool odd_quotes = false;
    bool backslash = false;
    size_t at = 0;
    for (; at < size && text[at] != '\n' && text[at] != '\0'; at++) {
        odd_quotes ^= text[at] == '"';
        backslash |= text[at] == '\\';
    }
    const char *equals = memchr(text, '=', at < NAME_REACH ? at : NAME_REACH);
    return (struct line_extent){at, equals ? (uint32_t)(equals - text) : NAME_REACH,
                                odd_quotes || backslash};
}

static uint32_t copy_lines(const struct line_columns *to, uint32_t to_index,
                           const struct line_columns *from, uint32_t from_index, uint32_t limit,
                           uint32_t shift) {
    uint32_t count = 0;
    for (; from->ends[from_index + count] <= limit; count++) {
        to->ends[to_index + count] = from->ends[from_index + count] + shift;
        to->names[to_index + count] = from->names[from_index + count];
        to->lines[to_index + count] = from->lines[from_index + count];
    }
    return count;
}

static uint32_t find_changes(struct line_change *changes, const line_id *base, const line_id *lines,
                             uint32_t count) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        changes[found] = (struct line_change){i, lines[i]};
        found += base[i] != lines[i];
    }
    return found;
}

const struct ingest_kernels *ingest_kernels(haggle_simd simd) {
    static const struct ingest_kernels portable = {common_prefix, measure_line, copy_lines,
                                                   find_changes};
    switch (simd) {
#ifdef __x86_64__
    case HAGGLE_SIMD_AVX512:
        return &ingest_kernels_avx512;
    case HAGGLE_SIMD_AVX2:
        return &ingest_kernels_avx2;
#endif
    default:
        return &portable;
    }
}
