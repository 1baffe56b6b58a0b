/* A run's summary for programs. */
#include "simulate_rows.h"
#include "simulate_summary.h"

/* NULL once a member is, as with json_appended(). */
static json_t *with(json_t *object, const char *name, json_t *member) {
    if (json_object_set_new(object, name, member) != 0) {
        json_decref(object);
        return NULL;
    }
    return object;
}

static json_t *waits_as_json(const haggle_waits *waits) {
    return json_pack("{sI sf sf sf sf sf sf}", "jobs", (json_int_t)waits->jobs, "mean", waits->mean,
                     "median", waits->median, "p90", waits->p90, "p95", waits->p95, "p99",
                     waits->p99, "longest", waits->longest);
}

static json_t *outcomes_as_json(const haggle_simulation_summary *summary) {
    json_t *jobs = json_pack("{sI}", "all", (json_int_t)summary->jobs);
    for (haggle_outcome outcome = 0; outcome <= HAGGLE_OUTCOME_HELD; outcome++) {
        jobs = with(jobs, haggle_outcome_name(outcome),
                    json_integer((json_int_t)summary->outcomes[outcome]));
    }
    return jobs;
}

static json_t *levels_as_json(const haggle_pool_levels *levels) {
    json_t *object = json_object();
#define ADD_LEVEL(level) object = with(object, #level, json_of_number(levels->level));
    EACH_LEVEL(ADD_LEVEL)
#undef ADD_LEVEL
    return object;
}

static json_t *events_as_json(const haggle_pool_events *events) {
    json_t *object = json_object();
#define ADD_EVENT(event) object = with(object, #event, json_integer((json_int_t)events->event));
    EACH_EVENT(ADD_EVENT)
#undef ADD_EVENT
    return object;
}

static json_t *sizes_as_json(const haggle_simulation_summary *summary) {
    json_t *sizes = json_array();
    for (size_t i = 0; i < summary->size_count; i++) {
        const haggle_size_waits *size = &summary->size_waits[i];
        sizes = json_appended(sizes, json_pack("{sI so}", "most_cpus", (json_int_t)size->most_cpus,
                                               "waits", waits_as_json(&size->waits)));
    }
    return sizes;
}

static json_t *submitters_as_json(const haggle_simulation_summary *summary) {
    json_t *submitters = json_array();
    for (size_t i = 0; i < summary->whole.share_count; i++) {
        const haggle_share *share = &summary->whole.shares[i];
        submitters = json_appended(
            submitters,
            json_pack("{so so so so so so}", "name", json_of_text(share->submitter), "group",
                      *share->group ? json_of_text(share->group) : json_null(), "priority",
                      json_of_number(share->priority), "promised", json_of_number(share->promised),
                      "delivered", json_of_number(share->delivered), "waits",
                      waits_as_json(&summary->submitter_waits[i])));
    }
    return submitters;
}

static json_t *unfinished_as_json(const haggle_simulation_summary *summary) {
    json_t *list = json_array();
    for (size_t i = 0; i < summary->unfinished_count; i++) {
        const haggle_unfinished_jobs *jobs = &summary->unfinished[i];
        list = json_appended(list, json_pack("{ss so sI ss}", "outcome",
                                             haggle_outcome_name(jobs->outcome), "why",
                                             json_of_text(jobs->why), "jobs",
                                             (json_int_t)jobs->count, "examples", jobs->examples));
    }
    return list;
}

json_t *simulation_summary_as_json(const haggle_simulation_summary *summary) {
    static const char *const endings[] = {"finished", "stuck", "time", "stopped"};
    const haggle_period *whole = &summary->whole;
    return json_pack("{ss sI so so so so so so so so so}", "ending", endings[summary->ending],
                     "epoch", (json_int_t)summary->epoch, "seconds", json_of_number(whole->end),
                     "jobs", outcomes_as_json(summary), "mean", levels_as_json(&whole->mean),
                     "events", events_as_json(&whole->events), "cpu_seconds_lost",
                     json_of_number(whole->cpu_seconds_lost), "waits",
                     waits_as_json(&summary->waits), "sizes", sizes_as_json(summary), "submitters",
                     submitters_as_json(summary), "unfinished", unfinished_as_json(summary));
}
