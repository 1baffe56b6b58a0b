#include "classad/number.h"

#include <stdio.h>
#include <stdlib.h>

enum { NUMBER_BUFFER = 64 };

locale_t plain_locale(void) {
    return newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

int64_t read_integer(struct text text) {
    const bool negative = text.size && text.data[0] == '-';
    int64_t integer = 0;
    for (size_t i = negative; i < text.size && ascii_is_digit(text.data[i]); i++) {
        const int digit = text.data[i] - '0';
        if (__builtin_mul_overflow(integer, 10, &integer) ||
            __builtin_add_overflow(integer, negative ? -digit : digit, &integer)) {
            return 0;
        }
    }
    return integer;
}

bool read_real(struct arena *scratch, struct text text, double *real) {
    if (text.size == 0) {
        return false;
    }
    char small[NUMBER_BUFFER];
    char *copy = text.size < sizeof small ? small : arena_alloc(scratch, text.size + 1);
    memcpy(copy, text.data, text.size);
    copy[text.size] = '\0';
    char *end;
    *real = strtod_l(copy, &end, plain_locale());
    return end != copy;
}

void print_integer(struct text_buffer *out, int64_t integer) {
    char digits[NUMBER_BUFFER];
    size_t start = sizeof digits;
    uint64_t rest = integer < 0 ? -(uint64_t)integer : (uint64_t)integer;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (integer < 0) {
        digits[--start] = '-';
    }
    buffer_add(out, (struct text){digits + start, sizeof digits - start});
}

void print_real(struct text_buffer *out, double real, enum real_style style) {
    char digits[NUMBER_BUFFER];
    const locale_t previous = uselocale(plain_locale());
    (void)snprintf(digits, sizeof digits,
                   style == REAL_SHORT        ? "%.16G"
                   : style == REAL_SCIENTIFIC ? "%1.15E"
                                              : "%02g",
                   real);
    uselocale(previous);
    buffer_add(out, text_of(digits));
}
