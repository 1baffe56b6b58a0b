/* A pool that benchmarks work on, and the facts about its cycle that do not depend on timing. */
#pragma once

#include "generate/pool.h"
#include "haggle/match.h"

/* From a run on one thread in a process of its own, so that they are the same each time. */
struct facts {
    uint64_t input_digest; /* of the ads, whatever their form; not of the configuration */
    uint32_t digest;
    size_t matches;
    haggle_snapshot_summary pool;
    haggle_cycle_statistics work;
    uint64_t peak_bytes, malloc_bytes, malloc_peak_bytes;
};

struct subject {
    haggle_snapshot_options load;
    struct recipe recipe; /* without a kind, `load` names the user's files */
    bool stays_loaded;
    haggle_snapshot *snapshot; /* if so; it has one thread */
    struct facts facts;
    FILE *files[POOL_FILES];
    char paths[POOL_FILES][32];
};

/* Writes a made-up pool to files without names, finds the facts and fills the page cache. Call it
 * before any thread is started. False after a message. */
bool subject_prepare(struct subject *subject);

/* After all subjects are prepared, lest its memory count as theirs. */
bool subject_load(struct subject *subject);
void subject_release(struct subject *subject);

/* FNV-1a of the rows: it is fixed for good, and 32 bits survive as a JSON number. */
uint32_t digest_of_matches(const haggle_cycle *cycle);
