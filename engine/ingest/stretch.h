/* What a stretch of a file holds. Line numbers count from the stretch's start. */
#pragma once

#include "ingest/ad_file.h"

struct stretch {
    LIST(struct stored_ad) ads;
    uint64_t lines;
    const char *problem; /* NULL, or why reading stopped */
    uint64_t problem_line;
};
