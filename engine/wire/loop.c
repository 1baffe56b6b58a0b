/* The scheduler. A round runs the tasks that are ready, then sleeps until I/O or a deadline wakes
 * another. Deadlines are found by a walk over all tasks, which are at most a few thousand. */
#include "base/clock.h"
#include "base/error.h"
#include "base/guard.h"
#include "wire/io.h"
#include "wire/task.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

enum { RING_ENTRIES = 256 };

static bool open_ring(struct io_uring *ring) {
    const unsigned needed = IORING_FEAT_FAST_POLL | IORING_FEAT_NODROP | IORING_FEAT_EXT_ARG;
    if (io_uring_queue_init(RING_ENTRIES, ring, 0) != 0) {
        return false;
    }
    if ((ring->features & needed) != needed) {
        io_uring_queue_exit(ring);
        return false;
    }
    return true;
}

struct loop *loop_create(struct loop_options options, haggle_error *error) {
    struct loop *loop = calloc(1, sizeof *loop);
    if (!loop) {
        fail_system(error, NULL, "create the event loop", ENOMEM);
        return NULL;
    }
    loop->signals = -1;
    if (options.signals) {
        pthread_sigmask(SIG_BLOCK, options.signals, NULL);
        loop->signals = signalfd(-1, options.signals, SFD_NONBLOCK | SFD_CLOEXEC);
        if (loop->signals < 0) {
            fail_system(error, NULL, "watch for signals", errno);
            free(loop);
            return NULL;
        }
    }
    loop->has_ring = !options.plain_io && open_ring(&loop->ring);
    return loop;
}

bool loop_uses_io_uring(const struct loop *loop) {
    return loop->has_ring;
}

static void make_ready(struct task *task) {
    struct loop *loop = task->loop;
    task->state = TASK_READY;
    task->next_ready = NULL;
    *(loop->first_ready ? &loop->last_ready->next_ready : &loop->first_ready) = task;
    loop->last_ready = task;
}

void task_wake(struct task *task) {
    if (task->state == TASK_WAITING) {
        make_ready(task);
    }
}

void task_suspend(struct loop *loop, double deadline) {
    struct task *task = loop->running;
    task->state = TASK_WAITING;
    task->deadline = deadline;
    fiber_leave(&task->fiber, &loop->home, false);
}

static void run_task(void *argument) {
    struct task *task = argument;
    fiber_begin(&task->loop->home);
    task->had_memory = guarded(task->function, task->argument);
    task->state = TASK_ENDED;
    fiber_leave(&task->fiber, &task->loop->home, true);
}

static bool make_room_to_watch(struct loop *loop) {
    if (loop->task_count < loop->watched_capacity) {
        return true;
    }
    const size_t capacity = 2 * loop->task_count + 8;
    struct pollfd *watched = reallocarray(loop->watched, capacity, sizeof *watched);
    if (watched) {
        loop->watched = watched;
        loop->watched_capacity = capacity;
    }
    return watched;
}

static struct task *try_to_start(struct loop *loop, task_function *function, void *argument) {
    struct task *task = calloc(1, sizeof *task);
    if (!task || !make_room_to_watch(loop) || !fiber_create(&task->fiber, run_task, task)) {
        free(task);
        return NULL;
    }
    task->loop = loop;
    task->function = function;
    task->argument = argument;
    task->link = &loop->tasks;
    task->next = loop->tasks;
    if (task->next) {
        task->next->link = &task->next;
    }
    loop->tasks = task;
    loop->task_count++;
    make_ready(task);
    return task;
}

struct task *task_start(struct loop *loop, task_function *function, void *argument) {
    struct task *task = try_to_start(loop, function, argument);
    if (!task) {
        out_of_memory();
    }
    return task;
}

static void retire(struct task *task) {
    fiber_destroy(&task->fiber);
    *task->link = task->next;
    if (task->next) {
        task->next->link = task->link;
    }
    task->loop->task_count--;
    if (task->joiner) {
        task_wake(task->joiner);
    } else if (task->detached) {
        free(task);
    }
}

