/* A pool at one moment: its slots, its queues, its users' priorities and its configuration. */
#ifndef HAGGLE_SNAPSHOT_H
#define HAGGLE_SNAPSHOT_H

#include "haggle/config.h"

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct haggle_snapshot haggle_snapshot;

/* Start from zero, which gives the defaults. Strings are only borrowed during the call. */
typedef struct haggle_snapshot_options {
    /* Holds slots.ads, jobs.ads and perhaps priorities.ads and pool.conf. May be NULL if the files
     * are named one by one; a file that is named takes the place of the folder's. */
    const char *folder;
    const char *slots, *jobs, *priorities;
    haggle_config_options config;

    unsigned threads; /* 0 for one on each processor */
    haggle_simd simd;
    bool strict;      /* parse every value, not just those that are read */
    bool plain_reads; /* do not try io_uring */

    haggle_warning_handler *warn; /* may be NULL; called on the caller's thread */
    void *warn_context;
} haggle_snapshot_options;

typedef struct haggle_snapshot_summary {
    int64_t now; /* the clock that expressions see */
    size_t slots;
    size_t jobs, idle_jobs, running_jobs; /* the last two count only jobs that use a slot */
    size_t submitters, autoclusters, requests;
    uint64_t bytes; /* of the files of ads */
    bool used_io_uring;
    unsigned threads;
    haggle_simd simd;      /* the one in use; never HAGGLE_SIMD_AUTO */
    double read_seconds;   /* until the files were read */
    double ingest_seconds; /* until the jobs were also grouped into requests */
} haggle_snapshot_summary;

/* On success the caller owns `*snapshot`; on failure it is NULL. */
HAGGLE_API haggle_status haggle_snapshot_load(const haggle_snapshot_options *options,
                                              haggle_snapshot **snapshot, haggle_error *error);

/* Accepts NULL. */
HAGGLE_API void haggle_snapshot_destroy(haggle_snapshot *snapshot);

/* Lasts as long as the snapshot. */
HAGGLE_API const haggle_snapshot_summary *haggle_snapshot_describe(const haggle_snapshot *snapshot);

#ifdef __cplusplus
}
#endif

#endif
