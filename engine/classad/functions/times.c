/* The clock, instants and spans. Where HTCondor passes seconds through an `int`, so do we. */
#include "classad/calendar.h"
#include "classad/functions/function.h"
#include "classad/number.h"

#include <stdlib.h>

/* The C library locks to consult the time zone, and policies ask about one instant: now. */
static struct value local_instant(struct evaluator *evaluator, int64_t seconds) {
    if (!evaluator->last_zone.known || evaluator->last_zone.seconds != seconds) {
        evaluator->last_zone.known = true;
        evaluator->last_zone.seconds = seconds;
        evaluator->last_zone.offset = local_offset(seconds);
    }
    return value_abstime(seconds, evaluator->last_zone.offset);
}

static struct tm fields_of(struct value instant) {
    return calendar_fields(instant.abstime.seconds, instant.abstime.offset);
}

static struct value seconds_now(const struct call *call) {
    return value_integer(call->evaluator->world->now);
}

static struct value instant_now(const struct call *call) {
    return local_instant(call->evaluator, call->evaluator->world->now);
}

static struct value zone_offset(const struct call *call) {
    return value_reltime(instant_now(call).abstime.offset);
}

static struct value time_of_day(const struct call *call) {
    const struct tm now = fields_of(instant_now(call));
    return value_reltime(now.tm_hour * HOUR + now.tm_min * MINUTE + now.tm_sec);
}

static bool whole_seconds(struct value value, int32_t *seconds) {
    if (value.type == VALUE_INTEGER) {
        *seconds = (int32_t)value.integer;
    } else if (value.type == VALUE_REAL || value.type == VALUE_RELTIME) {
        *seconds = real_to_int32(value.real);
    } else {
        return false;
    }
    return true;
}

/* Only the parser reads dates. A string that is computed gives itself here, and 0 in relTime(). */
static struct value to_instant(const struct call *call) {
    if (call->count == 0) {
        return instant_now(call);
    }
    const struct value value = call->arguments[0];
    int32_t offset = 0;
    int32_t seconds;
    if (call->count == 2 && !whole_seconds(call->arguments[1], &offset)) {
        return value_error();
    }
    if (value.type == VALUE_ABSTIME || value.type == VALUE_STRING) {
        return value;
    }
    if (!whole_seconds(value, &seconds)) {
        return undefined_or_error(value);
    }
    if (offset == -1 && value.type == VALUE_INTEGER) { /* HTCondor's sign of a failure */
        return evaluator_abort(call->evaluator);
    }
    return call->count == 2 ? value_abstime(seconds, offset)
                            : local_instant(call->evaluator, seconds);
}

static struct value to_span(const struct call *call) {
    const struct value value = call->arguments[0];
    switch (value.type) {
    case VALUE_INTEGER:
        return value_reltime((int32_t)value.integer);
    case VALUE_REAL:
    case VALUE_RELTIME:
        return value_reltime(value.real);
    case VALUE_ABSTIME:
        return value_reltime((double)value.abstime.seconds);
    case VALUE_STRING:
        return value_reltime(0);
    default:
        return undefined_or_error(value);
    }
}

enum field { YEAR, MONTH, DAY_OF_YEAR, DAY_OF_MONTH, DAY_OF_WEEK, DAYS, HOURS, MINUTES, SECONDS };

/* An instant is read on the local clock, whatever its own offset. */
static struct value get_field(const struct call *call) {
    const struct value value = call->arguments[0];
    if (value.type == VALUE_ABSTIME && call->variant != DAYS) {
        const struct tm at = fields_of(local_instant(call->evaluator, value.abstime.seconds));
        const int64_t fields[] = {[YEAR] = (int64_t)at.tm_year + TM_FIRST_YEAR,
                                  [MONTH] = at.tm_mon + 1,
                                  [DAY_OF_YEAR] = at.tm_yday,
                                  [DAY_OF_MONTH] = at.tm_mday,
                                  [DAY_OF_WEEK] = at.tm_wday,
                                  [HOURS] = at.tm_hour,
                                  [MINUTES] = at.tm_min,
                                  [SECONDS] = at.tm_sec};
        return value_integer(fields[call->variant]);
    }
    if (value.type == VALUE_RELTIME && call->variant >= DAYS) {
        const int32_t span = real_to_int32(value.real);
        const int32_t fields[] = {[DAYS] = span / DAY,
                                  [HOURS] = span % DAY / HOUR,
                                  [MINUTES] = span % HOUR / MINUTE,
                                  [SECONDS] = span % MINUTE};
        return value_integer(fields[call->variant]);
    }
    return value_error();
}

