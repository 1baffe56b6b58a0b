/* What is wrong with a pool. */
#ifndef HAGGLE_DOCTOR_H
#define HAGGLE_DOCTOR_H

#include "haggle/snapshot.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A job, a slot or a knob that shows a fault. */
typedef struct haggle_evidence {
    const char *text;
    const char *file; /* that holds it, or NULL */
    long line;        /* 0 if it has none */
} haggle_evidence;

/* Programs can rely on `name`, `count` and `unit`; the other strings are for people. */
typedef struct haggle_finding {
    const char *name; /* such as "oversized-claim" */
    size_t count;     /* of all that is affected */
    const char *unit; /* of the count, such as "jobs" */
    const char *summary;
    const haggle_evidence *evidence; /* a few examples; at least one */
    size_t evidence_count;
    const char *remedy;
} haggle_finding;

/* At most one of each name. */
typedef struct haggle_findings {
    const haggle_finding *items;
    size_t count;
} haggle_findings;

/* Runs a cycle on the snapshot, so one call at a time on it; it is left as it was. On success the
 * caller owns `*findings`, which does not depend on the snapshot; on failure it is NULL. */
HAGGLE_API haggle_status haggle_diagnose(haggle_snapshot *snapshot, haggle_findings **findings,
                                         haggle_error *error);

/* Accepts NULL. */
HAGGLE_API void haggle_findings_destroy(haggle_findings *findings);

#ifdef __cplusplus
}
#endif

#endif
