#include "schedule.h"

#include <math.h>

double schedule_next(const struct schedule *schedule, const struct timing *timing) {
    if (!schedule->has_run) {
        return 0;
    }
    const double wanted = schedule->is_requested ? 0 : (double)timing->interval;
    const double by_start = schedule->started + fmax(wanted, (double)timing->min_interval);
    /* Even with no interval at all, a collector that is down is not asked without pause. */
    return fmax(by_start, schedule->ended + (schedule->was_completed ? (double)timing->delay : 1));
}

void schedule_begin(struct schedule *schedule, double now) {
    schedule->is_requested = false;
    schedule->started = now;
}

void schedule_end(struct schedule *schedule, double now, bool completed) {
    schedule->has_run = true;
    schedule->was_completed = completed;
    schedule->ended = now;
}
