#include "files.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool write_fully(int descriptor, struct text text) {
    while (text.size) {
        const ssize_t written = write(descriptor, text.data, text.size);
        if (written < 0) {
            return false;
        }
        text = (struct text){text.data + written, text.size - (size_t)written};
    }
    return true;
}

bool replace_file(const char *path, struct text contents, haggle_error *error) {
    char draft[PATH_MAX];
    (void)snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    const int descriptor = mkostemp(draft, O_CLOEXEC);
    if (descriptor < 0) {
        return fail_system(error, path, "write", errno);
    }
    const bool replaced = fchmod(descriptor, 0644) == 0 && write_fully(descriptor, contents) &&
                          rename(draft, path) == 0;
    if (!replaced) {
        fail_system(error, path, "write", errno);
        unlink(draft);
    }
    close(descriptor);
    return replaced;
}
