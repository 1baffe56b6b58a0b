/* The command line: that of HTCondor's daemons, and our own long options. */
#pragma once

#include "haggle/common.h"

#include <stdbool.h>
#include <stddef.h>

enum mode { MODE_NEGOTIATE, MODE_SHADOW, MODE_CHECK, MODE_KILL, MODE_HELP, MODE_VERSION };

enum { MAX_OVERRIDES = 256 };

/* The strings are argv's, and NULL if not given. */
struct arguments {
    enum mode mode;
    bool in_background, to_terminal;
    const char *config_file, *log_folder, *log_suffix, *pid_file;
    const char *name, *local_name, *socket_name;
    long port, minutes, cycles; /* 0 if not given */
    const char *overrides[MAX_OVERRIDES];
    size_t override_count;
};

extern const char usage_text[];

bool arguments_parse(struct arguments *arguments, int argc, char **argv, haggle_error *error);
