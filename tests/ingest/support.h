/* What the tests of reading share. */
#pragma once

#include "ingest/ad_file.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

/* cmocka's group set-up and tear-down. */
int start_support(void **state);
int end_support(void **state);

/* Lasts until the end of the program. */
extern struct arena test_arena;

/* Options with 1, 2 or 8 workers and the best instruction set. */
struct read_options options_with_workers(unsigned count);

/* Each instruction set, number of workers and way of reading, with several sizes of ranges and
 * buffers. False if `index` is past the last. */
bool options_variant(size_t index, struct read_options *options);

/* The path of a temporary file with these contents, until the next call. */
const char *file_with(struct text contents);

/* "LINE: Name = value" for each attribute and a blank line after each ad; or "LINE! message". */
const char *describe_reading(struct arena *arena, const char *path,
                             const struct read_options *options);

/* A number below `limit`, from a seeded sequence. */
uint32_t random_below(uint64_t *state, size_t limit);
