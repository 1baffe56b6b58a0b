/* Tasks that share one thread. A task is straight-line code on a stack of its own. It gives way to
 * the others only inside a call that "waits", so tasks share data without locks. Callbacks would
 * have cut each dialogue into pieces, and threads would have needed locks around the accountant.
 *
 * Deadlines are times of clock_seconds() (base/clock.h). */
#pragma once

#include "haggle/common.h"

#include <math.h>
#include <signal.h>
#include <stdbool.h>

#define NO_DEADLINE ((double)INFINITY)

struct loop;
struct task;

struct loop_options {
    bool plain_io; /* use poll() without trying io_uring */
    /* For loop_wait_signal(); may be NULL. They are blocked from now on, so create the loop before
     * any thread. Do not change the signal mask later: each task keeps the one it started with. */
    const sigset_t *signals;
};

/* NULL on failure. */
struct loop *loop_create(struct loop_options options, haggle_error *error);

/* Cancels the tasks that are left and runs them to their end. Not from a task. */
void loop_destroy(struct loop *loop);

bool loop_uses_io_uring(const struct loop *loop);

typedef void task_function(void *argument);

/* Runs `function` as a task, and all other tasks beside it, until it returns. Not from a task.
 * False if it ran out of memory. */
bool loop_run(struct loop *loop, task_function *function, void *argument);

/* The task runs under a guard of its own (base/guard.h), with 8 MiB of stack, once the caller
 * waits. Follow with either task_join() or task_detach(). Runs under a guard. */
struct task *task_start(struct loop *loop, task_function *function, void *argument);

/* Waits for the task's end, and frees it. False if it ran out of memory. If the caller is cancelled
 * then so is the task, and the call still lasts until the task has ended. */
bool task_join(struct task *task);

/* The task frees itself when it ends. */
void task_detach(struct task *task);

/* Makes the task's present wait and all its later ones fail at once. */
void task_cancel(struct task *task);

/* Whether the running task has been cancelled. */
bool task_cancelled(const struct loop *loop);

/* Waits. False if the task was cancelled. */
bool task_sleep_until(struct loop *loop, double deadline);

/* Waits for one round of the other tasks and their I/O. For long computations. */
void task_yield(struct loop *loop);

/* Something that tasks wait for. Zeroed, it is ready for use. It remembers nothing: test what you
 * are waiting for in a loop around condition_wait(). */
struct condition {
    struct task *first;
};

/* Waits. False at the deadline, or if the task was cancelled. */
bool condition_wait(struct loop *loop, struct condition *condition, double deadline);

/* Wakes all that wait. They run once the caller waits. */
void condition_wake(struct condition *condition);

/* Waits for one of the options' signals and gives its number, or 0 if the task was cancelled. For
 * one task at a time. */
int loop_wait_signal(struct loop *loop);
