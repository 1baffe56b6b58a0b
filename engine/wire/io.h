/* Waiting on descriptors, which must be non-blocking. A failure is a negated error number:
 * -ETIMEDOUT at the deadline, -ECANCELED if the task was cancelled. */
#pragma once

#include "wire/loop.h"

#include <poll.h>
#include <sys/types.h>

/* Gives 0 once the descriptor is ready for POLLIN or POLLOUT, or has an error to report. */
int io_wait(struct loop *loop, int descriptor, short events, double deadline);

/* As recv() and send(). Other tasks get a turn even if the socket is ready. */
ssize_t io_receive(struct loop *loop, int socket, void *buffer, size_t size, double deadline);
ssize_t io_send(struct loop *loop, int socket, const void *bytes, size_t size, double deadline);
