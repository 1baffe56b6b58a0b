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
    /* Equal only for equal ads, in this cycle or another, so that they are compiled once. A hash
     * of the names and values serves, or a number that is never used again. 0 if there is none. */
    uint64_t digest;
};

/* One user's, or one group member's, jobs on one schedd. */
struct submitter {
    struct text name, schedd;
    uint32_t idle_jobs, running_jobs;
    double idle_weight, running_weight;
    uint32_t tie_break; /* between submitters of equal priority and starvation; lower goes first */
    const struct request *requests;
    size_t request_count;
    /* Its schedd is real: the list starts over, after the prefetched part, when the source says. */
    bool restarts_itself;
    const bool *out_of_reach; /* by slot: shares no IP protocol with the schedd. May be NULL. */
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
    struct text limits; /* the job's ConcurrencyLimits on this slot; data is NULL if it has none */
    /* With ALLOW_PSLOT_PREEMPTION, the dynamic slots to preempt: places in the Child* lists. */
    const uint32_t *children;
    size_t child_count;
};

enum delivery {
    DELIVERED,
    SLOT_IS_UNUSABLE,  /* it has no claim left to hand over, and goes off offer */
    SUBMITTER_IS_LOST, /* the turn ends as for TURN_ABANDONED, and the slot stays on offer */
};

enum turn_state {
    TURN_GOES_ON,
    TURN_IS_OUT_OF_TIME, /* the submitter may have another turn in the next spin */
    TURN_ABANDONED,      /* it has none in this division of the pool or of its group */
};

struct source;

struct source_methods {
    /* An attribute that says which job of the request this is (ClusterId and its kin), or NULL. */
    const struct expr *(*identify)(const struct source *source, unsigned worker,
                                   const struct request *request, uint32_t job,
                                   const struct name *name);
    /* What `match` points to lasts until the next cycle. */
    enum delivery (*deliver)(struct source *source, const struct match *match);
    /* The request's remaining jobs got no slot this time; it may be tried again. */
    void (*reject)(struct source *source, const struct request *request, haggle_reason reason);
    /* The submitter's turn ended, or never came, before all its requests were tried. */
    void (*hold_back)(struct source *source, const struct submitter *submitter,
                      haggle_reason reason);

    /* May be NULL. For a queue that is too long to cut into requests each cycle: the request that
     * follows `after`, or the first if that is NULL; NULL at the end. A run of jobs is the same
     * request for the whole cycle. The submitter's `requests` then only need each JobPrio once. */
    const struct request *(*next_request)(struct source *source, const struct submitter *submitter,
                                          const struct request *after);

    /* These three may be NULL. A submitter can have several turns in a cycle. */
    /* False skips the turn, as TURN_ABANDONED does; end_turn() is then not called. */
    bool (*begin_turn)(struct source *source, const struct submitter *submitter);
    /* Asked before each search for a slot. */
    enum turn_state (*check_turn)(struct source *source, const struct submitter *submitter);
    /* `wants_more`: its share or its time ran out before its requests did. */
    void (*end_turn)(struct source *source, const struct submitter *submitter, bool wants_more);
};

/* The weight that an account is charged for. A name may come more than once. */
struct holding {
    struct text account;
    double weight;
};

/* A ConcurrencyLimits list, and how many slots hold it. */
struct limit_use {
    struct text list;
    uint32_t slots;
};

/* The sum of the slots that a source does not list, since no job can get them (left_out.h says
 * which, and what each adds). They change no match; but a request that only they would suit is
 * rejected for HAGGLE_REASON_NO_MATCH, and not HAGGLE_REASON_BUSY. */
struct left_out {
    uint32_t slots;
    double least_weight; /* of any of them; ignored if there are none */
    bool has_consumption_policy;
    /* Of those that count in the pool's size: */
    double pool_weight;
    uint32_t pool_slots;
    double pool_cores; /* a partitionable slot's Cpus, and 1 for any other */
    const struct holding *holdings;
    size_t holding_count;
    const struct limit_use *limits;
    size_t limit_count;
};

#define NO_FAVOURITE UINT32_MAX

struct source {
    const struct source_methods *methods;
    /* May be NULL. The slot that this job is to get if it ties with the best, or NO_FAVOURITE. */
    uint32_t (*favourite)(struct source *source, const struct submitter *submitter,
                          const struct request *request, uint32_t job);
    const struct ad_list *slots;
    struct left_out left_out;
    const struct submitter *submitters;
    size_t submitter_count, request_count, autocluster_count;
    const struct standing *standings;
    size_t standing_count;
    /* Names that the requests mention, so that their columns can be built side by side. */
    const struct name *mentions;
    size_t mention_count;
    int64_t now;
};
