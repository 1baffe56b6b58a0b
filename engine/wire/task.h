/* The insides of the loop, shared by the scheduler (loop.c), the stacks (fiber.c) and I/O (io.c).
 */
#pragma once

#include "wire/loop.h"

#include <liburing.h>
#include <poll.h>
#include <ucontext.h>

/* A stack, and the place where it was left. */
struct fiber {
    ucontext_t context;
    char *stack;
    size_t stack_size;
    void *race_state; /* ThreadSanitizer's */
};

/* Makes a fiber that starts in `entry`, which calls fiber_begin() first and never returns. False if
 * there is no memory for it. */
bool fiber_create(struct fiber *fiber, void (*entry)(void *argument), void *argument);
void fiber_destroy(struct fiber *fiber);

/* Runs `fiber` until it calls fiber_leave(). `home` keeps the caller's place meanwhile. */
void fiber_enter(struct fiber *home, struct fiber *fiber);
void fiber_begin(struct fiber *home);
void fiber_leave(struct fiber *fiber, struct fiber *home, bool for_good);

enum task_state {
    TASK_READY,
    TASK_RUNNING,
    TASK_WAITING,
    TASK_ENDED,
};

struct task {
    struct loop *loop;
    struct task *next, **link; /* among those that have not ended */
    struct task *next_ready, *next_waiter;
    struct task *joiner;
    struct fiber fiber;
    task_function *function;
    void *argument;
    enum task_state state;
    bool cancelled, detached, had_memory;
    double deadline;

    struct pollfd watched; /* without io_uring; no events if it waits for none */
    bool in_flight;        /* with io_uring */
    int result;
};

struct loop {
    struct fiber home;
    struct task *tasks, *running;
    size_t task_count;
    struct task *first_ready, *last_ready;
    int signals; /* a signalfd, or -1 */

    bool has_ring;
    struct io_uring ring;
    struct pollfd *watched; /* with room for every task */
    size_t watched_capacity;
};

/* Gives way until the task is woken, for whatever reason, or until the deadline. */
void task_suspend(struct loop *loop, double deadline);
void task_wake(struct task *task);

/* Sleeps until some I/O is done or until the deadline, and wakes the tasks concerned. */
void io_collect(struct loop *loop, double deadline);
