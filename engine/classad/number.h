/* Numbers as HTCondor has them on x86-64, without C's undefined behaviour and in any locale. */
#pragma once

#include "base/text.h"

#include <locale.h>

static inline bool ascii_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* These two truncate; what does not fit, or is a NaN, becomes the smallest integer. */
static inline int64_t real_to_integer(double real) {
    return real >= -0x1p63 && real < 0x1p63 ? (int64_t)real : INT64_MIN;
}

static inline int32_t real_to_int32(double real) {
    return real >= -0x1p31 && real < 0x1p31 ? (int32_t)real : INT32_MIN;
}

static inline int64_t wrapping_add(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a + (uint64_t)b);
}

static inline int64_t wrapping_subtract(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a - (uint64_t)b);
}

static inline int64_t wrapping_multiply(int64_t a, int64_t b) {
    return (int64_t)((uint64_t)a * (uint64_t)b);
}

/* A program that embeds the library may have chosen a locale with a decimal comma. The C library
 * hands out a static object for "C", so this neither allocates nor locks. */
locale_t plain_locale(void);

/* The decimal digits, after an optional `-`, that start `text`; 0 if there are none or too many. */
int64_t read_integer(struct text text);

/* The number that starts `text`, as strtod() reads it. False if none does. */
bool read_real(struct arena *scratch, struct text text, double *real);

void print_integer(struct text_buffer *out, int64_t integer);

enum real_style {
    REAL_SHORT,      /* %.16G */
    REAL_SCIENTIFIC, /* %1.15E */
    REAL_SECONDS,    /* %02g */
};

void print_real(struct text_buffer *out, double real, enum real_style style);
