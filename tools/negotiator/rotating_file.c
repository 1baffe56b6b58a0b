#include "rotating_file.h"

#include "base/error.h"
#include "files.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

/* A lone `m` is minutes and a lone `M` mebibytes, as in HTCondor. */
static bool is_minutes(const char *unit) {
    return strcmp(unit, "m") == 0 ||
           (strncasecmp(unit, "mi", 2) == 0 && strncasecmp(unit, "mib", 3) != 0);
}

bool rotation_parse_limit(const char *text, struct rotation *rotation) {
    static const char letters[] = "bkmgtshdw";
    static const int64_t scales[] = {1, 1 << 10, 1 << 20, 1 << 30, 1LL << 40,
                                     1, 3600,    86400,   604800};
    char *unit;
    const long long count = strtoll(text, &unit, 10);
    if (unit == text || count < 0) {
        return false;
    }
    unit += strspn(unit, " \t");
    for (const char *at = unit; *at; at++) {
        if (!isalpha((unsigned char)*at)) {
            return false;
        }
    }
    const char *letter = *unit ? strchr(letters, ascii_lower(*unit)) : letters;
    rotation->by_time = is_minutes(unit) || (letter && strchr("shdw", *letter));
    return letter && !__builtin_mul_overflow(
                         count, is_minutes(unit) ? 60 : scales[letter - letters], &rotation->limit);
}

static bool is_stream(const char *path) {
    return strcmp(path, "1>") == 0 || strcmp(path, "2>") == 0;
}

static int open_path(const char *path, int flags) {
    return is_stream(path) ? fcntl(path[0] - '0', F_DUPFD_CLOEXEC, 0)
                           : open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | flags, 0644);
}

bool rotating_file_open(struct rotating_file *file, const char *path, struct rotation rotation,
                        bool truncate, haggle_error *error) {
    struct stat status;
    file->descriptor = open_path(path, truncate ? O_TRUNC : 0);
    if (file->descriptor < 0) {
        return fail_system(error, path, "open the log", errno);
    }
    (void)snprintf(file->path, sizeof file->path, "%s", path);
    file->rotation = rotation;
    file->last_written = fstat(file->descriptor, &status) == 0 ? status.st_mtime : 0;
    file->waiting = 0;
    return true;
}

void rotating_file_close(struct rotating_file *file) {
    rotating_file_flush(file, time(NULL));
    close(file->descriptor);
}

static void reopen(struct rotating_file *file) {
    const int descriptor = open_path(file->path, 0);
    if (descriptor >= 0) {
        close(file->descriptor);
        file->descriptor = descriptor;
    }
}

static bool is_dated_copy(const char *name, const char *log) {
    const size_t size = strlen(log);
    return strncmp(name, log, size) == 0 &&
           fnmatch(".[0-9]???????T?????[0-9]", name + size, 0) == 0;
}

static void remove_oldest(const struct rotating_file *file) {
    char folder_path[PATH_MAX];
    memcpy(folder_path, file->path, sizeof folder_path);
    const char *slash = strrchr(file->path, '/'), *name = slash ? slash + 1 : file->path;
    const int folder = open(dirname(folder_path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0) {
        return;
    }
    struct dirent **entries = NULL;
    int64_t seen = 0;
    for (int i = scandirat(folder, ".", &entries, NULL, alphasort); i-- > 0;) {
        if (is_dated_copy(entries[i]->d_name, name) && ++seen > file->rotation.kept) {
            unlinkat(folder, entries[i]->d_name, 0);
        }
        free(entries[i]);
    }
    free((void *)entries);
    close(folder);
}

/* A cycle can fill two files in a second; the second then takes the next second's name. */
static void rename_with_date(const struct rotating_file *file, time_t moment) {
    char target[PATH_MAX + 32], date[32];
    struct tm local;
    do {
        strftime(date, sizeof date, "%Y%m%dT%H%M%S", localtime_r(&moment, &local));
        (void)snprintf(target, sizeof target, "%s.%s", file->path, date);
        moment++;
    } while (access(target, F_OK) == 0);
    (void)rename(file->path, target);
}

static void rotate(struct rotating_file *file, time_t now) {
    const struct rotation *rotation = &file->rotation;
    if (rotation->kept > 1) {
        const time_t last = file->last_written;
        rename_with_date(file, rotation->by_time ? last - last % rotation->limit : now);
        remove_oldest(file);
    } else {
        char target[PATH_MAX + 8];
        (void)snprintf(target, sizeof target, "%s.old", file->path);
        (void)rename(file->path, target);
    }
    reopen(file);
}

static void make_room(struct rotating_file *file, time_t now) {
    const int64_t limit = file->rotation.limit;
    struct stat ours, named;
    if (is_stream(file->path) || fstat(file->descriptor, &ours) != 0 || !S_ISREG(ours.st_mode)) {
        return;
    }
    if (stat(file->path, &named) != 0 || named.st_ino != ours.st_ino) {
        reopen(file);
    } else if (limit && (file->rotation.by_time ? now / limit > file->last_written / limit
                                                : ours.st_size >= limit)) {
        rotate(file, now);
    }
}

void rotating_file_flush(struct rotating_file *file, time_t now) {
    if (file->waiting) {
        make_room(file, now);
        write_fully(file->descriptor, (struct text){file->buffer, file->waiting});
        file->waiting = 0;
        file->last_written = now;
    }
}

void rotating_file_add(struct rotating_file *file, struct text line, time_t now) {
    if (line.size > sizeof file->buffer - file->waiting) {
        rotating_file_flush(file, now);
    }
    memcpy(file->buffer + file->waiting, line.data, line.size);
    file->waiting += line.size;
}
