/* Which lines go to which log, from NEGOTIATOR_DEBUG, NEGOTIATOR_LOG and their kin. */
#pragma once

#include "arguments.h"
#include "config/config.h"
#include "rotating_file.h"

/* Those of HTCondor's categories in which we have something to say. */
enum topic { TOPIC_ALWAYS, TOPIC_MATCH, TOPIC_SECURITY, TOPIC_DETAIL, TOPIC_COUNT };

#define TOPIC_BIT(topic) (1U << (topic))

/* What starts a line, besides the time. */
enum { SHOW_PID = 1 << 8, SHOW_TOPIC = 1 << 9, SHOW_MILLISECONDS = 1 << 10, SHOW_EPOCH = 1 << 11 };

struct log_output {
    const char *path; /* as for rotating_file_open(), or `SYSLOG` */
    unsigned flags;   /* TOPIC_BIT()s and SHOW_ flags */
    struct rotation rotation;
    bool truncate;
};

struct log_settings {
    struct log_output outputs[TOPIC_COUNT];
    size_t count;
    char time_format[128];
};

/* Such as `D_MATCH`. */
const char *topic_name(enum topic topic);

bool log_settings_use_terminal(const struct log_settings *settings);

/* The paths are in `arena` or in `config`. */
bool log_settings_read(struct log_settings *settings, struct arena *arena, struct config *config,
                       const struct arguments *arguments, haggle_error *error);
