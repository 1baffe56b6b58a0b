#include "classad/operators.h"

#include "classad/number.h"

#include <math.h>

enum { WORD_BITS = 64 };

const struct value constant_undefined = {.type = VALUE_UNDEFINED};
const struct value constant_error = {.type = VALUE_ERROR};

static bool is_whole(const struct value *value) {
    return value->type == VALUE_INTEGER || value->type == VALUE_BOOLEAN;
}

static int64_t whole_of(const struct value *value) {
    return value->type == VALUE_INTEGER ? value->integer : value->boolean;
}

static const struct value *constant_boolean(bool truth) {
    static const struct value booleans[] = {{.type = VALUE_BOOLEAN, .boolean = false},
                                            {.type = VALUE_BOOLEAN, .boolean = true}};
    return &booleans[truth];
}

/* With a NaN, none of the three holds. */
static const struct value *verdict(enum expr_op op, bool less, bool equal, bool greater) {
    switch (op) {
    case OP_LESS:
        return constant_boolean(less);
    case OP_LESS_EQUAL:
        return constant_boolean(less || equal);
    case OP_EQUAL:
        return constant_boolean(equal);
    case OP_NOT_EQUAL:
        return constant_boolean(!equal);
    case OP_GREATER_EQUAL:
        return constant_boolean(greater || equal);
    default:
        return constant_boolean(greater);
    }
}

static const struct value *compare_integers(enum expr_op op, int64_t a, int64_t b) {
    return verdict(op, a < b, a == b, b < a);
}

static const struct value *compare_reals(enum expr_op op, double a, double b) {
    return verdict(op, a < b, a == b, b < a);
}

static const struct value *compare(enum expr_op op, const struct value *left,
                                   const struct value *right) {
    if (is_whole(left) && is_whole(right)) {
        return compare_integers(op, whole_of(left), whole_of(right));
    }
    if (left->type == VALUE_STRING && right->type == VALUE_STRING) {
        if (op == OP_EQUAL || op == OP_NOT_EQUAL) {
            return verdict(op, false, text_equal_nocase(left->string, right->string), false);
        }
        return compare_integers(op, text_compare_nocase(left->string, right->string), 0);
    }
    if (left->type == VALUE_ABSTIME && right->type == VALUE_ABSTIME) {
        return compare_integers(op, left->abstime.seconds, right->abstime.seconds);
    }
    if (left->type == VALUE_RELTIME && right->type == VALUE_RELTIME) {
        return compare_reals(op, left->real, right->real);
    }
    double a;
    double b;
    return value_as_real(*left, &a) && value_as_real(*right, &b) ? compare_reals(op, a, b)
                                                                 : &constant_error;
}

/* Of two values of one type that is neither list nor ad. */
static bool identical(const struct value *left, const struct value *right) {
    switch (left->type) {
    case VALUE_BOOLEAN:
    case VALUE_INTEGER:
        return whole_of(left) == whole_of(right);
    case VALUE_REAL:
    case VALUE_RELTIME:
        return left->real == right->real;
    case VALUE_STRING:
        return text_equal(left->string, right->string);
    case VALUE_ABSTIME:
        return left->abstime.seconds == right->abstime.seconds &&
               left->abstime.offset == right->abstime.offset;
    default:
        return true;
    }
}

static const struct value *compare_identity(enum expr_op op, const struct value *left,
                                            const struct value *right) {
    if (left->type != right->type) {
        return constant_boolean(op == OP_ISNT);
    }
    if (left->type == VALUE_LIST || left->type == VALUE_AD) {
        return left->computed == right->computed ? &constant_error
                                                 : constant_boolean(op == OP_ISNT);
    }
    return constant_boolean(identical(left, right) == (op == OP_IS));
}

static struct value integer_arithmetic(enum expr_op op, int64_t a, int64_t b) {
    switch (op) {
    case OP_ADD:
        return value_integer(wrapping_add(a, b));
    case OP_SUBTRACT:
        return value_integer(wrapping_subtract(a, b));
    case OP_MULTIPLY:
        return value_integer(wrapping_multiply(a, b));
    default:
        break;
    }
    if (b == 0) {
        return value_error();
    }
    if (a == INT64_MIN && b == -1) {
        return value_integer(op == OP_DIVIDE ? INT64_MAX : 0);
    }
    return value_integer(op == OP_DIVIDE ? a / b : a % b);
}

/* HTCondor tests for overflow in one direction only. */
static struct value checked_real(double real) {
    return real == HUGE_VAL ? value_error() : value_real(real);
}

static struct value real_arithmetic(enum expr_op op, double a, double b) {
    switch (op) {
    case OP_ADD:
        return checked_real(a + b);
    case OP_SUBTRACT:
        return checked_real(a - b);
    case OP_MULTIPLY:
        return checked_real(a * b);
    case OP_DIVIDE:
        return checked_real(a / b);
    default:
        return value_error();
    }
}

static struct value instant_arithmetic(enum expr_op op, struct value instant, struct value other) {
    const int64_t seconds = instant.abstime.seconds;
    if (op == OP_SUBTRACT && other.type == VALUE_ABSTIME) {
        return value_reltime((double)wrapping_subtract(seconds, other.abstime.seconds));
    }
    if ((op == OP_ADD || op == OP_SUBTRACT) && other.type == VALUE_RELTIME) {
        const int64_t span = real_to_int32(other.real);
        return value_abstime(wrapping_add(seconds, op == OP_ADD ? span : -span),
                             instant.abstime.offset);
    }
    return value_error();
}

