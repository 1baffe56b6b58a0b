/* The significant attributes of stored slots, for one worker. */
#pragma once

#include "ingest/ad_file.h"
#include "policy/significant.h"

struct explorer {
    struct name_set names; /* found so far */
    const struct settings *settings;
    struct evaluator *evaluator;
    struct arena *scratch;
    struct map kinds_seen;
    struct map base_digests; /* by the address of a base */
};

struct explorer explorer_of(const struct settings *settings, struct evaluator *evaluator,
                            struct arena *arena, struct arena *scratch);

/* As significant_add_slot(). All the slots must be of one file. */
void explore_slot(struct explorer *explorer, const struct ad_view *slot, bool is_busy);
