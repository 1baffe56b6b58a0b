/* The tasks that keep the daemon in touch with its surroundings. Each takes the daemon, and ends
 * when it is cancelled. */
#pragma once

#include "daemon.h"

/* The signals that hear_signals() acts on. */
sigset_t heard_signals(void);

void hear_signals(void *argument);

/* Promises the master that we are alive; it kills a daemon that breaks its promise. */
void keep_alive(void *argument);

/* Stops the daemon once its master is gone, or the time of `-r` is up. */
void watch_for_the_end(void *argument);

/* Keeps the log's date fresh, and the address file true. Removes that file at its end. */
void tend_files(void *argument);
