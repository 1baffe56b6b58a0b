/* Attribute and knob names, which ignore case. A name carries its hash instead of an index into a
 * table, so that parsing needs no shared state. */
#pragma once

#include "base/text.h"

struct name {
    struct text text; /* as written; borrowed */
    uint64_t hash;
};

struct name name_of(struct text text);

#define NAME(literal) name_of(TEXT(literal))

static inline bool name_equal(const struct name *a, const struct name *b) {
    return a->hash == b->hash && text_equal_nocase(a->text, b->text);
}

/* A word with this bit for each name of a small set rules out most other names at once. */
static inline uint64_t name_filter_bit(const struct name *name) {
    return (uint64_t)1 << (name->hash >> 58);
}
