/* Fair share: the pool, or a group's part of it, is a pie that is cut in inverse proportion to
 * priority. What one submitter leaves is cut again among the others, spin after spin. */
#pragma once

#include "policy/state.h"

/* Negotiates for those below their floor, and then for all. As in HTCondor, whoever is satisfied
 * leaves the list. `group` is NULL where no quota applies. */
void share_pie(struct cycle *cycle, struct participant **participants, size_t *count,
               const struct group *group, double quota);
