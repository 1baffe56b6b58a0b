/* A request as expressions see it: its own attributes, those that the negotiator inserts, and the
 * identity of the job that is next. */
#pragma once

#include "match/pairing.h"
#include "policy/state.h"

/* What was looked up in a job, besides the request's ad. */
struct job_reads {
    bool any; /* so what was compiled holds only for this request, in this cycle */
    /* An attribute that can change during the cycle. Workers other than 0 find those undefined, so
     * what they compile from them is of no use. */
    bool changing;
};

struct job_ad {
    struct ad ad;
    struct pairing pairing; /* of this ad, which therefore must not move */
    const struct cycle *cycle;
    const struct participant *participant;
    const struct request *request;
    uint32_t job; /* the first that was unmatched when the schedd offered the request */
    struct job_reads *reads, own_reads;
};

void job_ad_init(struct job_ad *ad, const struct cycle *cycle, struct match_worker *worker,
                 const struct participant *participant, const struct request *request,
                 uint32_t job);

/* Equal while the attributes that can change have not. Never 0. Worker 0 only. */
uint64_t job_ad_version(const struct job_ad *ad);
