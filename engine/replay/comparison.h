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

struct workload {
    const struct recording *simulated;
    const haggle_job_record *records; /* in its order; they tell arrivals and requests */
    double cpus;                      /* of the pool */
};

/* For workloads in which chance decides which job gets what. A total agrees if it lies within the
 * range of the recorded runs or, unless it is a count, within 5% of their mean. */
void compare_totals(struct comparison *comparison, const struct recording *runs, size_t run_count,
                    const struct workload *workload);
