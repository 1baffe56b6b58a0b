/* What the collector knows of the slots. Those that a job could get are listed for the cycle; the
 * rest are kept as running totals, so that a cycle's cost does not grow with the pool.
 *
 * What is freed reaches the collector a second late, as a startd batches its updates. What is taken
 * goes at once, since a match for it would fail. */
#pragma once

#include "sim/state.h"

/* After a slot's state or claim has changed. */
void collector_update(struct simulation *sim, struct slot *slot);

/* The same, where something has been freed, or a partitionable slot's amounts have changed. */
void collector_update_later(struct simulation *sim, struct slot *slot);

/* Before a partitionable slot's amounts change. */
void collector_catch_up(const struct simulation *sim, struct slot *slot);

/* For a slot that is new, or open again. */
void collector_introduce(struct simulation *sim, struct slot *slot);

/* Takes in the updates that are due. */
void collector_refresh(struct simulation *sim);

/* Its arrays are in the scratch. */
struct left_out collector_left_out(struct simulation *sim);

/* The job's ConcurrencyLimits on the slot; NULL for none. */
struct limit_list *limits_of_job(struct simulation *sim, const struct slot *slot,
                                 const struct job *job);

static inline const struct portion *advertised_portions(const struct slot *slot) {
    return slot->class->is_partitionable ? slot->advertised : slot->portions;
}
