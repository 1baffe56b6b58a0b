/* A list of ads with attributes that the negotiator adds or replaces. */
#pragma once

#include "match/ad_list.h"

struct amendment {
    struct name name;
    const struct expr *in_all;
    const struct expr **by_index; /* takes precedence; NULL, or NULL for an ad that is left alone */
};

struct amended_ads {
    struct ad_list list;
    const struct ad_list *below;
    struct arena *arena;
    LIST(struct amendment *) amendments;
    uint64_t filter; /* a bit for each amended name's hash: most lookups end here */
};

void amended_ads_init(struct amended_ads *ads, struct arena *arena, const struct ad_list *below);

/* Finds or adds one. Borrows the name. Only before other workers read the list. */
struct amendment *amendment_of(struct amended_ads *ads, struct text name);

void amend(struct amended_ads *ads, struct amendment *amendment, uint32_t index,
           const struct expr *value);

/* NULL if the ad is left alone, or if `amendment` is NULL. */
const struct expr *amended_value(const struct amendment *amendment, uint32_t index);
