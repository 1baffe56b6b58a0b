/* The macros of a submit description or of a job transform, as a dialect of the configuration
 * language. Its owner supplies `carry_out`. */
#pragma once

#include "config/dialect.h"
#include "submit/reading.h"

struct macro_entry {
    struct definition definition; /* with no file if it is built in */
    bool is_defined, is_used;
    bool varies; /* from one job to the next */
};

/* Zeroed, it can be released. */
struct macros {
    struct dialect dialect;
    struct reading *reading;
    struct config *language;
    /* As the dialect's `intercept`, but it fails through the reading. */
    void (*carry_out)(struct macros *macros, struct lines *lines, struct text *statement);
    void *owner;             /* for that function */
    struct place text_place; /* of the text that is being read, if it is not a file */
    struct map by_name;
    LIST(struct macro_entry *) defined;
    bool has_varied; /* a macro that varies was read since this was last cleared */
};

void macros_open(struct macros *macros, struct reading *reading, char *const *environment);
void macros_release(struct macros *macros);

/* Forgets all macros. */
void macros_clear(struct macros *macros);

struct macro_entry *macros_set(struct macros *macros, struct text name, struct text raw,
                               struct place place);

/* NULL if there is none. It then counts as used. */
const struct definition *macros_find(struct macros *macros, struct text name);

/* The text expanded, in the reading's scratch memory. */
struct setting macros_expand(struct macros *macros, struct setting raw);

/* The macro of that name, expanded. */
struct setting macros_get(struct macros *macros, const char *name);

/* Each carries out statements, and never runs a command. */
void macros_read_file(struct macros *macros, struct text path, struct place named_at);
void macros_read_text(struct macros *macros, struct text text, struct place place);

/* Takes `keyword` off the front of a statement, unless that assigns to a macro of that name. */
bool take_keyword(struct text *statement, const char *keyword);
