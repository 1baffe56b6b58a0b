/* A folder's files, which may be compressed. */
#pragma once

#include "base/text.h"

#include <unistd.h>

/* The plain file, else a compressed one, else NULL. `folder` may be NULL. */
static inline const char *folder_find(struct arena *arena, const char *folder, const char *name) {
    static const char *const suffixes[] = {"", ".gz", ".zst"};
    for (size_t i = 0; folder && i < COUNT_OF(suffixes); i++) {
        const char *path = text_format(arena, "%s/%s%s", folder, name, suffixes[i]).data;
        if (access(path, F_OK) == 0) {
            return path;
        }
    }
    return NULL;
}

static inline const char *folder_find_required(struct arena *arena, const char *folder,
                                               const char *name) {
    const char *path = folder_find(arena, folder, name);
    return path ? path : text_format(arena, "%s/%s", folder, name).data;
}
