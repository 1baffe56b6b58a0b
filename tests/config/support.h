/* What the tests of the configuration language share. They run in this folder. */
#pragma once

#include "config/config.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

/* A file in the temporary folder, for `remove_file()`. */
char *write_file(struct text contents);
void remove_file(char *path);

/* Each fails the test if the configuration is refused. `options` may be NULL. */
struct config *from_text(const char *text);
struct config *from_file(const char *path, const struct config_options *options);
struct config *from_contents(const char *contents, const struct config_options *options);

const char *value_of(struct config *config, const char *knob);

#define assert_contains(whole, part)                                                               \
    do {                                                                                           \
        if (!strstr(whole, part)) {                                                                \
            fail_msg("\"%s\" lacks \"%s\"", whole, part);                                          \
        }                                                                                          \
    } while (0)
