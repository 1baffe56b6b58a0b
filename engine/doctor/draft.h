/* A finding while it is written. */
#pragma once

#include "base/text.h"
#include "haggle/doctor.h"

enum { MAX_EVIDENCE = 5 };

/* A line of a file. Zeroed, it is nowhere. */
struct origin {
    const char *file;
    long line;
};

/* It becomes a finding if its count is not 0. */
struct draft {
    struct arena *arena;
    size_t count;
    struct text_buffer summary, remedy;
    LIST(haggle_evidence) evidence;
};

static inline bool draft_is_full(const struct draft *draft) {
    return draft->evidence.count >= MAX_EVIDENCE;
}

/* Adds to the evidence, unless that is full. */
__attribute__((format(printf, 3, 4))) void draft_cite(struct draft *draft, struct origin origin,
                                                      const char *format, ...);
