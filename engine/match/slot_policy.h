/* The slots' own Requirements, ready for the compiler.
 *
 * HTCondor simplifies each slot's Requirements against that slot, which can change the answer, so
 * we do too. To do it once for many rows, they are first cut into clauses at each `&&`: a slot
 * matches just if all its clauses hold, and most clauses read few attributes. */
#pragma once

#include "match/pattern.h"

struct slot_policy {
    struct name requirements;
    const struct pattern **clauses; /* true in the rows that do not have that clause */
    size_t clause_count;
    uint64_t *closed;          /* rows with a clause that is false whatever the job */
    const struct expr **whole; /* by row, for the scalar evaluator; filled in on demand */
};

/* Sets `matcher->policy`, after the changing columns are declared and before anything is compiled.
 */
void slot_policy_build(struct matcher *matcher);

/* The row's Requirements as HTCondor would evaluate them now; NULL if it has none. Worker 0 only.
 */
const struct expr *slot_requirements(struct match_worker *worker, uint32_t row);
