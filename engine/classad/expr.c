/* Every node is made here, and gets its hash, traits and height as it is made. */
#include "classad/functions/function.h"
#include "classad/keyword.h"
#include "classad/number.h"
#include "classad/tree.h"

const struct operator_syntax operator_syntax[] = {
    [OP_LESS] = {"<", PRECEDENCE_ORDER, 2},
    [OP_LESS_EQUAL] = {"<=", PRECEDENCE_ORDER, 2},
    [OP_EQUAL] = {"==", PRECEDENCE_EQUALITY, 2},
    [OP_NOT_EQUAL] = {"!=", PRECEDENCE_EQUALITY, 2},
    [OP_GREATER_EQUAL] = {">=", PRECEDENCE_ORDER, 2},
    [OP_GREATER] = {">", PRECEDENCE_ORDER, 2},
    [OP_IS] = {"=?=", PRECEDENCE_EQUALITY, 2},
    [OP_ISNT] = {"=!=", PRECEDENCE_EQUALITY, 2},
    [OP_ADD] = {"+", PRECEDENCE_SUM, 2},
    [OP_SUBTRACT] = {"-", PRECEDENCE_SUM, 2},
    [OP_MULTIPLY] = {"*", PRECEDENCE_PRODUCT, 2},
    [OP_DIVIDE] = {"/", PRECEDENCE_PRODUCT, 2},
    [OP_MODULO] = {"%", PRECEDENCE_PRODUCT, 2},
    [OP_BIT_AND] = {"&", PRECEDENCE_BIT_AND, 2},
    [OP_BIT_OR] = {"|", PRECEDENCE_BIT_OR, 2},
    [OP_BIT_XOR] = {"^", PRECEDENCE_BIT_XOR, 2},
    [OP_SHIFT_LEFT] = {"<<", PRECEDENCE_SHIFT, 2},
    [OP_SHIFT_RIGHT] = {">>", PRECEDENCE_SHIFT, 2},
    [OP_SHIFT_RIGHT_UNSIGNED] = {">>>", PRECEDENCE_SHIFT, 2},
    [OP_AND] = {"&&", PRECEDENCE_AND, 2},
    [OP_OR] = {"||", PRECEDENCE_OR, 2},
    [OP_ELVIS] = {"?:", PRECEDENCE_ELVIS, 2},
    [OP_SUBSCRIPT] = {"[]", PRECEDENCE_PRIMARY, 2},
    [OP_NOT] = {"!", PRECEDENCE_UNARY, 1},
    [OP_NEGATE] = {"-", PRECEDENCE_UNARY, 1},
    [OP_PLUS] = {"+", PRECEDENCE_UNARY, 1},
    [OP_BIT_NOT] = {"~", PRECEDENCE_UNARY, 1},
    [OP_PARENTHESES] = {"()", PRECEDENCE_PRIMARY, 1},
    [OP_CONDITIONAL] = {"? :", PRECEDENCE_CONDITIONAL, 3},
};

/* Reals go by their bits: 0.0 and -0.0 print differently, and a NaN is the same tree as itself. */
static uint64_t literal_bits(const struct value *value) {
    uint64_t bits = 0;
    switch (value->type) {
    case VALUE_BOOLEAN:
        return value->boolean;
    case VALUE_INTEGER:
        return (uint64_t)value->integer;
    case VALUE_REAL:
    case VALUE_RELTIME:
        memcpy(&bits, &value->real, sizeof bits);
        return bits;
    case VALUE_ABSTIME:
        return (uint64_t)value->abstime.seconds;
    default:
        return 0;
    }
}

static bool is_named(const struct expr *node) {
    return expr_is_reference(node) || node->kind == EXPR_CALL;
}

