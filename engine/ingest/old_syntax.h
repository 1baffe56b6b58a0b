/* Values are stored in the old syntax, whatever form they came in. These write them so. */
#pragma once

#include "base/text.h"

/* `string` has no NUL. */
void write_string(struct text_buffer *out, struct text string);

/* The name of an attribute of a nested ad. Returns a problem, or NULL. */
const char *write_name(struct text_buffer *out, struct text name);

/* Rewrites the strings of an expression in the new syntax, and copies the rest. Returns a problem,
 * or NULL. `scratch` is not the buffer's arena. */
const char *write_expression(struct text_buffer *out, struct text expression,
                             struct arena *scratch);
