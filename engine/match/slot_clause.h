/* One clause of the slots' Requirements: a conjunct of one shape, in each row that has it. */
#pragma once

#include "match/pattern.h"

struct slot_clause {
    /* In a clause such as `TARGET.RequestDisk <= MY.Disk`, the column that is compared, and which
     * operand it is. It has a number in each of the clause's rows. Else NULL. */
    const struct column *bound;
    unsigned bound_operand;
    struct slot_clause *alike; /* for a row that has the shape again */
    /* Both are true in the other rows. The second is NULL unless rows can change. */
    struct pattern *simplified, *as_written;
    struct reach reach;

    /* Of this cycle. */
    const struct expr **trees; /* by row; NULL where the row does not have it */
    /* The rows that `simplified` leaves out: for which HTCondor gives up, or that have an odd
     * constant, or false. */
    uint64_t *failed, *odd, *closed;
};

static inline bool is_plain_number(const struct expr *tree) {
    return tree && tree->kind == EXPR_LITERAL && !tree->is_duration &&
           (tree->literal.type == VALUE_INTEGER || tree->literal.type == VALUE_REAL);
}

/* Works out the rest from `trees`, which it overwrites. Any worker. */
void slot_clause_simplify(struct match_worker *worker, struct slot_clause *clause);

/* Simplifies a part of the row's Requirements as HTCondor does. NULL where that gives up. */
const struct expr *simplify_for_row(struct match_worker *worker, const struct expr *tree,
                                    uint32_t row);
