/* What can be told about a value in the old syntax without parsing it. */
#pragma once

#include "base/text.h"

/* Whether a string is open after `line`, which has no white space at its end. */
bool ends_in_string(struct text line, bool starts_in_string);

/* Whether a trimmed value is one number, string, boolean, `undefined` or `{...}`. */
bool value_is_lone(struct text value);
