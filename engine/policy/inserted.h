/* The attributes that the negotiator puts into slots: RemoteUserPrio and its kin. */
#pragma once

#include "policy/state.h"

/* Of a slot with NegotiatorRequirements, which hold only until its first match. */
#define WAS_MATCHED "_haggle_WasMatched"

/* Amends `cycle->offers.ads`. Fails if a knob that NEGOTIATOR_MATCH_EXPRS names is malformed. */
bool insert_slot_attributes(struct cycle *cycle, haggle_error *error);
