/* A C interface to Google Benchmark, which chooses the number of iterations, times them and
 * reports. Benchmarks know nothing of it but this file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MAX_COUNTERS = 16 };

/* What one iteration did. It starts zeroed. */
struct tally {
    uint64_t bytes, items; /* reported as rates */
    struct {
        const char *name; /* NULL for none */
        double value;
        bool is_detail; /* left out of the table */
    } counters[MAX_COUNTERS];
};

struct measurement {
    char name[64];
    /* All of it is timed. False, after a message, on failure. */
    bool (*run)(const void *argument, uint64_t iterations, struct tally *tally);
    const void *argument;
    bool uses_threads; /* so it goes by the wall clock, and all threads' processor time counts */
};

struct harness_options {
    unsigned repetitions;
    double min_seconds; /* of each repetition */
};

/* Adds a fact to the head of the report. */
void harness_describe(const char *key, const char *value);

/* Once in a process. Prints a table as it goes. Gives the JSON, to be freed, or NULL if a benchmark
 * failed. */
char *harness_run(const struct measurement *measurements, size_t count,
                  const struct harness_options *options);

#ifdef __cplusplus
}
#endif
