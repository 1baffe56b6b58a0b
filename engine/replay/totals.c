#include "replay/comparison.h"

#include <math.h>

enum { JOBS_STARTED, MEAN_WAIT, USE, TOTALS };

/* Real and simulated runs are measured alike, by what a recording tells: each job's last run. */
static void measure(const struct recording *run, const struct workload *workload,
                    double totals[TOTALS]) {
    const struct recording *simulated = workload->simulated;
    double started = 0, waited = 0, cpu_seconds = 0, length = 0;
    for (size_t i = 0; i < simulated->jobs.count; i++) {
        const struct recorded_job *job = recording_find(run, &simulated->jobs.items[i]);
        if (job && has_started(job)) {
            const double start = job->values[COLUMN_START], end = job->values[COLUMN_END];
            started++;
            waited += start - workload->records[i].arrival;
            cpu_seconds += workload->records[i].request_cpus * (end - start);
            length = fmax(length, end);
        }
    }
    totals[JOBS_STARTED] = started;
    totals[MEAN_WAIT] = started > 0 ? waited / started : 0;
    totals[USE] = length * workload->cpus > 0 ? cpu_seconds / (length * workload->cpus) : 0;
}

static void judge(struct comparison *comparison, const haggle_trace_total *total, double margin) {
    struct arena *arena = comparison->arena;
    LIST_PUSH(arena, &comparison->totals, *total);
    if ((total->simulated < total->least || total->simulated > total->most) &&
        fabs(total->simulated - total->observed) > margin * total->observed) {
        LIST_PUSH(arena, &comparison->differences,
                  (haggle_trace_difference){"", total->name,
                                            text_format(arena, "%.6g", total->observed).data,
                                            text_format(arena, "%.6g", total->simulated).data});
    }
}

void compare_totals(struct comparison *comparison, const struct recording *runs, size_t run_count,
                    const struct workload *workload) {
    static const char *const names[TOTALS] = {"jobs_started", "mean_wait", "use"};
    static const double margins[TOTALS] = {0, 0.05, 0.05};
    haggle_trace_total totals[TOTALS];
    double values[TOTALS];
    measure(workload->simulated, workload, values);
    for (size_t i = 0; i < TOTALS; i++) {
        totals[i] = (haggle_trace_total){names[i], 0, INFINITY, -INFINITY, values[i]};
    }
    for (size_t run = 0; run < run_count; run++) {
        measure(&runs[run], workload, values);
        for (size_t i = 0; i < TOTALS; i++) {
            totals[i].observed += values[i];
            totals[i].least = fmin(totals[i].least, values[i]);
            totals[i].most = fmax(totals[i].most, values[i]);
        }
    }
    for (size_t i = 0; i < TOTALS; i++) {
        totals[i].observed /= (double)run_count;
        judge(comparison, &totals[i], margins[i]);
    }
}
