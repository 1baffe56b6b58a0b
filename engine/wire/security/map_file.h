/* CERTIFICATE_MAPFILE, which renames users once they are authenticated. */
#pragma once

#include "classad/user_map.h"

/* Each line is a map of its own, since `@include` lets one list span files. */
struct map_file {
    LIST(struct user_maps) lines;
};

struct map_file_options {
    bool keys_are_literal; /* but for /.../; else every key is a regular expression */
    const char *exclude;   /* of the files in an included folder */
};

/* Keeps the lines for the methods whose names HTCondor maps and that we have: FS and ANONYMOUS. */
bool map_file_read(struct map_file *map, struct arena *arena, const char *path,
                   const struct map_file_options *options, haggle_error *error);

/* Gives `name` if no line matches. */
struct text map_file_apply(const struct map_file *map, struct arena *arena,
                           struct regexp_cache *regexps, const char *method, struct text name);
