#include "snapshot/folder.h"

#include "base/text.h"

#include <errno.h>
#include <sys/stat.h>

static bool exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 || errno != ENOENT;
}

static const char *path_in(struct arena *arena, const char *folder, const char *name,
                           const char *suffix) {
    const size_t size = strlen(folder);
    const char *slash = size && folder[size - 1] == '/' ? "" : "/";
    return text_format(arena, "%s%s%s%s", folder, slash, name, suffix).data;
}

const char *folder_find(struct arena *arena, const char *folder, const char *name) {
    static const char *const suffixes[] = {"", ".gz", ".zst"};
    for (size_t i = 0; folder && i < COUNT_OF(suffixes); i++) {
        const char *path = path_in(arena, folder, name, suffixes[i]);
        if (exists(path)) {
            return path;
        }
    }
    return NULL;
}

const char *folder_find_required(struct arena *arena, const char *folder, const char *name) {
    const char *path = folder_find(arena, folder, name);
    return path ? path : path_in(arena, folder, name, "");
}
