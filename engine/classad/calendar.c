#include "classad/calendar.h"

#include "classad/number.h"

#include <math.h>

enum { EPOCH_YEAR = 1970, EPOCH_WEEKDAY = 4, DAYS_IN_400_YEARS = 146097 };

static int64_t floor_divide(int64_t a, int64_t b) {
    return a / b - (a % b < 0);
}

static int64_t floor_modulo(int64_t a, int64_t b) {
    return a % b + (a % b < 0 ? b : 0);
}

int32_t local_offset(int64_t seconds) {
    const time_t instant = seconds;
    struct tm fields;
    return localtime_r(&instant, &fields) ? (int32_t)fields.tm_gmtoff : 0;
}

static int64_t leap_days_through(int64_t year) {
    return floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400);
}

int64_t calendar_days(int64_t year, int64_t month, int64_t day) {
    static const int days_before[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
    year += floor_divide(month - 1, 12);
    month = floor_modulo(month - 1, 12);
    const int64_t leap_days =
        leap_days_through(month >= 2 ? year : year - 1) - leap_days_through(EPOCH_YEAR - 1);
    return (year - EPOCH_YEAR) * 365 + leap_days + days_before[month] + day - 1;
}

struct tm calendar_fields(int64_t seconds, int32_t offset) {
    seconds = wrapping_add(seconds, offset);
    const int64_t days = floor_divide(seconds, DAY);
    const int time = (int)floor_modulo(seconds, DAY);
    int64_t year = EPOCH_YEAR + floor_divide(days * 400, DAYS_IN_400_YEARS) + 1;
    while (calendar_days(year, 1, 1) > days) {
        year--;
    }
    int month = 12;
    while (calendar_days(year, month, 1) > days) {
        month--;
    }
    return (struct tm){.tm_year = (int)(year - TM_FIRST_YEAR),
                       .tm_mon = month - 1,
                       .tm_mday = (int)(days - calendar_days(year, month, 0)),
                       .tm_yday = (int)(days - calendar_days(year, 1, 1)),
                       .tm_wday = (int)floor_modulo(days + EPOCH_WEEKDAY, 7),
                       .tm_hour = time / HOUR,
                       .tm_min = time % HOUR / MINUTE,
                       .tm_sec = time % MINUTE};
}

struct span_fields span_fields(double seconds) {
    const double size = seconds < 0 ? -seconds : seconds;
    const int32_t whole = real_to_int32(size);
    return (struct span_fields){.negative = seconds < 0,
                                .days = whole / DAY,
                                .hours = whole % DAY / HOUR,
                                .minutes = whole % HOUR / MINUTE,
                                .seconds = whole % MINUTE + (size - floor(size))};
}

/* Whether the text is longer than `shape` and ends so; `d` is any digit and `+` either sign. */
static bool ends_like(struct text text, struct text shape) {
    if (text.size <= shape.size) {
        return false;
    }
    for (size_t i = 0; i < shape.size; i++) {
        const char c = text.data[text.size - shape.size + i];
        const char wanted = shape.data[i];
        if (wanted == 'd' ? !ascii_is_digit(c) : c != wanted && !(wanted == '+' && c == '-')) {
            return false;
        }
    }
    return true;
}

/* Takes `Z`, `+hhmm` or `+hh:mm` off the end. */
static bool take_zone(struct text *text, int32_t *offset) {
    const struct text trimmed = text_trim(*text);
    if (trimmed.size > 1 && ascii_lower(trimmed.data[trimmed.size - 1]) == 'z') {
        *offset = 0;
        return true;
    }
    const struct text shape = ends_like(*text, TEXT("+dddd")) ? TEXT("+dddd") : TEXT("+dd:dd");
    if (!ends_like(*text, shape)) {
        return false;
    }
    text->size -= shape.size;
    const char *zone = text->data + text->size;
    const int64_t size = read_integer((struct text){zone + 1, 2}) * HOUR +
                         read_integer((struct text){zone + shape.size - 2, 2}) * MINUTE;
    *offset = (int32_t)(zone[0] == '-' ? -size : size);
    return true;
}

/* Skips to the next digit and takes `width` characters, if there are so many. */
static bool take_field(struct text *text, size_t width, int64_t *field) {
    while (text->size && !ascii_is_digit(text->data[0])) {
        *text = (struct text){text->data + 1, text->size - 1};
    }
    if (text->size < width) {
        return false;
    }
    *field = read_integer((struct text){text->data, width});
    *text = (struct text){text->data + width, text->size - width};
    return true;
}

bool read_instant(struct text text, struct value *instant) {
    int32_t offset = 0;
    const bool has_zone = take_zone(&text, &offset);
    int64_t year;
    if (!take_field(&text, 4, &year)) {
        return false;
    }
    /* The day starts at 0, so a bare year means the last day of the year before, as in HTCondor. */
    int64_t fields[] = {1, 0, 0, 0, 0};
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        take_field(&text, 2, &fields[i]);
    }
    int64_t surplus;
    if (take_field(&text, 1, &surplus)) {
        return false;
    }
    const int64_t wall_clock = calendar_days(year, fields[0], fields[1]) * DAY + fields[2] * HOUR +
                               fields[3] * MINUTE + fields[4];
    if (!has_zone) {
        offset = local_offset(wall_clock - local_offset(wall_clock));
    }
    *instant = value_abstime(wall_clock - offset, offset);
    return true;
}

