/* Records of one size that are used again and again, so that a long run's memory stays level. */
#pragma once

#include "base/arena.h"

/* Set the first two fields, and zero the rest. */
struct records {
    struct arena *arena;
    size_t size;
    LIST(void *) all, spare;
};

/* A large pool's records are out of the cache between their events (haggle-bench's simulator). */
static inline void prefetch_record(const void *record, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        __builtin_prefetch((const char *)record + offset);
    }
}

/* New, it is zeroed; else it is as it was given back. */
static inline void *records_take(struct records *records) {
    if (records->spare.count > 1) {
        prefetch_record(records->spare.items[records->spare.count - 2], records->size);
    }
    if (records->spare.count) {
        return records->spare.items[--records->spare.count];
    }
    void *record = memset(arena_aligned(records->arena, records->size), 0, records->size);
    LIST_PUSH(records->arena, &records->all, record);
    return record;
}

/* The record stays readable, and unchanged, until it is taken again. */
static inline void records_give_back(struct records *records, void *record) {
    LIST_PUSH(records->arena, &records->spare, record);
}
