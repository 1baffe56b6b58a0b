/* Expanded text as a number or a truth value: a plain constant, or else a ClassAd expression. */
#pragma once

#include "classad/value.h"
#include "config/store.h"

/* False if the text does not parse. The value lasts until the next of these calls. */
bool text_as_value(struct config *config, struct text text, struct value *value);

/* These need a NUL after the text. Each is false if it has no value of that kind. */
bool text_as_boolean(struct config *config, struct text text, bool *boolean);
bool text_as_integer(struct config *config, struct text text, int64_t *integer);
bool text_as_real(struct config *config, struct text text, double *real);
