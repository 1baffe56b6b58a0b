/* Records of one size that are used again and again, so that a long run's memory stays level. */
#pragma once

#include "base/arena.h"

/* Set the first two fields, and zero the rest. */
struct records {
    struct arena *arena;
    size_t size;
    LIST(void *) all, spare;
};

/* New, it is zeroed; else it is as it was given back. */
static inline void *records_take(struct records *records) {
    if (records->spare.count) {
        return records->spare.items[--records->spare.count];
    }
    void *record = arena_array(records->arena, 1, records->size);
    LIST_PUSH(records->arena, &records->all, record);
    return record;
}

/* The record stays readable, and unchanged, until it is taken again. */
static inline void records_give_back(struct records *records, void *record) {
    LIST_PUSH(records->arena, &records->spare, record);
}
