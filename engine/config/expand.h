/* Macro expansion. As in HTCondor it rewrites the leftmost macro and starts again, because a macro
 * may be assembled from the pieces of others; expanding each value by itself would miss that.
 * Results are in the configuration's scratch memory, and ended by a NUL. */
#pragma once

#include "config/macro.h"
#include "config/store.h"

/* The limits for one value, with all that it refers to. */
enum {
    MAX_MACRO_DEPTH = 100,
    MAX_SUBSTITUTIONS = 100000,
    MAX_SUBSTITUTED_BYTES = 4 << 20,
    MAX_REWRITTEN_BYTES = 512 << 20, /* each substitution passes over the whole text again */
};

/* Start one with its first four members. */
struct expansion {
    struct config *config;
    struct text subject; /* the knob or keyword that messages name */
    struct place place;
    haggle_error *error;

    size_t substitutions, substituted_bytes, rewritten_bytes;
    size_t depth;
    struct {
        const struct definition *definition;
        size_t tail; /* the bytes that follow its text, a count that rewriting it leaves alone */
    } open[MAX_MACRO_DEPTH]; /* the definitions whose text is being rewritten, outermost first */
};

bool expand_text(struct expansion *expansion, struct text text, struct text *result);
bool expand_definition(struct expansion *expansion, const struct definition *definition,
                       struct text *result);

/* Only the references to the subject itself, which a new definition takes from the old. */
bool expand_self(struct expansion *expansion, struct text text, struct text *result);

/* Only a template's $(1) and its kin. */
bool expand_arguments(struct expansion *expansion, struct text text, struct text arguments,
                      struct text *result);

/* Blames the innermost definition that has a file. Returns false. */
__attribute__((format(printf, 2, 3))) bool expansion_fail(const struct expansion *expansion,
                                                          const char *format, ...);
