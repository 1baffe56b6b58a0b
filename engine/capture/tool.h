/* Running one of HTCondor's tools, without a shell. */
#pragma once

#include "capture/staging.h"

enum { MAX_TOOL_ARGUMENTS = 8 };

struct tool {
    const char *arguments[MAX_TOOL_ARGUMENTS]; /* the program first, and a NULL last */
    const char *pool;                          /* for -pool; may be NULL */

    /* What tool_run() leaves. */
    const char *command;    /* for messages */
    const char *output;     /* a file, until the next run */
    struct text complaints; /* its standard error, on one line */
};

/* Fails, naming the tool, if it is not on PATH or does not exit with status 0. */
bool tool_run(struct tool *tool, struct staging *staging, haggle_error *error);
