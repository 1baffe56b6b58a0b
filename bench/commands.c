#include "commands.h"

#include "cli.h"

#include <getopt.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

static bool read_number(double least, double most, double *number) {
    char *end;
    *number = strtod(optarg, &end);
    return end != optarg && !*end && *number >= least && *number <= most;
}

bool take_count(const char *command, const char *option, uint32_t least, uint32_t most,
                uint32_t *count) {
    double number;
    if (!read_number(least, most, &number) || number != floor(number)) {
        report_usage(command, "%s takes a whole number from %u to %u, not '%s'", option, least,
                     most, optarg);
        return false;
    }
    *count = (uint32_t)number;
    return true;
}

bool take_real(const char *command, const char *option, double least, double most, double *real) {
    if (!read_number(least, most, real)) {
        report_usage(command, "%s takes a number from %g to %g, not '%s'", option, least, most,
                     optarg);
        return false;
    }
    return true;
}

bool report_failure(const char *file, const char *format, ...) {
    haggle_error error = {0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    snprintf(error.file, sizeof error.file, "%s", file ? file : "");
    report_error(&error);
    return false;
}
