/* Finds the significant attributes of a whole pool. Slots with the same names and the same
 * expressions refer to the same things, so one of each such kind is enough. */
#include "snapshot/significance.h"

#include "snapshot/snapshot.h"

/* A stored ad whose visit skips lone values, so that they stay unparsed. */
struct expressions_ad {
    struct ad ad;
    struct ad_view view;
    bool *read_referring_list; /* which the digest does not cover */
};

static const struct expr *find(const struct ad *ad, const struct name *name) {
    const struct expressions_ad *own = (const struct expressions_ad *)ad;
    const struct expr *value = ad_find(&own->view.ad, name);
    *own->read_referring_list |= value && value->kind == EXPR_LIST && value->traits & TRAIT_REFERS;
    return value;
}

static void visit(const struct ad *ad, attribute_visitor *visitor, void *context) {
    const struct ad_view *view = &((const struct expressions_ad *)ad)->view;
    const struct layout *layout = view->stored->layout;
    for (uint32_t position = 0; position < layout->count; position++) {
        if (layout->names[position] && line_may_refer(stored_ad_line(view->stored, position))) {
            visitor(context, layout->names[position],
                    ad_file_cell(view->file, view->worker, view->stored, position)->expr);
        }
    }
}

static uint64_t digest_of_line(const struct name *name, line_id line) {
    return !name ? 0 : hash_mix(name->hash, line_may_refer(line) ? line : 0);
}

/* A sum, so that an ad's changes can be applied to its base's, and the order of lines does not
 * count. */
static uint64_t digest_of_expressions(struct explorer *explorer, const struct stored_ad *ad) {
    const struct name *const *names = ad->layout->names;
    uint64_t digest = map_get(&explorer->base_digests, (uintptr_t)ad->base).number;
    if (!digest) {
        for (uint32_t position = 0; position < ad->layout->count; position++) {
            digest += digest_of_line(names[position], ad->base[position]);
        }
        if (digest) { /* a map holds no zero */
            map_at(&explorer->base_digests, (uintptr_t)ad->base)->number = digest;
        }
    }
    for (const struct line_change *change = ad->changes; change < ad->changes + ad->change_count;
         change++) {
        const line_id replaced = ad->base[change->position];
        if (line_may_refer(change->line) || line_may_refer(replaced)) {
            digest += digest_of_line(names[change->position], change->line) -
                      digest_of_line(names[change->position], replaced);
        }
    }
    return digest;
}

void explore_slot(struct explorer *explorer, const struct ad_view *slot, bool is_busy) {
    static const struct ad_methods methods = {find, visit};
    enum { SETTLED = 1, VARIES };
    union map_value *seen =
        map_at(&explorer->kinds_seen, digest_of_expressions(explorer, slot->stored) + is_busy);
    if (seen->number != SETTLED) {
        bool varies = false;
        const struct expressions_ad ad = {{&methods}, *slot, &varies};
        significant_add_slot(&explorer->names, explorer->evaluator, explorer->scratch,
                             explorer->settings, &ad.ad, is_busy);
        seen->number = varies ? VARIES : SETTLED;
    }
}

struct explorer explorer_of(const struct settings *settings, struct evaluator *evaluator,
                            struct arena *arena, struct arena *scratch) {
    return (struct explorer){.settings = settings,
                             .evaluator = evaluator,
                             .scratch = scratch,
                             .names.seen.arena = arena,
                             .kinds_seen.arena = arena,
                             .base_digests.arena = arena};
}

enum { CHUNK = 1024 };

struct exploration {
    haggle_snapshot *snapshot;
    struct explorer *explorers;
};

static void explore_chunk(void *argument, unsigned worker, size_t chunk) {
    const struct exploration *exploration = argument;
    haggle_snapshot *snapshot = exploration->snapshot;
    for (size_t slot = chunk * CHUNK;
         slot < snapshot->slots.list.count && slot < (chunk + 1) * CHUNK; slot++) {
        const struct ad_view view = ad_view(snapshot->slot_file, worker, snapshot->slots.ads[slot]);
        explore_slot(&exploration->explorers[worker], &view, snapshot->slot_is_busy[slot]);
    }
}

bool find_significant_names(haggle_snapshot *snapshot, haggle_error *error) {
    const unsigned workers = workers_count(snapshot->threads);
    const size_t slots = snapshot->slots.list.count;
    struct exploration exploration = {snapshot,
                                      ARENA_ARRAY(&snapshot->arena, struct explorer, workers)};
    for (unsigned i = 0; i < workers; i++) {
        struct loader *own = &snapshot->loaders[i];
        exploration.explorers[i] =
            explorer_of(&snapshot->settings, own->evaluator, &own->arena, &own->scratch);
    }
    workers_for_each(snapshot->threads, (slots + CHUNK - 1) / CHUNK, explore_chunk, &exploration);

    struct loader *loader = &snapshot->loaders[0];
    struct name_set *names = &snapshot->significant;
    names->seen.arena = &snapshot->arena;
    for (unsigned i = 0; i < workers; i++) {
        for (size_t j = 0; j < exploration.explorers[i].names.names.count; j++) {
            name_set_add(names, &exploration.explorers[i].names.names.items[j]);
        }
    }
    if (slots) {
        const struct listed_ad first = listed_ad(&snapshot->slots.list, 0, 0);
        significant_add_policy(names, loader->evaluator, &loader->scratch, &snapshot->settings,
                               &first.ad, snapshot->slot_is_busy[0]);
    }
    return significant_finish(names, loader->evaluator, &snapshot->settings, error);
}
