/* Running out of memory unwinds to the nearest guard, so that code need not test each allocation.
 * Every public entry point and every worker's task runs under one. Whatever is allocated under a
 * guard must already be reachable from an object that the guard's caller can destroy. */
#pragma once

#include <stdbool.h>

/* Runs `task`. Returns false if it ran out of memory. */
bool guarded(void (*task)(void *argument), void *argument);

/* Unwinds to this thread's innermost guard; aborts if there is none. */
_Noreturn void out_of_memory(void);

/* For code that switches stacks: makes `chain` this thread's guards (NULL for none), and returns
 * those that were. */
void *guard_exchange(void *chain);
