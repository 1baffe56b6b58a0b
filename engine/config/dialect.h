/* Submit files and job transforms are the configuration language with statements and macros of
 * their own. A configuration that has a dialect holds no knobs: it reads and expands for it. */
#pragma once

#include "config/lines.h"

struct dialect {
    /* NULL if there is no such macro. */
    const struct definition *(*find)(struct dialect *dialect, struct text name);
    void (*define)(struct dialect *dialect, struct text name, struct text raw, struct place place);
    /* Sees each statement outside a false `if` first, and may take more from `lines`. What it
     * leaves in `statement` is carried out as usual. */
    bool (*intercept)(struct dialect *dialect, struct lines *lines, struct text *statement);
    void (*comment)(struct dialect *dialect, struct text comment, struct place place); /* or NULL */
};