/* Of what the node holds besides its children. */
static uint64_t own_hash(const struct expr *node) {
    uint64_t hash = hash_mix(node->kind, node->op);
    if (node->kind == EXPR_LITERAL) {
        const struct value *value = &node->literal;
        hash = hash_mix(hash, value->type);
        if (node->is_duration || value->type == VALUE_ABSTIME) {
            hash = hash_mix(hash, node->is_duration ? 1 : (uint64_t)value->abstime.offset);
        }
        return hash_mix(hash, value->type == VALUE_STRING ? text_hash(value->string)
                                                          : literal_bits(value));
    }
    for (uint32_t i = 0; node->kind == EXPR_RECORD && i < node->count; i++) {
        hash = hash_mix(hash, node->keys[i].hash);
    }
    hash = node->is_orphan ? ~hash : hash;
    return is_named(node) ? hash_mix(hash, node->name.hash) : hash;
}

static unsigned own_traits(const struct expr *node) {
    if (node->kind == EXPR_CALL) {
        return call_traits(node);
    }
    if (!expr_is_reference(node)) {
        return 0;
    }
    if (node->keyword == KEYWORD_NONE) {
        return TRAIT_REFERS;
    }
    return TRAIT_REFERS |
           (node->keyword == KEYWORD_CURRENT_TIME ? TRAIT_CLOCK : TRAIT_HIDDEN_NAMES);
}

/* `TARGET`, `.LEFT`, `MY.TARGET`: an ad from which a selection takes just the name it shows. */
static bool is_path_to_ad(const struct expr *expr) {
    while (expr->kind == EXPR_SELECT && keyword_is_ad(expr->keyword)) {
        expr = expr->children[0];
    }
    return keyword_is_ad(expr->keyword);
}

static const struct expr *make_node(struct arena *arena, const struct expr *model,
                                    const struct expr *const *children) {
    struct expr *node =
        arena_alloc(arena, sizeof *node + model->count * sizeof(const struct expr *));
    *node = *model;
    uint64_t hash = own_hash(node);
    unsigned traits = 0;
    uint32_t height = 0;
    for (uint32_t i = 0; i < model->count; i++) {
        node->children[i] = children[i];
        hash = hash_mix(hash, children[i]->hash);
        traits |= children[i]->traits;
        height = children[i]->height > height ? children[i]->height : height;
    }
    if (node->kind == EXPR_SELECT && is_path_to_ad(node->children[0])) {
        traits = 0;
    }
    node->hash = hash;
    node->traits = (uint8_t)(traits | own_traits(node));
    node->height = height + 1;
    return node;
}

const struct expr *expr_with_children(struct arena *arena, const struct expr *model,
                                      const struct expr *const *children) {
    return make_node(arena, model, children);
}

const struct expr *expr_with_orphanhood(struct arena *arena, const struct expr *expr,
                                        bool is_orphan) {
    if (expr->is_orphan == is_orphan) {
        return expr;
    }
    struct expr model = *expr;
    model.is_orphan = is_orphan;
    return make_node(arena, &model, expr->children);
}

const struct expr *expr_literal(struct arena *arena, struct value value) {
    return make_node(arena, &(struct expr){.kind = EXPR_LITERAL, .literal = value}, NULL);
}

const struct expr *expr_duration(struct arena *arena, double seconds) {
    const struct expr model = {
        .kind = EXPR_LITERAL, .is_duration = true, .literal = value_real(seconds)};
    return make_node(arena, &model, NULL);
}

const struct expr *expr_of_value(struct arena *arena, struct value value) {
    if (value.type == VALUE_LIST || value.type == VALUE_AD) {
        return NULL;
    }
    return value.type == VALUE_RELTIME ? expr_duration(arena, real_to_int32(value.real))
                                       : expr_literal(arena, value);
}

const struct expr *expr_reference(struct arena *arena, enum expr_kind kind, const struct expr *base,
                                  struct text name) {
    const struct expr model = {.kind = (uint8_t)kind,
                               .keyword = (uint8_t)keyword_of(name),
                               .count = kind == EXPR_SELECT,
                               .name = name_of(name)};
    return make_node(arena, &model, &base);
}

