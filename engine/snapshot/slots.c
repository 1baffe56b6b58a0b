/* Which ads of a dump are slots, and what is odd about them. */
#include "snapshot/snapshot.h"

enum { CHUNK = 512 };

enum verdict { IS_SLOT, IS_OTHER, IS_UNNAMED, IS_CONSTRAINED };

struct finding {
    enum verdict verdict;
    bool is_busy, is_dynamic, lacks_requirements;
    uint64_t name, parent; /* hashes */
};

struct selection {
    haggle_snapshot *snapshot;
    struct name type, name, state, partitionable, dynamic, requirements;
    struct finding *findings;
};

/* `slot1_4@host` is cut from `slot1@host`. */
static uint64_t hash_without(struct text name, size_t start, size_t end) {
    return hash_mix(text_hash_nocase((struct text){name.data, start}),
                    text_hash_nocase((struct text){name.data + end, name.size - end}));
}

static void hash_names(struct text name, struct finding *finding) {
    const char *at = memchr(name.data, '@', name.size);
    const size_t end = at ? (size_t)(at - name.data) : name.size;
    const char *underscore = memrchr(name.data, '_', end);
    finding->name = hash_without(name, end, end);
    finding->parent = hash_without(name, underscore ? (size_t)(underscore - name.data) : end, end);
}

static struct finding examine(const struct selection *selection, struct loader *loader,
                              const struct ad_view *view) {
    struct evaluator *evaluator = loader->evaluator;
    const struct text type = view_string(view, evaluator, &loader->arena, &selection->type);
    if (type.data && !text_equal_nocase(type, TEXT("Machine")) &&
        !text_equal_nocase(type, TEXT("Slot"))) {
        return (struct finding){.verdict = IS_OTHER};
    }
    const struct text name = view_string(view, evaluator, &loader->arena, &selection->name);
    if (!name.data) {
        return (struct finding){.verdict = IS_UNNAMED};
    }
    const struct expr *constraint = selection->snapshot->settings.slot_constraint;
    struct finding finding = {
        .verdict = !constraint || value_is_true(evaluate(evaluator, constraint,
                                                         (struct ad_pair){.my = &view->ad}))
                       ? IS_SLOT
                       : IS_CONSTRAINED,
        .is_dynamic = value_is_true(view_value(view, evaluator, &selection->dynamic)),
        .lacks_requirements =
            layout_find(view->stored->layout, &selection->requirements) == NO_POSITION,
    };
    finding.is_busy = text_equal(view_string(view, evaluator, &loader->arena, &selection->state),
                                 TEXT("Claimed")) &&
                      !value_is_true(view_value(view, evaluator, &selection->partitionable));
    hash_names(name, &finding);
    return finding;
}

static void examine_chunk(void *argument, unsigned worker, size_t chunk) {
    const struct selection *selection = argument;
    struct ad_file *file = selection->snapshot->slot_file;
    const size_t count = ad_file_count(file);
    for (size_t i = chunk * CHUNK; i < count && i < (chunk + 1) * CHUNK; i++) {
        const struct ad_view view = ad_view(file, worker, &ad_file_ads(file)[i]);
        selection->findings[i] = examine(selection, &selection->snapshot->loaders[worker], &view);
    }
}

/* One warning for each kind of oddity, at its first ad. */
struct oddity {
    const char *what;
    size_t count, first;
};

static void note(struct oddity *oddity, bool applies, size_t ad) {
    if (applies && oddity->count++ == 0) {
        oddity->first = ad;
    }
}

static void report(const struct selection *selection, const struct oddity *oddity) {
    haggle_snapshot *snapshot = selection->snapshot;
    if (oddity->count == 0) {
        return;
    }
    struct loader *loader = &snapshot->loaders[0];
    const struct ad_view view =
        ad_view(snapshot->slot_file, 0, &ad_file_ads(snapshot->slot_file)[oddity->first]);
    struct text name = view_string(&view, loader->evaluator, &loader->arena, &selection->name);
    name = name.data ? name : TEXT("this ad");
    const struct text more =
        oddity->count > 1
            ? text_format(&loader->arena, " (and %zu more like it)", oddity->count - 1)
            : TEXT("");
    snapshot_warn(snapshot, snapshot->slot_file, view.stored, "%.*s %s%s", TEXT_ARGS(name),
                  oddity->what, more.data);
}

