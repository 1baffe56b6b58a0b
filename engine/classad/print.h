/* Trees and values to text, as HTCondor writes them. */
#pragma once

#include "classad/parse.h"

void print_expr(struct text_buffer *out, const struct expr *expr, enum syntax syntax);
void print_value(struct text_buffer *out, struct value value, enum syntax syntax);
