#include "explain/trial.h"

#include "base/guard.h"

static struct cycle_options start(struct trial *trial, const haggle_snapshot *snapshot,
                                  const struct settings *settings) {
    trial->cycle = cycle_create();
    if (!trial->cycle) {
        out_of_memory();
    }
    ledger_init(&trial->ledger, &trial->arena, snapshot);
    return (struct cycle_options){
        .settings = settings, .threads = snapshot->threads, .simd = snapshot->summary.simd};
}

bool trial_run(struct trial *trial, const haggle_snapshot *snapshot, haggle_error *error) {
    const struct cycle_options options = start(trial, snapshot, &snapshot->settings);
    struct cycle_report report;
    return cycle_run(trial->cycle, &trial->ledger.source, &options, &report, error) &&
           snapshot_check(snapshot, error);
}

bool trial_probe(struct trial *trial, const haggle_snapshot *snapshot, const struct ad_list *slots,
                 const struct probe *probe, haggle_error *error) {
    struct settings *settings = arena_copy(&trial->arena, &snapshot->settings, sizeof *settings);
    settings->consider_preemption = false;
    settings->pre_job_rank = settings->post_job_rank = NULL;
    const struct cycle_options options = start(trial, snapshot, settings);
    trial->ledger.source.slots = slots;
    return cycle_probe(trial->cycle, &trial->ledger.source, &options, probe, error) &&
           snapshot_check(snapshot, error);
}

void trial_release(struct trial *trial) {
    cycle_destroy(trial->cycle);
    arena_release(&trial->arena);
    *trial = (struct trial){0};
}

const struct match *trial_match(const struct trial *trial, uint32_t request, uint32_t job) {
    for (size_t i = 0; i < trial->ledger.matches.count; i++) {
        const struct match *match = &trial->ledger.matches.items[i];
        if (match->request->index == request && match->job == job) {
            return match;
        }
    }
    return NULL;
}
