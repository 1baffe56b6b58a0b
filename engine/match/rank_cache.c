#include "match/rank_cache.h"

#include "match/run.h"

#include <math.h>

void rank_cache_select(struct rank_cache *cache, struct match_worker *worker,
                       const struct formula *formula) {
    const size_t batches = worker->matcher->table.batches;
    struct ranked_rows *way = &cache->ways[0];
    for (unsigned i = 1; i < RANK_CACHE_WAYS && way->term != formula->term; i++) {
        if (cache->ways[i].term == formula->term || cache->ways[i].last_use < way->last_use) {
            way = &cache->ways[i];
        }
    }
    if (!way->ranks) {
        way->known = rows_create(worker);
        way->ranks = arena_aligned(&worker->arena, batches * LANES * sizeof *way->ranks);
    }
    const struct slot_table *table = &worker->matcher->table;
    const bool is_volatile = formula->term->flags & TERM_VOLATILE;
    if (way->term != formula->term || formula->term->flags & TERM_FICKLE ||
        (is_volatile && table->change_count - way->changes_seen > table->rows)) {
        memset(way->known, 0, batches * sizeof *way->known);
    } else if (is_volatile) {
        for (size_t i = way->changes_seen; i < table->change_count; i++) {
            rows_remove(way->known, table->changes[i % table->rows]);
        }
    }
    way->changes_seen = table->change_count;
    way->term = formula->term;
    way->last_use = ++cache->uses;
    cache->selected = way;
}

/* Returns the rows whose ranks are the term's alone. */
static uint64_t compute(const struct rank_cache *cache, const struct pairing *pairing,
                        const struct formula *formula, uint32_t batch, uint64_t active,
                        union lane *ranks) {
    const struct kernels *kernels = pairing->worker->matcher->kernels;
    const struct numeric_rows rows = formula_numbers(pairing, formula, batch, active, ranks);
    if (cache->round_to_floats) {
        kernels->round_to_floats(ranks);
    }
    /* NaN makes HTCondor's order arbitrary; in ours it comes last. */
    const uint64_t unordered = rows.numbers & kernels->compare_reals(OP_NOT_EQUAL, ranks, ranks);
    if (unordered) {
        kernels->fill(unordered, (union lane){.real = -HUGE_VAL}, ranks);
    }
    if (active & ~rows.numbers) {
        kernels->fill(active & ~rows.numbers, (union lane){.real = cache->otherwise}, ranks);
    }
    return active & ~rows.scalar;
}

/* False if the term alone cannot tell. */
static bool rank_by_term(const struct rank_cache *cache, const struct pairing *pairing,
                         const struct formula *formula, uint32_t row, double *rank) {
    if (rows_contain(pairing->worker->matcher->table.irregular, row)) {
        return false;
    }
    const struct datum datum = term_run_once(pairing, formula->term, row);
    if (!datum_as_real(datum, rank)) {
        *rank = cache->otherwise;
    } else if (isnan(*rank)) {
        *rank = -HUGE_VAL;
    } else if (cache->round_to_floats) {
        *rank = (float)*rank;
    }
    return datum.type != LANE_UNSURE;
}

const union lane *rank_cache_get(struct rank_cache *cache, const struct pairing *pairing,
                                 const struct formula *formula, uint32_t batch, uint64_t active) {
    uint64_t *known = &cache->selected->known[batch];
    union lane *ranks = cache->selected->ranks + (size_t)batch * LANES;
    const uint64_t missing = active & ~*known;
    if (!*known) {
        *known = compute(cache, pairing, formula, batch, active, ranks);
    } else if (is_one_lane(missing) &&
               rank_by_term(cache, pairing, formula, batch * LANES + first_lane(missing),
                            &ranks[first_lane(missing)].real)) {
        *known |= missing;
    } else if (missing) {
        _Alignas(CACHE_LINE) union lane fresh[LANES];
        *known |= compute(cache, pairing, formula, batch, missing, fresh);
        pairing->worker->matcher->kernels->blend(missing, fresh, ranks);
    }
    return ranks;
}

double rank_of_row(const struct rank_cache *cache, const struct pairing *pairing,
                   const struct formula *formula, uint32_t row) {
    const struct ranked_rows *way = cache->selected;
    if (way && way->term == formula->term && !(formula->term->flags & TERM_VOLATILE) &&
        rows_contain(way->known, row)) {
        return way->ranks[row].real;
    }
    _Alignas(CACHE_LINE) union lane ranks[LANES];
    if (!rank_by_term(cache, pairing, formula, row, &ranks[row % LANES].real)) {
        compute(cache, pairing, formula, row / LANES, lane_bit(row % LANES), ranks);
    }
    return ranks[row % LANES].real;
}
