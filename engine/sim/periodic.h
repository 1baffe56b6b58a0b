/* Periodic hold, release, remove and vacate: the job's own expressions and the schedd's. */
#pragma once

#include "sim/state.h"

void periodic_init(struct simulation *sim);

/* Whether any could ever act on a job with this ad. */
bool has_periodic_policy(const struct simulation *sim, const struct ad *ad);

/* After the job's status has changed: has it looked at when an expression can next be true. */
void periodic_watch(struct simulation *sim, struct job *job);

/* Holds or removes a job that has just exited, if an expression says so. */
bool periodic_acts_at_exit(struct simulation *sim, struct job *job);
