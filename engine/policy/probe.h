/* Which requests any slot matches, without negotiating. */
#pragma once

#include "policy/state.h"

/* `participants` has one for each submitter. */
void probe_requests(struct cycle *cycle, struct participant **participants,
                    const struct probe *probe);
