/* Partial evaluation against one ad, with the effects of HTCondor's FlattenAndInline.
 *
 * Those effects include faults, each marked where it is kept: a pool's matches depend on them.
 * Giving up is the evaluator's abort, after which the walk unwinds with `error` in every part. */
#include "classad/simplify.h"

#include "classad/evaluator.h"
#include "classad/functions/function.h"
#include "classad/operators.h"

/* A node that is built costs about this many steps' worth of memory. */
enum { STEPS_PER_NODE = 4 };

struct simplifier {
    struct evaluator *evaluator;
    struct arena *arena;
    /* HTCondor always rewrites TARGET as .LEFT or .RIGHT. That shows only where a tree can be
     * printed or moved to another scope; elsewhere we keep the form that the matcher knows. */
    bool pins_target;
    bool met_scratch_trees; /* such as the ad that splitTime() makes */
};

/* What is left of a subtree: a value, a tree, or (along a chain) the term `value op tree`, whose
 * constant may yet be merged with others. */
enum part_kind { PART_VALUE, PART_TREE, PART_TERM };

struct part {
    enum part_kind kind;
    enum expr_op op;
    struct value value;
    const struct expr *tree;
    const struct expr *literal; /* if not NULL, an existing node for `value` */
};

static struct part fold(struct simplifier *simplifier, const struct expr *expr);

static struct part value_part(struct value value) {
    return (struct part){.kind = PART_VALUE, .value = value};
}

static struct part tree_part(const struct expr *tree) {
    return (struct part){.kind = PART_TREE, .tree = tree};
}

static struct part give_up(struct simplifier *simplifier) {
    return value_part(evaluator_abort(simplifier->evaluator));
}

static struct part tree_or_give_up(struct simplifier *simplifier, const struct expr *tree) {
    return tree ? tree_part(tree) : give_up(simplifier);
}

/* NULL for a list or an ad, of which HTCondor cannot make a literal. */
static const struct expr *literal_of(struct simplifier *simplifier, const struct part *part) {
    if (part->literal) {
        return part->literal;
    }
    struct value value = part->value;
    if (value.type == VALUE_STRING) {
        value.string = text_copy(simplifier->arena, value.string);
    }
    return expr_of_value(simplifier->arena, value);
}

/* NULL where literal_of() is. */
static const struct expr *tree_of(struct simplifier *simplifier, const struct part *part) {
    if (part->kind == PART_TREE) {
        return part->tree;
    }
    const struct expr *literal = literal_of(simplifier, part);
    return literal && part->kind == PART_TERM
               ? expr_binary(simplifier->arena, part->op, literal, part->tree)
               : literal;
}

static struct part close_term(struct simplifier *simplifier, struct part part) {
    return part.kind == PART_TERM ? tree_or_give_up(simplifier, tree_of(simplifier, &part)) : part;
}

/* `model` itself if nothing changed. Gives up if a child is NULL. */
static struct part rebuild(struct simplifier *simplifier, const struct expr *model,
                           const struct expr *const *children) {
    bool changed = false;
    for (uint32_t i = 0; i < model->count; i++) {
        if (!children[i]) {
            return give_up(simplifier);
        }
        changed |= children[i] != model->children[i];
    }
    if (!changed) {
        return tree_part(model);
    }
    evaluator_spend(simplifier->evaluator, STEPS_PER_NODE);
    return tree_part(expr_with_children(simplifier->arena, model, children));
}

static struct part rebuild_binary(struct simplifier *simplifier, const struct expr *model,
                                  const struct part *left, const struct part *right) {
    const struct expr *children[] = {tree_of(simplifier, left), tree_of(simplifier, right)};
    return rebuild(simplifier, model, children);
}

static bool regroups(enum expr_op op) {
    return op == OP_ADD || op == OP_MULTIPLY || op == OP_AND || op == OP_OR || op == OP_BIT_AND ||
           op == OP_BIT_OR || op == OP_BIT_XOR;
}