const struct expr *expr_operation(struct arena *arena, enum expr_op op,
                                  const struct expr *const *operands) {
    const struct expr model = {
        .kind = EXPR_OPERATOR, .op = (uint8_t)op, .count = operator_syntax[op].operands};
    return make_node(arena, &model, operands);
}

const struct expr *expr_binary(struct arena *arena, enum expr_op op, const struct expr *left,
                               const struct expr *right) {
    const struct expr model = {.kind = EXPR_OPERATOR, .op = (uint8_t)op, .count = 2};
    return make_node(arena, &model, (const struct expr *[]){left, right});
}

const struct expr *expr_call(struct arena *arena, struct text name,
                             const struct expr *const *arguments, size_t count) {
    const struct expr model = {.kind = EXPR_CALL,
                               .count = (uint32_t)count,
                               .name = name_of(name),
                               .function = function_named(name)};
    return make_node(arena, &model, arguments);
}

const struct expr *expr_list(struct arena *arena, const struct expr *const *items, size_t count) {
    return make_node(arena, &(struct expr){.kind = EXPR_LIST, .count = (uint32_t)count}, items);
}

const struct expr *expr_copy(struct arena *arena, const struct expr *expr) {
    struct expr *copy =
        arena_copy(arena, expr, sizeof *expr + expr->count * sizeof(const struct expr *));
    if (is_named(expr)) {
        copy->name.text = text_copy(arena, expr->name.text);
    } else if (expr->kind == EXPR_LITERAL && expr->literal.type == VALUE_STRING) {
        copy->literal.string = text_copy(arena, expr->literal.string);
    } else if (expr->kind == EXPR_RECORD) {
        struct name *keys = arena_copy(arena, expr->keys, expr->count * sizeof *keys);
        for (uint32_t i = 0; i < expr->count; i++) {
            keys[i].text = text_copy(arena, keys[i].text);
        }
        copy->keys = keys;
    }
    for (uint32_t i = 0; i < expr->count; i++) {
        copy->children[i] = expr_copy(arena, expr->children[i]);
    }
    return copy;
}

static bool literals_equal(const struct value *a, const struct value *b) {
    if (a->type != b->type || literal_bits(a) != literal_bits(b)) {
        return false;
    }
    if (a->type == VALUE_STRING) {
        return text_equal(a->string, b->string);
    }
    return a->type != VALUE_ABSTIME || a->abstime.offset == b->abstime.offset;
}

static bool nodes_equal(const struct expr *a, const struct expr *b) {
    if (a->hash != b->hash || a->kind != b->kind || a->op != b->op || a->count != b->count ||
        a->is_orphan != b->is_orphan) {
        return false;
    }
    if (a->kind == EXPR_LITERAL) {
        return a->is_duration == b->is_duration && literals_equal(&a->literal, &b->literal);
    }
    for (uint32_t i = 0; a->kind == EXPR_RECORD && i < a->count; i++) {
        if (!name_equal(&a->keys[i], &b->keys[i])) {
            return false;
        }
    }
    return !is_named(a) || name_equal(&a->name, &b->name);
}

bool expr_equal(const struct expr *a, const struct expr *b) {
    for (; a != b; a = a->children[0], b = b->children[0]) {
        if (!nodes_equal(a, b)) {
            return false;
        }
        if (a->count == 0) {
            break;
        }
        for (uint32_t i = 1; i < a->count; i++) {
            if (!expr_equal(a->children[i], b->children[i])) {
                return false;
            }
        }
    }
    return true;
}

struct chain expr_chain(struct arena *arena, const struct expr *expr) {
    struct chain chain = {.first = expr};
    for (; expr_is_infix(chain.first); chain.first = chain.first->children[0]) {
        chain.count++;
    }
    chain.links = arena_alloc(arena, chain.count * sizeof(const struct expr *));
    for (size_t i = chain.count; i > 0; expr = expr->children[0]) {
        chain.links[--i] = expr;
    }
    return chain;
}
