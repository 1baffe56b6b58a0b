/* One simulation, from the files that describe it to its rows, periods and summary. */
#pragma once

#include "base/map.h"
#include "replay/metrics.h"
#include "replay/periods.h"
#include "snapshot/snapshot.h"

/* Start from zero. */
struct run {
    /* These two may be set beforehand. */
    bool keeps_jobs;         /* however many there are */
    struct job_stream *jobs; /* takes the place of the options' file; the run destroys it */

    /* Afterwards, if they were kept: by job, with claims numbered in that order. */
    LIST(haggle_job_record) records;

    struct arena arena, scratch;
    const haggle_simulation_options *options;
    haggle_config_options config;
    struct hosts *hosts;
    haggle_snapshot *priorities; /* a snapshot of nothing else; may be NULL */
    struct simulation *simulation;
    struct metrics metrics;
    struct periods periods;
    struct map warnings; /* that were passed on */
};

/* Under a guard. What the summary points to is in `results`. */
bool run_simulation(struct run *run, const haggle_simulation_options *options,
                    struct arena *results, haggle_simulation_summary *summary, haggle_error *error);

/* Whether or not it ran. Leaves it zeroed. */
void run_release(struct run *run);
