/* Finding macros in text. HTCondor's rules (next_config_macro) do not match brackets in general:
 * what is not a well-formed macro is plain text, and may become one once an inner macro is gone. */
#pragma once

#include "base/text.h"

enum macro_kind {
    MACRO_KNOB,     /* $(NAME) or $(NAME:default) */
    MACRO_ARGUMENT, /* $(1), $(1?), $(2+:default), in a template */
    MACRO_ENV,
    MACRO_RANDOM_CHOICE,
    MACRO_RANDOM_INTEGER,
    MACRO_CHOICE,
    MACRO_SUBSTR,
    MACRO_INT,
    MACRO_REAL,
    MACRO_STRING,
    MACRO_EVAL,
    MACRO_BASENAME,
    MACRO_DIRNAME,
    MACRO_PATH, /* $F, with its flags */
};

struct macro {
    enum macro_kind kind;
    size_t start, end;    /* of all of it */
    struct text function; /* between the dollar and the bracket */
    struct text body;     /* between the brackets */
};

/* The first macro at or after `start`: either a template's argument, or any other kind. */
bool macro_find(struct text text, size_t start, bool arguments, struct macro *macro);