static void warn_of_oddities(const struct selection *selection, size_t count) {
    struct oddity unnamed = {.what = "has no Name, so it is not a slot"};
    struct oddity repeated = {.what = "is a duplicate name; each ad counts as a slot"};
    struct oddity orphan = {
        .what = "is a dynamic slot whose partitionable slot is missing; it is kept"};
    struct oddity closed = {
        .what = "has no Requirements, so it matches no job; was it dumped with -long?"};
    struct map names = {.arena = &selection->snapshot->loaders[0].scratch};
    for (size_t i = 0; i < count; i++) {
        const struct finding *finding = &selection->findings[i];
        const size_t known = names.count;
        note(&unnamed, finding->verdict == IS_UNNAMED, i);
        if (finding->verdict == IS_SLOT || finding->verdict == IS_CONSTRAINED) {
            note(&repeated, map_number(&names, finding->name) < known, i);
            note(&closed, finding->lacks_requirements, i);
        }
    }
    const size_t known = names.count;
    for (size_t i = 0; i < count; i++) {
        const struct finding *finding = &selection->findings[i];
        note(&orphan, finding->is_dynamic && map_number(&names, finding->parent) >= known, i);
    }
    report(selection, &unnamed);
    report(selection, &repeated);
    report(selection, &orphan);
    report(selection, &closed);
}

static void link_parents(const struct selection *selection, size_t count, uint32_t slots) {
    haggle_snapshot *snapshot = selection->snapshot;
    struct map slot_of_name = {.arena = &snapshot->loaders[0].scratch};
    snapshot->parent_of_slot = ARENA_ARRAY(&snapshot->arena, uint32_t, slots);
    for (int dynamic = 0; dynamic <= 1; dynamic++) {
        uint32_t slot = 0;
        for (const struct finding *finding = selection->findings;
             finding < selection->findings + count; finding++) {
            if (finding->verdict == IS_SLOT && finding->is_dynamic == dynamic) {
                const uint64_t known = map_get(&slot_of_name, finding->parent).number;
                snapshot->parent_of_slot[slot] = dynamic && known ? (uint32_t)known - 1 : slot;
                if (!dynamic) {
                    map_at(&slot_of_name, finding->name)->number = (uint64_t)slot + 1;
                }
            }
            slot += finding->verdict == IS_SLOT;
        }
    }
}

void select_slots(haggle_snapshot *snapshot) {
    struct arena *scratch = &snapshot->loaders[0].scratch;
    const struct arena_mark mark = arena_mark(scratch);
    const size_t count = ad_file_count(snapshot->slot_file);
    struct selection selection = {
        snapshot,
        NAME("MyType"),
        NAME("Name"),
        NAME("State"),
        NAME("PartitionableSlot"),
        NAME("DynamicSlot"),
        NAME("Requirements"),
        arena_alloc(scratch, count * sizeof(struct finding)),
    };
    workers_for_each(snapshot->threads, (count + CHUNK - 1) / CHUNK, examine_chunk, &selection);
    warn_of_oddities(&selection, count);

    const struct stored_ad **slots = ARENA_ARRAY(&snapshot->arena, const struct stored_ad *, count);
    snapshot->slot_is_busy = ARENA_ARRAY(&snapshot->arena, bool, count);
    uint32_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (selection.findings[i].verdict == IS_SLOT) {
            snapshot->slot_is_busy[kept] = selection.findings[i].is_busy;
            slots[kept++] = &ad_file_ads(snapshot->slot_file)[i];
        }
    }
    if (kept == 0) {
        snapshot_warn(snapshot, snapshot->slot_file, NULL, "none of its %zu ads is a slot%s", count,
                      snapshot->settings.slot_constraint ? " that passes NEGOTIATOR_SLOT_CONSTRAINT"
                                                         : "");
    }
    link_parents(&selection, count, kept);
    file_ads_init(&snapshot->slots, &snapshot->arena, snapshot->slot_file, slots, kept);
    arena_rewind(scratch, mark);
}
