#include "policy/vocabulary.h"

#include "classad/parse.h"

#include <assert.h>

const struct expr *parse_builtin(struct arena *arena, const char *text) {
    struct parse_error error;
    const struct expr *expr = parse_expression(arena, text_of(text), SYNTAX_OLD, &error);
    assert(expr);
    return expr;
}

void vocabulary_init(struct vocabulary *words, struct arena *arena) {
    *words = (struct vocabulary){
        /* Bare names, since HTCondor takes the slot's attribute where the job has none. */
        .job_rank = parse_builtin(arena, "Rank"),
        .limits = parse_builtin(arena, "ConcurrencyLimits"),
        .prefers = parse_builtin(arena, "MY.Rank > MY.CurrentRank"),
        .tolerates = parse_builtin(arena, "MY.Rank >= MY.CurrentRank"),
        .slot_weight = parse_builtin(arena, "MY.SlotWeight"),
        .always = parse_builtin(arena, "true"),
        .never = parse_builtin(arena, "undefined"),
        .concurrency_limits = NAME("ConcurrencyLimits"),
        .sizes = {{NAME("Cpus"), parse_builtin(arena, "RequestCpus")},
                  {NAME("Memory"), parse_builtin(arena, "RequestMemory")}},
        .job_attributes =
            {
                [JOB_SUBMITTOR_PRIO] = NAME("SubmittorPrio"),
                [JOB_USER_PRIO] = NAME("SubmitterUserPrio"),
                [JOB_GROUP] = NAME("SubmitterGroup"),
                [JOB_GROUP_QUOTA] = NAME("SubmitterGroupQuota"),
                [JOB_USER_USAGE] = NAME("SubmitterUserResourcesInUse"),
                [JOB_GROUP_USAGE] = NAME("SubmitterGroupResourcesInUse"),
                [JOB_NEGOTIATING_GROUP] = NAME("SubmitterNegotiatingGroup"),
                [JOB_AUTOREGROUP] = NAME("SubmitterAutoregroup"),
            },
    };
    for (unsigned i = 0; i < JOB_ATTRIBUTES; i++) {
        words->job_attribute_filter |= name_filter_bit(&words->job_attributes[i]);
    }
}
