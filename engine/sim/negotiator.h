/* When cycles run. After one that shows that the next would change nothing, the negotiator rests:
 * only its accountant goes on, until something happens in the pool. */
#pragma once

#include "sim/state.h"

void negotiator_begin(struct simulation *sim);

/* A schedd asks for a cycle. */
void negotiator_reschedule(struct simulation *sim);

void negotiator_end_rest(struct simulation *sim);

/* Something has changed that a cycle could see. */
static inline void negotiator_wake(struct simulation *sim) {
    if (sim->negotiator_rests) {
        negotiator_end_rest(sim);
    }
}
