/* What a host would run if it joined the pool. */
#pragma once

#include "explain/queue.h"

struct placement {
    const struct submitter *submitter;
    const struct job *job;
    struct text slot;
    bool in_leftovers;
};

/* Zeroed, it can be run; it must be released whether or not that succeeds. */
struct newcomer {
    struct ad_file *file;
    haggle_snapshot pool; /* with the host; shares all but its arena and source with the real one */
    struct trial trial;
    struct hosts hosts;
    LIST(struct placement) placements;
    size_t able; /* idle jobs that fit one of its slots */
};

/* Under a guard. `path` has the ads of its slots. */
bool newcomer_run(struct newcomer *newcomer, haggle_snapshot *snapshot, const char *path,
                  haggle_error *error);
void newcomer_release(struct newcomer *newcomer);
