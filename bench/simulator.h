/* The simulator's benchmark: a busy pool over time, and the jobs that keep it busy. */
#pragma once

#include "haggle/simulate.h"
#include "harness.h"
#include "submit/job_stream.h"

/* What is 0 gets a default that takes a moment. */
struct simulator_size {
    uint32_t cores;
    double days;
};

/* It is named by its size, and lasts as long as `arena` and the overrides of `config`. */
struct measurement simulator_measurement(struct arena *arena, struct simulator_size size,
                                         haggle_simd simd, const haggle_config_options *config);

/* An endless stream of jobs, from users who top up their queues as their jobs end. Under a guard.
 * `*stream` is to be destroyed whether or not this succeeds. */
bool busy_users_open(struct job_stream **stream, uint32_t cores,
                     const haggle_config_options *config, haggle_error *error);

/* For each job that leaves the queue. */
void busy_users_note_end(struct job_stream *stream, const haggle_job_record *job);
