/* The knobs that HTCondor's negotiator reads and that play no part in a cycle on a snapshot. */
#pragma once

#include <stdbool.h>

/* NULL unless it is such a knob; else the reason, a short static phrase. Ignores case. */
const char *knob_not_honoured(const char *knob);

/* Whether it is such a knob, and one with which HTCondor's matches can differ from ours. */
bool knob_could_change_matches(const char *knob);

/* As knob_not_honoured(), but NULL for those that only a daemon has a use for, and ours does. */
const char *knob_not_honoured_by_daemon(const char *knob);
