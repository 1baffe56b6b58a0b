/* A cycle with accounting groups: rounds in which the pool is allocated among the groups, and each
 * shares its part among its members. What a group cannot use goes to the others in the next round.
 */
#pragma once

#include "policy/state.h"

/* Gives each group its quota; call it once the pool is sized. */
void group_rounds_prepare(struct cycle *cycle);

void group_rounds_run(struct cycle *cycle, struct participant **participants, size_t count);
