/* The slots' own Requirements, ready for the compiler.
 *
 * HTCondor simplifies each slot's Requirements against that slot, which can change the answer, so
 * we do too. To do it once for many rows, they are first cut into clauses at each `&&`: a slot
 * matches just if all its clauses hold, and most clauses read few attributes. */
#pragma once

#include "base/map.h"
#include "match/pattern.h"

/* Each is true in the rows that do not have that clause. */
typedef LIST(const struct pattern *) pattern_list;

struct slot_policy {
    struct name requirements;
    LIST(struct slot_clause *) clauses;
    struct map clause_of_shape;
    struct pattern *uncut; /* in rows with an odd constant, the Requirements simplified whole */

    /* Of this cycle. */
    pattern_list simplified, as_written; /* the second only if rows can change */
    uint64_t *closed;                    /* rows with a clause that is false whatever the job */
    const struct expr **whole;           /* by row, for the scalar evaluator; filled in on demand */
};

/* Sets `matcher->policy`, and completes the table's shape for this cycle. Call it after the
 * changing columns are declared, and before anything is compiled. */
void slot_policy_build(struct matcher *matcher);

/* The row's Requirements as HTCondor would evaluate them now; NULL if it has none. Worker 0 only.
 */
const struct expr *slot_requirements(struct match_worker *worker, uint32_t row);
