/* A simulation's rows, written as it runs: a job, a period, or a submitter's share of a period. */
#pragma once

#include "cli.h"
#include "haggle/simulate.h"

/* The members of haggle_pool_levels and haggle_pool_events, whose names are those of columns. */
/* clang-format off */
#define EACH_LEVEL(DO)                                                                             \
    DO(hosts) DO(cpus) DO(cpus_used) DO(cpus_claimed_idle) DO(cpus_stranded) DO(cpus_draining)     \
    DO(cpus_free) DO(memory) DO(memory_used) DO(gpus) DO(gpus_used) DO(idle_jobs)                  \
    DO(running_jobs) DO(held_jobs)
#define EACH_EVENT(DO)                                                                             \
    DO(arrivals) DO(starts) DO(completions) DO(removals) DO(holds) DO(cycles) DO(matches)          \
    DO(claims) DO(claim_reuses) DO(drains) DO(rank_preemptions) DO(priority_preemptions)           \
    DO(policy_evictions) DO(drain_evictions) DO(departure_evictions)
/* clang-format on */

enum row_kind { ROWS_OF_JOBS, ROWS_OF_PERIODS, ROWS_OF_SHARES, ROW_KINDS };

/* Tab-separated values under a header, or JSON objects in an array. */
struct rows {
    FILE *stream;
    bool is_json;
    uint64_t count;
};

void begin_rows(struct rows *rows, enum row_kind kind);
void end_rows(struct rows *rows);

/* False once a write has failed. */
bool write_job_row(struct rows *rows, const haggle_job_record *job);
bool write_period_row(struct rows *rows, const haggle_period *period);
bool write_share_rows(struct rows *rows, const haggle_period *period);
