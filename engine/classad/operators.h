/* The operators, on values. */
#pragma once

#include "classad/expr.h"

/* OP_LESS to OP_ELVIS. Needs no evaluator, and gives what a short circuit would. */
struct value operate_binary(enum expr_op op, struct value left, struct value right);

/* The same, by address. The result is in `room`, which may hold an operand, or is a constant. */
const struct value *operate_in(struct value *room, enum expr_op op, const struct value *left,
                               const struct value *right);

extern const struct value constant_undefined, constant_error;

/* Whether the right operand goes unevaluated. */
bool operand_decides(enum expr_op op, const struct value *left);

/* operate_binary() without a short circuit, as HTCondor folds: `true || "x"` is `error`. */
struct value operate_eagerly(enum expr_op op, struct value left, struct value right);

/* OP_NOT to OP_PARENTHESES. */
struct value operate_unary(enum expr_op op, struct value operand);
