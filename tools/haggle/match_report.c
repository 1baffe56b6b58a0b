/* A cycle's result for programs. */
#include "match_report.h"

#include "cli.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/resource.h>

void print_matches(const haggle_cycle *cycle) {
    size_t count;
    const haggle_match *matches = haggle_cycle_matches(cycle, &count);
    puts("job\tsubmitter\tslot\tkind\tweight\tpreempts");
    for (const haggle_match *match = matches; match < matches + count; match++) {
        print_text(stdout, match->schedd);
        printf("#%" PRId64 ".%" PRId64 "\t", match->cluster, match->proc);
        print_text(stdout, match->submitter);
        putchar('\t');
        print_text(stdout, match->slot);
        printf("\t%s\t%.10g\t", haggle_match_kind_name(match->kind), match->weight);
        print_text(stdout, match->preempts);
        putchar('\n');
    }
}

static json_t *json_of_count(uint64_t count) {
    return json_integer((json_int_t)count);
}

static json_t *match_as_json(const haggle_match *match) {
    char *job;
    if (asprintf(&job, "%s#%" PRId64 ".%" PRId64, match->schedd, match->cluster, match->proc) < 0) {
        return NULL;
    }
    json_t *object =
        json_pack("{so so so ss so so}", "job", json_of_text(job), "submitter",
                  json_of_text(match->submitter), "slot", json_of_text(match->slot), "kind",
                  haggle_match_kind_name(match->kind), "weight", json_of_number(match->weight),
                  "preempts", *match->preempts ? json_of_text(match->preempts) : json_null());
    free(job);
    return object;
}

static json_t *pool_as_json(const haggle_snapshot_summary *pool) {
    return json_pack("{sI so so so so so so so}", "now", (json_int_t)pool->now, "slots",
                     json_of_count(pool->slots), "jobs", json_of_count(pool->jobs), "idle_jobs",
                     json_of_count(pool->idle_jobs), "running_jobs",
                     json_of_count(pool->running_jobs), "submitters",
                     json_of_count(pool->submitters), "autoclusters",
                     json_of_count(pool->autoclusters), "requests", json_of_count(pool->requests));
}

json_t *cycle_as_json(const haggle_snapshot *snapshot, const haggle_cycle *cycle) {
    json_t *matches = json_array(), *submitters = json_array(), *rejections = json_array();
    size_t count;
    for (const haggle_match *match = haggle_cycle_matches(cycle, &count); count--; match++) {
        matches = json_appended(matches, match_as_json(match));
    }
    for (const haggle_submitter *one = haggle_cycle_submitters(cycle, &count); count--; one++) {
        submitters =
            json_appended(submitters, json_pack("{so so so so}", "name", json_of_text(one->name),
                                                "idle_jobs", json_of_count(one->idle_jobs),
                                                "matches", json_of_count(one->matches), "weight",
                                                json_of_number(one->weight)));
    }
    for (const haggle_rejection *one = haggle_cycle_rejections(cycle, &count); count--; one++) {
        rejections = json_appended(rejections, json_pack("{ss so so}", "reason",
                                                         haggle_reason_name(one->reason),
                                                         "requests", json_of_count(one->requests),
                                                         "jobs", json_of_count(one->jobs)));
    }
    const haggle_free_resources *left = haggle_cycle_free_resources(cycle);
    return json_pack("{so s{so so so so} so so so}", "pool",
                     pool_as_json(haggle_snapshot_describe(snapshot)), "free", "slots",
                     json_of_count(left->slots), "cpus", json_of_number(left->cpus), "memory_mib",
                     json_of_number(left->memory_mib), "gpus", json_of_number(left->gpus),
                     "rejections", rejections, "submitters", submitters, "matches", matches);
}

json_t *statistics_as_json(const haggle_snapshot *snapshot, const haggle_cycle *cycle) {
    const haggle_snapshot_summary *pool = haggle_snapshot_describe(snapshot);
    const haggle_cycle_statistics *cost = haggle_cycle_describe(cycle);
    struct rusage usage;
    size_t matches;
    getrusage(RUSAGE_SELF, &usage);
    haggle_cycle_matches(cycle, &matches);
    json_t *statistics = json_pack(
        "{sf sf sf sf ss ss si so so so so so so so sf}", "ingest_s", pool->ingest_seconds,
        "decide_s", cost->decide_seconds, "read_s", pool->read_seconds, "prepare_s",
        cost->prepare_seconds, "reader", pool->used_io_uring ? "io_uring" : "plain", "simd",
        haggle_simd_name(pool->simd), "threads", (int)pool->threads, "vector_evaluations",
        json_of_count(cost->vector_evaluations), "scalar_evaluations",
        json_of_count(cost->scalar_evaluations), "requests_compiled",
        json_of_count(cost->requests_compiled), "pie_spins", json_of_count(cost->pie_spins),
        "slots_on_offer", json_of_count(cost->slots_on_offer), "matches", json_of_count(matches),
        "bytes", json_of_count(pool->bytes), "peak_mib", (double)usage.ru_maxrss / 1024);
    if (json_object_update_new(statistics, pool_as_json(pool)) != 0) {
        json_decref(statistics);
        return NULL;
    }
    return statistics;
}
