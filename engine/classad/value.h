/* ClassAd values. They borrow their strings, lists and ads from a tree or from an evaluator. */
#pragma once

#include "base/text.h"

struct expr;
struct scope;

enum value_type {
    VALUE_UNDEFINED,
    VALUE_ERROR,
    VALUE_BOOLEAN,
    VALUE_INTEGER,
    VALUE_REAL,
    VALUE_STRING,
    VALUE_ABSTIME,
    VALUE_RELTIME,
    VALUE_LIST,
    VALUE_AD,
};

struct value {
    enum value_type type;
    bool computed; /* a list or ad that a function made, which `=?=` takes for a type of its own */
    union {
        bool boolean;
        int64_t integer;
        double real; /* also the seconds of a VALUE_RELTIME */
        struct text string;
        struct {
            int64_t seconds;
            int32_t offset;
        } abstime;
        struct {
            const struct expr *items; /* an EXPR_LIST */
            const struct scope *scope;
        } list;
        const struct scope *ad;
    };
};

static inline struct value value_undefined(void) {
    return (struct value){.type = VALUE_UNDEFINED};
}

static inline struct value value_error(void) {
    return (struct value){.type = VALUE_ERROR};
}

static inline struct value value_boolean(bool boolean) {
    return (struct value){.type = VALUE_BOOLEAN, .boolean = boolean};
}

static inline struct value value_integer(int64_t integer) {
    return (struct value){.type = VALUE_INTEGER, .integer = integer};
}

static inline struct value value_real(double real) {
    return (struct value){.type = VALUE_REAL, .real = real};
}

static inline struct value value_string(struct text string) {
    return (struct value){.type = VALUE_STRING, .string = string};
}

static inline struct value value_abstime(int64_t seconds, int32_t offset) {
    return (struct value){.type = VALUE_ABSTIME, .abstime = {seconds, offset}};
}

static inline struct value value_reltime(double seconds) {
    return (struct value){.type = VALUE_RELTIME, .real = seconds};
}

/* Each is false if the value is not a boolean or a number; booleans count as 0 and 1. */
bool value_as_truth(struct value value, bool *truth);
bool value_as_real(struct value value, double *real);
bool value_as_integer(struct value value, int64_t *integer);

/* True, or a number other than zero. */
bool value_is_true(struct value value);
