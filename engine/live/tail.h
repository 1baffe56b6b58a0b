/* Following a log that another process writes and rotates. */
#pragma once

#include "haggle/common.h"

#include <stdbool.h>
#include <stdio.h>

/* Start from zero, with the path. */
struct tail {
    const char *path;
    FILE *file;
    char *line;
    size_t capacity;
};

/* Starts at the present end. */
bool tail_open(struct tail *tail, haggle_error *error);

/* The next whole line, without its newline and until the next call. NULL if there is none yet. */
const char *tail_next(struct tail *tail);

void tail_close(struct tail *tail);
