/* Getting a cycle's ads from one of the pool's collectors. */
#pragma once

#include "live/pool.h"

enum view {
    VIEW_OF_NEGOTIATOR, /* with claim ids and capabilities */
    VIEW_OF_READER,     /* without them, but with the time of each ad */
};

/* Fills in the pool's replies. Fails if no collector answers. */
bool collectors_query(struct pool *pool, enum view view, haggle_error *error);

/* Opens `pool->query`, in place of the last. */
bool pool_call(struct pool *pool, int command, struct text address, haggle_error *error);

/* Closes it. False, with its problem as the message, if it has failed. */
bool pool_hang_up(struct pool *pool, haggle_error *error);
