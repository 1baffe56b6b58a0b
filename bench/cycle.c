/* A whole cycle through the public API. Each iteration loads the snapshot again: a second cycle on
 * the same one would find its values already parsed. */
#include "cli.h"
#include "commands.h"
#include "suite.h"

struct phases {
    double ingest, decide;
};

static bool run_once(const struct subject *subject, struct phases *seconds) {
    haggle_snapshot *snapshot = NULL;
    haggle_cycle *cycle = NULL;
    haggle_error error;
    bool succeeded = haggle_snapshot_load(&subject->load, &snapshot, &error) == HAGGLE_OK &&
                     haggle_cycle_run(snapshot, &cycle, &error) == HAGGLE_OK;
    if (!succeeded) {
        report_error(&error);
    } else if (digest_of_matches(cycle) != subject->facts.digest) {
        report_failure(subject->load.folder,
                       "two runs decided differently; if the ads give no time, set HAGGLE_NOW");
        succeeded = false;
    } else {
        seconds->ingest += haggle_snapshot_describe(snapshot)->ingest_seconds;
        seconds->decide += haggle_cycle_describe(cycle)->decide_seconds;
    }
    haggle_cycle_destroy(cycle);
    haggle_snapshot_destroy(snapshot);
    return succeeded;
}

static bool run_cycles(const void *argument, uint64_t iterations, struct tally *tally) {
    const struct subject *subject = argument;
    const struct facts *facts = &subject->facts;
    struct phases seconds = {0};
    for (uint64_t i = 0; i < iterations; i++) {
        if (!run_once(subject, &seconds)) {
            return false;
        }
    }
    *tally =
        (struct tally){.counters = {
                           {"ingest_s", seconds.ingest / (double)iterations, false},
                           {"decide_s", seconds.decide / (double)iterations, false},
                           {"matches", (double)facts->matches, false},
                           {"peak_bytes", (double)facts->peak_bytes, false},
                           {"malloc_bytes", (double)facts->malloc_bytes, true},
                           {"malloc_peak_bytes", (double)facts->malloc_peak_bytes, true},
                           {"digest", facts->digest, true},
                           {"input_digest", (double)facts->input_digest, true},
                           {"slots", (double)facts->pool.slots, true},
                           {"jobs", (double)facts->pool.jobs, true},
                           {"autoclusters", (double)facts->pool.autoclusters, true},
                           {"requests_compiled", (double)facts->work.requests_compiled, true},
                           {"vector_evaluations", (double)facts->work.vector_evaluations, true},
                           {"scalar_evaluations", (double)facts->work.scalar_evaluations, true},
                       }};
    return true;
}

void add_cycle(struct suite *suite, const char *group, const char *name, struct subject *subject) {
    suite_add_on(
        suite, subject, group, name, HAGGLE_SIMD_AUTO,
        (struct measurement){.run = run_cycles, .argument = subject, .uses_threads = true});
}
