#include "replay/comparison.h"

#include <inttypes.h>
#include <math.h>

static const char *name_of(struct comparison *comparison, const struct recorded_job *job) {
    return text_format(comparison->arena, "%" PRId64 ".%" PRId64, job->cluster, job->proc).data;
}

static void differ(struct comparison *comparison, const struct recorded_job *job,
                   enum column column, const char *observed, const char *simulated) {
    LIST_PUSH(comparison->arena, &comparison->differences,
              (haggle_trace_difference){name_of(comparison, job), column_name(column), observed,
                                        simulated});
}

void compare_job_ids(struct comparison *comparison, const struct recording *observed,
                     const struct recording *simulated) {
    for (size_t i = 0; i < observed->jobs.count; i++) {
        if (!recording_find(simulated, &observed->jobs.items[i])) {
            differ(comparison, &observed->jobs.items[i], COLUMN_JOB, "present", "absent");
        }
    }
    for (size_t i = 0; i < simulated->jobs.count; i++) {
        if (!recording_find(observed, &simulated->jobs.items[i])) {
            differ(comparison, &simulated->jobs.items[i], COLUMN_JOB, "absent", "present");
        }
    }
}

static const char *spell(struct comparison *comparison, enum column column, double value) {
    if (column == COLUMN_STARTED) {
        return value > 0 ? "yes" : "no";
    }
    return column == COLUMN_OUTCOME ? haggle_outcome_name((haggle_outcome)value)
                                    : text_format(comparison->arena, "%.10g", value).data;
}

struct pairing {
    struct comparison *comparison;
    const struct recording *observed;
    struct map observed_claims, simulated_claims; /* the first job of each */
    double tolerance;
};

/* Claims are told by their first jobs, so that numbering plays no part. */
static const struct recorded_job *first_of_claim(const struct pairing *pairing, struct map *claims,
                                                 double claim, const struct recorded_job *job) {
    const struct recorded_job *jobs = pairing->observed->jobs.items;
    uint64_t key;
    memcpy(&key, &claim, sizeof key);
    union map_value *first = map_at(claims, key);
    if (!first->number) {
        first->number = (uint64_t)(job - jobs) + 1;
    }
    return &jobs[first->number - 1];
}

static void compare_claims(struct pairing *pairing, const struct recorded_job *job,
                           double simulated) {
    const struct recorded_job *theirs =
        first_of_claim(pairing, &pairing->observed_claims, job->values[COLUMN_CLAIM], job);
    const struct recorded_job *ours =
        first_of_claim(pairing, &pairing->simulated_claims, simulated, job);
    if (theirs != ours) {
        differ(pairing->comparison, job, COLUMN_CLAIM, name_of(pairing->comparison, theirs),
               name_of(pairing->comparison, ours));
    }
}

static void compare_values(struct pairing *pairing, const struct recorded_job *job,
                           enum column column, double simulated) {
    static const double printing_error = 1e-5; /* a recording has six digits */
    struct comparison *comparison = pairing->comparison;
    const double observed = job->values[column], gap = fabs(observed - simulated);
    const bool is_time = column == COLUMN_START || column == COLUMN_END;
    if (is_time) {
        comparison->largest_time_error = fmax(comparison->largest_time_error, gap);
    }
    const double allowed = is_time                        ? pairing->tolerance
                           : column == COLUMN_SLOT_WEIGHT ? printing_error * fabs(observed)
                                                          : 0;
    if (gap > allowed) {
        differ(comparison, job, column, spell(comparison, column, observed),
               spell(comparison, column, simulated));
    }
}

static void compare_job(struct pairing *pairing, const struct recorded_job *job,
                        const struct recorded_job *twin) {
    compare_values(pairing, job, COLUMN_STARTED, twin->values[COLUMN_STARTED]);
    if (has_started(job) != has_started(twin)) {
        return;
    }
    for (enum column column = has_started(job) ? COLUMN_SLOT_CPUS : COLUMN_OUTCOME;
         column < COLUMNS; column++) {
        if (column == COLUMN_CLAIM) {
            compare_claims(pairing, job, twin->values[column]);
        } else if (pairing->observed->has[column]) {
            compare_values(pairing, job, column, twin->values[column]);
        }
    }
}

void compare_jobs(struct comparison *comparison, const struct recording *observed,
                  const struct recording *simulated, double tolerance) {
    const struct map empty = {.arena = comparison->arena};
    struct pairing pairing = {comparison, observed, empty, empty, tolerance};
    for (size_t i = 0; i < observed->jobs.count; i++) {
        const struct recorded_job *job = &observed->jobs.items[i];
        const struct recorded_job *twin = recording_find(simulated, job);
        if (twin) {
            compare_job(&pairing, job, twin);
        }
    }
}
