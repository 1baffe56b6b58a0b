/* From the pool's slots to the slot table: accounting, trimming, and the attributes that the
 * negotiator inserts. */
#pragma once

#include "policy/state.h"

/* Charges the claimed slots to their users and limits, and sizes the pool. */
void offers_survey(struct cycle *cycle);

/* Builds the table. Fails if a knob that NEGOTIATOR_MATCH_EXPRS names is malformed. */
bool offers_publish(struct cycle *cycle, haggle_error *error);

void offers_withdraw(struct offers *offers, uint32_t row);

/* For a slot that was handed out whole. */
void offers_note_match(struct cycle *cycle, uint32_t row);
