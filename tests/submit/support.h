/* What the tests of the simulator's inputs share. They run in the project's root. */
#pragma once

#include "../config/support.h"
#include "submit/reading.h"

/* Keeps each warning as a line of `LINE: MESSAGE`. */
struct warnings {
    char text[8192];
};

void note_warning(void *context, const char *file, long line, const char *message);

/* A reading for the test's own expressions and files of ads: a cmocka group's state. */
int open_reading(void **state);
int close_reading(void **state);

/* An attribute's tree, or the value of an expression, as text; "absent" if there is no tree. */
const char *tree_of(struct reading *reading, const struct ad *ad, const char *name);
const char *value_text(struct reading *reading, const struct ad *ad, const char *expression);

/* Prints each attribute of `expected` that `actual` lacks or has otherwise, but for those named in
 * `excused` between blanks, and gives their number. */
int count_differences(struct reading *reading, const struct ad *expected, const struct ad *actual,
                      const char *excused, const char *label);

/* The same for the attributes that only `actual` has, and that no pattern in that file matches. */
int count_extras(struct reading *reading, const struct ad *expected, const struct ad *actual,
                 const char *patterns_path, const char *label);
