/* Finds the significant attributes of a whole pool. Slots with the same names and the same
 * expressions refer to the same things, so one of each such kind is enough. */
#include "snapshot/snapshot.h"

enum { CHUNK = 1024 };

struct explorer {
    struct name_set names;
    struct map kinds_seen;
    const line_id *base;
    uint64_t base_digest;
};

struct exploration {
    haggle_snapshot *snapshot;
    struct explorer *explorers;
};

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

static uint64_t digest_of_line(line_id line) {
    return line_may_refer(line) ? hash_mix(line, 0) : 0;
}

/* A sum, so that an ad's changes can be applied to its base's. */
static uint64_t digest_of_expressions(struct explorer *explorer, const struct stored_ad *ad) {
    if (ad->base != explorer->base) {
        explorer->base = ad->base;
        explorer->base_digest = hash_mix(ad->layout->index, 1);
        for (uint32_t position = 0; position < ad->layout->count; position++) {
            explorer->base_digest += digest_of_line(ad->base[position]);
        }
    }
    uint64_t digest = explorer->base_digest;
    for (uint32_t i = 0; i < ad->change_count; i++) {
        digest +=
            digest_of_line(ad->changes[i].line) - digest_of_line(ad->base[ad->changes[i].position]);
    }
    return digest;
}

static void explore_chunk(void *argument, unsigned worker, size_t chunk) {
    static const struct ad_methods methods = {find, visit};
    enum { SETTLED = 1, VARIES };
    const struct exploration *exploration = argument;
    haggle_snapshot *snapshot = exploration->snapshot;
    struct explorer *explorer = &exploration->explorers[worker];
    struct loader *loader = &snapshot->loaders[worker];
    for (size_t slot = chunk * CHUNK;
         slot < snapshot->slots.list.count && slot < (chunk + 1) * CHUNK; slot++) {
        const struct stored_ad *stored = snapshot->slots.ads[slot];
        const bool is_busy = snapshot->slot_is_busy[slot];
        union map_value *seen =
            map_at(&explorer->kinds_seen, digest_of_expressions(explorer, stored) + is_busy);
        if (seen->number != SETTLED) {
            bool varies = false;
            const struct expressions_ad ad = {
                {&methods}, ad_view(snapshot->slot_file, worker, stored), &varies};
            significant_add_slot(&explorer->names, loader->evaluator, &loader->scratch,
                                 &snapshot->settings, &ad.ad, is_busy);
            seen->number = varies ? VARIES : SETTLED;
        }
    }
}

bool find_significant_names(haggle_snapshot *snapshot, haggle_error *error) {
    const unsigned workers = workers_count(snapshot->threads);
    const size_t slots = snapshot->slots.list.count;
    struct exploration exploration = {snapshot,
                                      ARENA_ARRAY(&snapshot->arena, struct explorer, workers)};
    for (unsigned i = 0; i < workers; i++) {
        struct explorer *explorer = &exploration.explorers[i];
        explorer->names.seen.arena = explorer->kinds_seen.arena = &snapshot->loaders[i].arena;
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
