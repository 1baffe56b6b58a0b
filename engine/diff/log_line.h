/* The lines of a negotiator's log. */
#pragma once

#include "diff/decisions.h"

/* From HTCondor's default format, in local time, or from the seconds that D_TIMESTAMP gives. */
bool log_line_time(const char *line, int64_t *seconds);

/* From what follows `Matched `. The schedd is left empty, as the log has only its address. */
bool log_line_match(struct arena *arena, const char *text, struct decision *match);
