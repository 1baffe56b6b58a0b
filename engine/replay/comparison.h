/* Holding a simulated run to recorded ones. */
#pragma once

#include "replay/recording.h"

/* Start one as `{.arena = arena}`. */
struct comparison {
    struct arena *arena; /* of the lists and their strings */
    LIST(haggle_trace_difference) differences;
    LIST(haggle_trace_total) totals;
    double largest_time_error;
};

/* Notes each job that only one of them has. */
void compare_job_ids(struct comparison *comparison, const struct recording *observed,
                     const struct recording *simulated);

/* Of the jobs that both have: times within `tolerance` seconds, all other columns exactly. */
void compare_jobs(struct comparison *comparison, const struct recording *observed,
                  const struct recording *simulated, double tolerance);
