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
