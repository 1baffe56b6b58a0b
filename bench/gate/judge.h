/* The gate's verdict on each measure of each benchmark. */
#pragma once

#include "base/arena.h"
#include "gate/measures.h"

#include <jansson.h>
#include <stdbool.h>

enum verdict { VERDICT_OK, VERDICT_WARN, VERDICT_FAIL };

/* How much may be added, as fractions. */
struct thresholds {
    double work, memory, time;
};

#define USUAL_THRESHOLDS ((struct thresholds){.work = 0.05, .memory = 0.10, .time = 0.03})

struct judgement {
    const char *benchmark;
    const struct measure *measure; /* NULL if the benchmark is in one file alone */
    double old, new;
    double ratio;  /* NAN where it means nothing */
    double spread; /* of a time that took turns: its upper bound over its lower */
    enum verdict verdict;
    const char *remark;
};

typedef LIST(struct judgement) judgement_list;

/* On two results of results_check(), which it borrows from. False, after a message, if they cannot
 * be compared. */
bool judge(struct arena *arena, json_t *old, json_t *new, struct thresholds thresholds,
           judgement_list *judgements);
