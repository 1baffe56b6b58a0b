/* The daemon's logs, for one thread. A line is always one line: control characters in it are
 * written as escapes. Logging takes no memory, so it cannot fail for the lack of it. */
#pragma once

#include "log_settings.h"

enum { LOG_MAX_LINE = 8192 }; /* what is longer is cut, and ends in `...` */

struct log;

/* Files are emptied, where a knob asks for it, only if `may_truncate`. NULL on failure. */
struct log *log_open(const struct log_settings *settings, bool may_truncate, haggle_error *error);

/* Accepts NULL. */
void log_close(struct log *log);

bool log_wants(const struct log *log, enum topic topic);

/* A cycle has thousands of TOPIC_MATCH lines, so they wait for the next line of another topic. */
void log_text(struct log *log, enum topic topic, struct text text);
__attribute__((format(printf, 3, 4))) void log_line(struct log *log, enum topic topic,
                                                    const char *format, ...);

/* "CONSEQUENCE: file:line: cause". */
void log_error(struct log *log, const char *consequence, const haggle_error *error);

/* Flushes, and shows by the main file's date that the daemon is alive. */
void log_touch(struct log *log);
