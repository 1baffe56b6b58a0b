/* A request, compiled. Each part is kept for the cycle, unless it was made from an attribute that
 * has changed since. */
#pragma once

#include "match/formula.h"
#include "policy/bite.h"
#include "policy/job_ad.h"

enum { MAX_COMMON_BITES = 8 };

/* Which slots the job and the slot accept each other on. */
struct fit {
    struct requirements plain;                         /* for rows without a consumption policy */
    const struct bite *common_bites[MAX_COMMON_BITES]; /* of the first families; may be NULL */
    /* The rest is worker 0's, once the fit is published. */
    struct appetite appetite;
    uint64_t version; /* of the job's ad; 0 if that does not matter */
};

/* Which of those the negotiator would take. */
struct preferences {
    struct formula ranks[KEYS]; /* KEY_PREEMPTION_KIND is unused */
    bool has_ranks;
    /* The slot ranks the job above, or not below, its present one; PREEMPTION_REQUIREMENTS. */
    struct formula prefers, tolerates, may_preempt;
    bool has_gates;
    uint64_t version;
};

struct request_state {
    _Atomic(struct fit *) fit;
    struct preferences *preferences;
    uint32_t matched;
    uint32_t errand; /* its place in the look-ahead */
};

/* For workers other than 0: the fit, if it is one that they can use. Lock-free. */
const struct fit *program_fit_ahead(const struct job_ad *job);

/* The rest is for worker 0. A part that it compiles further must be passed to program_settle(). */
struct fit *program_fit(const struct job_ad *job);
void program_settle(const struct job_ad *job, struct fit *fit);

const struct preferences *program_ranks(const struct job_ad *job);
const struct preferences *program_gates(const struct job_ad *job);
