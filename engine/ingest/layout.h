/* The layouts of one file, shared by all workers. */
#pragma once

#include "ingest/lines.h"

struct layout_set {
    struct set set;
    atomic_uint index_limit;
};

void layout_set_init(struct layout_set *layouts, struct arena *arena);

/* `count` is at most MAX_AD_LINES. */
const struct layout *intern_layout(struct layout_set *layouts, struct line_writer *writer,
                                   const name_id *names, uint32_t count);

bool layout_has_names(const struct layout *layout, const name_id *names, uint32_t count);
