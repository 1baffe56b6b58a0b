/* The two ways of storing an ad that this layer has itself: overlays and records. */
#include "classad/tree.h"

static const struct attribute *overlay_attribute(const struct overlay_ad *overlay,
                                                 const struct name *name) {
    for (size_t i = 0; i < overlay->count; i++) {
        if (name_equal(&overlay->attributes[i].name, name)) {
            return &overlay->attributes[i];
        }
    }
    return NULL;
}

static const struct expr *overlay_find(const struct ad *ad, const struct name *name) {
    const struct overlay_ad *overlay = (const struct overlay_ad *)ad;
    const struct attribute *attribute = overlay_attribute(overlay, name);
    if (attribute) {
        return attribute->value;
    }
    return overlay->below ? ad_find(overlay->below, name) : NULL;
}

struct overlay_visit {
    const struct overlay_ad *overlay;
    attribute_visitor *visit;
    void *context;
};

static void visit_unless_covered(void *context, const struct name *name, const struct expr *value) {
    const struct overlay_visit *visit = context;
    if (!overlay_attribute(visit->overlay, name)) {
        visit->visit(visit->context, name, value);
    }
}

static void overlay_visit(const struct ad *ad, attribute_visitor *visit, void *context) {
    const struct overlay_ad *overlay = (const struct overlay_ad *)ad;
    for (size_t i = 0; i < overlay->count; i++) {
        if (overlay->attributes[i].value) {
            visit(context, &overlay->attributes[i].name, overlay->attributes[i].value);
        }
    }
    if (overlay->below) {
        struct overlay_visit filtered = {overlay, visit, context};
        overlay->below->methods->visit(overlay->below, visit_unless_covered, &filtered);
    }
}

struct overlay_ad overlay_ad(const struct ad *below, const struct attribute *attributes,
                             size_t count) {
    static const struct ad_methods methods = {overlay_find, overlay_visit};
    return (struct overlay_ad){{&methods}, below, attributes, count};
}

static void merge_runs(const struct attribute *from, size_t middle, size_t end,
                       struct attribute *to, int (*compare)(struct text, struct text)) {
    size_t left = 0;
    size_t right = middle;
    for (size_t i = 0; i < end; i++) {
        const bool take_left =
            right == end ||
            (left < middle && compare(from[left].name.text, from[right].name.text) <= 0);
        to[i] = from[take_left ? left++ : right++];
    }
}

/* Not qsort(), which is unstable and may call malloc(). */
static void merge_sort(struct attribute *attributes, size_t count, struct attribute *spare,
                       int (*compare)(struct text, struct text)) {
    if (count > 1) {
        const size_t middle = count / 2;
        merge_sort(attributes, middle, spare, compare);
        merge_sort(attributes + middle, count - middle, spare, compare);
        memcpy(spare, attributes, count * sizeof *spare);
        merge_runs(spare, middle, count, attributes, compare);
    }
}

size_t sort_attributes(struct arena *arena, struct attribute *attributes, size_t count,
                       int (*compare)(struct text, struct text)) {
    const struct arena_mark mark = arena_mark(arena);
    merge_sort(attributes, count, arena_alloc(arena, count * sizeof *attributes), compare);
    arena_rewind(arena, mark);

    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept && compare(attributes[kept - 1].name.text, attributes[i].name.text) == 0) {
            attributes[kept - 1].value = attributes[i].value;
        } else {
            attributes[kept++] = attributes[i];
        }
    }
    return kept;
}

/* The order in which HTCondor keeps, and so prints, an ad. */
static int compare_keys(struct text a, struct text b) {
    if (a.size != b.size) {
        return a.size < b.size ? -1 : 1;
    }
    return text_compare_nocase(a, b);
}

const struct expr *expr_record(struct arena *arena, struct attribute *attributes, size_t count) {
    count = sort_attributes(arena, attributes, count, compare_keys);
    struct name *keys = ARENA_ARRAY(arena, struct name, count);
    const struct expr **values = ARENA_ARRAY(arena, const struct expr *, count);
    for (size_t i = 0; i < count; i++) {
        keys[i] = attributes[i].name;
        values[i] = attributes[i].value;
    }
    const struct expr model = {.kind = EXPR_RECORD, .count = (uint32_t)count, .keys = keys};
    return expr_with_children(arena, &model, values);
}

const struct expr *record_find(const struct expr *record, const struct name *name) {
    for (uint32_t low = 0, high = record->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (name_equal(name, &record->keys[middle])) {
            return record->children[middle];
        }
        if (compare_keys(name->text, record->keys[middle].text) < 0) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return NULL;
}

static const struct expr *record_ad_find(const struct ad *ad, const struct name *name) {
    return record_find(((const struct record_ad *)ad)->record, name);
}

static void record_ad_visit(const struct ad *ad, attribute_visitor *visit, void *context) {
    const struct expr *record = ((const struct record_ad *)ad)->record;
    for (uint32_t i = 0; i < record->count; i++) {
        visit(context, &record->keys[i], record->children[i]);
    }
}

struct record_ad record_ad(const struct expr *record) {
    static const struct ad_methods methods = {record_ad_find, record_ad_visit};
    return (struct record_ad){{&methods}, record};
}

struct collection {
    struct arena *arena;
    LIST(struct attribute) attributes;
};

static void collect(void *context, const struct name *name, const struct expr *value) {
    struct collection *collection = context;
    LIST_PUSH(collection->arena, &collection->attributes, (struct attribute){*name, value});
}

const struct expr *ad_to_record(struct arena *arena, const struct ad *ad) {
    struct collection collection = {.arena = arena};
    ad->methods->visit(ad, collect, &collection);
    return expr_record(arena, collection.attributes.items, collection.attributes.count);
}
