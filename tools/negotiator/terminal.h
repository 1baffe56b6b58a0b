/* Talking to whoever started the program by hand. */
#pragma once

#include "haggle/common.h"

#include <stdbool.h>
#include <stdio.h>

/* "LABELfile:line: message", with control characters as escapes. `file` may be NULL. */
void print_placed(FILE *stream, const char *label, const char *file, long line,
                  const char *message);

/* To standard error. */
void show_error(const haggle_error *error);

/* Goes on in the background; the first process exits. */
bool detach(haggle_error *error);
