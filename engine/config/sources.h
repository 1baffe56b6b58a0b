/* Where statements come from: files, folders of files, and the output of commands. */
#pragma once

#include "config/store.h"

struct source {
    struct text name;      /* a path; or a command, if it ends in `|` or `is_command` is set */
    struct text cache;     /* of a command: a file to read instead, if it exists; may be empty */
    struct place named_at; /* no file for the main one */
    unsigned depth;        /* 0 for the main file */
    bool is_command;
    bool optional;      /* pass over it if it cannot be opened */
    bool needs_success; /* of a command; a plain `include` takes the output of one that fails */
};

bool read_source(struct config *config, const struct source *source, haggle_error *error);

/* Reads the files of the folder `source->name` in the order of their names, except those that
 * match `exclude`, a regular expression. A folder that cannot be opened counts as empty. */
bool read_folder(struct config *config, const struct source *source,
                 const struct config_value *exclude, haggle_error *error);
