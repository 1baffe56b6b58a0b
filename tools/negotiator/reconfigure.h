/* Taking up the configuration as it now is. */
#pragma once

#include "daemon.h"

/* Between cycles, under a guard. If anything in it is wrong, the log says what, and all of the old
 * configuration stays in force. `was_asked`: else it is NEGOTIATOR_READ_CONFIG_BEFORE_CYCLE. */
void reconfigure(struct daemon *daemon, bool was_asked);

/* Logs where the configuration came from, and what in it is odd or not supported. */
void log_setup(struct daemon *daemon);
