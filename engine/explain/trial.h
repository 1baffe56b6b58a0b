/* A cycle on a snapshot, or on a variant of one, kept for questions afterwards. */
#pragma once

#include "policy/cycle.h"
#include "snapshot/ledger.h"

/* Zeroed, it can be run; it must be released whether or not that succeeds. */
struct trial {
    struct arena arena;
    struct cycle *cycle;
    struct ledger ledger;
};

/* These borrow the snapshot, and run under a guard. */
bool trial_run(struct trial *trial, const haggle_snapshot *snapshot, haggle_error *error);

/* Negotiates nothing: see cycle_probe(). `slots` must all be unclaimed. */
bool trial_probe(struct trial *trial, const haggle_snapshot *snapshot, const struct ad_list *slots,
                 const struct probe *probe, haggle_error *error);

void trial_release(struct trial *trial);

/* The match of the request's nth job, or NULL. */
const struct match *trial_match(const struct trial *trial, uint32_t request, uint32_t job);
