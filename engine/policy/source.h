/* Where a cycle gets its requests and sends its decisions. A source has no matching logic. */
#pragma once

#include "haggle/match.h"
#include "match/ad_list.h"

/* Jobs of one submitter that are alike, and next to each other in its order. */
struct request {
    const struct ad *ad;  /* the significant attributes; any worker may read it */
    uint32_t index;       /* below the source's `request_count` */
    uint32_t autocluster; /* below the source's `autocluster_count` */
    uint32_t jobs;
    int32_t priority; /* with USE_GLOBAL_JOB_PRIOS, the JobPrio that they share; else 0 */
};

/* One user's, or one group member's, jobs on one schedd. */
struct submitter {
    struct text name, schedd;
    uint32_t idle_jobs, running_jobs;
    double idle_weight, running_weight;
    uint32_t tie_break; /* between submitters of equal priority and starvation; lower goes first */
    const struct request *requests;
    size_t request_count;
};

/* What the accountant knew of a submitter before the cycle. */
struct standing {
    struct text name;
    double real_priority;
    double factor;   /* below 1 if it was never set */
    int32_t ceiling; /* negative for none */
    int32_t floor;
};

struct match {
    const struct submitter *submitter;
    const struct request *request;
    uint32_t job; /* how many of the request were matched before */
    uint32_t slot;
    haggle_match_kind kind;
    double weight;        /* that the submitter is charged */
    struct text preempts; /* the slot's user, or empty */
    bool needs_claim;
};

struct source;

struct source_methods {
    /* An attribute that says which job of the request this is (ClusterId and its kin), or NULL. */
    const struct expr *(*identify)(const struct source *source, unsigned worker,
                                   const struct request *request, uint32_t job,
                                   const struct name *name);
    /* False if the slot has no claim left to hand over. */
    bool (*deliver)(struct source *source, const struct match *match);
    /* The request's remaining jobs got no slot this time; it may be tried again. */
    void (*reject)(struct source *source, const struct request *request, haggle_reason reason);
    /* The submitter's turn ended, or never came, before all its requests were tried. */
    void (*hold_back)(struct source *source, const struct submitter *submitter,
                      haggle_reason reason);
};

#define NO_FAVOURITE UINT32_MAX

struct source {
    const struct source_methods *methods;
    /* May be NULL. The slot that this job is to get if it ties with the best, or NO_FAVOURITE. */
    uint32_t (*favourite)(struct source *source, const struct submitter *submitter,
                          const struct request *request, uint32_t job);
    const struct ad_list *slots;
    const struct submitter *submitters;
    size_t submitter_count, request_count, autocluster_count;
    const struct standing *standings;
    size_t standing_count;
    /* Names that the requests mention, so that their columns can be built side by side. */
    const struct name *mentions;
    size_t mention_count;
    int64_t now;
};
