/* What a negotiator decided and what that cost, beside haggle's own cycle on the snapshot. */
#pragma once

#include "cli.h"
#include "haggle/match.h"
#include "stand_ins/stage.h"

struct outcome {
    const struct stage *stage;
    unsigned long peak_kib;
    const haggle_cycle *own;
    double own_ingest_seconds;
};

/* Schedds hear of their matches side by side; the negotiator's MatchLog has the true order. */
void order_handovers(struct stage *stage, struct text match_log);

json_t *outcome_costs(const struct outcome *outcome);
bool print_outcome(const struct outcome *outcome, enum format format);
