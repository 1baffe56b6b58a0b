/* Cutting Requirements at each `&&`, as far as HTCondor would simplify the parts on their own. */
#pragma once

#include "classad/expr.h"

typedef LIST(const struct expr *) tree_list;

/* Adds the operands of `&&`, the last first. */
void cut_into_conjuncts(struct arena *arena, const struct expr *tree, tree_list *conjuncts);

/* Of a simplified conjunct. What becomes of such a constant depends on its neighbours: HTCondor
 * simplifies `x && undefined && true` to `x`. */
bool is_odd_constant(const struct expr *tree);
