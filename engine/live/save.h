/* A cycle's input as a snapshot, on which `haggle match` decides the same. */
#pragma once

#include "capture/staging.h"
#include "live/pool.h"

/* Start from zero. */
struct saved_cycle {
    struct pool *pool; /* NULL unless the cycle is to be saved */
    uint32_t *claims;  /* by slot */
    bool knew_quotas;
    LIST(struct match) matches;
    int32_t **procs; /* by request, a ProcId for each of its jobs */
    struct staging staging;
};

/* Once the source is published, and before it is used. */
void saved_cycle_begin(struct saved_cycle *saved, struct pool *pool,
                       uint32_t (*count_claims)(void *context, uint32_t slot), void *context);

/* Does nothing unless the cycle is to be saved. */
void saved_cycle_note(struct saved_cycle *saved, const struct match *match);

/* Logs how it went. */
void saved_cycle_write(struct saved_cycle *saved, const char *folder);

void saved_cycle_release(struct saved_cycle *saved);
