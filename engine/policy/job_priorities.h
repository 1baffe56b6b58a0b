/* USE_GLOBAL_JOB_PRIOS: a submitter takes part once for each JobPrio that it has on a schedd, so
 * that its jobs go in order of priority across schedds. */
#pragma once

#include "policy/state.h"

/* Replaces each participant by one for each priority of its idle jobs. */
struct participant **job_priorities_split(struct cycle *cycle, struct participant **participants,
                                          size_t *count);

/* Once they are sorted: joins neighbours of one submitter, and returns how many are left. */
size_t job_priorities_join(struct participant **participants, size_t count);
