/* Requirements, clause by clause. */
#include "classad/print.h"
#include "classad/tree.h"
#include "explain/case.h"

enum { MAX_FOLLOWED = 64 };

struct splitter {
    struct arena *arena;
    const struct ad *ad;
    conjunct_list found;
    unsigned followed;
};

static const struct expr *bare(const struct expr *tree) {
    while (tree->kind == EXPR_OPERATOR && tree->op == OP_PARENTHESES) {
        tree = tree->children[0];
    }
    return tree;
}

static bool is_conjunction(const struct expr *tree) {
    return tree->kind == EXPR_OPERATOR && tree->op == OP_AND;
}

static void split(struct splitter *splitter, const struct expr *tree, struct name owner) {
    tree = bare(tree);
    const enum reference_kind kind = expr_reference_kind(tree);
    const struct expr *inner =
        kind == REFERENCE_BARE || kind == REFERENCE_MY ? ad_find(splitter->ad, &tree->name) : NULL;
    if (is_conjunction(tree)) {
        split(splitter, tree->children[0], owner);
        split(splitter, tree->children[1], owner);
    } else if (inner && splitter->followed++ < MAX_FOLLOWED) {
        split(splitter, inner, tree->name);
    } else if (tree->kind != EXPR_LITERAL || !value_is_true(tree->literal)) {
        LIST_PUSH(splitter->arena, &splitter->found, (struct conjunct){tree, owner});
    }
}

conjunct_list conjuncts_of(struct arena *arena, const struct ad *ad) {
    const struct name name = NAME("Requirements");
    const struct expr *requirements = ad_find(ad, &name);
    struct splitter splitter = {.arena = arena, .ad = ad};
    split(&splitter, requirements ? requirements : expr_literal(arena, value_undefined()), name);
    return splitter.found;
}

/* NULL if nothing is left. */
static const struct expr *strike(struct arena *arena, const struct expr *tree,
                                 const struct expr *clause) {
    const struct expr *inside = bare(tree);
    if (inside == clause || !is_conjunction(inside)) {
        return inside == clause ? NULL : tree;
    }
    const struct expr *left = strike(arena, inside->children[0], clause),
                      *right = strike(arena, inside->children[1], clause);
    if (left == inside->children[0] && right == inside->children[1]) {
        return tree;
    }
    return left && right ? expr_binary(arena, OP_AND, left, right) : left ? left : right;
}

const struct expr *without_clause(struct arena *arena, const struct ad *ad,
                                  const struct conjunct *clause) {
    const struct expr *whole = ad_find(ad, &clause->owner);
    const struct expr *rest = whole ? strike(arena, whole, clause->tree) : NULL;
    return rest ? rest : expr_literal(arena, value_boolean(true));
}

bool holds_in(const struct hosts *hosts, const struct expr *tree, const struct ad *my,
              const struct ad *target) {
    return value_is_true(
        evaluate(hosts->snapshot->loaders[0].evaluator, tree, (struct ad_pair){my, target, false}));
}

bool accept_each_other(const struct hosts *hosts, const struct ad *job, const struct ad *slot) {
    const struct name name = NAME("Requirements");
    const struct expr *of_job = ad_find(job, &name), *of_slot = ad_find(slot, &name);
    return of_job && of_slot && holds_in(hosts, of_job, job, slot) &&
           holds_in(hosts, of_slot, slot, job);
}

const char *printed(struct arena *arena, const struct expr *tree) {
    struct text_buffer text = {.arena = arena};
    print_expr(&text, tree, SYNTAX_OLD);
    return buffer_text(&text).data;
}
