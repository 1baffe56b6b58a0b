/* The cases of pools/NAME/cases.txt:
 *
 *     [name : parent]
 *     KNOB = VALUE
 *     > job submitter slot
 *
 * A case has its parent's settings and then its own, and must have other matches than its parent.
 * The rows are the matches of HTCondor 25.14's negotiator, in its order. */
#pragma once

#include "base/text.h"

struct recorded_case {
    const char *folder, *name;
    const struct recorded_case *parent; /* may be NULL */
    LIST(const char *) settings;        /* with the parent's */
    struct text_buffer rows;
};

typedef LIST(struct recorded_case *) case_list;

/* Of all pools. Ends the program if a file is missing or malformed. */
case_list cases_read(struct arena *arena);
