/* The benchmarks of one run, and the files that add them. */
#pragma once

#include "base/arena.h"
#include "haggle/snapshot.h"
#include "harness.h"

#include <regex.h>

struct suite {
    struct arena arena;    /* for the list, and for what its benchmarks work on */
    const regex_t *filter; /* may be NULL */
    LIST(struct measurement) measurements;
};

/* Names it `group/name/simd`, less the parts that are NULL or HAGGLE_SIMD_AUTO, and keeps it if the
 * filter does. */
void suite_add(struct suite *suite, const char *group, const char *name, haggle_simd simd,
               struct measurement measurement);

/* Each of these adds its kernels at one instruction set. */
void add_match_kernels(struct suite *suite, haggle_simd simd);
void add_ingest_kernels(struct suite *suite, haggle_simd simd);

/* These borrow `pool`, and read its files only when they run. */
void add_ingest(struct suite *suite, const haggle_snapshot_options *pool, haggle_simd simd);
void add_cycle(struct suite *suite, const haggle_snapshot_options *pool);
