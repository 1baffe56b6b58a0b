/* One log file, rotated as HTCondor rotates its own. Another process may share it or move it. */
#pragma once

#include "base/text.h"
#include "haggle/common.h"

#include <limits.h>
#include <time.h>

struct rotation {
    int64_t limit; /* in bytes, or in seconds if `by_time`; 0 for none */
    bool by_time;
    int64_t kept; /* one old file is NAME.old; several are NAME.YYYYMMDDTHHMMSS */
};

/* A number with an optional unit, as in MAX_NEGOTIATOR_LOG: `10 Mb`, `1 day`. */
bool rotation_parse_limit(const char *text, struct rotation *rotation);

enum { ROTATING_FILE_BUFFER = 64 << 10 };

struct rotating_file {
    char path[PATH_MAX]; /* `1>` and `2>` are standard output and standard error */
    struct rotation rotation;
    int descriptor;
    time_t last_written;
    size_t waiting;
    char buffer[ROTATING_FILE_BUFFER];
};

bool rotating_file_open(struct rotating_file *file, const char *path, struct rotation rotation,
                        bool truncate, haggle_error *error);
void rotating_file_close(struct rotating_file *file);

/* A whole line, of at most ROTATING_FILE_BUFFER bytes. It may wait in memory until the next flush.
 */
void rotating_file_add(struct rotating_file *file, struct text line, time_t now);

/* What a full disk does not take is dropped: matching matters more than its log. */
void rotating_file_flush(struct rotating_file *file, time_t now);
