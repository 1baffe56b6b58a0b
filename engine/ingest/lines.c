#include "ingest/lines.h"

#include "base/guard.h"
#include "ingest/value_shape.h"

enum {
    PAGE_SIZE = RECORD_ALIGNMENT << OFFSET_BITS,
    MAX_PAGES = 1 << PAGE_BITS,
    EXPECTED_NAMES = 4096,
    FIRST_SLOT_BITS = 10,
};

void line_store_init(struct line_store *store, struct arena *arena) {
    store->pages = arena_alloc(arena, MAX_PAGES * sizeof *store->pages);
    store->pages[0] = (char *)ARENA_NEW(arena, struct name_record); /* so that no handle is 0 */
    atomic_init(&store->page_count, 1);
    set_init(&store->names, arena, EXPECTED_NAMES);
}

static uint32_t add_page(struct line_writer *writer, size_t size) {
    /* relaxed: only uniqueness matters; a page reaches other workers with a handle into it */
    const uint32_t page =
        atomic_fetch_add_explicit(&writer->store->page_count, 1, memory_order_relaxed);
    if (page >= MAX_PAGES) {
        out_of_memory();
    }
    writer->store->pages[page] = arena_alloc(writer->arena, size);
    return page;
}

static uint32_t handle_of(uint32_t page, uint32_t offset) {
    return (page << OFFSET_BITS | offset / RECORD_ALIGNMENT) << 1;
}

static uint32_t add_record(struct line_writer *writer, size_t size) {
    size = (size + RECORD_ALIGNMENT - 1) / RECORD_ALIGNMENT * RECORD_ALIGNMENT;
    if (size > PAGE_SIZE - writer->page_used) {
        if (size > PAGE_SIZE / 4) {
            return handle_of(add_page(writer, size), 0);
        }
        writer->page = add_page(writer, PAGE_SIZE);
        writer->page_used = 0;
    }
    const uint32_t handle = handle_of(writer->page, writer->page_used);
    writer->page_used += (uint32_t)size;
    return handle;
}

static bool is_spelt(const void *entry, const void *key) {
    const struct name_record *record = entry;
    return text_equal(record->name.text, *(const struct text *)key);
}

name_id intern_name(struct line_writer *writer, struct text spelling) {
    struct set *names = &writer->store->names;
    const uint64_t hash = text_hash(spelling);
    const struct name_record *known = set_find(names, hash, is_spelt, &spelling);
    if (!known) {
        const name_id id = add_record(writer, sizeof(struct name_record) + spelling.size + 1);
        struct name_record *record = store_record(writer->store, id);
        char *copy = memcpy(record + 1, spelling.data, spelling.size);
        copy[spelling.size] = '\0';
        record->name = name_of((struct text){copy, spelling.size});
        record->id = id;
        known = set_add(names, hash, is_spelt, &spelling, &record->node);
    }
    return known->id;
}

static void make_slots(struct line_writer *writer, unsigned bits) {
    writer->slots =
        ARENA_ARRAY(&writer->slot_arenas[bits % 2], struct line_slot, (size_t)1 << bits);
    writer->slot_bits = bits;
}

static size_t first_index(const struct line_writer *writer, uint32_t hash) {
    return (size_t)(first_slot(writer, hash) - writer->slots);
}

static size_t next_index(const struct line_writer *writer, size_t index) {
    return (index + 1) & (((size_t)1 << writer->slot_bits) - 1);
}

static void grow_slots(struct line_writer *writer) {
    const struct line_slot *old = writer->slots;
    const unsigned old_bits = writer->slot_bits;
    make_slots(writer, old_bits + 1);
    for (size_t i = 0; i < (size_t)1 << old_bits; i++) {
        if (old[i].line) {
            size_t index = first_index(writer, old[i].hash);
            while (writer->slots[index].line) {
                index = next_index(writer, index);
            }
            writer->slots[index] = old[i];
        }
    }
    arena_release(&writer->slot_arenas[old_bits % 2]);
}

void line_writer_init(struct line_writer *writer, struct line_store *store, struct arena *arena) {
    *writer = (struct line_writer){.store = store, .arena = arena, .page_used = PAGE_SIZE};
    make_slots(writer, FIRST_SLOT_BITS);
}

void line_writer_release(struct line_writer *writer) {
    arena_release(&writer->slot_arenas[0]);
    arena_release(&writer->slot_arenas[1]);
}

line_id add_line(struct line_writer *writer, name_id name, struct text value) {
    const uint32_t handle = add_record(writer, sizeof(struct line_record) + value.size);
    struct line_record *record = store_line(writer->store, handle);
    atomic_init(&record->cell, NULL);
    record->name = name;
    record->size = (uint32_t)value.size;
    memcpy(record->value, value.data, value.size);
    writer->line_count++;
    return handle | !value_is_lone(value);
}

static bool line_is(const struct line_record *record, name_id name, struct text value) {
    return record->name == name && text_equal((struct text){record->value, record->size}, value);
}

line_id intern_line(struct line_writer *writer, name_id name, struct text value, uint32_t hash) {
    uint8_t *failures = &writer->failures[failure_index(name)];
    size_t index = first_index(writer, hash);
    for (; writer->slots[index].line; index = next_index(writer, index)) {
        const struct line_slot slot = writer->slots[index];
        if (slot.hash == hash && line_is(store_line(writer->store, slot.line), name, value)) {
            *failures = 0;
            return slot.line;
        }
    }
    *failures = (uint8_t)(*failures + (*failures < HOPELESS_FAILURES));
    const line_id line = add_line(writer, name, value);
    writer->slots[index] = (struct line_slot){hash, line};
    if (++writer->slots_used > (size_t)1 << (writer->slot_bits - 1)) {
        grow_slots(writer);
    }
    return line;
}
