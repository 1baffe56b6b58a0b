/* Works out from scratch, and slowly, all that a simulation keeps up to date or remembers. */
#pragma once

#include "sim/simulation.h"

/* Between two events. Fails the test if anything differs. */
void audit(struct simulation *sim, const struct pool_report *pool);
