/* The operators, on values. */
#pragma once

#include "classad/expr.h"

/* OP_LESS to OP_ELVIS. Needs no evaluator, and gives what a short circuit would. */
struct value operate_binary(enum expr_op op, struct value left, struct value right);

/* The same without a short circuit, as HTCondor folds constants: `true || "x"` is `error`. */
struct value operate_eagerly(enum expr_op op, struct value left, struct value right);

/* OP_NOT to OP_PARENTHESES. */
struct value operate_unary(enum expr_op op, struct value operand);
