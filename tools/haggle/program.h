/* A program that is a table of commands. */
#pragma once

#include <stddef.h>

struct command {
    const char *name, *purpose;
    int (*run)(int argc, char **argv); /* argv[0] is the command's name */
};

struct program {
    const char *name, *purpose;
    const struct command *commands;
    size_t command_count;
};

/* All of main(): help, version, the command, and a check that its output was written. */
int run_program(const struct program *program, int argc, char **argv);
