#include "haggle/doctor.h"

#include "api/call.h"
#include "base/guard.h"
#include "doctor/checks.h"

#include <stdlib.h>

struct owned_findings {
    haggle_findings findings;
    struct arena arena;
};

struct visit {
    haggle_snapshot *snapshot;
    struct exam exam;
    struct owned_findings *result;
};

static bool diagnose(void *argument, haggle_error *error) {
    struct visit *visit = argument;
    visit->result = calloc(1, sizeof *visit->result);
    if (!visit->result) {
        out_of_memory();
    }
    return exam_begin(&visit->exam, visit->snapshot, error) &&
           run_checks(&visit->exam, &visit->result->arena, &visit->result->findings) &&
           snapshot_check(visit->snapshot, error);
}

haggle_status haggle_diagnose(haggle_snapshot *snapshot, haggle_findings **findings,
                              haggle_error *error) {
    struct visit visit = {.snapshot = snapshot};
    const haggle_status status = api_call(diagnose, &visit, error);
    exam_release(&visit.exam);
    *findings = (haggle_findings *)visit.result;
    if (status != HAGGLE_OK) {
        haggle_findings_destroy(*findings);
        *findings = NULL;
    }
    return status;
}

void haggle_findings_destroy(haggle_findings *findings) {
    if (findings) {
        arena_release(&((struct owned_findings *)findings)->arena);
        free(findings);
    }
}
