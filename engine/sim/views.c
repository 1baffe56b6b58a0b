#include "sim/views.h"

#include "policy/vocabulary.h"

void words_init(struct simulation *sim) {
    struct arena *arena = &sim->arena;
    struct ad_words *words = sim->words = ARENA_NEW(arena, struct ad_words);
    *words = (struct ad_words){
        .slot_fields.arena = arena,
        .job_fields.arena = arena,
        .requests = {NAME("RequestCpus"), NAME("RequestMemory"), NAME("RequestDisk"),
                     NAME("RequestGPUs")},
        .identities = {NAME("Owner"), NAME("ClusterId"), NAME("ProcId"), NAME("GlobalJobId")},
        .requirements = parse_builtin(arena, "MY.Requirements"),
        .start = parse_builtin(arena, "MY.Start"),
        .limits = parse_builtin(arena, "MY.ConcurrencyLimits"),
        .retirement = parse_builtin(arena, "MY.MaxJobRetirementTime"),
        .vacate_time = parse_builtin(arena, "MY.JobMaxVacateTime ?: MY.KillSigTimeout"),
        .machine_vacate_time = parse_builtin(arena, "MY.MachineMaxVacateTime"),
    };
    for (size_t i = 0; i < COUNT_OF(words->small_numbers); i++) {
        words->small_numbers[i] = expr_literal(arena, value_integer((int64_t)i));
    }
    for (size_t i = 0; i < COUNT_OF(words->identities); i++) {
        words->identity_filter |= name_filter_bit(&words->identities[i]);
    }
    slot_fields_init(sim);
    job_fields_init(sim);
}

const struct expr *number_literal(struct simulation *sim, double number) {
    if (!(fabs(number) < 0x1p62) || number != (double)(int64_t)number) {
        return expr_literal(&sim->scratch, value_real(number));
    }
    return (uint64_t)(int64_t)number < COUNT_OF(sim->words->small_numbers)
               ? sim->words->small_numbers[(size_t)number]
               : expr_literal(&sim->scratch, value_integer((int64_t)number));
}

void meet(struct meeting *meeting, struct simulation *sim, const struct slot *slot,
          const struct job *job) {
    *meeting = (struct meeting){sim, slot_view(sim, slot, &meeting->read),
                                job_view(sim, job, &meeting->read), 0};
    meeting->job.is_in_slot = slot && slot->job == job;
}

static const struct ad *ad_of(const struct meeting *meeting, enum party party) {
    if (party == IN_SLOT) {
        return meeting->slot.slot ? &meeting->slot.ad : NULL;
    }
    return meeting->job.job ? &meeting->job.ad : NULL;
}

struct value meeting_value(struct meeting *meeting, const struct expr *tree, enum party party) {
    if (!tree || tree->kind == EXPR_LITERAL) {
        return tree ? tree->literal : value_undefined();
    }
    const struct simulation *sim = meeting->sim;
    meeting->read |= reading_of_tree(tree);
    return evaluate(meeting->slot.is_inner ? sim->inner_evaluator : sim->evaluator, tree,
                    (struct ad_pair){ad_of(meeting, party), ad_of(meeting, !party),
                                     .my_is_right = party == IN_SLOT && meeting->job.job});
}

struct value meeting_attribute(struct meeting *meeting, const struct name *name, enum party party) {
    return meeting_value(meeting, ad_find(ad_of(meeting, party), name), party);
}

const struct expr *meeting_follow(struct meeting *meeting, const struct expr *reference,
                                  enum party *party) {
    const enum reference_kind kind = expr_reference_kind(reference);
    const struct ad *own = ad_of(meeting, *party), *other = ad_of(meeting, !*party);
    const struct expr *tree = NULL;
    if (kind == REFERENCE_BARE || kind == REFERENCE_MY) {
        tree = ad_find(own, &reference->name);
    }
    if (!tree && other && (kind == REFERENCE_BARE || kind == REFERENCE_TARGET) &&
        (tree = ad_find(other, &reference->name))) {
        *party = !*party;
    }
    return tree;
}
