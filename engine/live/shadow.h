/* What the steps of a shadow cycle share. */
#pragma once

#include "live/save.h"
#include "live/stock_cycle.h"
#include "live/tail.h"

#define NO_SLOT UINT32_MAX

enum { MAX_LATER_JOBS = 200 }; /* of one submitter, beyond those that HTCondor saw */

/* A match of either side. */
struct pick {
    const void *request; /* its stock_request, or the struct request if HTCondor saw none */
    uint32_t job;
    uint32_t slot; /* NO_SLOT if we do not know it */
    struct text slot_name, account;
    int64_t cluster, proc; /* of the request's first job */
    bool is_of_lost_job;   /* which left the queue before we could read it */
};

struct picks {
    LIST(struct pick) in_order;
    struct map places; /* by request and job, plus one */
};

/* The three ways in which we decide a cycle. */
enum trial {
    TRIAL_OWN,
    TRIAL_TIES,    /* HTCondor's slot is taken wherever it ties with the best */
    TRIAL_CHANGES, /* as that, without the slots that changed and that HTCondor left alone */
    TRIALS,
};

struct shadow {
    struct pool pool; /* first, for the source's methods */
    struct tail tail;
    struct stock_cycle stock;
    struct arena stock_arena;
    struct books *books;
    struct saved_cycle saved;
    struct task *reader; /* of the collector's ads */
    haggle_error reader_error;
    const char *folder;
    struct shadow_report *report;
    haggle_error *error;
    bool has_ads, succeeded;
    double start, window; /* of HTCondor's cycle, and from then until we had the ads */

    struct map slots;          /* by name, plus one */
    bool *has_changed;         /* by slot: HTCondor may have seen it otherwise */
    bool pool_has_changed;     /* in any way that can shift the shares */
    uint32_t *stock_uses;      /* by slot */
    uint32_t *claims;          /* by slot, as the cycle starts */
    struct map stock_requests; /* by a request's index */
    struct map found_requests; /* the stock_requests whose jobs we could read */
    struct picks theirs, ours[TRIALS];
    enum trial trial;
    uint32_t *claims_spent;
};

/* shadow_jobs.c: gives each queue the requests that HTCondor was offered. */
void shadow_fetch_requests(struct shadow *shadow);

/* The same for a submitter's later jobs, which are fetched only if we get further than HTCondor. */
const struct request *shadow_next_request(struct source *source, const struct submitter *submitter,
                                          const struct request *after);

/* shadow_changes.c: finds the ads that may have changed since HTCondor read them. */
void shadow_find_changes(struct shadow *shadow);

/* shadow_verdict.c */
void picks_add(struct picks *picks, struct arena *arena, struct pick pick);

/* NULL if that job stays idle. */
const struct pick *picks_find(const struct picks *picks, const void *request, uint32_t job);

bool picks_agree(const struct picks *a, const struct picks *b);

/* Logs our matches and each disagreement, and counts those. */
void shadow_judge(struct shadow *shadow);
