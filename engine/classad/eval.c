/* The walk over a tree. An abort sets a flag instead of unwinding: from then on every node gives
 * `error` at once. */
#include "classad/evaluator.h"
#include "classad/functions/function.h"
#include "classad/operators.h"

struct value eval_deeper(struct evaluator *evaluator, const struct expr *expr) {
    if (evaluator->place.depth <= 0) {
        return evaluator_abort(evaluator);
    }
    evaluator->place.depth--;
    const struct value value = eval_tree(evaluator, expr);
    evaluator->place.depth++;
    return value;
}

struct value eval_item(struct evaluator *evaluator, struct value list, uint32_t index) {
    const struct scope *home = evaluator->place.home;
    evaluator->place.home = item_home(list, index);
    const struct value value = eval_tree(evaluator, list.list.items->children[index]);
    evaluator->place.home = home;
    return value;
}

const struct expr *eval_as_tree(struct evaluator *evaluator, struct value value) {
    enum { STEPS_PER_ATTRIBUTE = 8 };
    if (value.type == VALUE_LIST) {
        return value.list.items;
    }
    if (value.type != VALUE_AD) {
        evaluator_spend(evaluator, sizeof(struct expr) / BYTES_PER_STEP);
        return expr_of_value(&evaluator->arena, value);
    }
    const struct expr *record = scope_record(&evaluator->arena, value.ad);
    evaluator_spend(evaluator,
                    value.ad->kind == SCOPE_AD ? record->count * STEPS_PER_ATTRIBUTE : 0);
    return record;
}

static struct value index_list(struct evaluator *evaluator, struct value list, int32_t index) {
    struct place *place = &evaluator->place;
    if (index < 0 || (uint32_t)index >= list.list.items->count || place->depth <= 0) {
        return value_error();
    }
    const struct scope *current = place->current;
    place->current = item_home(list, (uint32_t)index);
    place->depth--;
    const struct value value = eval_item(evaluator, list, (uint32_t)index);
    place->depth++;
    place->current = current;
    return evaluator_recover(evaluator, value);
}

/* HTCondor hands out a copy, which has no surroundings (Value::MakeSelfContained). */
static struct value cut_loose(struct evaluator *evaluator, struct value value) {
    if (value.computed || (value.type != VALUE_LIST && value.type != VALUE_AD)) {
        return value;
    }
    const struct expr *tree = eval_as_tree(evaluator, value);
    value = value.type == VALUE_LIST ? value_list(tree, NULL)
                                     : value_ad(scope_of_record(&evaluator->arena, tree, NULL));
    value.computed = true;
    return value;
}

static struct value index_ad(struct evaluator *evaluator, const struct scope *ad, struct text key) {
    const struct name name = name_of(key);
    struct binding binding = look_inside(evaluator, ad, &name);
    if (binding.tree) {
        const struct place place = evaluator->place;
        evaluator_restart(evaluator, ad, ad);
        binding.value = evaluator_recover(evaluator, eval_tree(evaluator, binding.tree));
        evaluator->place = place;
    }
    return cut_loose(evaluator, binding.value);
}

struct value eval_subscript(struct evaluator *evaluator, struct value base, struct value index) {
    if (evaluator->aborted || base.type == VALUE_ERROR || index.type == VALUE_ERROR) {
        return value_error();
    }
    if (base.type == VALUE_UNDEFINED || index.type == VALUE_UNDEFINED) {
        return value_undefined();
    }
    if (base.type == VALUE_LIST && index.type == VALUE_INTEGER) {
        return index_list(evaluator, base, (int32_t)index.integer);
    }
    if (base.type == VALUE_AD && index.type == VALUE_STRING) {
        return index_ad(evaluator, base.ad, index.string);
    }
    return value_error();
}

struct value eval_choice(struct evaluator *evaluator, struct value condition,
                         const struct expr *const *branches) {
    bool truth;
    if (value_as_truth(condition, &truth)) {
        return eval_tree(evaluator, branches[!truth]);
    }
    return condition.type == VALUE_UNDEFINED ? condition : value_error();
}

static bool decides_alone(enum expr_op op, struct value left) {
    if (op == OP_ELVIS) {
        return left.type != VALUE_UNDEFINED;
    }
    if (op != OP_AND && op != OP_OR) {
        return false;
    }
    bool truth;
    return left.type == VALUE_ERROR || (value_as_truth(left, &truth) && truth == (op == OP_OR));
}

static struct value eval_operands(struct evaluator *evaluator, const struct expr *expr) {
    const enum expr_op op = expr->op;
    const struct value first = eval_tree(evaluator, expr->children[0]);
    if (expr->count == 1) {
        return operate_unary(op, first);
    }
    if (op == OP_CONDITIONAL) {
        return eval_choice(evaluator, first, expr->children + 1);
    }
    const struct value second =
        decides_alone(op, first) ? first : eval_tree(evaluator, expr->children[1]);
    return op == OP_SUBSCRIPT ? eval_subscript(evaluator, first, second)
                              : operate_binary(op, first, second);
}

static struct value eval_operation(struct evaluator *evaluator, const struct expr *expr) {
    if (evaluator->place.depth <= 0) {
        return evaluator_abort(evaluator);
    }
    evaluator->place.depth--;
    const struct value value = eval_operands(evaluator, expr);
    evaluator->place.depth++;
    return value;
}

static struct value eval_node(struct evaluator *evaluator, const struct expr *expr) {
    switch (expr->kind) {
    case EXPR_OPERATOR:
        return eval_operation(evaluator, expr);
    case EXPR_CALL:
        return eval_call(evaluator, expr);
    case EXPR_LIST:
        return value_list(expr, evaluator->place.home);
    case EXPR_RECORD:
        return value_ad(scope_of_record(&evaluator->arena, expr, evaluator->place.home));
    default:
        return eval_reference(evaluator, expr);
    }
}

struct value eval_tree(struct evaluator *evaluator, const struct expr *expr) {
    if (expr->kind == EXPR_LITERAL) {
        evaluator->steps--; /* the next inner node looks at the balance */
        return expr->literal;
    }
    if (!evaluator_enter(evaluator)) {
        return value_error();
    }
    const struct value value = eval_node(evaluator, expr);
    evaluator_leave(evaluator);
    return value;
}
