/* The other workers' part: while worker 0 decides, they compile the requests that come next and
 * test their clauses on blocks of slots. They only fill caches, so worker 0 never waits for them.
 */
#pragma once

#include "policy/state.h"

/* Runs `decide` on worker 0 while the others work through these participants' requests, in order.
 */
void look_ahead_during(struct cycle *cycle, struct participant *const *participants, size_t count,
                       void (*decide)(void *argument), void *argument);

/* Worker 0 tells where it is, so that the others stay in front. */
void look_ahead_reached(const struct cycle *cycle, const struct request *request);