static struct value span_arithmetic(enum expr_op op, double span, struct value other) {
    if ((op == OP_ADD || op == OP_SUBTRACT) && other.type == VALUE_RELTIME) {
        return value_reltime(op == OP_ADD ? span + other.real : span - other.real);
    }
    double factor;
    if ((op == OP_MULTIPLY || op == OP_DIVIDE) && other.type != VALUE_BOOLEAN &&
        value_as_real(other, &factor)) {
        return value_reltime(op == OP_MULTIPLY ? span * factor : span / factor);
    }
    return value_error();
}

static struct value arithmetic(enum expr_op op, struct value left, struct value right) {
    if (is_whole(&left) && is_whole(&right)) {
        return integer_arithmetic(op, whole_of(&left), whole_of(&right));
    }
    double a;
    double b;
    if (value_as_real(left, &a) && value_as_real(right, &b)) {
        return real_arithmetic(op, a, b);
    }
    if (left.type == VALUE_ABSTIME) {
        return instant_arithmetic(op, left, right);
    }
    if (right.type == VALUE_ABSTIME && op == OP_ADD) {
        return instant_arithmetic(op, right, left);
    }
    if (left.type == VALUE_RELTIME) {
        return span_arithmetic(op, left.real, right);
    }
    return right.type == VALUE_RELTIME && op == OP_MULTIPLY ? span_arithmetic(op, right.real, left)
                                                            : value_error();
}

/* Counts wrap at 64, as the processor's do. HTCondor shifts a negative number in steps of its own,
 * which shows when the count is 0 or out of range. */
static int64_t shift(enum expr_op op, int64_t bits, int64_t count) {
    const uint64_t wrapped = (uint64_t)count % WORD_BITS;
    if (op == OP_SHIFT_LEFT) {
        return (int64_t)((uint64_t)bits << wrapped);
    }
    if (bits >= 0) {
        return bits >> wrapped;
    }
    if (op == OP_SHIFT_RIGHT_UNSIGNED) {
        return wrapped ? (int64_t)((uint64_t)bits >> wrapped) : 0;
    }
    if (count <= 0) {
        return bits;
    }
    return count < WORD_BITS ? ~(~bits >> count) : -1;
}

static struct value bitwise(enum expr_op op, struct value left, struct value right) {
    if (left.type != VALUE_INTEGER || right.type != VALUE_INTEGER) {
        return value_error();
    }
    switch (op) {
    case OP_BIT_AND:
        return value_integer(left.integer & right.integer);
    case OP_BIT_OR:
        return value_integer(left.integer | right.integer);
    case OP_BIT_XOR:
        return value_integer(left.integer ^ right.integer);
    default:
        return value_integer(shift(op, left.integer, right.integer));
    }
}

/* A constant: a boolean, `undefined` or `error`. */
static const struct value *logical(const struct value *value) {
    switch (value->type) {
    case VALUE_BOOLEAN:
    case VALUE_INTEGER:
        return constant_boolean(whole_of(value) != 0);
    case VALUE_REAL:
        return constant_boolean(value->real != 0);
    default:
        return value->type == VALUE_UNDEFINED ? &constant_undefined : &constant_error;
    }
}

bool operand_decides(enum expr_op op, const struct value *left) {
    if (op == OP_AND || op == OP_OR) {
        return left->type == VALUE_ERROR || logical(left) == constant_boolean(op == OP_OR);
    }
    return op == OP_ELVIS && left->type != VALUE_UNDEFINED;
}

static const struct value *connect(enum expr_op op, const struct value *left,
                                   const struct value *right) {
    left = logical(left);
    if (left == &constant_error || left == constant_boolean(op == OP_OR)) {
        return left;
    }
    right = logical(right);
    return right == constant_boolean(op != OP_OR) ? left : right;
}

const struct value *operate_in(struct value *room, enum expr_op op, const struct value *left,
                               const struct value *right) {
    if (op == OP_AND || op == OP_OR) {
        return connect(op, left, right);
    }
    if (op == OP_IS || op == OP_ISNT) {
        return compare_identity(op, left, right);
    }
    if (op == OP_ELVIS) {
        *room = left->type == VALUE_UNDEFINED ? *right : *left;
        return room;
    }
    if (left->type == VALUE_ERROR || right->type == VALUE_ERROR) {
        return &constant_error;
    }
    if (left->type == VALUE_UNDEFINED || right->type == VALUE_UNDEFINED) {
        return &constant_undefined;
    }
    if (op <= OP_GREATER) {
        return compare(op, left, right);
    }
    *room = op <= OP_MODULO ? arithmetic(op, *left, *right) : bitwise(op, *left, *right);
    return room;
}

struct value operate_binary(enum expr_op op, struct value left, struct value right) {
    struct value room;
    return *operate_in(&room, op, &left, &right);
}

struct value operate_eagerly(enum expr_op op, struct value left, struct value right) {
    if ((op == OP_AND || op == OP_OR) && right.type != VALUE_ERROR &&
        logical(&right) == &constant_error) {
        return value_error();
    }
    return operate_binary(op, left, right);
}

struct value operate_unary(enum expr_op op, struct value operand) {
    if (op == OP_PARENTHESES || operand.type == VALUE_UNDEFINED) {
        return operand;
    }
    if (op == OP_NOT) {
        bool truth;
        return value_as_truth(operand, &truth) ? value_boolean(!truth) : value_error();
    }
    if (operand.type == VALUE_INTEGER) {
        if (op == OP_BIT_NOT) {
            return value_integer(~operand.integer);
        }
        return op == OP_NEGATE ? value_integer(wrapping_subtract(0, operand.integer)) : operand;
    }
    if (op == OP_BIT_NOT || (operand.type != VALUE_REAL && operand.type != VALUE_RELTIME)) {
        return value_error();
    }
    operand.real = op == OP_NEGATE ? -operand.real : operand.real;
    return operand;
}
