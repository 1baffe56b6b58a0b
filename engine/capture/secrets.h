/* What no snapshot may hold, anonymized or not. */
#pragma once

#include "base/text.h"

/* HTCondor's private attributes: whoever has a claim id can use the slot. */
bool attribute_is_private(struct text name);

/* The output of `condor_config_val -dump`, with a comment in place of each secret. */
struct text without_secrets(struct arena *arena, struct text dump);
