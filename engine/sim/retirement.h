/* How long a job may go on once its claim is to end. All are in whole seconds. */
#pragma once

#include "sim/state.h"

static inline bool slot_is_retiring(const struct slot *slot) {
    return slot->successor || slot->claim.preempt_was_true || slot->machine->is_draining;
}

/* How long its job has run, without the time that it was suspended. */
static inline ticks run_progress(const struct simulation *sim, const struct slot *slot) {
    return slot->claim.progress +
           (slot->claim.is_suspended ? 0 : sim->now - slot->claim.progress_at);
}

static inline int64_t run_seconds(const struct simulation *sim, const struct slot *slot) {
    return age_of(sim, sim->now - run_progress(sim, slot));
}

/* These two are 0 without a job, and may be called during an evaluation. */
int64_t retirement_left(struct simulation *sim, const struct slot *slot);
int64_t vacate_time(struct simulation *sim, const struct slot *slot);

/* When a retiring job is to be evicted, at the earliest; now, if that is due. */
ticks retirement_end(struct simulation *sim, const struct slot *slot);
