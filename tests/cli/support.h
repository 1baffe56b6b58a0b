/* Running a program as a user would, in a folder of the test's own. All that these functions
 * return lasts until the test ends. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <jansson.h>
#include <stdbool.h>

/* A test that starts in an empty working folder. */
#define CLI_TEST(test) cmocka_unit_test_setup_teardown(test, enter_new_folder, leave_folder)

int enter_new_folder(void **state);
int leave_folder(void **state);

__attribute__((format(printf, 1, 2))) const char *formatted(const char *format, ...);

/* Makes the folder that `path` is in, if need be. */
void write_file(const char *path, const char *text);
const char *read_file(const char *path);

struct invocation {
    const char *const *arguments; /* from the program's path to a NULL */
    const char *variable;         /* `NAME=value`; of ours, only the sanitizers' are passed on */
    const char *input, *output;   /* paths, or NULL */
};

struct result {
    int status;
    const char *out, *err;
};

struct result invoke(struct invocation invocation);

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define HAGGLE(...) invoke((struct invocation){.arguments = ARGUMENTS(HAGGLE_PROGRAM, __VA_ARGS__)})

/* Its standard output, if the status is 0 and it printed nothing else; otherwise the test fails. */
const char *output_of(struct result result);

json_t *parse_json(const char *text);

/* Follows a path such as "matches.0.slot". The test fails if nothing is there. */
json_t *json_at(json_t *document, const char *path);

#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)

/* Status 2, no result, and a message with this in it. */
#define assert_refused(result, part) check_refused(result, part, __FILE__, __LINE__)

void check_contains(const char *text, const char *part, bool expected, const char *file, int line);
void check_refused(struct result result, const char *part, const char *file, int line);
