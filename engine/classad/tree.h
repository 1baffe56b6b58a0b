/* Building and taking apart trees, within this layer. Nodes borrow their names and children. */
#pragma once

#include "classad/ad.h"

/* `base` is NULL unless `kind` is EXPR_SELECT. */
const struct expr *expr_reference(struct arena *arena, enum expr_kind kind, const struct expr *base,
                                  struct text name);
const struct expr *expr_operation(struct arena *arena, enum expr_op op,
                                  const struct expr *const *operands);
const struct expr *expr_binary(struct arena *arena, enum expr_op op, const struct expr *left,
                               const struct expr *right);
const struct expr *expr_call(struct arena *arena, struct text name,
                             const struct expr *const *arguments, size_t count);
const struct expr *expr_list(struct arena *arena, const struct expr *const *items, size_t count);

/* Reorders `attributes`. Of those with one name, the first gives the spelling and the last the
 * value. */
const struct expr *expr_record(struct arena *arena, struct attribute *attributes, size_t count);

/* A list or a record, with `is_orphan` as given. */
const struct expr *expr_with_orphanhood(struct arena *arena, const struct expr *expr,
                                        bool is_orphan);

/* relTime("..."), whose value in HTCondor is a real (ReltimeLiteral). */
const struct expr *expr_duration(struct arena *arena, double seconds);

/* A value turned back into a tree as HTCondor does it (MakeLiteral): a span of time loses its
 * fraction and becomes a duration. NULL for a list or an ad. */
const struct expr *expr_of_value(struct arena *arena, struct value value);

/* The value of an attribute of an EXPR_RECORD, or NULL. */
const struct expr *record_find(const struct expr *record, const struct name *name);

/* Sorts by name and merges equal names as expr_record() does. Returns how many are left. */
size_t sort_attributes(struct arena *arena, struct attribute *attributes, size_t count,
                       int (*compare)(struct text, struct text));

static inline bool expr_is_reference(const struct expr *expr) {
    return expr->kind == EXPR_NAME || expr->kind == EXPR_ROOT_NAME || expr->kind == EXPR_SELECT;
}

/* OP_LESS to OP_OR. */
static inline bool expr_is_infix(const struct expr *expr) {
    return expr->kind == EXPR_OPERATOR && expr->op <= OP_OR;
}

/* `a || b || c ...` leans left and may be thousands of levels deep. A walk with large frames loops
 * over the chain: it takes `first`, and then the right operand of each link. */
struct chain {
    const struct expr *first;
    const struct expr **links; /* innermost first */
    size_t count;
};

struct chain expr_chain(struct arena *arena, const struct expr *expr);

enum precedence {
    PRECEDENCE_CONDITIONAL,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_BIT_OR,
    PRECEDENCE_BIT_XOR,
    PRECEDENCE_BIT_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_ORDER,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_UNARY,
    PRECEDENCE_ELVIS,
    PRECEDENCE_PRIMARY,
};

struct operator_syntax {
    const char *spelling; /* in the old syntax */
    enum precedence precedence;
    uint32_t operands;
};

/* By enum expr_op. */
extern const struct operator_syntax operator_syntax[];
