#include "submit/sizes.h"

#include "config/words.h"

#include <math.h>

enum { FRACTION_DIGITS = 3 }; /* HTCondor ignores the rest */

bool parse_size(struct text text, int64_t unit, int64_t *size, bool *has_suffix) {
    static const char letters[] = "kmgt";
    size_t end = skip_over(text, 0, DIGITS);
    double number = 0, fraction = 0;
    for (size_t i = 0; i < end; i++) {
        number = number * 10 + (text.data[i] - '0');
    }
    if (has_at(text, end, ".")) {
        const size_t point = end;
        end = skip_over(text, point + 1, DIGITS);
        for (size_t i = point + 1; i < end && i <= point + FRACTION_DIGITS; i++) {
            fraction += (text.data[i] - '0') / pow(10, (double)(i - point));
        }
    }
    struct text suffix = text_trim(text_from(text, end));
    const char *letter = suffix.size ? strchr(letters, ascii_lower(suffix.data[0])) : NULL;
    const double bytes = (number + fraction) *
                         (letter ? pow(UNIT_KB, (double)(letter - letters + 1)) : (double)unit);
    *has_suffix = letter;
    suffix = text_from(suffix, *has_suffix ? 1 + has_at(suffix, 1, "bB") : 0);
    if (end == 0 || suffix.size || bytes > 0x1p62) {
        return false;
    }
    *size = (int64_t)(bytes + (double)(unit - 1)) / unit;
    return true;
}

bool draft_set_amount(struct ad_draft *draft, const char *name, struct setting given,
                      int64_t unit) {
    int64_t size;
    bool has_suffix;
    if (unit == UNIT_COUNT || !parse_size(text_before(given.text, skip_until(given.text, 0, ",")),
                                          unit, &size, &has_suffix)) {
        draft_set_expression(draft, name, given);
        return true;
    }
    draft_set_value(draft, name, value_integer(size));
    return has_suffix;
}
