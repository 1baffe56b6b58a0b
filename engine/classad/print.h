/* Trees and values to text, as HTCondor writes them. */
#pragma once

#include "classad/parse.h"

/* A tree from simplify() gets the parentheses that it needs to read back as it is. */
void print_expr(struct text_buffer *out, const struct expr *expr, enum syntax syntax);
void print_value(struct text_buffer *out, struct value value, enum syntax syntax);

/* In the new syntax, with each item of a list or an ad on a line of its own. */
void print_indented(struct text_buffer *out, const struct expr *expr);

/* What string() makes of a value that is neither `undefined` nor `error`. */
struct text print_as_string(struct arena *arena, struct value value);