/* A number stands for an instant on the local clock; any other value for itself. */
static struct value as_time(struct evaluator *evaluator, struct value value) {
    if (value.type == VALUE_INTEGER) {
        return local_instant(evaluator, value.integer);
    }
    return value.type == VALUE_REAL ? local_instant(evaluator, real_to_int32(value.real)) : value;
}

static struct attribute field(struct arena *arena, const char *name, struct value value) {
    return (struct attribute){name_of(text_of(name)), expr_literal(arena, value)};
}

static const struct expr *split_instant(struct arena *arena, struct value instant) {
    const struct tm at = fields_of(instant);
    struct attribute fields[] = {
        field(arena, "Type", value_string(TEXT("AbsoluteTime"))),
        field(arena, "Year", value_integer((int64_t)at.tm_year + TM_FIRST_YEAR)),
        field(arena, "Month", value_integer(at.tm_mon + 1)),
        field(arena, "Day", value_integer(at.tm_mday)),
        field(arena, "Hours", value_integer(at.tm_hour)),
        field(arena, "Minutes", value_integer(at.tm_min)),
        field(arena, "Seconds", value_integer(at.tm_sec)),
        field(arena, "Offset", value_integer(instant.abstime.offset)),
    };
    return expr_record(arena, fields, COUNT_OF(fields));
}

/* The largest field that is not zero carries the sign. */
static const struct expr *split_span(struct arena *arena, double seconds) {
    struct span_fields span = span_fields(seconds);
    int32_t *largest = span.days > 0 ? &span.days : span.hours > 0 ? &span.hours : &span.minutes;
    if (span.negative && *largest > 0) {
        *largest = -*largest;
    } else if (span.negative) {
        span.seconds = -span.seconds;
    }
    struct attribute fields[] = {
        field(arena, "Type", value_string(TEXT("RelativeTime"))),
        field(arena, "Days", value_integer(span.days)),
        field(arena, "Hours", value_integer(span.hours)),
        field(arena, "Minutes", value_integer(span.minutes)),
        field(arena, "Seconds", value_real(span.seconds)),
    };
    return expr_record(arena, fields, COUNT_OF(fields));
}

static struct value split_time(const struct call *call) {
    enum { BYTES_OF_RESULT = 1024 };
    const struct value time = as_time(call->evaluator, call->arguments[0]);
    if (time.type != VALUE_ABSTIME && time.type != VALUE_RELTIME) {
        return undefined_or_error(time);
    }
    evaluator_spend(call->evaluator, BYTES_OF_RESULT / BYTES_PER_STEP);
    const struct expr *record = time.type == VALUE_ABSTIME ? split_instant(call->arena, time)
                                                           : split_span(call->arena, time.real);
    return value_ad(scope_of_record(call->arena, record, NULL));
}

static int field_of_ad(struct evaluator *evaluator, struct value ad, const char *name, int absent) {
    const struct value value = eval_subscript(evaluator, ad, value_string(text_of(name)));
    return value.type == VALUE_INTEGER ? (int32_t)value.integer : absent;
}