/* Those that become ready meanwhile wait for the next round, so that I/O is never starved. */
static void run_ready_tasks(struct loop *loop) {
    struct task *next = loop->first_ready;
    loop->first_ready = NULL;
    while (next) {
        struct task *task = next;
        next = task->next_ready;
        task->state = TASK_RUNNING;
        loop->running = task;
        fiber_enter(&loop->home, &task->fiber);
        loop->running = NULL;
        if (task->state == TASK_ENDED) {
            retire(task);
        }
    }
}

static void run_round(struct loop *loop, bool must_not_sleep) {
    double first = must_not_sleep || loop->first_ready ? 0 : NO_DEADLINE;
    for (const struct task *task = loop->tasks; task; task = task->next) {
        if (task->state == TASK_WAITING && task->deadline < first) {
            first = task->deadline;
        }
    }
    io_collect(loop, first);
    const double now = clock_seconds();
    for (struct task *task = first <= now ? loop->tasks : NULL; task; task = task->next) {
        if (task->deadline <= now) {
            task_wake(task);
        }
    }
    run_ready_tasks(loop);
}

bool task_join(struct task *task) {
    struct loop *loop = task->loop;
    task->joiner = loop->running;
    while (task->state != TASK_ENDED) {
        if (!task->joiner) {
            run_round(loop, false);
            continue;
        }
        if (task->joiner->cancelled) {
            task_cancel(task);
        }
        task_suspend(loop, NO_DEADLINE);
    }
    const bool had_memory = task->had_memory;
    free(task);
    return had_memory;
}

bool loop_run(struct loop *loop, task_function *function, void *argument) {
    struct task *task = try_to_start(loop, function, argument);
    return task && task_join(task);
}

void task_detach(struct task *task) {
    if (task->state == TASK_ENDED) {
        free(task);
    } else {
        task->detached = true;
    }
}

void task_cancel(struct task *task) {
    task->cancelled = true;
    task_wake(task);
}

bool task_cancelled(const struct loop *loop) {
    return loop->running && loop->running->cancelled;
}

void loop_destroy(struct loop *loop) {
    if (!loop) {
        return;
    }
    while (loop->tasks) {
        for (struct task *task = loop->tasks; task; task = task->next) {
            if (!task->cancelled) {
                task_cancel(task);
            }
        }
        run_round(loop, false);
    }
    if (loop->has_ring) {
        io_uring_queue_exit(&loop->ring);
    }
    if (loop->signals >= 0) {
        close(loop->signals);
    }
    free(loop->watched);
    free(loop);
}

bool task_sleep_until(struct loop *loop, double deadline) {
    while (!task_cancelled(loop) && clock_seconds() < deadline) {
        task_suspend(loop, deadline);
    }
    return !task_cancelled(loop);
}

void task_yield(struct loop *loop) {
    if (loop->running) {
        task_suspend(loop, 0);
    } else if (loop->tasks) {
        run_round(loop, true);
    }
}

bool condition_wait(struct loop *loop, struct condition *condition, double deadline) {
    struct task *task = loop->running;
    if (task->cancelled) {
        return false;
    }
    task->next_waiter = condition->first;
    condition->first = task;
    task_suspend(loop, deadline);
    for (struct task **link = &condition->first; *link; link = &(*link)->next_waiter) {
        if (*link == task) { /* so it was not woken through the condition */
            *link = task->next_waiter;
            return false;
        }
    }
    return !task->cancelled;
}

void condition_wake(struct condition *condition) {
    for (struct task *task = condition->first; task; task = task->next_waiter) {
        task_wake(task);
    }
    condition->first = NULL;
}

int loop_wait_signal(struct loop *loop) {
    struct signalfd_siginfo signal;
    while (io_wait(loop, loop->signals, POLLIN, NO_DEADLINE) == 0) {
        if (read(loop->signals, &signal, sizeof signal) == sizeof signal) {
            return (int)signal.ssi_signo;
        }
    }
    return 0;
}
