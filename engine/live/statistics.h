/* The figures of a cycle's report. */
#pragma once

#include "live/pool.h"

/* Fills in all but the times, the matches and the rejections. */
void statistics_gather(struct pool *pool, const struct cycle_report *cycle,
                       struct live_report *report);
