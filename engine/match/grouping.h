/* Groups of rows that an expression cannot tell apart, so that the scalar evaluator runs once for
 * each group and not for each row. Rows are compared by a 64-bit digest of all that is reachable.
 */
#pragma once

#include "base/map.h"
#include "match/slot_table.h"

struct grouping {
    const uint32_t *group_of_row; /* NULL if there is one group */
    uint32_t count;
};

static inline uint32_t group_of(const struct grouping *grouping, uint32_t row) {
    return grouping->group_of_row ? grouping->group_of_row[row] : 0;
}

/* What a tree for each row can reach in that row's ad, through any chain of references. All but
 * the grouping may be more than this cycle's trees need. */
struct reach {
    struct grouping grouping; /* by the tree and all that it reaches */
    LIST(struct name) names;  /* each that is mentioned on the way, once */
    /* Those names in two parts: of the slots' nested ads, by hash, and the rest. Each GPU of a pool
     * has such a name, so there can be thousands. */
    struct map nested;
    LIST(struct name) others;
    uint8_t traits;    /* enum expr_trait, of all the trees on the way */
    bool meets_change; /* a name is that of a column that can change */
};

/* Makes `reach`, which may be zeroed, that of these trees. A row's tree may be NULL. Returns
 * whether it has widened. */
bool reach_follow(struct match_worker *worker, struct reach *reach,
                  const struct expr *const *trees);

/* The same, done once and remembered in `memo`. Lock-free. */
const struct reach *reach_once(struct match_worker *worker, _Atomic(struct reach *) *memo,
                               const struct expr *const *trees);

/* Brings such a memo up to date as a cycle begins, if there is one. */
void reach_renew(struct match_worker *worker, _Atomic(struct reach *) *memo,
                 const struct expr *const *trees);

/* Rows that are in one group of each reach. Lock-free. */
struct grouping joint_grouping(struct match_worker *worker, const struct reach *const *reaches,
                               size_t count);
