/* Sizes as submit files write them: 2048, 1.5 GB, 10m. */
#pragma once

#include "submit/draft.h"

/* In bytes. A count takes no suffix. */
enum { UNIT_COUNT = 0, UNIT_KB = 1024, UNIT_MB = 1024 * 1024 };

/* In units, rounded up. A number without a suffix is in units already. */
bool parse_size(struct text text, int64_t unit, int64_t *size, bool *has_suffix);

/* A size, or else an expression. Of a list of sizes, which is for retries, it takes the first.
 * False if that is a size without a suffix. */
bool draft_set_amount(struct ad_draft *draft, const char *name, struct setting given, int64_t unit);
