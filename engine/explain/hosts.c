#include "explain/hosts.h"

#include "classad/tree.h"
#include "match/term.h"

static const char *const claim_attributes[] = {
    "RemoteUser",
    "RemoteOwner",
    "RemoteScheddName",
    "AccountingGroup",
    "ConcurrencyLimits",
    "PreemptingUser",
    "PreemptingAccountingGroup",
    "PreemptingRank",
    "PreemptingConcurrencyLimits",
    "RetirementTimeRemaining",
};

void hosts_init(struct hosts *hosts, haggle_snapshot *snapshot, struct arena *arena) {
    LIST(struct attribute) idle = {0};
    LIST_PUSH(
        arena, &idle,
        (struct attribute){NAME("State"), expr_literal(arena, value_string(TEXT("Unclaimed")))});
    LIST_PUSH(
        arena, &idle,
        (struct attribute){NAME("Activity"), expr_literal(arena, value_string(TEXT("Idle")))});
    LIST_PUSH(arena, &idle,
              (struct attribute){NAME("CurrentRank"), expr_literal(arena, value_real(0))});
    for (size_t i = 0; i < COUNT_OF(claim_attributes); i++) {
        LIST_PUSH(arena, &idle, (struct attribute){name_of(text_of(claim_attributes[i])), NULL});
    }
    *hosts = (struct hosts){snapshot,
                            arena,
                            idle.items,
                            idle.count,
                            NAME("PartitionableSlot"),
                            NAME("MachineResources"),
                            NAME("State"),
                            {.arena = arena}};
}

struct value ad_value(const struct hosts *hosts, const struct ad *ad, struct name name) {
    const struct expr *tree = ad_find(ad, &name);
    if (!tree || tree->kind == EXPR_LITERAL) {
        return tree ? tree->literal : value_undefined();
    }
    return evaluate_attribute(hosts->snapshot->loaders[0].evaluator, &name,
                              (struct ad_pair){.my = ad});
}

struct value slot_value(const struct hosts *hosts, uint32_t slot, struct name name) {
    const struct listed_ad ad = listed_ad(&hosts->snapshot->slots.list, 0, slot);
    return ad_value(hosts, &ad.ad, name);
}

struct text slot_string(const struct hosts *hosts, uint32_t slot, struct name name) {
    const struct value value = slot_value(hosts, slot, name);
    return value.type == VALUE_STRING ? text_copy(hosts->arena, value.string) : TEXT("");
}

struct view_entry slot_as_it_is(const struct hosts *hosts, uint32_t slot) {
    return (struct view_entry){.list = &hosts->snapshot->slots.list, .index = slot};
}

static bool is_partitionable(const struct hosts *hosts, uint32_t slot) {
    return value_is_true(slot_value(hosts, slot, hosts->partitionable));
}

bool slot_is_free(const struct hosts *hosts, uint32_t slot) {
    if (hosts->snapshot->slot_is_busy[slot]) {
        return false;
    }
    const struct value state = slot_value(hosts, slot, hosts->state);
    return state.type != VALUE_STRING || !text_equal(state.string, TEXT("Preempting"));
}

bool slot_is_static(const struct hosts *hosts, uint32_t slot) {
    return hosts->snapshot->parent_of_slot[slot] == slot && !is_partitionable(hosts, slot) &&
           !value_is_true(slot_value(hosts, slot, NAME("DynamicSlot")));
}

const text_list *resources_of(struct hosts *hosts, const struct ad *slot) {
    const struct value listed = ad_value(hosts, slot, hosts->resources);
    struct text rest = listed.type == VALUE_STRING ? listed.string : TEXT("Cpus Memory Disk GPUs");
    union map_value *known = map_at(&hosts->resource_lists, text_hash(rest));
    if (!known->pointer) {
        text_list *names = known->pointer = ARENA_NEW(hosts->arena, text_list);
        for (struct text name; text_next_item(&rest, LIST_SEPARATORS, &name);) {
            if (!text_equal_nocase(name, TEXT("Swap"))) {
                LIST_PUSH(hosts->arena, names, text_copy(hosts->arena, name));
            }
        }
    }
    return known->pointer;
}

static struct name prefixed(struct hosts *hosts, struct text prefix, struct text name) {
    struct text_buffer buffer = {.arena = hosts->arena};
    buffer_add(&buffer, prefix);
    buffer_add(&buffer, name);
    return name_of(buffer_text(&buffer));
}

