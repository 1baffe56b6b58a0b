/* Ranks by row, kept for the few formulas that were used last: most requests share theirs. */
#pragma once

#include "match/formula.h"

enum { RANK_CACHE_WAYS = 8 };

struct ranked_rows {
    const struct term *term;
    uint64_t last_use;
    size_t changes_seen; /* of the table's */
    uint64_t *known;
    union lane *ranks;
};

/* Set the first two fields, and zero the rest. Worker 0 only. */
struct rank_cache {
    double otherwise;     /* the rank where the value is no number */
    bool round_to_floats; /* as HTCondor does with the negotiator's own ranks */
    struct ranked_rows ways[RANK_CACHE_WAYS];
    struct ranked_rows *selected;
    uint64_t uses;
};

/* Starts a match list. Ranks that rank_cache_get() gives stay as they are until the next start. */
void rank_cache_select(struct rank_cache *cache, struct match_worker *worker,
                       const struct formula *formula);

/* The batch's ranks, of which the active ones are meaningful. None is NaN. */
const union lane *rank_cache_get(struct rank_cache *cache, const struct pairing *pairing,
                                 const struct formula *formula, uint32_t batch, uint64_t active);

/* One row's rank now, without disturbing the cache. */
double rank_of_row(const struct rank_cache *cache, const struct pairing *pairing,
                   const struct formula *formula, uint32_t row);
