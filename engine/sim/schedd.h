/* A schedd: what it tells the negotiator, and what it does with the slots that it gets. */
#pragma once

#include "sim/state.h"

/* Its counts of jobs have changed; the collector hears of that with the next update. */
void schedd_note_change(struct simulation *sim, struct schedd *schedd);

/* It has new idle jobs, and asks for a cycle unless it last reported some. */
void schedd_note_submission(struct simulation *sim, struct schedd *schedd);

void schedd_ask_for_cycle(struct simulation *sim, struct schedd *schedd);

/* It updates the collector early if the negotiator has matched the last of a submitter's jobs. */
void schedd_note_match(struct simulation *sim, const struct queue *queue);

/* A shadow has started or exited, which makes it try its idle claims. */
void schedd_note_shadow(struct simulation *sim, struct schedd *schedd);

static inline bool schedd_has_room(const struct simulation *sim, const struct schedd *schedd) {
    return schedd->shadows < sim->knobs.most_running;
}

/* A slot that the negotiator has given to a job, which is in the state JOB_MATCHED. */
struct grant {
    struct job *job;
    struct slot *slot;
    struct slot **victims; /* dynamic slots to be merged into it */
    size_t victim_count;
};

typedef LIST(struct grant) grant_list;

/* Claims each slot, and then its leftovers. Returns how many requests the startds accepted. */
size_t schedd_claim_all(struct simulation *sim, grant_list *grants);

/* A claim's job has ended: gives it another, keeps it idle or releases it. */
void schedd_reuse(struct simulation *sim, struct slot *slot);

/* Before a claim that may be idle starts a job or ends. */
void schedd_forget_idle_claim(struct slot *slot);
