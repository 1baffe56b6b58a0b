/* A request, compiled. Each part is kept for the cycle, unless it was made from an attribute that
 * has changed since. A part that was made from the request's ad alone also serves every request
 * with the same digest, in later cycles too. */
#pragma once

#include "match/formula.h"
#include "policy/bite.h"
#include "policy/job_ad.h"

enum { MAX_COMMON_BITES = 8 };

/* Which slots the job and the slot accept each other on. */
struct fit {
    struct requirements plain;                         /* for rows without a consumption policy */
    const struct bite *common_bites[MAX_COMMON_BITES]; /* of the first families; may be NULL */
    bool may_be_kept;                                  /* and is not yet */
    /* The rest is worker 0's, once the fit is published. */
    struct appetite appetite;
    uint64_t version; /* of the job's ad; 0 if that does not matter */
};

/* Which of those the negotiator would take. */
struct ranks {
    struct formula of_key[KEYS]; /* KEY_PREEMPTION_KIND is unused */
    uint64_t version;
};

/* The slot ranks the job above, or not below, its present one; PREEMPTION_REQUIREMENTS. */
struct gates {
    struct formula prefers, tolerates, may_preempt;
    uint64_t version;
};

struct request_state {
    _Atomic(struct fit *) fit;
    const struct ranks *ranks;
    const struct gates *gates;
    uint32_t matched;
    uint32_t errand; /* its place in the look-ahead */
};

/* Takes up what is kept for the request's digest. Worker 0 only. */
void program_recall(struct cycle *cycle, const struct request *request);

/* For workers other than 0: the fit, if it is one that they can use. Lock-free. */
const struct fit *program_fit_ahead(const struct job_ad *job);

/* The rest is for worker 0. A part that it compiles further must be passed to program_settle(). */
struct fit *program_fit(const struct job_ad *job);
void program_settle(const struct job_ad *job, struct fit *fit);

const struct ranks *program_ranks(const struct job_ad *job);
const struct gates *program_gates(const struct job_ad *job);
