/* Rounds with schedds, and getting their requests.
 *
 * A submitter whose first batch covers all its idle jobs is asked once, and all its turns are
 * served from that list. Any other is partial: like HTCondor we ask again in each turn, so that the
 * schedd can leave out the autoclusters that were rejected, and offer the jobs that it held back.
 */
#pragma once

#include "live/pool.h"

enum { MAX_REQUESTS_OF_SCHEDD = 200 * 1000 }; /* in one cycle; the rest wait for the next */

/* Takes over the connections of the last cycle, and closes those that this one has no use for. */
void schedds_take_connections(struct pool *pool);

/* Keeps the connections for the next cycle. */
void schedds_leave_connections(struct pool *pool);

/* Gets each queue's first batch, or with `whole` all its requests, from all schedds at once. */
void schedds_prefetch(struct pool *pool, bool whole);

/* How many more requests the partial submitters may bring. */
uint32_t schedds_spare_requests(const struct pool *pool);

/* These are false if the schedd is lost, which they log. No wait lasts long past `deadline`. */
bool turn_open(struct pool *pool, struct queue *queue, double deadline);
bool turn_close(struct pool *pool, struct queue *queue);
bool schedd_is_well(struct pool *pool, struct schedd *schedd);

/* A partial submitter's request after this one, or with NULL its first. NULL if there is none. */
const struct request *turn_next_request(struct pool *pool, struct queue *queue,
                                        const struct request *after);
