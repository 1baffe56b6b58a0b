/* Evaluating ClassAd expressions as HTCondor's negotiator does. */
#ifndef HAGGLE_CLASSAD_H
#define HAGGLE_CLASSAD_H

#include "haggle/common.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Immutable: any number of threads may use one ad at the same time. */
typedef struct haggle_ad haggle_ad;

/* Reads one ad from `Name = value` lines, as `-long` prints them, or from `[ a = 1; ... ]` in the
 * new syntax. Lines end with LF. `text` is only borrowed during the call. On success the caller
 * owns
 * `*ad`; on failure it is NULL, and the error has a line but no file. */
HAGGLE_API haggle_status haggle_ad_parse(const char *text, size_t size, haggle_ad **ad,
                                         haggle_error *error);

/* Accepts NULL. */
HAGGLE_API void haggle_ad_destroy(haggle_ad *ad);

/* For one thread at a time. */
typedef struct haggle_evaluator haggle_evaluator;

/* `seed` fixes the sequence of random(). On success the caller owns `*evaluator`; on failure it is
 * NULL. */
HAGGLE_API haggle_status haggle_evaluator_create(uint64_t seed, haggle_evaluator **evaluator,
                                                 haggle_error *error);

/* Accepts NULL. */
HAGGLE_API void haggle_evaluator_destroy(haggle_evaluator *evaluator);

/* Gives userMap() the map `name`, from the text of an HTCondor map file. Both are only borrowed
 * during the call. After HAGGLE_BAD_INPUT the map has the lines that made sense, and the error has
 * the first line that did not. */
HAGGLE_API haggle_status haggle_evaluator_add_map(haggle_evaluator *evaluator, const char *name,
                                                  const char *text, size_t size,
                                                  haggle_error *error);

/* The ads are only borrowed during the evaluation. */
typedef struct haggle_eval_context {
    const haggle_ad *my;     /* NULL for an empty ad */
    const haggle_ad *target; /* NULL if `my` stands alone, outside any match */
    int64_t now;             /* for time() and CurrentTime, in seconds since 1970 */
} haggle_eval_context;

typedef enum haggle_type {
    HAGGLE_TYPE_UNDEFINED = 0,
    HAGGLE_TYPE_ERROR = 1,
    HAGGLE_TYPE_BOOLEAN = 2,
    HAGGLE_TYPE_INTEGER = 3,
    HAGGLE_TYPE_REAL = 4,
    HAGGLE_TYPE_STRING = 5,
    HAGGLE_TYPE_ABSTIME = 6,
    HAGGLE_TYPE_RELTIME = 7,
    HAGGLE_TYPE_LIST = 8,
    HAGGLE_TYPE_CLASSAD = 9
} haggle_type;

/* "undefined", "error", "boolean" and so on. The string is static. */
HAGGLE_API const char *haggle_type_name(haggle_type type);

/* The strings belong to the evaluator, and last until it evaluates again or is destroyed. Fields
 * that do not belong to the type are zero. */
typedef struct haggle_value {
    haggle_type type;
    bool aborted; /* an `error` that HTCondor gives up on: too deep, or too much work */
    bool boolean;
    int64_t integer; /* also the seconds since 1970 of an absolute time */
    double real;     /* also the seconds of a relative time */
    const char *string;
    const char *text; /* of any type: the value as `-long` would print it */
} haggle_value;

/* `expression` is in the old syntax, as on HTCondor's command lines; it is HAGGLE_BAD_INPUT if it
 * does not parse. `undefined` and `error` are values like any other. */
HAGGLE_API haggle_status haggle_evaluate(haggle_evaluator *evaluator, const char *expression,
                                         const haggle_eval_context *context, haggle_value *value,
                                         haggle_error *error);

#ifdef __cplusplus
}
#endif

#endif
