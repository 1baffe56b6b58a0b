/* With io_uring, one system call a round submits every task's transfers and collects the results.
 * Without it, tasks wait in poll() and then make the calls themselves. */
#include "wire/io.h"

#include "base/clock.h"
#include "wire/task.h"

#include <errno.h>
#include <sys/socket.h>

enum { LONGEST_SLEEP = 3600, SHORT_SEND = 64 << 10 };

static struct timespec time_until(double deadline) {
    const double left = deadline - clock_seconds();
    const double seconds = left < 0 ? 0 : left > LONGEST_SLEEP ? LONGEST_SLEEP : left;
    const time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

static void collect_completions(struct loop *loop, double deadline) {
    const struct timespec left = time_until(deadline);
    struct __kernel_timespec timeout = {left.tv_sec, left.tv_nsec};
    struct io_uring_cqe *completion;
    if (left.tv_sec || left.tv_nsec) {
        io_uring_submit_and_wait_timeout(&loop->ring, &completion, 1, &timeout, NULL);
    } else {
        io_uring_submit(&loop->ring);
    }
    while (io_uring_peek_cqe(&loop->ring, &completion) == 0) {
        struct task *task = io_uring_cqe_get_data(completion);
        if (task) {
            task->result = completion->res;
            task->in_flight = false;
            task_wake(task);
        }
        io_uring_cqe_seen(&loop->ring, completion);
    }
}

static void collect_readiness(struct loop *loop, double deadline) {
    nfds_t count = 0;
    for (const struct task *task = loop->tasks; task; task = task->next) {
        if (task->watched.events) {
            loop->watched[count++] = task->watched;
        }
    }
    const struct timespec left = time_until(deadline);
    if (ppoll(loop->watched, count, &left, NULL) <= 0) {
        return;
    }
    count = 0;
    for (struct task *task = loop->tasks; task; task = task->next) {
        if (task->watched.events && (task->watched.revents = loop->watched[count++].revents)) {
            task_wake(task);
        }
    }
}

void io_collect(struct loop *loop, double deadline) {
    (loop->has_ring ? collect_completions : collect_readiness)(loop, deadline);
}

static struct io_uring_sqe *new_entry(struct loop *loop) {
    struct io_uring_sqe *entry;
    while (!(entry = io_uring_get_sqe(&loop->ring))) {
        collect_completions(loop, 0);
    }
    return entry;
}

static int why_woken(const struct task *task) {
    return task->cancelled ? -ECANCELED : -ETIMEDOUT;
}

/* The kernel owns the buffer until it has answered, so giving up takes a second wait. */
static int complete(struct loop *loop, struct io_uring_sqe *entry, double deadline) {
    struct task *task = loop->running;
    io_uring_sqe_set_data(entry, task);
    task->in_flight = true;
    task_suspend(loop, deadline);
    if (!task->in_flight) {
        return task->result;
    }
    struct io_uring_sqe *cancellation = new_entry(loop);
    io_uring_prep_cancel(cancellation, task, 0);
    io_uring_sqe_set_data(cancellation, NULL);
    while (task->in_flight) {
        task_suspend(loop, NO_DEADLINE);
    }
    return task->result == -ECANCELED || task->result == -EINTR ? why_woken(task) : task->result;
}

int io_wait(struct loop *loop, int descriptor, short events, double deadline) {
    struct task *task = loop->running;
    if (task->cancelled) {
        return -ECANCELED;
    }
    if (loop->has_ring) {
        struct io_uring_sqe *entry = new_entry(loop);
        io_uring_prep_poll_add(entry, descriptor, (unsigned)events);
        const int result = complete(loop, entry, deadline);
        return result < 0 ? result : 0;
    }
    task->watched = (struct pollfd){.fd = descriptor, .events = events};
    task_suspend(loop, deadline);
    task->watched.events = 0;
    return task->watched.revents ? 0 : why_woken(task);
}

static ssize_t result_of(ssize_t returned) {
    return returned < 0 ? -errno : returned;
}

ssize_t io_receive(struct loop *loop, int socket, void *buffer, size_t size, double deadline) {
    ssize_t result = -EAGAIN;
    if (loop->has_ring && !task_cancelled(loop)) {
        struct io_uring_sqe *entry = new_entry(loop);
        io_uring_prep_recv(entry, socket, buffer, size, 0);
        result = complete(loop, entry, deadline);
    }
    /* Some kernels' rings also leave the waiting to us, as the socket is non-blocking. */
    while (result == -EAGAIN && (result = io_wait(loop, socket, POLLIN, deadline)) == 0) {
        result = result_of(recv(socket, buffer, size, 0));
    }
    return result;
}

/* A short send nearly always fits at once, and then costs less than a switch of tasks. */
ssize_t io_send(struct loop *loop, int socket, const void *bytes, size_t size, double deadline) {
    ssize_t result = -EAGAIN;
    if (size <= SHORT_SEND && !task_cancelled(loop)) {
        result = result_of(send(socket, bytes, size, MSG_NOSIGNAL));
    }
    if (result == -EAGAIN && loop->has_ring && !task_cancelled(loop)) {
        struct io_uring_sqe *entry = new_entry(loop);
        io_uring_prep_send(entry, socket, bytes, size, MSG_NOSIGNAL);
        result = complete(loop, entry, deadline);
    }
    while (result == -EAGAIN && (result = io_wait(loop, socket, POLLOUT, deadline)) == 0) {
        result = result_of(send(socket, bytes, size, MSG_NOSIGNAL));
    }
    return result;
}