static struct part combine_in_order(struct simplifier *simplifier, const struct expr *node,
                                    struct part left, struct part right) {
    left = close_term(simplifier, left);
    right = close_term(simplifier, right);
    if (left.kind == PART_VALUE && right.kind == PART_VALUE) {
        return value_part(operate_eagerly(node->op, left.value, right.value));
    }
    const struct expr *children[] = {tree_of(simplifier, &left), tree_of(simplifier, &right)};
    /* Fault: beside a computed list or ad, the whole operation vanishes. */
    return children[0] && children[1] ? rebuild(simplifier, node, children)
                                      : value_part(value_undefined());
}

/* For `&&` and `||` with one constant operand. False if the constant has to stay. */
static bool absorb(enum expr_op op, const struct part *constant, const struct part *other,
                   struct part *result) {
    bool truth;
    if (!value_as_truth(constant->value, &truth) || (op == OP_OR && !truth)) {
        return false;
    }
    /* Fault: `x || true` is true even if x is `error`, and `true && x + 1` loses the 1. */
    *result = truth == (op == OP_OR) ? value_part(value_boolean(truth)) : tree_part(other->tree);
    return true;
}

/* Merges an operand into a term with the same operator. `flipped`: the operand is on the left. */
static struct part extend_term(struct simplifier *simplifier, struct part term,
                               const struct part *operand, bool flipped) {
    const enum expr_op op = term.op;
    /* Fault: a term with another operator loses its constant, so `x + 1 + y * 2` is `1 + x + y`. */
    if (operand->kind == PART_VALUE || (operand->kind == PART_TERM && operand->op == op)) {
        term.value = flipped ? operate_eagerly(op, operand->value, term.value)
                             : operate_eagerly(op, term.value, operand->value);
        term.literal = NULL;
    }
    if (operand->kind != PART_VALUE) {
        evaluator_spend(simplifier->evaluator, STEPS_PER_NODE);
        term.tree = flipped ? expr_binary(simplifier->arena, op, operand->tree, term.tree)
                            : expr_binary(simplifier->arena, op, term.tree, operand->tree);
    }
    return term;
}

/* HTCondor takes these operators to be associative and commutative, and gathers their constants on
 * the left (Operation::combine). */
static struct part combine_freely(struct simplifier *simplifier, const struct expr *node,
                                  struct part left, struct part right) {
    const enum expr_op op = node->op;
    if (left.kind == PART_VALUE && right.kind == PART_VALUE) {
        return value_part(operate_eagerly(op, left.value, right.value));
    }
    if (left.kind == PART_VALUE || right.kind == PART_VALUE) {
        struct part constant = left.kind == PART_VALUE ? left : right;
        const struct part *other = left.kind == PART_VALUE ? &right : &left;
        struct part absorbed;
        if ((op == OP_AND || op == OP_OR) && absorb(op, &constant, other, &absorbed)) {
            return absorbed;
        }
        if (other->kind == PART_TREE) {
            return (struct part){PART_TERM, op, constant.value, other->tree, constant.literal};
        }
    }
    if (left.kind == PART_TERM && left.op == op) {
        return extend_term(simplifier, left, &right, false);
    }
    if (right.kind == PART_TERM && right.op == op) {
        return extend_term(simplifier, right, &left, true);
    }
    return rebuild_binary(simplifier, node, &left, &right);
}

/* May give a term. */
static struct part fold_chain(struct simplifier *simplifier, const struct expr *expr) {
    struct evaluator *evaluator = simplifier->evaluator;
    if (!expr_is_infix(expr)) {
        return fold(simplifier, expr);
    }
    if (!evaluator_enter(evaluator)) {
        return give_up(simplifier);
    }
    const struct chain chain = expr_chain(&evaluator->arena, expr);
    struct part left = fold(simplifier, chain.first);
    for (size_t i = 0; i < chain.count && !evaluator->aborted; i++) {
        const struct expr *link = chain.links[i];
        const struct part right = fold_chain(simplifier, link->children[1]);
        left = regroups(link->op) ? combine_freely(simplifier, link, left, right)
                                  : combine_in_order(simplifier, link, left, right);
    }
    evaluator_leave(evaluator);
    return left;
}

