/* A pool that might be: some of a snapshot's slots, some with other attributes, and perhaps more.
 */
#pragma once

#include "match/ad_list.h"

struct view_entry {
    const struct ad_list *list;
    uint32_t index;
    const struct attribute *changes; /* a NULL value hides the attribute */
    size_t change_count;
};

struct pool_view {
    struct ad_list list;
    struct arena *arena;
    LIST(struct view_entry) entries;
    LIST(const struct ad_list *) sources;
    uint64_t filter; /* of the names that are changed */
};

void pool_view_init(struct pool_view *view, struct arena *arena);
void pool_view_add(struct pool_view *view, struct view_entry entry);

/* The entry with one more change, which overrides an earlier one of that name. */
struct view_entry entry_with(struct arena *arena, struct view_entry entry, struct name name,
                             const struct expr *value);
