/* Which attributes an anonymized snapshot keeps, and what becomes of their text. An attribute stays
 * if matching can read it, or if it is a lone number or boolean. */
#pragma once

#include "capture/pseudonyms.h"
#include "ingest/ad_file.h"

struct known_attribute;

struct attributes {
    struct arena *arena, *scratch;
    struct pseudonyms *pseudonyms;
    struct map by_name, lines;
    LIST(struct known_attribute *) unexplored; /* readable, but their values not yet followed */
};

void attributes_init(struct attributes *all, struct arena *arena, struct arena *scratch,
                     struct pseudonyms *pseudonyms);

/* First: notes a file's names, identities and values. */
void attributes_survey(struct attributes *all, const struct ad_file *file);

/* Second: makes readable what an expression of the configuration refers to. */
void attributes_refer(struct attributes *all, struct text expression);

/* Third: makes readable all that readable attributes refer to. */
void attributes_explore(struct attributes *all);

/* A line_editor, with `all` for its context. Its result lasts as long as the arena. */
struct text anonymous_line(void *context, const struct ad_file *file, const struct name *name,
                           line_id line);

/* Replaces words in strings and identities in names, and drops comments. */
void add_anonymous_expression(struct attributes *all, struct text expression,
                              struct text_buffer *out);
void add_anonymous_name(struct attributes *all, struct text name, struct text_buffer *out);
