#include "classad/value.h"

#include "classad/number.h"

bool value_as_truth(struct value value, bool *truth) {
    double real;
    if (!value_as_real(value, &real)) {
        return false;
    }
    *truth = real != 0;
    return true;
}

bool value_as_real(struct value value, double *real) {
    switch (value.type) {
    case VALUE_BOOLEAN:
        *real = value.boolean;
        return true;
    case VALUE_INTEGER:
        *real = (double)value.integer;
        return true;
    case VALUE_REAL:
        *real = value.real;
        return true;
    default:
        return false;
    }
}

bool value_as_integer(struct value value, int64_t *integer) {
    switch (value.type) {
    case VALUE_BOOLEAN:
        *integer = value.boolean;
        return true;
    case VALUE_INTEGER:
        *integer = value.integer;
        return true;
    case VALUE_REAL:
        *integer = real_to_integer(value.real);
        return true;
    default:
        return false;
    }
}

bool value_is_true(struct value value) {
    bool truth;
    return value_as_truth(value, &truth) && truth;
}