/* A device has an ad of its own in the slot, such as `GPUs_GPU_1a2b`, whether or not it is in use.
 */
struct devices {
    struct arena *arena;
    struct text resource;
    LIST(const struct expr *) references;
};

static void note_device(void *context, const struct name *name, const struct expr *value) {
    struct devices *devices = context;
    const size_t size = devices->resource.size;
    if (value->kind == EXPR_RECORD && name->text.size > size && name->text.data[size] == '_' &&
        text_equal_nocase((struct text){name->text.data, size}, devices->resource)) {
        LIST_PUSH(devices->arena, &devices->references,
                  expr_reference(devices->arena, EXPR_NAME, NULL, name->text));
    }
}

static struct view_entry with_all_of(struct hosts *hosts, struct view_entry entry,
                                     const struct ad *ad, struct text resource) {
    double total, left;
    if (!value_as_real(ad_value(hosts, ad, prefixed(hosts, TEXT("TotalSlot"), resource)), &total) ||
        (value_as_real(ad_value(hosts, ad, name_of(resource)), &left) && left >= total)) {
        return entry;
    }
    entry = entry_with(hosts->arena, entry, name_of(resource),
                       expr_literal(hosts->arena, whole_if_possible(total)));
    const struct name available = prefixed(hosts, TEXT("Available"), resource);
    if (!ad_find(ad, &available)) {
        return entry;
    }
    struct devices devices = {.arena = hosts->arena, .resource = resource};
    ad->methods->visit(ad, note_device, &devices);
    return devices.references.count ? entry_with(hosts->arena, entry, available,
                                                 expr_list(hosts->arena, devices.references.items,
                                                           devices.references.count))
                                    : entry;
}

struct view_entry slot_drained(struct hosts *hosts, uint32_t slot) {
    struct view_entry entry = slot_as_it_is(hosts, slot);
    if (!is_partitionable(hosts, slot)) {
        return (struct view_entry){entry.list, slot, hosts->idle, hosts->idle_count};
    }
    const struct listed_ad ad = listed_ad(entry.list, 0, slot);
    const text_list *resources = resources_of(hosts, &ad.ad);
    for (size_t i = 0; i < resources->count; i++) {
        entry = with_all_of(hosts, entry, &ad.ad, resources->items[i]);
    }
    return entry;
}

struct view_entry slots_partitioned(struct hosts *hosts, const uint32_t *slots, size_t count) {
    struct arena *arena = hosts->arena;
    struct view_entry entry = slot_drained(hosts, slots[0]);
    const struct listed_ad first = listed_ad(entry.list, 0, slots[0]);
    const text_list *resources = resources_of(hosts, &first.ad);
    for (size_t i = 0; i < resources->count; i++) {
        const struct name name = name_of(resources->items[i]);
        double total = 0, amount;
        for (size_t slot = 0; slot < count; slot++) {
            total += value_as_real(slot_value(hosts, slots[slot], name), &amount) ? amount : 0;
        }
        const struct expr *sum = expr_literal(arena, whole_if_possible(total));
        entry = entry_with(arena, entry_with(arena, entry, name, sum),
                           prefixed(hosts, TEXT("TotalSlot"), name.text), sum);
    }
    entry = entry_with(arena, entry, NAME("SlotType"),
                       expr_literal(arena, value_string(TEXT("Partitionable"))));
    return entry_with(arena, entry, hosts->partitionable, expr_literal(arena, value_boolean(true)));
}

static_host_list static_hosts(struct hosts *hosts) {
    struct map by_machine = {.arena = hosts->arena};
    static_host_list several = {0};
    for (uint32_t slot = 0; slot < hosts->snapshot->slots.list.count; slot++) {
        const struct text machine =
            slot_is_static(hosts, slot) ? slot_string(hosts, slot, NAME("Machine")) : TEXT("");
        if (!machine.size) {
            continue;
        }
        union map_value *known = map_at(&by_machine, text_hash_nocase(machine));
        struct static_host *host = known->pointer =
            known->pointer ? known->pointer : ARENA_NEW(hosts->arena, struct static_host);
        host->machine = machine;
        LIST_PUSH(hosts->arena, &host->slots, slot);
        if (host->slots.count == 2) {
            LIST_PUSH(hosts->arena, &several, host);
        }
    }
    return several;
}
