#include "live/tail.h"

#include "base/error.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

bool tail_open(struct tail *tail, haggle_error *error) {
    tail->file = fopen(tail->path, "re");
    return (tail->file && fseeko(tail->file, 0, SEEK_END) == 0) ||
           fail_system(error, tail->path, "follow the log of HTCondor's negotiator", errno);
}

static const char *whole_line(struct tail *tail) {
    clearerr(tail->file);
    const ssize_t size = getline(&tail->line, &tail->capacity, tail->file);
    if (size <= 0) {
        return NULL;
    }
    if (tail->line[size - 1] != '\n') {
        fseeko(tail->file, -size, SEEK_CUR);
        return NULL;
    }
    tail->line[size - 1] = '\0';
    return tail->line;
}

static bool was_replaced(const struct tail *tail) {
    struct stat ours, named;
    return fstat(fileno(tail->file), &ours) == 0 && stat(tail->path, &named) == 0 &&
           (ours.st_ino != named.st_ino || ours.st_dev != named.st_dev ||
            named.st_size < ftello(tail->file));
}

const char *tail_next(struct tail *tail) {
    const char *line = whole_line(tail);
    if (line || !was_replaced(tail)) {
        return line;
    }
    line = whole_line(tail); /* the old file may have grown just before it was replaced */
    FILE *file = line ? NULL : fopen(tail->path, "re");
    if (!file) {
        return line;
    }
    fclose(tail->file);
    tail->file = file;
    return whole_line(tail);
}

void tail_close(struct tail *tail) {
    if (tail->file) {
        fclose(tail->file);
    }
    free(tail->line);
}
