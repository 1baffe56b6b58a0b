/* How two negotiation cycles differ, with ties told apart from disagreements. */
#ifndef HAGGLE_DIFF_H
#define HAGGLE_DIFF_H

#include "haggle/snapshot.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct haggle_diff haggle_diff;

/* A job that the two cycles treat differently. */
typedef struct haggle_difference {
    const char *schedd; /* "" for a job of a log that is not waiting in the snapshot */
    int64_t cluster, proc;
    const char *submitter;
    const char *old_slot, *new_slot; /* NULL if it stays idle */
    bool is_tie; /* the old cycle does the same as the new, once its ties are broken that way */
} haggle_difference;

typedef struct haggle_submitter_change {
    const char *name;
    size_t old_matches, new_matches;
} haggle_submitter_change;

typedef struct haggle_diff_report {
    size_t old_matches, new_matches;
    const haggle_difference *differences; /* by job */
    size_t difference_count, tie_count;
    const haggle_submitter_change *submitters; /* those who gain or lose, by name */
    size_t submitter_count;
    size_t log_cycle, log_cycle_count; /* counted from 1; 0 without a log */
} haggle_diff_report;

/* These two decide cycles, so they count as calls on their snapshots, and leave them as they were.
 * On success the caller owns `*diff`, which depends on neither; on failure it is NULL. */
HAGGLE_API haggle_status haggle_diff_snapshots(haggle_snapshot *old_snapshot,
                                               haggle_snapshot *new_snapshot, haggle_diff **diff,
                                               haggle_error *error);

/* The new side is one cycle of a MatchLog or NegotiatorLog: counted from 1, or 0 for the last. */
HAGGLE_API haggle_status haggle_diff_match_log(haggle_snapshot *snapshot, const char *path,
                                               size_t cycle, haggle_diff **diff,
                                               haggle_error *error);

/* Accepts NULL. */
HAGGLE_API void haggle_diff_destroy(haggle_diff *diff);

/* Lasts as long as the diff. */
HAGGLE_API const haggle_diff_report *haggle_diff_describe(const haggle_diff *diff);

#ifdef __cplusplus
}
#endif

#endif
