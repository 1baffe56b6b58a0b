/* The daemon's main task: cycles at their times, and reconfigurations between them. */
#pragma once

/* Takes the daemon. Ends once that is stopping, or when it is cancelled. */
void run_cycles(void *argument);
