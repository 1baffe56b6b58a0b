#include "policy/projection.h"

const char *const busy_slot_attributes[] = {
    "Name",  "MyType",     "State",        "Activity",   "StartdIpAddr",      "AccountingGroup",
    "Owner", "RemoteUser", "Requirements", "SlotWeight", "ConcurrencyLimits", NULL,
};

struct projection {
    struct arena *arena;
    const struct ad *ad;
    attribute_list *attributes;
};

static void include(void *context, const struct name *name, enum reference_kind kind) {
    const struct projection *projection = context;
    if (kind == REFERENCE_TARGET) {
        return;
    }
    for (size_t i = 0; i < projection->attributes->count; i++) {
        if (name_equal(&projection->attributes->items[i].name, name)) {
            return;
        }
    }
    const struct expr *value = ad_find(projection->ad, name);
    if (value) {
        LIST_PUSH(projection->arena, projection->attributes, (struct attribute){*name, value});
    }
}

void project(struct arena *arena, const struct ad *ad, const struct name *names, size_t count,
             attribute_list *attributes) {
    struct projection projection = {arena, ad, attributes};
    size_t followed = attributes->count;
    for (size_t i = 0; i < count; i++) {
        include(&projection, &names[i], REFERENCE_MY);
    }
    for (; followed < attributes->count; followed++) {
        const struct expr *value = attributes->items[followed].value;
        if (value->traits & TRAIT_REFERS) {
            expr_visit_names(value, include, &projection);
        }
    }
}

struct overlay_ad project_busy_slot(struct arena *arena, const struct ad *slot) {
    attribute_list attributes = {0};
    for (const char *const *root = busy_slot_attributes; *root; root++) {
        const struct name name = name_of(text_of(*root));
        project(arena, slot, &name, 1, &attributes);
    }
    return overlay_ad(NULL, attributes.items, attributes.count);
}
