/* When a policy could next change its mind, so that it need not be polled until then. */
#pragma once

#include "sim/views.h"

/* A time after now, before which the tree keeps its value if only the clock moves. NEVER if it
 * always does. `tree` may be NULL. */
ticks outlook(struct meeting *meeting, const struct expr *tree, enum party party);
