/* The benchmarks of one run, and the files that add them. */
#pragma once

#include "base/arena.h"
#include "harness.h"
#include "subject.h"

#include <regex.h>

struct suite {
    struct arena arena;    /* for the lists, and for what its benchmarks work on */
    const regex_t *filter; /* may be NULL */
    LIST(struct measurement) measurements;
    LIST(struct subject *) subjects; /* of those measurements, each once */
};

/* Names it `group/name/simd`, less the parts that are NULL or HAGGLE_SIMD_AUTO, and keeps it if the
 * filter does. */
bool suite_add(struct suite *suite, const char *group, const char *name, haggle_simd simd,
               struct measurement measurement);

/* The same, for one that needs the subject to be prepared. */
void suite_add_on(struct suite *suite, struct subject *subject, const char *group, const char *name,
                  haggle_simd simd, struct measurement measurement);

/* A made-up pool, loaded with the threads and settings of `load`. */
struct subject *suite_subject(struct suite *suite, const haggle_snapshot_options *load,
                              struct recipe recipe);

void suite_release(struct suite *suite);

/* Each of these adds its kernels at one instruction set. */
void add_match_kernels(struct suite *suite, haggle_simd simd);
void add_ingest_kernels(struct suite *suite, haggle_simd simd);

void add_ingest(struct suite *suite, struct subject *subject, haggle_simd simd);
void add_language(struct suite *suite, struct subject *subject);
void add_cycle(struct suite *suite, const char *group, const char *name, struct subject *subject);
