/* The inner loops of reading, in one table for each instruction set. kernels.c defines them. */
#pragma once

#include "ingest/ad_file.h"

/* Kernels read and write whole vectors. Each text must be followed by TEXT_PADDING readable bytes,
 * and each array, read or written, by ARRAY_PADDING spare items. */
enum { TEXT_PADDING = 64, ARRAY_PADDING = 16 };

/* Ends an array of line ends. It is above any offset, even as a signed number. */
enum { NO_MORE_LINES = INT32_MAX };

/* The lines of one ad. */
struct line_columns {
    uint32_t *ends; /* offsets in the ad's text, after the newline */
    uint32_t *names;
    line_id *lines;
};

/* Models are seldom in the nearer caches, and are read in runs too short for the processor's own
 * prefetching. This is how far ahead kernels ask for them, in bytes. */
enum { TEXT_LOOKAHEAD = 1024, ARRAY_LOOKAHEAD = 192 };

enum { NAME_REACH = 64 };

struct line_extent {
    size_t size;     /* up to the first newline or NUL, or all of the text */
    uint32_t equals; /* the offset of its first `=`, if that is below NAME_REACH; else NAME_REACH */
    bool may_be_open; /* it has a backslash or an odd number of quotes */
};

struct ingest_kernels {
    /* How many of the first `size` bytes are equal, up to the first that differs. */
    size_t (*common_prefix)(const char *a, const char *b, size_t size);

    struct line_extent (*measure_line)(const char *text, size_t size);

    /* Copies the lines from `from_index` on that end at or before `limit`, adding `shift` to their
     * ends, and counts them. Ends rise, up to NO_MORE_LINES. */
    uint32_t (*copy_lines)(const struct line_columns *to, uint32_t to_index,
                           const struct line_columns *from, uint32_t from_index, uint32_t limit,
                           uint32_t shift);

    /* Lists the `lines` that differ from `base`, and counts them. */
    uint32_t (*find_changes)(struct line_change *changes, const line_id *base, const line_id *lines,
                             uint32_t count);
};

static inline void prefetch_columns(const struct line_columns *columns, uint32_t index) {
    index += ARRAY_LOOKAHEAD / sizeof(uint32_t);
    __builtin_prefetch(columns->ends + index);
    __builtin_prefetch(columns->names + index);
    __builtin_prefetch(columns->lines + index);
}

const struct ingest_kernels *ingest_kernels(haggle_simd simd);

extern const struct ingest_kernels ingest_kernels_avx2, ingest_kernels_avx512;
