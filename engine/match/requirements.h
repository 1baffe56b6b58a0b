/* Whether a job and a slot accept each other. */
#pragma once

#include "match/pairing.h"
#include "match/term.h"

/* Clauses that must all hold, cheapest first. */
struct clause_list {
    struct term **terms;
    size_t count;
    size_t doubtful; /* the first few: where one is unsure, the others mean nothing */
};

struct requirements {
    const struct expr *of_job; /* simplified, if it was to be; NULL if the job has none */
    bool irregular;            /* only the scalar evaluator can match this job */
    struct clause_list for_unchanged, for_changed; /* by the state of the row */
};

/* Whether the job defines TARGET or one of its kin, which changes what every reference means. */
bool job_is_irregular(const struct pairing *pairing);

struct requirements requirements_compile(const struct pairing *pairing, bool simplify_job);

/* The active rows that match. Worker 0 only. */
uint64_t requirements_test(const struct pairing *pairing, const struct requirements *requirements,
                           uint32_t batch, uint64_t active);

/* Works out what can be remembered, so that requirements_test() finds it done. Any worker. */
void requirements_look_ahead(const struct pairing *pairing, const struct requirements *requirements,
                             uint32_t batch, uint64_t active);
