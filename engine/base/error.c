#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool fail(haggle_error *error, const char *file, long line, const char *format, ...) {
    if (error) {
        error->status = HAGGLE_BAD_INPUT;
        error->line = line;
        (void)snprintf(error->file, sizeof error->file, "%s", file ? file : "");
        va_list arguments;
        va_start(arguments, format);
        (void)vsnprintf(error->message, sizeof error->message, format, arguments);
        va_end(arguments);
    }
    return false;
}

bool fail_system(haggle_error *error, const char *file, const char *action, int error_number) {
    char reason[128];
    fail(error, file, 0, "cannot %s: %s", action, strerror_r(error_number, reason, sizeof reason));
    if (error) {
        error->status = error_number == ENOMEM ? HAGGLE_NO_MEMORY : HAGGLE_SYSTEM_ERROR;
    }
    return false;
}
