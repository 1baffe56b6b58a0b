/* A team of threads that run one task together. The caller is worker 0. Idle workers sleep on a
 * semaphore; within a task they share work through atomics alone. */
#pragma once

#include "haggle/common.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { MAX_WORKERS = HAGGLE_MAX_THREADS };

struct workers;

/* `count` 0 means one for each processor that this process may use. NULL on failure. */
struct workers *workers_create(unsigned count, haggle_error *error);
void workers_destroy(struct workers *workers);
unsigned workers_count(const struct workers *workers);

/* Calls `task` once on each worker and waits for all. If any ran out of memory, then so does this
 * call (see guard.h), after the others have ended. */
void workers_run(struct workers *workers, void (*task)(void *argument, unsigned worker),
                 void *argument);

/* Calls `task` for each item below `count`, on whichever worker claims it first. */
void workers_for_each(struct workers *workers, size_t count,
                      void (*task)(void *argument, unsigned worker, size_t item), void *argument);
