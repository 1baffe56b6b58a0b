/* Searching and summing lists. */
#include "classad/functions/function.h"
#include "classad/operators.h"

static uint32_t length_of(struct value list) {
    return list.list.items->count;
}

static struct value size(const struct call *call) {
    const struct value value = call->arguments[0];
    switch (value.type) {
    case VALUE_STRING:
        return value_integer((int64_t)value.string.size);
    case VALUE_LIST:
        return value_integer(length_of(value));
    case VALUE_AD:
        return value_integer(eval_as_tree(call->evaluator, value)->count);
    default:
        return undefined_or_error(value);
    }
}

/* The variant is the operator. */
static struct value member(const struct call *call) {
    const enum expr_op op = (enum expr_op)call->variant;
    const struct value sought = call->arguments[0];
    const struct value list = call->arguments[1];
    if (list.type == VALUE_UNDEFINED || (op == OP_EQUAL && sought.type == VALUE_UNDEFINED)) {
        return value_undefined();
    }
    if (list.type != VALUE_LIST || sought.type == VALUE_LIST || sought.type == VALUE_AD ||
        (op == OP_EQUAL && sought.type == VALUE_ERROR)) {
        return value_error();
    }
    for (uint32_t i = 0; i < length_of(list); i++) {
        if (value_is_true(operate_binary(op, eval_item(call->evaluator, list, i), sought))) {
            return value_boolean(true);
        }
    }
    return value_boolean(false);
}

enum summary { SUM, AVERAGE, MINIMUM, MAXIMUM };

static struct value accumulate(enum summary summary, struct value so_far, struct value item) {
    if (summary == SUM || summary == AVERAGE) {
        return operate_binary(OP_ADD, so_far, item);
    }
    const enum expr_op beats = summary == MINIMUM ? OP_LESS : OP_GREATER;
    const struct value best = value_is_true(operate_binary(beats, item, so_far)) ? item : so_far;
    /* The comparison promotes both numbers, and the winner stays promoted. */
    const bool any_real = item.type == VALUE_REAL || so_far.type == VALUE_REAL;
    return best.type == VALUE_REAL
               ? best
               : operate_binary(OP_ADD, best, any_real ? value_real(0) : value_integer(0));
}

/* Undefined items are skipped. A single item keeps its type, so sum({true}) is `true`. */
static struct value summarize(const struct call *call) {
    const enum summary summary = (enum summary)call->variant;
    const struct value list = call->arguments[0];
    if (list.type != VALUE_LIST) {
        return undefined_or_error(list);
    }
    struct value result =
        summary == SUM || summary == AVERAGE ? value_integer(0) : value_undefined();
    uint32_t count = 0;
    for (uint32_t i = 0; i < length_of(list); i++) {
        const struct value item = eval_item(call->evaluator, list, i);
        double real;
        if (value_as_real(item, &real)) {
            result = count++ ? accumulate(summary, result, item) : item;
        } else if (item.type != VALUE_UNDEFINED) {
            return value_error();
        }
    }
    return summary == AVERAGE && count ? operate_binary(OP_DIVIDE, result, value_real(count))
                                       : result;
}

static bool comparison_named(struct text name, enum expr_op *op) {
    for (*op = OP_LESS; *op <= OP_GREATER; (*op)++) {
        if (text_equal(name, text_of(operator_syntax[*op].spelling))) {
            return true;
        }
    }
    *op = text_equal(name, TEXT("is")) ? OP_IS : OP_ISNT;
    return *op == OP_IS || text_equal(name, TEXT("isnt"));
}

enum quantifier { ANY, ALL };

/* An undefined comparison ends the search with `false`, even for anyCompare(). */
static struct value compare_items(const struct call *call) {
    const bool wants_all = call->variant == ALL;
    const struct value list = call->arguments[1];
    enum expr_op op;
    if (call->arguments[0].type != VALUE_STRING) {
        return undefined_or_error(call->arguments[0]);
    }
    if (!comparison_named(call->arguments[0].string, &op)) {
        return value_error();
    }
    if (list.type != VALUE_LIST) {
        return undefined_or_error(list);
    }
    for (uint32_t i = 0; i < length_of(list); i++) {
        const struct value outcome =
            operate_binary(op, eval_item(call->evaluator, list, i), call->arguments[2]);
        if (outcome.type == VALUE_UNDEFINED) {
            return value_boolean(false);
        }
        if (outcome.type != VALUE_BOOLEAN || outcome.boolean != wants_all) {
            return outcome;
        }
    }
    return value_boolean(wants_all);
}

const struct function list_functions[] = {
    FUNCTION("size", size, 1, 1),
    FUNCTION("member", member, 2, 2, .variant = OP_EQUAL),
    FUNCTION("identicalMember", member, 2, 2, .variant = OP_IS),
    FUNCTION("sum", summarize, 1, 1, .variant = SUM),
    FUNCTION("avg", summarize, 1, 1, .variant = AVERAGE),
    FUNCTION("min", summarize, 1, 1, .variant = MINIMUM),
    FUNCTION("max", summarize, 1, 1, .variant = MAXIMUM),
    FUNCTION("anyCompare", compare_items, 3, 3, .variant = ANY),
    FUNCTION("allCompare", compare_items, 3, 3, .variant = ALL),
    {0},
};
