/* How the pool is divided among groups: first by quota, then what some leave to those that want it.
 * The order of the arithmetic is HTCondor's, since a last bit can decide a match. */
#pragma once

#include "policy/groups.h"

/* Sets `quota` and `subtree_quota` from `group` down. */
void quotas_assign(struct group *group, double total, bool oversubscribe);

/* Moves demand from `unmet` to `allocated`. With `whole_slots`, allocations are integers. */
void quotas_allocate(struct group *root, struct arena *scratch, bool whole_slots);
