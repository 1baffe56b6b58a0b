/* Telling a schedd of a decision, and the log too. A failure is left in the schedd's wire. */
#pragma once

#include "live/pool.h"

/* Only within the source's deliver(). False if the wire has failed. */
bool send_match(struct pool *pool, const struct match *match, struct text claim_ids);

void log_match(struct pool *pool, const struct match *match);

/* Only within the source's reject(). */
void send_rejection(struct pool *pool, const struct request *rejected, haggle_reason reason);
