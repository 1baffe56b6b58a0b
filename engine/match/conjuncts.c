#include "match/conjuncts.h"

/* HTCondor regroups the constants of a chain of `&&` together with those of an operand such as
 * `x + 1`, so such a chain is only right when it is simplified whole. */
static bool regroups(const struct expr *tree) {
    return tree->kind == EXPR_OPERATOR &&
           (tree->op == OP_ADD || tree->op == OP_MULTIPLY || tree->op == OP_BIT_AND ||
            tree->op == OP_BIT_OR || tree->op == OP_BIT_XOR);
}

static bool can_be_cut(const struct expr *chain) {
    for (; expr_is_operator(chain, OP_AND); chain = chain->children[0]) {
        if (regroups(chain->children[1])) {
            return false;
        }
    }
    return !regroups(chain);
}

void cut_into_conjuncts(struct arena *arena, const struct expr *tree, tree_list *conjuncts) {
    tree = expr_without_parentheses(tree);
    if (!expr_is_operator(tree, OP_AND) || !can_be_cut(tree)) {
        LIST_PUSH(arena, conjuncts, tree);
        return;
    }
    for (; expr_is_operator(tree, OP_AND); tree = tree->children[0]) {
        cut_into_conjuncts(arena, tree->children[1], conjuncts);
    }
    cut_into_conjuncts(arena, tree, conjuncts);
}

bool is_odd_constant(const struct expr *tree) {
    bool truth;
    return tree->kind == EXPR_LITERAL &&
           (tree->is_duration || !value_as_truth(tree->literal, &truth));
}
