/* Guessing which columns a cycle will read, so that they can be built together and in parallel.
 * A wrong guess costs only time: any column is built when it is first read. */
#pragma once

#include "match/slot_table.h"

/* Builds these, the slots' Requirements, and what several slots' values of them refer to. */
void table_prepare_reachable(struct matcher *matcher, const struct name *names, size_t count);
