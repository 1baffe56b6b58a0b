/* The parts of an expression that have no vector form, such as calls of string functions.
 *
 * The scalar evaluator runs once for each group of rows that the part cannot tell apart, and only
 * when a row of the group is still a candidate. Jobs that agree on what it reads share the results.
 */
#pragma once

#include "match/pairing.h"
#include "match/pattern.h"
#include "match/term.h"

/* Either one tree, or one for each row. */
struct opaque_source {
    const struct expr *tree;
    struct row_trees *trees;
    struct standpoint standpoint;
    enum row_state rows;
};

/* A constant if no slot can make a difference. Unsure if it may read one of the `forbidden` names,
 * whose meaning where it stands is not the one that the scalar evaluator would give them. */
struct term *opaque_compile(const struct pairing *pairing, struct opaque_source source,
                            const struct name *const *forbidden, size_t forbidden_count);

void opaque_run(const struct pairing *pairing, struct opaque *opaque, uint32_t batch,
                uint64_t active, struct batch *out);
struct datum opaque_run_row(const struct pairing *pairing, struct opaque *opaque, uint32_t row);
