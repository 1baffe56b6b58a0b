/* An ad in the making: changes to another ad, or to nothing. */
#pragma once

#include "submit/reading.h"

/* It lives in the reading's scratch memory, and borrows all names and values. */
struct ad_draft {
    struct ad ad;
    struct reading *reading;
    const struct ad *below;
    LIST(struct attribute) changes; /* a NULL value hides the one below */
};

struct ad_draft draft_over(struct reading *reading, const struct ad *below);

/* NULL if there is no such attribute. */
const struct expr *draft_get(const struct ad_draft *draft, const char *name);

/* NULL removes it. */
void draft_set(struct ad_draft *draft, const char *name, const struct expr *value);
void draft_set_value(struct ad_draft *draft, const char *name, struct value value);

/* A setting's text as an expression, or as a string. An empty setting changes nothing. */
void draft_set_expression(struct ad_draft *draft, const char *name, struct setting setting);
void draft_set_string(struct ad_draft *draft, const char *name, struct setting setting);

/* `Name = expression` lines of our own. */
__attribute__((format(printf, 2, 3))) void draft_set_lines(struct ad_draft *draft,
                                                           const char *format, ...);

/* Each name that the draft has, ended by a NUL, in alphabetical order. */
const struct text *draft_names(const struct ad_draft *draft, size_t *count);

/* Alphabetically, whatever their case. */
void sort_names(struct arena *scratch, struct text *names, size_t count);

/* Equal for drafts that make the same changes to the same ad. */
uint64_t draft_digest(const struct ad_draft *draft);

/* A copy in the reading's lasting memory. It borrows the ad below. */
const struct ad *draft_keep(const struct ad_draft *draft);

/* A name made of two parts, in scratch memory. */
static inline const char *joined(struct reading *reading, const char *front, struct text back) {
    return text_format(&reading->scratch, "%s%.*s", front, TEXT_ARGS(back)).data;
}

/* Letters, digits and underscores, with no digit first. */
bool is_attribute_name(struct text text);
