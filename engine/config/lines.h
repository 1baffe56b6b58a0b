/* From the bytes of a source to its statements: comments go, and continued lines are joined. */
#pragma once

#include "config/store.h"

/* Start one with its first three members. */
struct lines {
    struct config *config;
    struct text rest;
    struct place place; /* where the last statement began */
    bool in_template;   /* the place stays that of the `use` line, and names hold no macros */

    long count;        /* of the lines taken */
    bool old_comments; /* #opt:oldcomment: a comment is continued as any other line is */
    bool strict;       /* #opt:strict: a colon does not assign */
};

/* Gives the next statement, which is not empty, in the source or in scratch memory. */
bool lines_next(struct lines *lines, struct text *statement);

/* "ERB" or "Jinja" if the statement holds a tag of that template language; else NULL. */
const char *unrendered_language(struct text statement);
