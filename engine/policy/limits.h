/* Concurrency limits: lists such as `matlab:2, db.orders`, and how much of each is in use. */
#pragma once

#include "base/map.h"
#include "policy/settings.h"

enum { NO_CONCURRENCY_LIMIT = 2308032 }; /* HTCondor's stand-in for none */

/* Set the first three fields and the maps' arenas, and zero the rest. Worker 0 only. */
struct limits {
    struct arena *arena;
    struct config *config;
    haggle_error *error;
    bool failed; /* a limit's knob is malformed, and `error` says which */
    struct map lists, counters;
    struct text last_full; /* the name of the limit that last refused a job */
};

/* Whether one more job with this list stays within each limit. */
bool limits_allow(struct limits *limits, struct text list);

void limits_take(struct limits *limits, struct text list, uint32_t jobs);

/* How much there is of one limit. */
double limits_most(struct limits *limits, struct text name);
