/* Instants and spans of time: their fields and their text. */
#pragma once

#include "classad/value.h"

#include <time.h>

enum { MINUTE = 60, HOUR = 60 * MINUTE, DAY = 24 * HOUR, TM_FIRST_YEAR = 1900 };

/* Seconds east of Greenwich at that instant, in the process's time zone. Takes libc's lock. */
int32_t local_offset(int64_t seconds);

/* The date and time on a clock that is `offset` seconds east of Greenwich. Unlike gmtime_r(), it
 * takes no lock. */
struct tm calendar_fields(int64_t seconds, int32_t offset);

/* Days since 1970. Fields beyond their range carry over. */
int64_t calendar_days(int64_t year, int64_t month, int64_t day);

struct span_fields {
    bool negative;
    int32_t days, hours, minutes;
    double seconds;
};

struct span_fields span_fields(double seconds);

/* The argument of absTime("..."): digits for year, month, day, hour, minute and second, with
 * anything between them, and then an optional zone. */
bool read_instant(struct text text, struct value *instant);

/* The argument of relTime("..."): `[-][[[days+]hours:]minutes:]seconds`, or `1d 2h 3m 4s`. */
bool read_span(struct arena *scratch, struct text text, double *seconds);

void print_instant(struct text_buffer *out, int64_t seconds, int32_t offset);
void print_span(struct text_buffer *out, double seconds);
