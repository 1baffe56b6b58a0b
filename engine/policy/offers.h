/* From the pool's slots to the slot table: accounting, trimming, and the attributes that the
 * negotiator inserts. */
#pragma once

#include "policy/state.h"

/* Charges the claimed slots to their users and limits, and sizes the pool. */
void offers_survey(struct cycle *cycle);

/* Builds the table. Fails if a knob that NEGOTIATOR_MATCH_EXPRS names is malformed. */
bool offers_publish(struct cycle *cycle, haggle_error *error);

void offers_withdraw(struct offers *offers, uint32_t row);

/* For each match. `jobs` is how many the request was for. */
void offers_note_match(struct cycle *cycle, uint32_t row, uint32_t jobs);

/* And then, for a slot that goes whole. */
void offers_hand_out(struct cycle *cycle, uint32_t row);

/* A row's SlotWeight as it is now, or 1 if that is no number; and what the accountant makes of it.
 */
double offers_advertised_weight(struct cycle *cycle, uint32_t row);
double offers_weigh(struct cycle *cycle, uint32_t row);
