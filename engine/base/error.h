/* Filling in a haggle_error. Both functions return false, for `return fail(...)`; `error` and
 * `file` may be NULL. */
#pragma once

#include "haggle/common.h"

#include <stdbool.h>

/* Bad input. */
__attribute__((format(printf, 4, 5))) bool fail(haggle_error *error, const char *file, long line,
                                                const char *format, ...);

/* A failed system call: "cannot ACTION: reason". ENOMEM becomes HAGGLE_NO_MEMORY. */
bool fail_system(haggle_error *error, const char *file, const char *action, int error_number);
