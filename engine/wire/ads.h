/* Ads on the wire: a count, that many `Name = expression` strings in the old syntax, and a trailer
 * that a "bare" ad lacks. */
#pragma once

#include "classad/ad.h"
#include "wire/stream.h"

enum { WIRE_MAX_ATTRIBUTES = 1000 * 1000 };

/* An ad as its lines. Start one as `{.arena = arena}`; it has no tie to any wire. */
struct wire_ad {
    struct arena *arena;
    LIST(struct text) lines;
};

/* These copy their arguments, and do not look for an earlier line of that name. */
void wire_ad_add(struct wire_ad *ad, const char *name, struct text expression);
void wire_ad_add_string(struct wire_ad *ad, const char *name, struct text string);
void wire_ad_add_integer(struct wire_ad *ad, const char *name, int64_t value);
void wire_ad_add_real(struct wire_ad *ad, const char *name, double value);
void wire_ad_add_boolean(struct wire_ad *ad, const char *name, bool value);

/* The expression of the last line with that name. Its `data` is NULL if there is none. */
struct text wire_ad_find(const struct wire_ad *ad, const char *name);

/* False, with the result untouched, unless the attribute is a literal of that type. A string is
 * ended by a NUL. */
bool wire_ad_string(const struct wire_ad *ad, const char *name, struct text *string);
bool wire_ad_integer(const struct wire_ad *ad, const char *name, int64_t *value);
bool wire_ad_boolean(const struct wire_ad *ad, const char *name, bool *value);
bool wire_ad_real(const struct wire_ad *ad, const char *name, double *value); /* or an integer */

/* An EXPR_RECORD in the ad's arena, for record_ad(). NULL if a line does not parse. */
const struct expr *wire_ad_parse(const struct wire_ad *ad);

/* Splits a line at its first `=`, and trims both sides. False if it has none, or no name. */
bool wire_split_line(struct text line, struct text *name, struct text *expression);

/* Whole ads. They send every line, private or not: leave out what the peer may not see. */
void wire_put_ad(struct wire *wire, const struct wire_ad *ad);
void wire_put_bare_ad(struct wire *wire, const struct wire_ad *ad);
bool wire_get_ad(struct wire *wire, struct wire_ad *ad); /* adds copies of the lines */
bool wire_get_bare_ad(struct wire *wire, struct wire_ad *ad);

/* Writing piece by piece: wire_put_int() of the count, the lines, the trailer. A whole line goes by
 * wire_put_string(). */
void wire_put_attribute(struct wire *wire, struct text name, struct text expression);
void wire_put_ad_trailer(struct wire *wire);

/* Reading piece by piece, without copies: the count, that many lines, the trailer. A line is
 * borrowed until the next read, and is followed by a NUL. */
bool wire_get_ad_count(struct wire *wire, size_t *count);
bool wire_get_ad_line(struct wire *wire, struct text *line);
bool wire_get_ad_trailer(struct wire *wire);
