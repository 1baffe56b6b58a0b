/* One cycle's matches, from the log of a real negotiator. */
#pragma once

#include "diff/decisions.h"
#include "snapshot/snapshot.h"

#include <stdio.h>

struct match_log {
    const char *path;
    size_t cycle; /* counted from 1; 0 asks for the last, and is replaced by its number */
    size_t cycle_count;
    FILE *file; /* these two are for match_log_close() */
    char *line;
};

/* Under a guard. The snapshot says which jobs the log's requests stand for. The result is sorted.
 */
bool match_log_read(struct match_log *log, const haggle_snapshot *snapshot, struct arena *arena,
                    decision_list *decisions, haggle_error *error);

/* Whether or not reading began or succeeded. */
void match_log_close(struct match_log *log);
