/* The hosts of a snapshot, emptied: claims are dropped, and dynamic slots go back to their parents.
 */
#include "config/words.h"
#include "hosts/startd.h"
#include "ingest/ad_file.h"

#include <fnmatch.h>

/* What tells of a claim, a job, a drain or the time of day. */
static const char *const passing_attributes[] = {
    "AccountingGroup",
    "AcctGroup*",
    "Child*",
    "ClaimEndTime",
    "ClientMachine",
    "Clock???",
    "ConcurrencyLimits",
    "CpusUsage",
    "DaemonStartTime",
    "DiskUsage",
    "Drain*",
    "DSlotId",
    "DynamicSlot",
    "EnteredCurrent*",
    "ExecutableSize",
    "ExpectedMachine*",
    "GlobalJobId",
    "ImageSize",
    "JobId",
    "JobStart",
    "JobUniverse",
    "LastHeardFrom",
    "MemoryUsage",
    "MyCurrentTime",
    "NiceUser",
    "ParentSlotId",
    "Preempting*",
    "PublicClaimId",
    "RemoteAutoregroup",
    "RemoteGroup",
    "RemoteNegotiatingGroup",
    "RemoteOwner",
    "RemoteScheddName",
    "RemoteUser",
    "ResidentSetSize",
    "StarterPid",
    "TotalClaim*",
    "TotalJob*",
};

struct found_slot {
    struct ad_view view;
    struct text name, machine;
    bool is_dynamic, is_returned;
    struct found_slot *children, *sibling; /* dynamic slots */
    struct found_slot *neighbour;          /* the next slot of its host */
};

struct found_host {
    struct found_slot *first, *last;
    uint32_t count;
};

static struct place place_of(const struct found_slot *slot) {
    return (struct place){ad_file_path(slot->view.file), slot->view.stored->first_line};
}

static bool is_passing(struct text name) {
    for (size_t i = 0; i < COUNT_OF(passing_attributes); i++) {
        if (ascii_lower(passing_attributes[i][0]) == ascii_lower(name.data[0]) &&
            fnmatch(passing_attributes[i], name.data, FNM_CASEFOLD) == 0) {
            return true;
        }
    }
    return false;
}

/* A parent's TotalSlot amounts are what it started with. A dump without them has its children's. */
static void return_resource(struct ad_draft *parent, const struct found_slot *slot,
                            struct text name) {
    struct reading *reading = parent->reading;
    const char *resource = joined(reading, "", name);
    double amount = 0, more;
    if (!value_as_real(attribute_in(reading, &parent->ad, joined(reading, "TotalSlot", name)),
                       &amount)) {
        value_as_real(attribute_in(reading, &parent->ad, resource), &amount);
        for (const struct found_slot *child = slot->children; child; child = child->sibling) {
            amount +=
                value_as_real(attribute_in(reading, &child->view.ad, resource), &more) ? more : 0;
        }
    }
    int64_t whole = 0;
    value_as_integer(value_real(amount), &whole);
    draft_set_value(parent, resource,
                    (double)whole == amount ? value_integer(whole) : value_real(amount));

    struct text_buffer names = {.arena = &reading->scratch};
    struct text ids = string_in(reading, &parent->ad, joined(reading, "Assigned", name));
    for (struct text id; text_next_item(&ids, LIST_SEPARATORS, &id);) {
        buffer_format(&names, "%s%s", names.size ? "," : "", device_attribute(reading, name, id));
    }
    if (names.size && draft_get(parent, joined(reading, "Available", name))) {
        draft_set_lines(parent, "Available%s = {%s}", resource, buffer_text(&names).data);
    }
}

static void return_resources(struct ad_draft *parent, const struct found_slot *slot) {
    struct text rest = string_in(parent->reading, &parent->ad, "MachineResources");
    rest = rest.size ? rest : TEXT("Cpus Memory Disk");
    for (struct text name; text_next_item(&rest, LIST_SEPARATORS, &name);) {
        if (is_attribute_name(name) && !is_word(name, "Swap")) {
            return_resource(parent, slot, name);
        }
    }
    draft_set_lines(parent, "NumDynamicSlots = 0");
}

static struct ad_draft emptied(struct reading *reading, const struct found_slot *slot) {
    struct ad_view *view = arena_copy(&reading->arena, &slot->view, sizeof slot->view);
    struct ad_draft ad = draft_over(reading, &view->ad);
    const struct layout *layout = view->stored->layout;
    for (uint32_t i = 0; i < layout->count; i++) {
        const struct text name =
            layout->names[i] ? text_copy(&reading->scratch, layout->names[i]->text) : TEXT("");
        if (is_passing(name)) {
            draft_set(&ad, name.data, NULL);
        }
    }
    draft_set_lines(&ad, "State = \"Unclaimed\"\n Activity = \"Idle\"\n CurrentRank = 0.0\n"
                         "RetirementTimeRemaining = 0");
    if (slot->is_dynamic) {
        draft_set_lines(&ad, "SlotType = \"Static\"");
    } else if (value_is_true(attribute_in(reading, &ad.ad, "PartitionableSlot"))) {
        return_resources(&ad, slot);
    }
    /* A slot that is matched, preempting or draining says no to all for the time being. */
    const struct expr *requirements = draft_get(&ad, "Requirements");
    if (requirements && requirements->kind == EXPR_LITERAL &&
        requirements->literal.type == VALUE_BOOLEAN && !requirements->literal.boolean &&
        draft_get(&ad, "Start")) {
        draft_set_lines(&ad, "Requirements = Start%s",
                        draft_get(&ad, "WithinResourceLimits") ? " && WithinResourceLimits" : "");
    }
    if (!requirements) {
        reading_warn(reading, place_of(slot),
                     "a slot without Requirements matches no job; was it dumped with -long?");
    }
    return ad;
}

