/* Deciding a snapshot's cycle with its ties broken in favour of another cycle's choices. Comparing
 * ranks afterwards would not do: one tie changes what is left for every later job. */
#pragma once

#include "diff/decisions.h"
#include "policy/cycle.h"
#include "snapshot/snapshot.h"

struct replay {
    struct arena *arena;
    struct cycle *cycle; /* for the guard's caller to destroy */
};

/* Under a guard. `favoured` is sorted, or NULL for our own choices. So is the result, which lasts
 * as long as the arena and the snapshot. */
bool replay_run(struct replay *replay, haggle_snapshot *snapshot, const decision_list *favoured,
                decision_list *decisions, haggle_error *error);

/* One of a request's jobs, without a slot. */
struct decision job_of_request(const haggle_snapshot *snapshot, const struct submitter *submitter,
                               const struct request *request, uint32_t job);