static struct part fold_conditional(struct simplifier *simplifier, const struct expr *expr) {
    const struct part condition = fold(simplifier, expr->children[0]);
    if (condition.kind == PART_VALUE && condition.value.type != VALUE_UNDEFINED) {
        bool truth;
        return value_as_truth(condition.value, &truth)
                   ? fold(simplifier, expr->children[truth ? 1 : 2])
                   : value_part(value_error());
    }
    const struct expr *children[3] = {condition.tree ? condition.tree : expr->children[0]};
    for (int i = 1; i < 3; i++) {
        const struct part branch = fold(simplifier, expr->children[i]);
        children[i] = tree_of(simplifier, &branch);
    }
    /* Fault: if the first branch is a computed list or ad, `c ? a : b` becomes `c ?: b`. */
    if (!children[1] && children[2]) {
        return tree_part(expr_binary(simplifier->arena, OP_ELVIS, children[0], children[2]));
    }
    return rebuild(simplifier, expr, children);
}

/* The operators that are neither infix nor the conditional. */
static struct part fold_operands(struct simplifier *simplifier, const struct expr *expr) {
    const struct part first = fold(simplifier, expr->children[0]);
    if (expr->count == 1) {
        return first.kind == PART_VALUE ? value_part(operate_unary(expr->op, first.value))
                                        : rebuild(simplifier, expr, &first.tree);
    }
    const struct part second = fold(simplifier, expr->children[1]);
    if (first.kind != PART_VALUE || second.kind != PART_VALUE) {
        return rebuild_binary(simplifier, expr, &first, &second);
    }
    return value_part(expr->op == OP_SUBSCRIPT
                          ? eval_subscript(simplifier->evaluator, first.value, second.value)
                          : operate_binary(expr->op, first.value, second.value));
}

static struct part *fold_children(struct simplifier *simplifier, const struct expr *expr) {
    struct evaluator *evaluator = simplifier->evaluator;
    struct part *parts = arena_alloc(&evaluator->arena, expr->count * sizeof *parts);
    evaluator_spend(evaluator, expr->count * sizeof *parts / BYTES_PER_STEP);
    for (uint32_t i = 0; i < expr->count; i++) {
        const bool pinned = simplifier->pins_target;
        const bool travels = child_travels(expr, i);
        simplifier->pins_target |= travels;
        parts[i] = fold(simplifier, expr->children[i]);
        if (travels) {
            const struct expr *tree = parts[i].tree;
            const bool rescopes = tree && (tree->traits & TRAIT_RESCOPES ||
                                           (expr->kind == EXPR_CALL && expr_is_reference(tree)));
            simplifier->pins_target = pinned || rescopes;
        }
    }
    return parts;
}

static struct part rebuild_from_parts(struct simplifier *simplifier, const struct expr *model,
                                      const struct part *parts) {
    const struct expr **children =
        ARENA_ARRAY(&simplifier->evaluator->arena, const struct expr *, model->count);
    for (uint32_t i = 0; i < model->count; i++) {
        children[i] = tree_of(simplifier, &parts[i]);
    }
    return rebuild(simplifier, model, children);
}

/* A call with constant arguments is made now, even one of time() or random(). */
static struct part fold_call(struct simplifier *simplifier, const struct expr *call) {
    if (!call->function) {
        return value_part(value_error());
    }
    const struct part *arguments = fold_children(simplifier, call);
    for (uint32_t i = 0; i < call->count; i++) {
        const enum value_type type = arguments[i].value.type;
        if (arguments[i].kind != PART_VALUE || type == VALUE_LIST || type == VALUE_AD) {
            return rebuild_from_parts(simplifier, call, arguments);
        }
    }
    return value_part(eval_tree(simplifier->evaluator, call));
}

/* Lists and nested ads stay trees, however constant they are. */
static struct part fold_collection(struct simplifier *simplifier, const struct expr *expr) {
    struct evaluator *evaluator = simplifier->evaluator;
    const struct place place = evaluator->place;
    if (expr->kind == EXPR_RECORD) {
        evaluator->place.current = evaluator->place.home =
            scope_of_record(&evaluator->arena, expr, place.home);
    }
    const struct part *parts = fold_children(simplifier, expr);
    if (expr->kind == EXPR_RECORD) {
        evaluator->place = place;
    }
    return rebuild_from_parts(simplifier, expr, parts);
}

static struct part fold_deeper(struct simplifier *simplifier, const struct expr *expr,
                               const struct scope *home) {
    struct place *place = &simplifier->evaluator->place;
    if (place->depth <= 0) {
        return give_up(simplifier); /* which is also how a cycle ends */
    }
    const struct scope *outer_home = place->home;
    place->home = home;
    place->depth--;
    const struct part part = fold(simplifier, expr);
    place->depth++;
    place->home = outer_home;
    return part;
}

