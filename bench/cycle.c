/* A whole cycle through the public API. Each iteration loads the snapshot again: a second cycle on
 * the same one would find its values already parsed. */
#include "cli.h"
#include "haggle/match.h"
#include "suite.h"

#include <inttypes.h>

enum { INGEST_S, DECIDE_S, MATCHES, VECTOR_EVALUATIONS, SCALAR_EVALUATIONS, DIGEST, COUNTERS };

/* FNV-1a: it is fixed for good, and 32 bits survive as a JSON number. */
static uint32_t digest_text(uint32_t digest, const char *text) {
    for (; *text; text++) {
        digest = (digest ^ (unsigned char)*text) * 16777619U;
    }
    return digest;
}

static uint32_t digest_of(const haggle_match *matches, size_t count) {
    uint32_t digest = 2166136261U;
    for (const haggle_match *match = matches; match < matches + count; match++) {
        char job[48];
        snprintf(job, sizeof job, "#%" PRId64 ".%" PRId64 "\t", match->cluster, match->proc);
        const char *const row[] = {match->schedd, job, match->submitter, "\t", match->slot, "\n"};
        for (size_t i = 0; i < COUNT_OF(row); i++) {
            digest = digest_text(digest, row[i]);
        }
    }
    return digest;
}

static void add_up(double *totals, const haggle_snapshot *snapshot, const haggle_cycle *cycle) {
    const haggle_cycle_statistics *cost = haggle_cycle_describe(cycle);
    size_t count;
    const haggle_match *matches = haggle_cycle_matches(cycle, &count);
    totals[INGEST_S] += haggle_snapshot_describe(snapshot)->ingest_seconds;
    totals[DECIDE_S] += cost->decide_seconds;
    totals[MATCHES] += (double)count;
    totals[VECTOR_EVALUATIONS] += (double)cost->vector_evaluations;
    totals[SCALAR_EVALUATIONS] += (double)cost->scalar_evaluations;
    totals[DIGEST] += digest_of(matches, count);
}

static bool run_once(const haggle_snapshot_options *pool, double *totals) {
    haggle_snapshot *snapshot = NULL;
    haggle_cycle *cycle = NULL;
    haggle_error error;
    const bool decided = haggle_snapshot_load(pool, &snapshot, &error) == HAGGLE_OK &&
                         haggle_cycle_run(snapshot, &cycle, &error) == HAGGLE_OK;
    if (decided) {
        add_up(totals, snapshot, cycle);
    } else {
        report_error(&error);
    }
    haggle_cycle_destroy(cycle);
    haggle_snapshot_destroy(snapshot);
    return decided;
}

/* Every counter is a mean, so one iteration that decides otherwise changes the digest. */
static bool run_cycles(const void *pool, uint64_t iterations, struct tally *tally) {
    static const char *const names[COUNTERS] = {
        "ingest_s", "decide_s", "matches", "vector_evaluations", "scalar_evaluations", "digest"};
    double totals[COUNTERS] = {0};
    for (uint64_t i = 0; i < iterations; i++) {
        if (!run_once(pool, totals)) {
            return false;
        }
    }
    for (size_t i = 0; i < COUNTERS; i++) {
        tally->counters[i].name = names[i];
        tally->counters[i].value = totals[i] / (double)iterations;
    }
    return true;
}

void add_cycle(struct suite *suite, const haggle_snapshot_options *pool) {
    suite_add(suite, "cycle", NULL, HAGGLE_SIMD_AUTO,
              (struct measurement){.run = run_cycles, .argument = pool, .uses_threads = true});
}
