/* An expression of the negotiator's, compiled for one job: a rank, or a condition on preemption.
 * Rows for which the term is unsure go to the scalar evaluator, so the answers are always exact. */
#pragma once

#include "match/pairing.h"
#include "match/term.h"

struct formula {
    const struct expr *expr;
    struct standpoint standpoint;
    struct term *term;
};

/* `side` is the ad that the expression stands in. `irregular` is job_is_irregular(). */
struct formula formula_compile(const struct pairing *pairing, const struct expr *expr,
                               enum side side, bool irregular);

/* Narrows a formula to "is the boolean true", which is how the negotiator reads its conditions. */
struct formula formula_as_condition(struct match_worker *worker, struct formula formula);

/* The active rows in which a condition holds. Worker 0 only. */
uint64_t formula_holds(const struct pairing *pairing, const struct formula *condition,
                       uint32_t batch, uint64_t active);

struct numeric_rows {
    uint64_t numbers; /* the value is a number or a boolean */
    uint64_t scalar;  /* the scalar evaluator was asked, so the term does not vouch for them */
};

/* Writes the value of each row in `numbers` to `out`, as a real. Worker 0 only. */
struct numeric_rows formula_numbers(const struct pairing *pairing, const struct formula *formula,
                                    uint32_t batch, uint64_t active, union lane *out);
