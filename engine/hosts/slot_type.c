/* From a slot's ad to its type: its resources, its policy and the start of its dynamic slots. */
#include "classad/tree.h"
#include "config/words.h"
#include "hosts/startd.h"

struct describer {
    struct reading *reading;
    const struct ad *ad;
    int type;
};

static const struct expr *kept_expression(struct reading *reading, struct setting setting) {
    return expr_copy(&reading->arena, setting_expression(reading, setting));
}

static struct name kept_name(struct reading *reading, const char *prefix, struct text resource) {
    return name_of(text_format(&reading->arena, "%s%.*s", prefix, TEXT_ARGS(resource)));
}

static const struct expr *find(const struct ad *ad, const char *name) {
    const struct name key = name_of(text_of(name));
    return ad_find(ad, &key);
}

/* Units have names only if the slot lists as many as it has. */
static void describe_devices(const struct describer *slot, struct slot_resource *resource) {
    struct reading *reading = slot->reading;
    struct arena *arena = &reading->arena;
    LIST(struct text) ids = {0};
    LIST(const struct expr *) properties = {0};
    struct text rest = string_in(reading, slot->ad, resource->assigned.text.data);
    for (struct text id; text_next_item(&rest, LIST_SEPARATORS, &id);) {
        const struct expr *own = find(slot->ad, device_attribute(reading, resource->name.text, id));
        LIST_PUSH(arena, &ids, text_copy(arena, id));
        LIST_PUSH(arena, &properties,
                  own && own->kind == EXPR_RECORD ? own : expr_record(arena, NULL, 0));
    }
    if ((double)ids.count == resource->amount) {
        resource->ids = ids.items;
        resource->properties = properties.items;
    }
}

static struct slot_resource describe_resource(const struct describer *slot, struct text name,
                                              bool is_standard) {
    struct reading *reading = slot->reading;
    struct slot_resource resource = {
        .name = kept_name(reading, "", name),
        .request = kept_name(reading, "Request", name),
        .total_slot = kept_name(reading, "TotalSlot", name),
        .assigned = kept_name(reading, "Assigned", name),
        .consumption = find(slot->ad, joined(reading, "Consumption", name)),
    };
    value_as_real(attribute_in(reading, slot->ad, resource.name.text.data), &resource.amount);
    if (is_standard) {
        const struct setting modify =
            type_knob(reading, slot->type, joined(reading, "MODIFY_REQUEST_EXPR_REQUEST", name));
        resource.modify_request = modify.text.size ? kept_expression(reading, modify) : NULL;
    } else {
        describe_devices(slot, &resource);
    }
    return resource;
}

static void describe_resources(const struct describer *slot, struct slot_type *type) {
    struct slot_resource resources[MAX_SLOT_RESOURCES] = {
        [RESOURCE_CPUS] = describe_resource(slot, TEXT("Cpus"), true),
        [RESOURCE_MEMORY] = describe_resource(slot, TEXT("Memory"), true),
        [RESOURCE_DISK] = describe_resource(slot, TEXT("Disk"), true),
    };
    uint32_t count = STANDARD_RESOURCES;
    struct text rest = string_in(slot->reading, slot->ad, "MachineResources");
    for (struct text name; text_next_item(&rest, LIST_SEPARATORS, &name);) {
        bool is_known = is_word(name, "Swap");
        for (uint32_t i = 0; i < count; i++) {
            is_known |= text_equal_nocase(name, resources[i].name.text);
        }
        if (!is_known && count == MAX_SLOT_RESOURCES) {
            reading_warn(slot->reading, (struct place){0},
                         "the resource %.*s is not modelled, as a slot has more than %d",
                         TEXT_ARGS(name), MAX_SLOT_RESOURCES);
        } else if (!is_known) {
            resources[count++] = describe_resource(slot, name, false);
        }
    }
    type->has_consumption_policy = type->is_partitionable;
    for (uint32_t i = 0; i < count; i++) {
        type->has_consumption_policy &= resources[i].consumption != NULL;
    }
    for (uint32_t i = 0; i < count && !type->has_consumption_policy; i++) {
        resources[i].consumption = NULL;
    }
    type->resources = arena_copy(&slot->reading->arena, resources, count * sizeof *resources);
    type->resource_count = count;
}

/* A slot that advertises the knob, as a snapshot's may, knows best. NAME_VANILLA comes first for a
 * job of that universe, unless it is undefined. */
static const struct expr *policy_of(const struct describer *slot, const char *name,
                                    const char *fallback) {
    struct reading *reading = slot->reading;
    const struct expr *advertised = find(slot->ad, name);
    if (advertised) {
        return advertised;
    }
    const struct setting general =
        setting_or(type_knob(reading, slot->type, name),
                   (struct setting){.name = name, .text = text_of(fallback)});
    const struct expr *expr = kept_expression(reading, general);
    struct setting vanilla =
        type_knob(reading, slot->type, joined(reading, name, TEXT("_VANILLA")));
    if (!vanilla.text.size) {
        return expr;
    }
    setting_expression(reading, vanilla); /* so that a message quotes only the user's text */
    vanilla.text =
        text_format(&reading->scratch, "(TARGET.JobUniverse =?= 5 ? (%s) : undefined) ?: (%s)",
                    vanilla.text.data, general.text.data);
    return kept_expression(reading, vanilla);
}

static struct slot_policy describe_policy(const struct describer *slot) {
    const bool has_own_spelling = type_knob(slot->reading, slot->type, "IsOwner").text.size;
    return (struct slot_policy){
        .is_owner = policy_of(slot, has_own_spelling ? "IsOwner" : "IS_OWNER", "Start =?= false"),
        .preempt = policy_of(slot, "PREEMPT", "false"),
        .want_hold = policy_of(slot, "WANT_HOLD", "false"),
        .want_suspend = policy_of(slot, "WANT_SUSPEND", "false"),
        .suspend = policy_of(slot, "SUSPEND", "false"),
        .resume = policy_of(slot, "CONTINUE", "true"),
        .claim_worklife = policy_of(slot, "CLAIM_WORKLIFE", "-1"),
    };
}

static const struct ad *dynamic_ad(const struct describer *slot, bool is_configured) {
    struct ad_draft child = draft_over(slot->reading, slot->ad);
    draft_set(&child, "PartitionableSlot", NULL);
    draft_set(&child, "NumDynamicSlots", NULL);
    draft_set_lines(&child, "DynamicSlot = true\n SlotType = \"Dynamic\"");
    if (is_configured) {
        advertise_requirements(&child, slot->type, true);
    }
    return draft_keep(&child);
}

const struct slot_type *slot_type_of(struct pool *pool, const struct ad_draft *slot,
                                     bool is_configured) {
    struct reading *reading = &pool->reading;
    const uint64_t digest = draft_digest(slot);
    struct slot_type *type = map_get(&pool->types, digest).pointer;
    if (type) {
        return type;
    }
    type = ARENA_NEW(&reading->arena, struct slot_type);
    map_at(&pool->types, digest)->pointer = type;
    type->index = pool->hosts.type_count++;
    type->ad = draft_keep(slot);
    type->is_partitionable = value_is_true(attribute_in(reading, type->ad, "PartitionableSlot"));

    int64_t number = 0;
    value_as_integer(attribute_in(reading, type->ad, "SlotTypeID"), &number);
    const struct describer describer = {reading, type->ad, (int)number};
    describe_resources(&describer, type);
    type->policy = describe_policy(&describer);
    type->dynamic_ad = type->is_partitionable ? dynamic_ad(&describer, is_configured) : NULL;
    return type;
}
