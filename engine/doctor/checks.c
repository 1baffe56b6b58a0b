#include "doctor/checks.h"

/* Names and units are part of the interface. */
static const struct {
    const char *name, *unit;
    pool_check *run;
} checks[] = {
    {"never-matches", "jobs", check_never_matches},
    {"misspelt-request", "jobs", check_misspelt_request},
    {"unchecked-request", "jobs", check_unchecked_request},
    {"oversized-claim", "jobs", check_oversized_claim},
    {"start-never-true", "slots", check_start_never_true},
    {"flat-slot-weight", "slots", check_flat_slot_weight},
    {"one-job-a-cycle", "slots", check_one_job_a_cycle},
    {"stranded-capacity", "slots", check_stranded_capacity},
    {"quota-overrun", "groups", check_quota_overrun},
    {"startd-knob-unused", "knobs", check_startd_knob_unused},
    {"autocluster-explosion", "autoclusters", check_autocluster_explosion},
};

bool run_checks(struct exam *exam, struct arena *arena, haggle_findings *findings) {
    haggle_finding *items = ARENA_ARRAY(arena, haggle_finding, COUNT_OF(checks));
    *findings = (haggle_findings){.items = items};
    for (size_t i = 0; i < COUNT_OF(checks); i++) {
        struct draft draft = {.arena = arena, .summary.arena = arena, .remedy.arena = arena};
        const struct arena_mark mark = arena_mark(&exam->scratch);
        if (!checks[i].run(exam, &draft)) {
            return false;
        }
        arena_rewind(&exam->scratch, mark);
        if (draft.count) {
            items[findings->count++] = (haggle_finding){
                .name = checks[i].name,
                .count = draft.count,
                .unit = checks[i].unit,
                .summary = buffer_text(&draft.summary).data,
                .evidence = draft.evidence.items,
                .evidence_count = draft.evidence.count,
                .remedy = buffer_text(&draft.remedy).data,
            };
        }
    }
    return true;
}
