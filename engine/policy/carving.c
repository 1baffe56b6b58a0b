#include "policy/carving.h"

struct finder {
    struct cycle *cycle;
    struct name machine_resources;
    struct map lists, families;
};

static struct name prefixed(struct arena *arena, const char *prefix, struct text resource) {
    return name_of(text_format(arena, "%s%.*s", prefix, TEXT_ARGS(resource)));
}

static bool can_be_consumed(struct text resource) {
    return !text_equal_nocase(resource, TEXT("Swap"));
}

static const struct resource_list *resources_named(struct finder *finder, struct text names) {
    union map_value *known = map_at(&finder->lists, text_hash(names));
    if (known->pointer) {
        return known->pointer;
    }
    struct arena *arena = &finder->cycle->arena;
    struct resource_list *list = known->pointer = ARENA_NEW(arena, struct resource_list);
    LIST(struct resource) resources = {0};
    for (struct text name; text_next_item(&names, LIST_SEPARATORS, &name);) {
        if (can_be_consumed(name)) {
            LIST_PUSH(
                arena, &resources,
                (struct resource){.amount = prefixed(arena, "", name),
                                  .request = prefixed(arena, "Request", name),
                                  .original_request = prefixed(arena, "_cp_orig_Request", name),
                                  .forced_request = prefixed(arena, "_condor_Request", name),
                                  .consumption = prefixed(arena, "Consumption", name)});
        }
    }
    *list = (struct resource_list){resources.items, resources.count};
    return list;
}

/* NULL unless the slot says what a job consumes of each resource. `digest` identifies the policy.
 */
static const struct resource_list *policy_of(struct finder *finder, uint32_t slot,
                                             uint64_t *digest) {
    struct cycle *cycle = finder->cycle;
    if (!cycle->offers.facts[slot].partitionable) {
        return NULL;
    }
    const struct listed_ad ad = listed_ad(&cycle->offers.ads.list, 0, slot);
    const struct value names = evaluate_attribute(
        cycle->main->evaluator, &finder->machine_resources, (struct ad_pair){.my = &ad.ad});
    if (names.type != VALUE_STRING) {
        return NULL;
    }
    const struct resource_list *resources = resources_named(finder, names.string);
    *digest = (uintptr_t)resources;
    for (size_t i = 0; i < resources->count; i++) {
        const struct expr *consumption = ad_find(&ad.ad, &resources->items[i].consumption);
        if (!consumption) {
            return NULL;
        }
        *digest = hash_mix(*digest, consumption->hash);
    }
    return resources;
}

bool has_consumption_policy(struct evaluator *evaluator, struct arena *scratch,
                            const struct ad *slot) {
    const struct name listed = NAME("MachineResources");
    struct value names = evaluate_attribute(evaluator, &listed, (struct ad_pair){.my = slot});
    bool has_all = names.type == VALUE_STRING;
    const struct arena_mark mark = arena_mark(scratch);
    for (struct text name; has_all && text_next_item(&names.string, LIST_SEPARATORS, &name);) {
        const struct name consumption = prefixed(scratch, "Consumption", name);
        has_all = !can_be_consumed(name) || ad_find(slot, &consumption);
    }
    arena_rewind(scratch, mark);
    return has_all;
}

static struct family *new_family(struct cycle *cycle, const struct resource_list *resources,
                                 uint32_t row) {
    const struct listed_ad ad = table_original_ad(cycle->main, row);
    struct family *family = ARENA_NEW(&cycle->arena, struct family);
    *family = (struct family){(uint32_t)cycle->carving->families.count, resources,
                              ARENA_ARRAY(&cycle->arena, const struct expr *, resources->count),
                              rows_create(cycle->main)};
    for (size_t i = 0; i < resources->count; i++) {
        family->consumption[i] = ad_find(&ad.ad, &resources->items[i].consumption);
        resources->items[i].column =
            table_allow_changes(&cycle->matcher, &resources->items[i].amount);
    }
    LIST_PUSH(&cycle->arena, &cycle->carving->families, family);
    return family;
}

static void add_row(struct finder *finder, uint32_t row, const struct resource_list *resources,
                    uint64_t digest) {
    struct cycle *cycle = finder->cycle;
    if (!cycle->carving) {
        cycle->carving = ARENA_NEW(&cycle->arena, struct carving);
        cycle->carving->rows = rows_create(cycle->main);
        cycle->carving->family_of_row =
            ARENA_ARRAY(&cycle->arena, struct family *, cycle->matcher.table.rows);
    }
    union map_value *known = map_at(&finder->families, digest);
    struct family *family = known->pointer =
        known->pointer ? known->pointer : new_family(cycle, resources, row);
    cycle->carving->family_of_row[row] = family;
    rows_add(family->rows, row);
    rows_add(cycle->carving->rows, row);
}

void carving_init(struct cycle *cycle) {
    const struct slot_table *table = &cycle->matcher.table;
    struct finder finder = {
        cycle, NAME("MachineResources"), {.arena = &cycle->arena}, {.arena = &cycle->arena}};
    uint64_t digest;
    uint32_t carved = 0;
    for (uint32_t row = 0; row < table->rows; row++) {
        const struct resource_list *resources = policy_of(&finder, table->slots[row], &digest);
        if (resources) {
            add_row(&finder, row, resources, digest);
            carved++;
        }
    }
    if (cycle->carving) {
        cycle->carving->covers_all_rows = carved == table->rows;
    }
    /* One policy anywhere in the pool stops HTCondor from simplifying any job. */
    cycle->simplify_jobs = !cycle->carving && !cycle->source->left_out.has_consumption_policy;
    for (uint32_t slot = 0; cycle->simplify_jobs && slot < table->ads->count; slot++) {
        cycle->simplify_jobs =
            cycle->offers.facts[slot].on_offer || !policy_of(&finder, slot, &digest);
    }
}
