/* Why each request's remaining jobs stay idle: one cycle, and then one look at what would fit if
 * shares did not count, in the free slots and in the drained pool. */
#pragma once

#include "explain/hosts.h"
#include "explain/trial.h"
#include "haggle/explain.h"

/* Zeroed, it can be run; it must be released whether or not that succeeds. */
struct triage {
    struct arena arena;
    struct trial trial; /* the cycle */
    struct trial probe;
    struct hosts hosts;
    struct pool_view view; /* the free slots, and then the drained pool */
    uint32_t first_drained;
    haggle_cause *causes; /* by request; HAGGLE_CAUSE_MATCHED if no job of it is left */
};

/* Under a guard. */
bool triage_run(struct triage *triage, haggle_snapshot *snapshot, haggle_error *error);
void triage_release(struct triage *triage);
