/* Starting a command whose output is configuration. There is no shell. */
#pragma once

#include "base/text.h"

#include <stdio.h>
#include <sys/types.h>

struct command {
    FILE *output;
    pid_t process;
};

/* `line` is split at blanks. If all of it is in double quotes, single quotes group words, and a
 * doubled quote stands for itself. Returns 0, or an errno. */
int command_start(struct command *command, struct arena *arena, struct text line,
                  char *const *environment);

/* Closes the output and waits. Returns whether the command exited with status 0. */
bool command_finish(struct command *command);
