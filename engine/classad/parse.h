/* Text to trees. Trees live in the arena and keep no pointer into the text. */
#pragma once

#include "classad/expr.h"

enum syntax {
    SYNTAX_OLD, /* of -long, configuration and command lines: a backslash is plain */
    SYNTAX_NEW, /* strings have C's escapes */
};

struct parse_error {
    size_t offset;
    char message[160];
};

/* All of `text` must be one expression. NULL on failure. */
const struct expr *parse_expression(struct arena *arena, struct text text, enum syntax syntax,
                                    struct parse_error *error);

/* What follows the `=` of a long-form line. As in HTCondor, whatever follows a whole expression is
 * ignored. Unless the value starts with `[` or `{`, its lists and nested ads are orphans: HTCondor
 * shares such a tree between ads and tells it of none (CachedExprEnvelope), so `0 + {B}[0]` does
 * not find B. NULL on failure. */
const struct expr *parse_attribute_value(struct arena *arena, struct text text,
                                         struct parse_error *error);

/* A shortcut, without allocation, for a value that is one ordinary integer, boolean, `undefined` or
 * string without escapes. The string borrows from `text`. False for anything else. */
bool parse_simple_value(struct text text, struct value *value);