/* From an ad such as splitTime() gives. */
static struct tm fields_of_ad(struct evaluator *evaluator, struct value ad) {
    const int64_t year = field_of_ad(evaluator, ad, "Year", TM_FIRST_YEAR);
    const int64_t month = field_of_ad(evaluator, ad, "Month", 1);
    const int day = field_of_ad(evaluator, ad, "Day", 0);
    const int64_t days = calendar_days(year, month, day);
    return (struct tm){.tm_year = (int)(year - TM_FIRST_YEAR),
                       .tm_mon = (int)(month - 1),
                       .tm_mday = day,
                       .tm_yday = (int)(days - calendar_days(year, 1, 1)),
                       .tm_wday = calendar_fields(days * DAY, 0).tm_wday,
                       .tm_hour = field_of_ad(evaluator, ad, "Hours", 0),
                       .tm_min = field_of_ad(evaluator, ad, "Minutes", 0),
                       .tm_sec = field_of_ad(evaluator, ad, "Seconds", 0)};
}

static struct value format_time(const struct call *call) {
    enum { LONGEST_RESULT = 1023 }; /* HTCondor's */
    const struct value time =
        call->count ? as_time(call->evaluator, call->arguments[0]) : instant_now(call);
    if ((time.type != VALUE_ABSTIME && time.type != VALUE_AD) ||
        (call->count == 2 && call->arguments[1].type != VALUE_STRING)) {
        return value_error();
    }
    const struct tm at =
        time.type == VALUE_AD ? fields_of_ad(call->evaluator, time) : fields_of(time);
    const struct text format = text_copy(call->arena, string_or(call, 1, TEXT("%c")));
    char *result = arena_alloc(call->arena, LONGEST_RESULT);
    evaluator_spend(call->evaluator, LONGEST_RESULT / BYTES_PER_STEP);
    const size_t size = strftime_l(result, LONGEST_RESULT, format.data, &at, plain_locale());
    return value_string((struct text){result, size});
}

/* As `days+hh:mm:ss`, from the largest field that is not zero, which carries the sign. */
static struct value interval(const struct call *call) {
    int64_t integer;
    if (!convert_to_integer(call->arena, call->arguments[0], &integer)) {
        return value_error();
    }
    const int32_t span = (int32_t)integer;
    const int32_t fields[] = {span / DAY, span % DAY / HOUR, span % HOUR / MINUTE, span % MINUTE};
    size_t first = 0;
    while (first + 1 < COUNT_OF(fields) && fields[first] == 0) {
        first++;
    }
    struct text_buffer out = {.arena = call->arena};
    print_integer(&out, fields[first]);
    for (size_t i = first + 1; i < COUNT_OF(fields); i++) {
        buffer_format(&out, "%c%02d", i == 1 ? '+' : ':', abs(fields[i]));
    }
    return value_string(buffer_text(&out));
}

const struct function time_functions[] = {
    FUNCTION("time", seconds_now, 0, 0, .traits = TRAIT_CLOCK),
    FUNCTION("currentTime", instant_now, 0, 0, .traits = TRAIT_CLOCK),
    FUNCTION("timeZoneOffset", zone_offset, 0, 0, .traits = TRAIT_CLOCK),
    FUNCTION("dayTime", time_of_day, 0, 0, .traits = TRAIT_CLOCK),
    FUNCTION("absTime", to_instant, 0, 2, .flags = FUNCTION_DEFAULTS_TO_NOW),
    FUNCTION("relTime", to_span, 1, 1),
    FUNCTION("getYear", get_field, 1, 1, .variant = YEAR),
    FUNCTION("getMonth", get_field, 1, 1, .variant = MONTH),
    FUNCTION("getDayOfYear", get_field, 1, 1, .variant = DAY_OF_YEAR),
    FUNCTION("getDayOfMonth", get_field, 1, 1, .variant = DAY_OF_MONTH),
    FUNCTION("getDayOfWeek", get_field, 1, 1, .variant = DAY_OF_WEEK),
    FUNCTION("getDays", get_field, 1, 1, .variant = DAYS),
    FUNCTION("getHours", get_field, 1, 1, .variant = HOURS),
    FUNCTION("getMinutes", get_field, 1, 1, .variant = MINUTES),
    FUNCTION("getSeconds", get_field, 1, 1, .variant = SECONDS),
    FUNCTION("splitTime", split_time, 1, 1),
    FUNCTION("formatTime", format_time, 0, 2, .flags = FUNCTION_DEFAULTS_TO_NOW),
    FUNCTION("interval", interval, 1, 1),
    {0},
};
