#include "gate/judge.h"

#include "base/sort.h"
#include "base/text.h"
#include "commands.h"
#include "gate/rank_test.h"
#include "gate/results.h"
#include "run.h"

#include <math.h>

/* That an unchanged build fails on time, over all benchmarks together. */
static const double false_alarm_risk = 0.01;

/* Below these, a change is the allocator's rounding or the clock's. */
static const double memory_slack_bytes = 1 << 20, shortest_seconds = 1e-12;

struct trial {
    struct arena *arena;
    struct thresholds thresholds;
    bool took_turns;
    double risk; /* for each time */
};

static double *values_of(struct arena *arena, const json_t *rows, const struct measure *measure) {
    double *values = ARENA_ARRAY(arena, double, json_array_size(rows));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        values[i] = json_number_value(json_object_get(json_array_get(rows, i), measure->name));
        values[i] = measure->kind == MEASURE_TIME ? fmax(values[i], shortest_seconds) : values[i];
    }
    return values;
}

static double median_of(struct arena *arena, const json_t *rows, const struct measure *measure) {
    const size_t count = json_array_size(rows);
    double *values = values_of(arena, rows, measure);
    sort_stably(arena, values, count, sizeof *values, by_size);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void judge_growth(const struct trial *trial, struct judgement *judgement, double threshold,
                         double slack) {
    if (judgement->new > judgement->old *(1 + threshold) + slack) {
        judgement->verdict = VERDICT_FAIL;
        judgement->remark = text_format(trial->arena, "grew by over %g%%", 100 * threshold).data;
    }
}

static void judge_time(const struct trial *trial, struct judgement *judgement, const json_t *old,
                       const json_t *new) {
    const double limit = 1 + trial->thresholds.time;
    const size_t pairs = json_array_size(old);
    if (!trial->took_turns || pairs != json_array_size(new) || pairs > MAX_REPETITIONS) {
        if (judgement->ratio > limit) {
            judgement->verdict = VERDICT_WARN;
            judgement->remark = "may be noise; only `run --against` can tell";
        }
        return;
    }
    const struct ratio_bounds bounds =
        bound_ratio(trial->arena, values_of(trial->arena, old, judgement->measure),
                    values_of(trial->arena, new, judgement->measure), pairs, trial->risk);
    judgement->ratio = bounds.estimate;
    judgement->spread = bounds.low > 0 ? bounds.high / bounds.low : (double)INFINITY;
    judgement->verdict = bounds.low > limit        ? VERDICT_FAIL
                         : bounds.estimate > limit ? VERDICT_WARN
                                                   : VERDICT_OK;
    judgement->remark = bounds.low > 0
                            ? text_format(trial->arena, "between %+.1f%% and %+.1f%%, by %zu pairs",
                                          100 * (bounds.low - 1), 100 * (bounds.high - 1), pairs)
                                  .data
                            : "too few pairs to be sure";
}

static struct judgement judge_measure(const struct trial *trial, const char *benchmark,
                                      const struct measure *measure, const json_t *old,
                                      const json_t *new) {
    struct judgement judgement = {benchmark, measure, median_of(trial->arena, old, measure),
                                  median_of(trial->arena, new, measure), .remark = ""};
    const bool has_ratio = measure->kind != MEASURE_DECISION && judgement.old > 0;
    judgement.ratio = has_ratio ? judgement.new / judgement.old : (double)NAN;
    if (measure->kind == MEASURE_DECISION && judgement.old != judgement.new) {
        judgement.verdict = VERDICT_FAIL;
        judgement.remark = "the decisions changed; `haggle diff` shows how";
    } else if (measure->kind == MEASURE_WORK) {
        judge_growth(trial, &judgement, trial->thresholds.work, 0);
    } else if (measure->kind == MEASURE_MEMORY) {
        judge_growth(trial, &judgement, trial->thresholds.memory, memory_slack_bytes);
    } else if (measure->kind == MEASURE_TIME) {
        judge_time(trial, &judgement, old, new);
    }
    return judgement;
}

static bool has(const json_t *rows, const char *measure) {
    return json_object_get(json_array_get(rows, 0), measure) != NULL;
}

static bool judge_benchmark(const struct trial *trial, const char *name, const json_t *old,
                            const json_t *new, judgement_list *judgements) {
    for (const struct measure *measure = measures; measure->name; measure++) {
        if (has(old, measure->name) != has(new, measure->name)) {
            return report_failure(NULL, "the benchmark %s has its %s in one file alone", name,
                                  measure->name);
        }
        if (!has(old, measure->name)) {
            continue;
        }
        const struct judgement judgement = judge_measure(trial, name, measure, old, new);
        if (measure->kind != MEASURE_INPUT) {
            LIST_PUSH(trial->arena, judgements, judgement);
        } else if (judgement.old != judgement.new) {
            return report_failure(NULL,
                                  "the two runs of %s were made from other ads, and cannot be "
                                  "compared; run both on one snapshot",
                                  name);
        }
    }
    return true;
}

static size_t count_shared_times(json_t *old_runs, const json_t *new_runs) {
    size_t count = 0;
    const char *name;
    json_t *rows;
    json_object_foreach(old_runs, name, rows) {
        for (const struct measure *measure = measures; measure->name; measure++) {
            count += measure->kind == MEASURE_TIME && has(rows, measure->name) &&
                     json_object_get(new_runs, name);
        }
    }
    return count;
}

static struct judgement lone(const char *name, enum verdict verdict, const char *remark) {
    return (struct judgement){name, NULL, NAN, NAN, NAN, 0, verdict, remark};
}

bool judge(struct arena *arena, json_t *old, json_t *new, struct thresholds thresholds,
           judgement_list *judgements) {
    json_t *old_runs = json_object_get(old, "runs"), *new_runs = json_object_get(new, "runs"),
           *rows;
    const size_t times = count_shared_times(old_runs, new_runs);
    if (!times) {
        return report_failure(NULL, "the two files have no benchmark in common");
    }
    const char *pairing = results_fact(old, "haggle_pairing"), *name;
    const struct trial trial = {
        arena, thresholds, *pairing && strcmp(pairing, results_fact(new, "haggle_pairing")) == 0,
        false_alarm_risk / (double)times};
    json_object_foreach(old_runs, name, rows) {
        const json_t *new_rows = json_object_get(new_runs, name);
        if (!new_rows) { /* a kernel's may be, on a lesser processor */
            LIST_PUSH(arena, judgements,
                      lone(name, has(rows, "digest") ? VERDICT_FAIL : VERDICT_WARN,
                           "is missing from the new results"));
        } else if (!judge_benchmark(&trial, name, rows, new_rows, judgements)) {
            return false;
        }
    }
    json_object_foreach(new_runs, name, rows) {
        if (!json_object_get(old_runs, name)) {
            LIST_PUSH(arena, judgements, lone(name, VERDICT_OK, "is new"));
        }
    }
    return true;
}
