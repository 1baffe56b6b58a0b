#include "ingest/layout.h"

/* A slot holds a position plus one, under some bits of the name's hash. Thanks to those, looking
 * for an absent name seldom touches anything but the slots. */
enum { POSITION_MASK = (1 << 20) - 1, EXPECTED_LAYOUTS = 1024 };

_Static_assert((int)MAX_AD_LINES <= (int)POSITION_MASK, "a slot must hold any position");

struct layout_record {
    struct set_node node;
    struct layout layout;
    const name_id *key;
    uint32_t slot_mask;
    uint32_t slots[];
};

static const struct layout_record *record_of(const struct layout *layout) {
    return (const void *)((const char *)layout - offsetof(struct layout_record, layout));
}

static uint32_t tag_of(const struct name *name) {
    return (uint32_t)(name->hash >> 32) & ~(uint32_t)POSITION_MASK;
}

static int32_t position_in(uint32_t slot) {
    return (int32_t)(slot & POSITION_MASK) - 1;
}

/* The index of the slot that has the name, or of the free one that would. */
static inline uint32_t find_slot(const struct layout_record *record, const struct name *name) {
    for (uint32_t probe = (uint32_t)name->hash;; probe++) {
        const uint32_t index = probe & record->slot_mask;
        const uint32_t slot = record->slots[index];
        if (!slot || ((slot & ~(uint32_t)POSITION_MASK) == tag_of(name) &&
                      (record->layout.names[position_in(slot)] == name ||
                       name_equal(record->layout.names[position_in(slot)], name)))) {
            return index;
        }
    }
}

int32_t layout_find(const struct layout *layout, const struct name *name) {
    const struct layout_record *record = record_of(layout);
    return position_in(record->slots[find_slot(record, name)]);
}

static struct layout_record *make_layout(struct line_writer *writer, const name_id *key,
                                         uint32_t count) {
    uint32_t slot_count = 4;
    while (slot_count < count + count / 2) {
        slot_count *= 2;
    }
    struct layout_record *record =
        arena_array(writer->arena, 1, sizeof *record + slot_count * sizeof(uint32_t));
    const struct name **names = ARENA_ARRAY(writer->arena, const struct name *, count);
    record->layout = (struct layout){.count = count, .names = names};
    record->key = arena_copy(writer->arena, key, count * sizeof *key);
    record->slot_mask = slot_count - 1;

    for (uint32_t position = count; position-- > 0;) { /* backwards, as the last line counts */
        if (key[position] == NO_NAME) {
            continue;
        }
        const struct name *name = store_name(writer->store, key[position]);
        uint32_t *slot = &record->slots[find_slot(record, name)];
        if (!*slot) {
            *slot = tag_of(name) | (position + 1);
            names[position] = name;
        }
    }
    return record;
}

bool layout_has_names(const struct layout *layout, const name_id *names, uint32_t count) {
    return layout->count == count &&
           memcmp(record_of(layout)->key, names, count * sizeof *names) == 0;
}

struct layout_key {
    const name_id *names;
    uint32_t count;
};

static bool has_key(const void *entry, const void *key) {
    const struct layout_record *record = entry;
    const struct layout_key *wanted = key;
    return layout_has_names(&record->layout, wanted->names, wanted->count);
}

void layout_set_init(struct layout_set *layouts, struct arena *arena) {
    set_init(&layouts->set, arena, EXPECTED_LAYOUTS);
    atomic_init(&layouts->index_limit, 0);
}

const struct layout *intern_layout(struct layout_set *layouts, struct line_writer *writer,
                                   const name_id *names, uint32_t count) {
    const struct layout_key key = {names, count};
    const uint64_t hash = text_hash((struct text){(const char *)names, count * sizeof *names});
    const struct layout_record *known = set_find(&layouts->set, hash, has_key, &key);
    if (!known) {
        struct layout_record *record = make_layout(writer, names, count);
        /* relaxed: only uniqueness matters. Losing the race below leaves an index unused. */
        record->layout.index =
            atomic_fetch_add_explicit(&layouts->index_limit, 1, memory_order_relaxed);
        known = set_add(&layouts->set, hash, has_key, &key, &record->node);
    }
    return &known->layout;
}