/* Takes one of `marks`, and the space around it, off the end. */
static bool take_last_mark(struct text *text, const char *marks) {
    *text = text_trim(*text);
    if (text->size == 0 || !strchr(marks, ascii_lower(text->data[text->size - 1]))) {
        return false;
    }
    *text = text_trim((struct text){text->data, text->size - 1});
    return true;
}

static struct text take_last_digits(struct text *text) {
    const size_t end = text->size;
    while (text->size && ascii_is_digit(text->data[text->size - 1])) {
        text->size--;
    }
    return (struct text){text->data + text->size, end - text->size};
}

static double take_last_seconds(struct arena *scratch, struct text *text) {
    const bool marked = take_last_mark(text, "s");
    const size_t end = text->size;
    if ((take_last_digits(text).size || marked) && text->size &&
        text->data[text->size - 1] == '.') {
        text->size--;
        take_last_digits(text);
    }
    double seconds;
    const struct text number = {text->data + text->size, end - text->size};
    return read_real(scratch, number, &seconds) ? seconds : 0;
}

bool read_span(struct arena *scratch, struct text text, double *seconds) {
    static const struct {
        const char *marks;
        uint32_t seconds;
    } units[] = {{"m:", MINUTE}, {"h:", HOUR}, {"d+", DAY}};

    const double last = take_last_seconds(scratch, &text);
    uint32_t whole = 0; /* wraps, as HTCondor's `int` does */
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (take_last_mark(&text, units[i].marks)) {
            const int64_t count = read_integer(take_last_digits(&text));
            whole += count <= INT32_MAX ? (uint32_t)count * units[i].seconds : 0;
        }
    }
    *seconds = (take_last_mark(&text, "-") ? -1 : 1) * ((int32_t)whole + last);
    return text.size == 0;
}

void print_instant(struct text_buffer *out, int64_t seconds, int32_t offset) {
    const struct tm at = calendar_fields(seconds, offset);
    const long size = offset < 0 ? -(long)offset : offset;
    buffer_format(out, "%ld-%02d-%02dT%02d:%02d:%02d%c%02ld:%02ld",
                  (long)at.tm_year + TM_FIRST_YEAR, at.tm_mon + 1, at.tm_mday, at.tm_hour,
                  at.tm_min, at.tm_sec, offset > 0 ? '+' : '-', size / HOUR, size % HOUR / MINUTE);
}

void print_span(struct text_buffer *out, double seconds) {
    const struct span_fields span = span_fields(seconds);
    if (span.negative) {
        buffer_add_char(out, '-');
    }
    if (span.days) {
        buffer_format(out, "%d+", span.days);
    }
    if (span.days || span.hours) {
        buffer_format(out, "%02d:", span.hours);
    }
    if (span.days || span.hours || span.minutes) {
        buffer_format(out, "%02d:", span.minutes);
    }
    print_real(out, span.seconds, REAL_SECONDS);
}
