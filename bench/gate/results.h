/* Files of results: Google Benchmark's JSON, with our own facts in its context and counters. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

/* Of `haggle_format`. Adding a counter or a fact needs no new version. */
#define RESULTS_FORMAT "1"

/* Those that can fail print a message, and give false or NULL. */

json_t *results_from_harness(const char *json);

/* So that a long run does not end in a failure to save it. */
bool results_can_write(const char *path);
bool results_write(const char *path, json_t *results);

/* The file's JSON. `shown` is its name in messages. */
json_t *results_load(const char *path, const char *shown);

/* Refuses results that are damaged. Gives `{"context": {...}, "runs": {NAME: [ROW...]}}`: for each
 * benchmark its repetitions, in which `time` is the seconds that an iteration took. */
json_t *results_check(const json_t *original, const char *shown);

/* A fact of the context, or "". */
const char *results_fact(const json_t *results, const char *name);
