#include "diff/replay.h"

#include "base/guard.h"
#include "base/map.h"
#include "snapshot/jobs.h"
#include "snapshot/ledger.h"

struct biased_ledger {
    struct ledger ledger;
    const decision_list *favoured;
    struct map slots; /* by a name's hash, the slot plus one */
};

struct decision job_of_request(const haggle_snapshot *snapshot, const struct submitter *submitter,
                               const struct request *request, uint32_t job) {
    const struct job *which = &snapshot->jobs_of_request[request->index][job];
    return (struct decision){
        submitter->schedd, which->kind->cluster, which->proc, submitter->name, {0}};
}

static struct text slot_name(const haggle_snapshot *snapshot, struct arena *arena, uint32_t slot) {
    const struct name name = NAME("Name");
    const struct ad_view view = ad_view(snapshot->slot_file, 0, snapshot->slots.ads[slot]);
    return view_string(&view, snapshot->loaders[0].evaluator, arena, &name);
}

/* Of slots with one name, the first. */
static uint32_t slot_named(struct map *slots, struct text name, uint32_t otherwise) {
    union map_value *entry = map_at(slots, text_hash(name));
    entry->number = entry->number ? entry->number : (uint64_t)otherwise + 1;
    return (uint32_t)(entry->number - 1);
}

static uint32_t favoured_slot(struct source *source, const struct submitter *submitter,
                              const struct request *request, uint32_t job) {
    struct biased_ledger *biased = (struct biased_ledger *)source;
    const struct decision key = job_of_request(biased->ledger.snapshot, submitter, request, job);
    const struct decision *theirs = decisions_find(biased->favoured, &key);
    return theirs ? slot_named(&biased->slots, theirs->slot, NO_FAVOURITE) : NO_FAVOURITE;
}

static void list_decisions(const struct ledger *ledger, decision_list *decisions) {
    for (size_t i = 0; i < ledger->matches.count; i++) {
        const struct match *match = &ledger->matches.items[i];
        struct decision decision =
            job_of_request(ledger->snapshot, match->submitter, match->request, match->job);
        decision.slot = slot_name(ledger->snapshot, ledger->arena, match->slot);
        LIST_PUSH(ledger->arena, decisions, decision);
    }
    decisions_sort(decisions, ledger->arena);
}

bool replay_run(struct replay *replay, haggle_snapshot *snapshot, const decision_list *favoured,
                decision_list *decisions, haggle_error *error) {
    struct biased_ledger biased = {.favoured = favoured, .slots.arena = replay->arena};
    ledger_init(&biased.ledger, replay->arena, snapshot);
    if (favoured) {
        biased.ledger.source.favourite = favoured_slot;
        for (uint32_t slot = 0; slot < snapshot->slots.list.count; slot++) {
            slot_named(&biased.slots, slot_name(snapshot, replay->arena, slot), slot);
        }
    }
    cycle_destroy(replay->cycle);
    replay->cycle = cycle_create();
    if (!replay->cycle) {
        out_of_memory();
    }
    const struct cycle_options options = {.settings = &snapshot->settings,
                                          .threads = snapshot->threads,
                                          .simd = snapshot->summary.simd};
    struct cycle_report report;
    if (!cycle_run(replay->cycle, &biased.ledger.source, &options, &report, error)) {
        return false;
    }
    list_decisions(&biased.ledger, decisions);
    return snapshot_check(snapshot, error);
}
