/* When the next cycle starts (HTCondor's negotiationTime). Times are those of clock_seconds(). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct timing {
    int64_t interval;     /* from one start to the next, unless a cycle is asked for */
    int64_t min_interval; /* from one start to the next, even then */
    int64_t delay;        /* from a cycle's end to the next start, so that slots can report */
};

/* Zeroed, the first cycle is due. */
struct schedule {
    bool has_run, is_requested, was_completed;
    double started, ended;
};

double schedule_next(const struct schedule *schedule, const struct timing *timing);

/* A request that comes after this is for the next cycle. */
void schedule_begin(struct schedule *schedule, double now);

/* A cycle that is not completed has matched nothing, so no delay follows it. */
void schedule_end(struct schedule *schedule, double now, bool completed);
