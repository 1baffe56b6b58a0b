/* The commands that the daemon serves. A handler may wait, and the configuration may change while
 * it does, so a reply is put together in the request's arena before any of it is written. */
#pragma once

#include "daemon.h"

/* Reconfiguration, shutdown, signals and RESCHEDULE. */
void serve_control_commands(struct daemon *daemon);

/* What condor_config_val asks. */
void serve_config_commands(struct daemon *daemon);

/* What condor_userprio and `condor_status -direct` ask. */
void serve_query_commands(struct daemon *daemon);

/* What condor_userprio changes. */
void serve_change_commands(struct daemon *daemon);
