/* One whole ad from text, for tools and tests. Files of many ads are the ingest layer's job. */
#pragma once

#include "classad/parse.h"

/* An EXPR_RECORD from `Name = value` lines, or from the new syntax's `[ ... ]`. Blank lines,
 * comments and the banners of HTCondor's tools are skipped. NULL on failure. */
const struct expr *parse_ad(struct arena *arena, struct text text, struct parse_error *error);
