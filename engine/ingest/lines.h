/* The names and lines of one file, behind 32-bit handles.
 *
 * A handle is a page number, an offset in that page and a flag, so a record and its text are one
 * cache miss away. Each worker fills pages of its own. Names are shared by all workers; lines are
 * interned by each worker alone, which stores some twice but needs no atomic operation. */
#pragma once

#include "ingest/ad_file.h"

/* A name as it was spelt. Equal spellings have equal handles. */
typedef uint32_t name_id;

enum { NO_NAME = 0 }; /* of a comment */

enum { PAGE_BITS = 16, OFFSET_BITS = 15, RECORD_ALIGNMENT = 8 };

struct line_store {
    char **pages;
    atomic_uint page_count;
    struct set names;
};

struct name_record {
    struct set_node node;
    struct name name;
    name_id id;
};

struct line_record {
    _Atomic(const struct cell *) cell; /* once the value has been read, if it parses */
    name_id name;
    uint32_t size;
    char value[];
};

void line_store_init(struct line_store *store, struct arena *arena);

static inline void *store_record(const struct line_store *store, uint32_t handle) {
    const size_t offset = (handle >> 1) & ((1U << OFFSET_BITS) - 1);
    return store->pages[handle >> (OFFSET_BITS + 1)] + offset * RECORD_ALIGNMENT;
}

static inline struct line_record *store_line(const struct line_store *store, line_id line) {
    return store_record(store, line);
}

static inline const struct name *store_name(const struct line_store *store, name_id name) {
    const struct name_record *record = store_record(store, name);
    return &record->name;
}

enum { FAILURE_BITS = 12, HOPELESS_FAILURES = 200 };

/* One worker's means of adding to a store. */
struct line_writer {
    struct line_store *store;
    struct arena *arena; /* for pages */
    uint32_t page, page_used;

    /* Open addressing by the top bits of the hash, so that growing writes in order. */
    struct line_slot {
        uint32_t hash;
        line_id line; /* 0 if the slot is free */
    } * slots;
    unsigned slot_bits;
    size_t slots_used, line_count;
    struct arena slot_arenas[2]; /* used in turn, so that an outgrown table is given back */

    /* By a hash of the name: how many look-ups in a row have found nothing, up to a limit. */
    uint8_t failures[1 << FAILURE_BITS];
};

void line_writer_init(struct line_writer *writer, struct line_store *store, struct arena *arena);
void line_writer_release(struct line_writer *writer); /* what it stored stays */

name_id intern_name(struct line_writer *writer, struct text spelling);

static inline uint32_t line_hash(name_id name, struct text value) {
    return (uint32_t)hash_mix(text_hash(value), name);
}

static inline size_t failure_index(name_id name) {
    return (name * 0x9e3779b1U) >> (32 - FAILURE_BITS);
}

/* Lines such as GlobalJobId never repeat, and would only fill the table. Of those, a fixed sample
 * of hashes is still looked up, to notice if they begin to. */
static inline bool is_worth_looking_up(const struct line_writer *writer, name_id name,
                                       uint32_t hash) {
    return writer->failures[failure_index(name)] < HOPELESS_FAILURES || hash % 16 == 0;
}

/* Stores a line without asking whether it is new. */
line_id add_line(struct line_writer *writer, name_id name, struct text value);

line_id intern_line(struct line_writer *writer, name_id name, struct text value, uint32_t hash);

/* intern_line() misses the cache twice. These start the two loads early, in this order. */
static inline const struct line_slot *first_slot(const struct line_writer *writer, uint32_t hash) {
    return &writer->slots[hash >> (32 - writer->slot_bits)];
}

static inline void prefetch_slot(const struct line_writer *writer, uint32_t hash) {
    __builtin_prefetch(first_slot(writer, hash));
}

static inline void prefetch_line(const struct line_writer *writer, uint32_t hash) {
    const struct line_slot *slot = first_slot(writer, hash),
                           *last = writer->slots + ((size_t)1 << writer->slot_bits) - 1;
    while (slot->hash != hash && slot->line && slot < last) {
        slot++;
    }
    __builtin_prefetch(&store_line(writer->store, slot->line)->name);
}
