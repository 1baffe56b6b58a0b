#include "log.h"

#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <syslog.h>
#include <unistd.h>

enum { MAX_HEADING = 256, ESCAPE_SIZE = 4 };

struct outlet {
    unsigned flags;
    bool is_syslog;
    struct rotating_file file;
};

struct log {
    unsigned flags; /* of all outlets */
    char time_format[sizeof((struct log_settings *)NULL)->time_format];
    time_t dated;
    char date[MAX_HEADING / 2]; /* of the second `dated` */
    size_t count;
    struct outlet outlets[];
};

struct log *log_open(const struct log_settings *settings, bool may_truncate, haggle_error *error) {
    struct log *log = calloc(1, sizeof *log + settings->count * sizeof *log->outlets);
    if (!log) {
        fail_system(error, NULL, "open the log", ENOMEM);
        return NULL;
    }
    memcpy(log->time_format, settings->time_format, sizeof log->time_format);
    for (; log->count < settings->count; log->count++) {
        const struct log_output *output = &settings->outputs[log->count];
        struct outlet *outlet = &log->outlets[log->count];
        log->flags |= outlet->flags = output->flags;
        outlet->is_syslog = strcmp(output->path, "SYSLOG") == 0;
        if (!outlet->is_syslog && !rotating_file_open(&outlet->file, output->path, output->rotation,
                                                      may_truncate && output->truncate, error)) {
            log_close(log);
            return NULL;
        }
    }
    return log;
}

void log_close(struct log *log) {
    for (size_t i = 0; log && i < log->count; i++) {
        if (!log->outlets[i].is_syslog) {
            rotating_file_close(&log->outlets[i].file);
        }
    }
    free(log);
}

bool log_wants(const struct log *log, enum topic topic) {
    return log->flags & TOPIC_BIT(topic);
}

static const char *date_of(struct log *log, time_t second) {
    if (log->dated != second) {
        struct tm local;
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* the format is DEBUG_TIME_FORMAT */
        const size_t size =
            strftime(log->date, sizeof log->date, log->time_format, localtime_r(&second, &local));
#pragma GCC diagnostic pop
        log->date[size] = '\0';
        log->dated = second;
    }
    return log->date;
}

static size_t write_heading(char *out, struct log *log, unsigned flags, enum topic topic,
                            struct timespec now) {
    char *end = flags & SHOW_EPOCH ? out + sprintf(out, "%lld", (long long)now.tv_sec)
                                   : stpcpy(out, date_of(log, now.tv_sec));
    if (flags & SHOW_MILLISECONDS) {
        end += sprintf(end, ".%03ld", now.tv_nsec / 1000000);
    }
    if (flags & SHOW_PID) {
        end += sprintf(end, " (pid:%d)", getpid());
    }
    if (flags & SHOW_TOPIC) {
        end += sprintf(end, " (%s)", topic_name(topic));
    }
    *end++ = ' ';
    return (size_t)(end - out);
}

static bool is_control(unsigned char c) {
    return (c < ' ') | (c == 0x7f);
}

/* Ends it with a newline. Few lines need an escape, so a vectorised copy is tried first. */
static size_t write_escaped(char *restrict out, struct text text) {
    const size_t size = text.size < LOG_MAX_LINE ? text.size : LOG_MAX_LINE;
    unsigned char has_control = 0;
    for (size_t i = 0; i < size; i++) {
        out[i] = text.data[i];
        has_control |= is_control((unsigned char)text.data[i]);
    }
    char *end = has_control ? out : out + size;
    for (size_t i = 0; has_control && i < size; i++) {
        const unsigned char c = (unsigned char)text.data[i];
        if (is_control(c)) {
            end += sprintf(end, "\\x%02x", c);
        } else {
            *end++ = (char)c;
        }
    }
    return (size_t)(stpcpy(end, text.size > LOG_MAX_LINE ? "...\n" : "\n") - out);
}

static void flush(struct log *log, time_t now) {
    for (size_t i = 0; i < log->count; i++) {
        rotating_file_flush(&log->outlets[i].file, now);
    }
}

void log_text(struct log *log, enum topic topic, struct text text) {
    if (!log_wants(log, topic)) {
        return;
    }
    char line[MAX_HEADING + ESCAPE_SIZE * LOG_MAX_LINE + sizeof "...\n"], heading[MAX_HEADING];
    char *body = line + MAX_HEADING;
    const size_t size = write_escaped(body, text);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    for (struct outlet *outlet = log->outlets; outlet < log->outlets + log->count; outlet++) {
        if (!(outlet->flags & TOPIC_BIT(topic))) {
            continue;
        }
        if (outlet->is_syslog) {
            syslog(LOG_DAEMON | (topic == TOPIC_ALWAYS ? LOG_INFO : LOG_DEBUG), "%s", body);
        } else {
            const size_t before = write_heading(heading, log, outlet->flags, topic, now);
            memcpy(body - before, heading, before);
            rotating_file_add(&outlet->file, (struct text){body - before, before + size},
                              now.tv_sec);
        }
    }
    if (topic != TOPIC_MATCH) {
        flush(log, now.tv_sec);
    }
}

void log_line(struct log *log, enum topic topic, const char *format, ...) {
    if (log_wants(log, topic)) {
        char text[LOG_MAX_LINE + 2];
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(text, sizeof text, format, arguments);
        va_end(arguments);
        log_text(log, topic, text_of(text));
    }
}

void log_error(struct log *log, const char *consequence, const haggle_error *error) {
    char line[32] = "";
    if (error->line) {
        (void)snprintf(line, sizeof line, ":%ld", error->line);
    }
    log_line(log, TOPIC_ALWAYS, "%s: %s%s%s%s", consequence, error->file, line,
             *error->file ? ": " : "", error->message);
}

void log_touch(struct log *log) {
    flush(log, time(NULL));
    if (!log->outlets[0].is_syslog) {
        futimens(log->outlets[0].file.descriptor, NULL);
    }
}