/* `slot1_4@host` is cut from `slot1@host`. */
static struct text parent_name(struct arena *arena, struct text name) {
    const size_t at = skip_until(name, 0, "@");
    const char *underscore = memrchr(name.data, '_', at);
    return text_format(arena, "%.*s%s", (int)(underscore ? (size_t)(underscore - name.data) : at),
                       name.data, name.data + at);
}

static struct found_slot *find_slots(struct reading *reading, struct ad_file *file, size_t *count) {
    struct found_slot *slots =
        ARENA_ARRAY(&reading->scratch, struct found_slot, ad_file_count(file));
    *count = 0;
    for (size_t i = 0; i < ad_file_count(file); i++) {
        struct found_slot slot = {.view = ad_view(file, 0, &ad_file_ads(file)[i])};
        const struct ad *ad = &slot.view.ad;
        const struct text type = string_in(reading, ad, "MyType");
        if (type.size && !is_word(type, "Machine") && !is_word(type, "Slot")) {
            continue;
        }
        slot.name = string_in(reading, ad, "Name");
        slot.machine = string_in(reading, ad, "Machine");
        slot.is_dynamic = value_is_true(attribute_in(reading, ad, "DynamicSlot"));
        if (!slot.name.size) {
            reading_warn(reading, place_of(&slot), "an ad without a Name is not a slot");
            continue;
        }
        slots[(*count)++] = slot;
    }
    return slots;
}

static void link_children(struct reading *reading, struct found_slot *slots, size_t count) {
    struct map by_name = {.arena = &reading->scratch};
    for (struct found_slot *slot = slots; slot < slots + count; slot++) {
        map_at(&by_name, text_hash_nocase(slot->name))->pointer = slot;
    }
    for (struct found_slot *slot = slots; slot < slots + count; slot++) {
        if (!slot->is_dynamic) {
            continue;
        }
        struct found_slot *parent =
            map_get(&by_name, text_hash_nocase(parent_name(&reading->scratch, slot->name))).pointer;
        slot->is_returned = parent && !parent->is_dynamic;
        if (slot->is_returned) {
            slot->sibling = parent->children;
            parent->children = slot;
        } else {
            reading_warn(
                reading, place_of(slot),
                "a dynamic slot whose partitionable slot is missing becomes a static slot");
        }
    }
}

/* One machine may run several startds, as pilots do. What follows the first `@` tells which. */
static struct text startd_name(const struct found_slot *slot) {
    struct text label, startd;
    return split_at(slot->name, '@', &label, &startd) ? startd : slot->name;
}

static void add_host(struct pool *pool, const struct host_kind *kind,
                     const struct found_host *found) {
    struct reading *reading = &pool->reading;
    struct host_slot *slots = ARENA_ARRAY(&reading->arena, struct host_slot, found->count),
                     *next = slots;
    for (const struct found_slot *slot = found->first; slot; slot = slot->neighbour, next++) {
        const struct arena_mark mark = arena_mark(&reading->scratch);
        const struct ad_draft ad = emptied(reading, slot);
        next->type = slot_type_of(pool, &ad, false);
        next->name = text_copy(&reading->arena, slot->name);
        next->ad = overlay_ad(next->type->ad, NULL, 0);
        arena_rewind(&reading->scratch, mark);
    }
    const struct text machine = found->first->machine;
    const struct host host = {
        .kind = kind,
        .name = text_copy(&reading->arena, machine.size ? machine : startd_name(found->first)),
        .slots = slots,
        .slot_count = found->count,
        .lifetime = HOST_NEVER,
        .returns_after = HOST_NEVER,
    };
    LIST_PUSH(&reading->arena, &pool->items, host);
    pool->hosts.slot_count += found->count;
}

void add_snapshot_hosts(struct pool *pool, const struct host_kind *kind, const char *path) {
    struct reading *reading = &pool->reading;
    pool->slot_file = reading_read_ads(reading, path);
    if (!pool->slot_file) {
        return;
    }
    size_t count;
    struct found_slot *slots = find_slots(reading, pool->slot_file, &count);
    if (count == 0) {
        reading_fail(reading, (struct place){path, 0}, "none of its ads is a slot");
    }
    link_children(reading, slots, count);
    struct map startds = {.arena = &reading->scratch};
    struct found_host *hosts = ARENA_ARRAY(&reading->scratch, struct found_host, count);
    for (struct found_slot *slot = slots; slot < slots + count; slot++) {
        if (!slot->is_returned) {
            struct found_host *host =
                &hosts[map_number(&startds, text_hash_nocase(startd_name(slot)))];
            *(host->count++ ? &host->last->neighbour : &host->first) = slot;
            host->last = slot;
        }
    }
    for (size_t i = 0; i < startds.count && !reading->failed; i++) {
        add_host(pool, kind, &hosts[i]);
    }
}
