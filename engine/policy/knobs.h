/* The knobs that HTCondor's negotiator reads and that play no part in our decisions. */
#pragma once

#include <stdbool.h>

/* NULL unless it is such a knob; else the reason, a short static phrase. Ignores case. */
const char *knob_not_honoured(const char *knob);

/* Whether it is such a knob, and one with which HTCondor's matches can differ from ours. */
bool knob_could_change_matches(const char *knob);
