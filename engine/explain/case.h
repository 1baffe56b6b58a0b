/* One job's case: all that is known and found while it is explained. */
#pragma once

#include "explain/queue.h"

/* An operand of `&&`, with references to the ad's own expressions followed. */
struct conjunct {
    const struct expr *tree;
    struct name owner; /* the attribute that it is written in */
};

typedef LIST(struct conjunct) conjunct_list;

/* A slot of the triage's view, and the one clause that keeps it from the job. */
struct near_miss {
    bool found;
    uint32_t entry;
    struct conjunct clause;
};

struct job_case {
    struct triage triage;
    struct trial rerun;
    struct arena *arena; /* the result's */
    haggle_explanation *result;
    haggle_snapshot *snapshot;

    const struct job *job;
    const struct submitter *submitter;
    const struct request *request;
    uint32_t position; /* of the job in its request */

    conjunct_list clauses; /* of its Requirements */
    struct near_miss by_job, by_slot;
};

/* Under a guard. Fills in `result`, in `arena`, which with `snapshot` must be set. */
bool case_explain(struct job_case *job_case, const char *id, haggle_error *error);
void case_release(struct job_case *job_case);

/* The steps. */
bool case_find_job(struct job_case *job_case, const char *id, haggle_error *error);
void case_gather_evidence(struct job_case *job_case);
void case_summarise(struct job_case *job_case);
bool case_find_cures(struct job_case *job_case, haggle_error *error);

/* The clauses of the ad's Requirements. */
conjunct_list conjuncts_of(struct arena *arena, const struct ad *ad);

/* The attribute that holds the clause, without it. */
const struct expr *without_clause(struct arena *arena, const struct ad *ad,
                                  const struct conjunct *clause);

bool holds_in(const struct hosts *hosts, const struct expr *tree, const struct ad *my,
              const struct ad *target);

/* By the scalar evaluator, without the negotiator's additions: good for evidence, not for verdicts.
 */
bool accept_each_other(const struct hosts *hosts, const struct ad *job, const struct ad *slot);

const char *printed(struct arena *arena, const struct expr *tree);
