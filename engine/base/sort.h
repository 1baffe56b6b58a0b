/* Sorting without qsort(), which is not stable and takes the allocator's lock. */
#pragma once

#include "base/arena.h"

void sort_stably(struct arena *scratch, void *items, size_t count, size_t size,
                 int (*compare)(const void *a, const void *b));
