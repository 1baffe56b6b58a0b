/* The attributes that the negotiator puts into slots: RemoteUserPrio and its kin. */
#pragma once

#include "policy/state.h"

/* Amends `cycle->offers.ads`. Fails if a knob that NEGOTIATOR_MATCH_EXPRS names is malformed. */
bool insert_slot_attributes(struct cycle *cycle, haggle_error *error);
