/* Tells a profile what the matcher is working on. A traced matcher has one worker. */
#pragma once

#include "match/matcher.h"

struct term;

/* Each with the type of its subject. */
enum activity {
    GATHERING_COLUMN,     /* struct name */
    SIMPLIFYING_CLAUSE,   /* struct slot_clause */
    COMPILING_PATTERN,    /* struct pattern, of a slot_clause */
    COMPILING_JOB_CLAUSE, /* struct expr */
    COMPILING_FORMULA,    /* struct expr */
    RUNNING_TERM,         /* struct term */
    EVALUATING_TREE,      /* struct expr, in the scalar evaluator */
};

/* Activities nest. */
struct tracer {
    void (*begin)(struct match_worker *worker, enum activity activity, const void *subject);
    void (*end)(struct match_worker *worker);
    /* The term stands for all or part of what is being compiled. */
    void (*made)(struct match_worker *worker, const struct term *term);
};

static inline void trace_begin(struct match_worker *worker, enum activity activity,
                               const void *subject) {
    if (__builtin_expect(worker->tracer != NULL, 0)) {
        worker->tracer->begin(worker, activity, subject);
    }
}

static inline void trace_end(struct match_worker *worker) {
    if (__builtin_expect(worker->tracer != NULL, 0)) {
        worker->tracer->end(worker);
    }
}

static inline void trace_made(struct match_worker *worker, const struct term *term) {
    if (__builtin_expect(worker->tracer != NULL, 0)) {
        worker->tracer->made(worker, term);
    }
}
