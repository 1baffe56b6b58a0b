/* The levels and their sums over time, and all that the observer is told. */
#pragma once

#include "sim/state.h"

/* Moves the clock on, and samples the pool on the way. */
void report_advance(struct simulation *sim, ticks time);

/* `sign` is 1 as a static or partitionable slot comes, and -1 as it goes. */
void report_capacity(struct simulation *sim, const struct slot *slot, int sign);

/* After the slot's cores, memory, disk or state have changed. */
void report_cores(struct simulation *sim, struct slot *slot);

/* Judges anew, by the jobs that are idle, which free cores are stranded. */
void report_stranded(struct simulation *sim);

void report_job(struct simulation *sim, const struct job *job, enum job_fate fate, const char *why);

/* Reports the jobs that are left and the last sample, and completes `sim->report`. */
void report_end(struct simulation *sim);