static struct part fold_unresolved(struct simplifier *simplifier, const struct expr *reference) {
    struct evaluator *evaluator = simplifier->evaluator;
    if (reference->kind != EXPR_SELECT || evaluator->aborted) {
        return tree_part(reference);
    }
    const struct part base = fold_deeper(simplifier, reference->children[0], evaluator->place.home);
    evaluator_recover(evaluator, value_error());
    return base.kind == PART_TREE ? rebuild(simplifier, reference, &base.tree)
                                  : tree_part(reference);
}

/* Fault: after a tree has been put in the place of `a.b`, later names are sought from within `a`.
 * That is why only some paths here restore the current scope. */
static struct part fold_reference(struct simplifier *simplifier, const struct expr *reference) {
    struct evaluator *evaluator = simplifier->evaluator;
    const struct scope *current = evaluator->place.current;
    const struct binding binding = resolve(evaluator, reference);
    const struct expr *tree =
        binding.value.type == VALUE_LIST ? binding.value.list.items : binding.tree;
    if (binding.value.type == VALUE_AD || (tree && tree->kind == EXPR_RECORD)) {
        return tree_part(reference);
    }
    if (!tree) {
        const struct part part = binding.value.type == VALUE_ERROR
                                     ? value_part(binding.value)
                                     : fold_unresolved(simplifier, reference);
        evaluator->place.current = current;
        return part;
    }
    const struct scope *holder = binding.tree ? evaluator->place.current : NULL;
    simplifier->met_scratch_trees |= holder != &evaluator->alone;
    struct part part = fold_deeper(simplifier, tree, holder);
    if (part.kind == PART_VALUE) {
        evaluator->place.current = current;
    } else if (tree == evaluator->target_is && part.tree == tree) {
        const bool as_written = reference->kind == EXPR_NAME && !simplifier->pins_target;
        part.tree = as_written ? reference : expr_copy(simplifier->arena, tree);
    }
    return part;
}

static struct part fold_node(struct simplifier *simplifier, const struct expr *expr) {
    switch (expr->kind) {
    case EXPR_OPERATOR:
        return expr->op == OP_CONDITIONAL ? fold_conditional(simplifier, expr)
                                          : fold_operands(simplifier, expr);
    case EXPR_CALL:
        return fold_call(simplifier, expr);
    case EXPR_LIST:
    case EXPR_RECORD:
        return fold_collection(simplifier, expr);
    default:
        return fold_reference(simplifier, expr);
    }
}

/* Never gives a term. */
static struct part fold(struct simplifier *simplifier, const struct expr *expr) {
    if (expr->kind == EXPR_LITERAL) {
        const bool reusable = !expr->is_duration && expr->literal.type != VALUE_RELTIME;
        return (struct part){.value = expr->literal, .literal = reusable ? expr : NULL};
    }
    if (expr_is_infix(expr)) {
        return close_term(simplifier, fold_chain(simplifier, expr));
    }
    if (!evaluator_enter(simplifier->evaluator)) {
        return give_up(simplifier);
    }
    const struct part part = fold_node(simplifier, expr);
    evaluator_leave(simplifier->evaluator);
    return part;
}

const struct expr *simplify(struct evaluator *evaluator, struct arena *arena,
                            const struct expr *expr, const struct ad *ad, bool ad_is_right) {
    for (size_t i = 0; i < COUNT_OF(evaluator->obstacles); i++) {
        if (ad_find(ad, &evaluator->obstacles[i])) {
            return NULL;
        }
    }
    evaluator_begin(evaluator, (struct ad_pair){.my = ad});
    evaluator->target_is = evaluator->side_names[!ad_is_right];
    struct simplifier simplifier = {.evaluator = evaluator, .arena = arena};
    const struct part part = fold(&simplifier, expr);
    const struct expr *tree = evaluator->aborted ? NULL : tree_of(&simplifier, &part);
    if (!tree || tree->height > MAX_EXPR_HEIGHT) {
        return NULL;
    }
    return simplifier.met_scratch_trees ? expr_copy(arena, tree) : tree;
}
