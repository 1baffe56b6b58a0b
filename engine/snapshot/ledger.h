/* The source of a cycle on a snapshot. It stands in for the schedds, each of which starts one job
 * for a match and claims no leftovers, and it writes down what was decided. */
#pragma once

#include "snapshot/snapshot.h"

struct outcome {
    uint32_t matched;
    bool is_rejected; /* since its last match */
    haggle_reason reason;
};

struct ledger {
    struct source source;
    const haggle_snapshot *snapshot;
    struct arena *arena;
    struct name identities[4];
    uint64_t identity_filter;
    LIST(struct match) matches;
    struct outcome *outcomes; /* by request */
    haggle_reason *held_back; /* by submitter */
    uint32_t *claims_left;    /* by slot, plus one; 0 until it is first matched */
};

/* In a saved cycle's slots: how many claim ids the negotiator had. */
#define CLAIM_COUNT "HaggleClaims"

/* A dump holds no claim ids. Unless it says otherwise, a startd has one for a slot, and with a
 * consumption policy one more for each core. */
uint32_t claims_of_slot(const struct ad *slot, struct evaluator *evaluator);

void ledger_init(struct ledger *ledger, struct arena *arena, const haggle_snapshot *snapshot);

/* Why the request's remaining jobs stay idle. */
haggle_reason ledger_reason(const struct ledger *ledger, const struct submitter *submitter,
                            const struct request *request);
