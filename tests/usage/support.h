/* An accountant on a file in a folder of its own. */
#pragma once

#include "usage/report.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { EPOCH = 1800000000 };

struct office {
    struct arena arena;
    const char *folder, *path;
    struct config *config;
    struct settings settings;
    struct books *books;
    haggle_error error;
};

/* For cmocka's set-up and tear-down. */
int office_create(void **state);
int office_destroy(void **state);

/* Adds to the configuration. */
void configure(struct office *office, const char *knobs);

/* Abandons the books without saving, as a crash would, and opens the file anew. */
bool reopen(struct office *office, int64_t now);

struct text read_file(struct arena *arena, const char *path);
void write_file(const char *path, struct text contents);

/* NULL if the ad lacks it. */
const char *attribute(const struct report_ad *ad, const char *name);
