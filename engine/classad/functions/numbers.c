/* Rounding, powers and random numbers. To these functions `undefined` is an error. */
#include "classad/functions/function.h"
#include "classad/number.h"
#include "classad/operators.h"

#include <math.h>

enum rounding { DOWN, UP, TO_EVEN };

static struct value round_number(const struct call *call) {
    double real;
    if (call->arguments[0].type == VALUE_INTEGER) {
        return call->arguments[0];
    }
    if (!convert_to_real(call->arena, call->arguments[0], &real)) {
        return value_error();
    }
    if (call->variant == TO_EVEN) {
        return value_integer(real_to_integer(rint(real)));
    }
    return value_integer(real_to_integer(call->variant == UP ? ceil(real) : floor(real)));
}

static struct value power(const struct call *call) {
    const struct value *arguments = call->arguments;
    double base;
    double exponent;
    if (!convert_to_real(call->arena, arguments[0], &base) ||
        !convert_to_real(call->arena, arguments[1], &exponent)) {
        return value_error();
    }
    if (arguments[0].type == VALUE_INTEGER && arguments[1].type == VALUE_INTEGER && exponent >= 0) {
        /* HTCondor's rounding, which is off by one below zero: pow(-2, 3) is -7. */
        return value_integer(real_to_integer(pow(base, exponent) + 0.5));
    }
    return value_real(pow(base, exponent));
}

static struct value next_multiple(struct arena *scratch, struct value amount, double real_amount,
                                  struct value step) {
    const double negligible = 1e-8;
    double real_step;
    if (!convert_to_real(scratch, step, &real_step)) {
        return value_error();
    }
    if (fabs(real_step) <= negligible) {
        return amount;
    }
    if (amount.type != VALUE_INTEGER || step.type != VALUE_INTEGER) {
        return value_real(ceil(real_amount / real_step) * real_step);
    }
    const int64_t padded = wrapping_add(amount.integer, wrapping_subtract(step.integer, 1));
    const struct value steps = operate_binary(OP_DIVIDE, value_integer(padded), step);
    return operate_binary(OP_MULTIPLY, steps, step);
}

/* With a list: its first item that is large enough, or else a multiple of its last. */
static struct value quantize(const struct call *call) {
    const struct value amount = call->arguments[0];
    const struct value steps = call->arguments[1];
    double real_amount;
    if (!convert_to_real(call->arena, amount, &real_amount)) {
        return value_error();
    }
    if (steps.type != VALUE_LIST) {
        return next_multiple(call->arena, amount, real_amount, steps);
    }
    struct value step = value_integer(0);
    for (uint32_t i = 0; i < steps.list.items->count; i++) {
        step = eval_item(call->evaluator, steps, i);
        double real_step;
        if (!convert_to_real(call->arena, step, &real_step)) {
            return value_error();
        }
        if (real_step >= real_amount) {
            return step;
        }
    }
    return next_multiple(call->arena, amount, real_amount, step);
}

/* SplitMix64 (Steele, Lea and Flood), for which any seed is a good one. */
static uint64_t draw(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

static struct value random_below(const struct call *call) {
    const struct value limit = call->count ? call->arguments[0] : value_real(1);
    if (limit.type != VALUE_INTEGER && limit.type != VALUE_REAL) {
        return value_error();
    }
    const uint64_t bits = draw(&call->evaluator->random_state);
    if (limit.type == VALUE_INTEGER) {
        const int32_t bound = (int32_t)limit.integer;
        return bound > 0 ? value_integer((int64_t)(bits % (uint64_t)bound))
                         : evaluator_abort(call->evaluator);
    }
    return limit.real <= 0 ? evaluator_abort(call->evaluator)
                           : value_real(limit.real * ((double)(bits >> 11) * 0x1p-53));
}

const struct function number_functions[] = {
    FUNCTION("floor", round_number, 1, 1, .variant = DOWN),
    FUNCTION("ceil", round_number, 1, 1, .variant = UP),
    FUNCTION("ceiling", round_number, 1, 1, .variant = UP),
    FUNCTION("round", round_number, 1, 1, .variant = TO_EVEN),
    FUNCTION("pow", power, 2, 2),
    FUNCTION("quantize", quantize, 2, 2),
    FUNCTION("random", random_below, 0, 1, .traits = TRAIT_RANDOM),
    {0},
};
