/* The tables behind userMap(), from HTCondor's map files. Each line is `method key result`:
 *
 *     * alice physics,chem
 *     * /^(.*)@cs\.example$/i cs_\1
 *
 * userMap("Groups", ...) uses the lines whose method is `*`, and userMap("Groups.x", ...) those
 * whose method is `x`. The first line that matches wins. */
#pragma once

#include "classad/regexp.h"
#include "haggle/common.h"

struct user_map;

/* Zeroed, it is empty. Once filled, any number of threads may read it. */
struct user_maps {
    const struct user_map *newest;
};

/* Adds a map, which hides an earlier one of that name, and keeps no pointer into `name` or `text`.
 * As in HTCondor, lines that make no sense are skipped; the first of them is reported, with `file`,
 * and the result is then false. Runs under a guard. */
bool user_maps_add(struct user_maps *maps, struct arena *arena, struct text name, struct text text,
                   const char *file, haggle_error *error);

/* The same for a map whose keys are all plain prefixes; the longest that matches wins. */
bool user_maps_add_prefixes(struct user_maps *maps, struct arena *arena, struct text name,
                            struct text text, const char *file, haggle_error *error);

/* False if there is no such map or no line matches. `output` is in `arena`. */
bool user_maps_find(const struct user_maps *maps, struct regexp_cache *regexps, struct arena *arena,
                    struct text name, struct text input, struct text *output);
