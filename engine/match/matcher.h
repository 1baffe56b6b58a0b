/* What the workers of one cycle share, and what each has to itself.
 *
 * All that is shared is either complete before the workers start, or a memo of a pure function,
 * published once through an atomic. Two workers may compute the same memo; neither waits, and it
 * does not matter whose is kept. What changes during a cycle (carved slots, usage) is read and
 * written by worker 0 alone, which also commits every decision. So no answer depends on timing. */
#pragma once

#include "base/set.h"
#include "base/workers.h"
#include "classad/eval.h"
#include "match/ad_list.h"
#include "match/batch.h"

struct match_counters {
    uint64_t vector_evaluations; /* of a clause or a rank for one slot */
    uint64_t scalar_evaluations; /* calls of the scalar evaluator */
    uint64_t requests_compiled;
};

struct match_worker {
    _Alignas(CACHE_LINE) struct matcher *matcher;
    unsigned index;
    struct arena arena;   /* lasts for the cycle */
    struct arena scratch; /* rewound by whoever uses it */
    struct evaluator *evaluator;
    struct match_counters counters;
    size_t last_refusal; /* the place of the clause that last ruled out a whole batch */
};

struct slot_table {
    const struct ad_list *ads;
    const struct ad_list *as_received; /* what Requirements are simplified in; at first `ads` */
    const uint32_t *slots;             /* each row's index in `ads` */
    uint32_t rows, batches;
    uint64_t *irregular; /* rows that only the scalar evaluator can match */
    bool any_irregular;
    LIST(struct name) reserved; /* TARGET and its kin */
    uint64_t *changed;          /* rows that were matched in this cycle and are still on offer */
    LIST(struct column *) changing;
    uint32_t *changes; /* the row of each of the last `rows` changes, as a ring */
    size_t change_count;
    struct set columns, groupings;
};

struct matcher {
    const struct kernels *kernels;
    struct workers *threads;
    struct match_worker *workers;
    unsigned worker_count;
    uint64_t seed;
    uint32_t epoch; /* advances whenever the accountant's usage does */
    struct slot_table table;
    const struct slot_policy *policy;
    struct set atoms, terms, opaques;
    atomic_size_t cache_bytes;
    struct arena arena;
};

/* On a zeroed matcher. Borrows `threads` and `world`. */
void matcher_init(struct matcher *matcher, struct workers *threads, haggle_simd simd,
                  const struct eval_world *world, uint64_t seed);
void matcher_release(struct matcher *matcher);

/* Ends a cycle and begins the next, which needs a new table_init(). */
void matcher_restart(struct matcher *matcher, uint64_t seed);

struct match_counters matcher_counters(const struct matcher *matcher);

/* Zeroed memory for something that can be worked out again; NULL once the cycle's caches are full.
 */
void *matcher_cache_memory(struct match_worker *worker, size_t size);

/* Interns a string. */
struct datum datum_of(struct match_worker *worker, struct value value);

/* Sets of rows, as one mask for each batch. */
static inline bool rows_contain(const uint64_t *rows, uint32_t row) {
    return rows[row / LANES] >> row % LANES & 1;
}

static inline void rows_add(uint64_t *rows, uint32_t row) {
    rows[row / LANES] |= lane_bit(row % LANES);
}

static inline void rows_remove(uint64_t *rows, uint32_t row) {
    rows[row / LANES] &= ~lane_bit(row % LANES);
}

static inline uint64_t *rows_create(struct match_worker *worker) {
    return ARENA_ARRAY(&worker->arena, uint64_t, worker->matcher->table.batches);
}
