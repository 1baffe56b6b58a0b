/* Evaluating terms, a batch of rows at a time. */
#pragma once

#include "match/pairing.h"
#include "match/term.h"

/* Lanes outside `active` are meaningless; irregular rows must not be among the active ones. */
void term_run(const struct pairing *pairing, const struct term *term, uint32_t batch,
              uint64_t active, struct batch *out);

struct datum term_run_row(const struct pairing *pairing, const struct term *term, uint32_t row);

/* The same, counted as an evaluation of its own. */
struct datum term_run_once(const struct pairing *pairing, const struct term *term, uint32_t row);

uint64_t term_test_unknown(const struct pairing *pairing, struct term *term, uint32_t batch,
                           uint64_t active, uint64_t *unsure);

/* What is known of a clause in one batch now; may be NULL. */
static inline const struct verdicts *term_verdicts(const struct slot_table *table,
                                                   const struct term *term, uint32_t batch) {
    /* acquire: the array is zeroed; pairs with the release in matcher_publish() */
    const void *all = atomic_load_explicit(&term->verdicts, memory_order_acquire);
    if (!all || !(term->flags & TERM_VOLATILE)) {
        return all ? (const struct verdicts *)all + batch : NULL;
    }
    const struct dated_verdicts *dated = (const struct dated_verdicts *)all + batch;
    return dated->batch_changes == table->batch_changes[batch] ? &dated->verdicts : NULL;
}

/* The active rows for which the term is not known to be other than true; those in doubt are also
 * added to `unsure`. Answers are remembered, unless the term is fickle. Lock-free. */
static inline uint64_t term_test(const struct pairing *pairing, struct term *term, uint32_t batch,
                                 uint64_t active, uint64_t *unsure) {
    const struct verdicts *verdicts = term_verdicts(&pairing->worker->matcher->table, term, batch);
    if (!verdicts) {
        return term_test_unknown(pairing, term, batch, active, unsure);
    }
    /* relaxed: each bit is a complete fact on its own, and a missed one is worked out again */
    const uint64_t pass = atomic_load_explicit(&verdicts->pass, memory_order_relaxed);
    const uint64_t fail = atomic_load_explicit(&verdicts->fail, memory_order_relaxed);
    const uint64_t unknown = active & ~(pass | fail);
    return (active & pass) |
           (unknown ? term_test_unknown(pairing, term, batch, unknown, unsure) : 0);
}
