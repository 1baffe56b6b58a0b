#include "policy/left_out.h"

#include "policy/carving.h"
#include "policy/slot_facts.h"

struct contribution slot_contribution(const struct settings *settings, struct evaluator *evaluator,
                                      struct arena *arena, const struct ad *slot) {
    const struct slot_facts facts = slot_facts_of(settings, evaluator, arena, slot);
    return (struct contribution){
        .weight = facts.weight,
        .payer = facts.payer,
        .limits = {facts.limits[0], facts.limits[1]},
        .total_weight = facts.weight * facts.multiplier,
        .cores = facts.partitionable ? facts.cpus : 1,
        .in_pool_size = facts.in_pool_size,
        .has_consumption_policy =
            facts.partitionable && has_consumption_policy(evaluator, arena, slot),
    };
}

/* A walk of a slot's expressions. The budget bounds the nodes, and so the depth too. */
struct inspection {
    struct evaluator *evaluator;
    const struct ad *slot;
    unsigned budget;
};

enum { INSPECTION_BUDGET = 1024 };

static bool spend(struct inspection *inspection) {
    return inspection->budget && --inspection->budget;
}

/* NULL unless the tree names an attribute that the slot has, and that the negotiator leaves be. */
static const struct expr *own_attribute(const struct inspection *inspection,
                                        const struct expr *tree) {
    const enum reference_kind kind = expr_reference_kind(tree);
    return (kind == REFERENCE_MY || kind == REFERENCE_BARE) &&
                   !text_equal_nocase(tree->name.text, TEXT("MachineMatchCount")) &&
                   !text_equal_nocase(tree->name.text, TEXT("SlotWeight"))
               ? ad_find(inspection->slot, &tree->name)
               : NULL;
}

static bool is_constant(struct inspection *inspection, const struct expr *tree) {
    if (!tree || tree->traits & ~TRAIT_REFERS || !spend(inspection)) {
        return false;
    }
    if (tree->kind != EXPR_OPERATOR) {
        return tree->kind == EXPR_LITERAL ||
               is_constant(inspection, own_attribute(inspection, tree));
    }
    for (uint32_t i = 0; i < tree->count; i++) {
        if (!is_constant(inspection, tree->children[i])) {
            return false;
        }
    }
    return true;
}

static struct value value_of(const struct inspection *inspection, const struct expr *tree) {
    return evaluate(inspection->evaluator, tree, (struct ad_pair){.my = inspection->slot});
}

static bool is_choice(const struct expr *tree) {
    return tree->count == 3 &&
           (expr_is_operator(tree, OP_CONDITIONAL) ||
            (tree->kind == EXPR_CALL && text_equal_nocase(tree->name.text, TEXT("ifThenElse"))));
}

static bool never_holds(struct inspection *inspection, const struct expr *tree) {
    if (!tree || !spend(inspection)) {
        return false;
    }
    const struct expr *const *parts = tree->children;
    if (expr_is_operator(tree, OP_PARENTHESES)) {
        return never_holds(inspection, parts[0]);
    }
    if (expr_is_operator(tree, OP_AND)) { /* the resources come last in a slot's Requirements */
        return never_holds(inspection, parts[1]) || never_holds(inspection, parts[0]);
    }
    if (expr_is_operator(tree, OP_OR) || is_choice(tree)) {
        return never_holds(inspection, parts[tree->count - 2]) &&
               never_holds(inspection, parts[tree->count - 1]);
    }
    if (expr_reference_kind(tree) != REFERENCE_NONE) {
        return never_holds(inspection, own_attribute(inspection, tree));
    }
    return is_constant(inspection, tree) && !value_is_true(value_of(inspection, tree));
}

/* Merging reads the ads of dynamic slots, and static ranks order ties by all the slots on offer. */
static bool every_offer_matters(const struct settings *settings) {
    return settings->preempt_partitionable || settings->ignore_job_ranks;
}

bool claimed_slots_may_be_left_out(const struct settings *settings, const struct expr *rank) {
    return !settings->consider_preemption ||
           (!every_offer_matters(settings) && !priority_may_preempt(settings) &&
            (!rank || rank->kind == EXPR_LITERAL));
}

static bool prefers_no_job(struct inspection *inspection, const struct slot_facts *facts) {
    const struct name rank = NAME("Rank"), current_rank = NAME("CurrentRank");
    const struct expr *offered = ad_find(inspection->slot, &rank),
                      *present = facts->preempting_rank ? facts->preempting_rank
                                                        : ad_find(inspection->slot, &current_rank);
    double new, old;
    return !offered || !present ||
           (offered->kind == EXPR_LITERAL && present->kind == EXPR_LITERAL &&
            value_as_real(offered->literal, &new) && value_as_real(present->literal, &old) &&
            new <= old);
}

bool slot_may_be_left_out(const struct settings *settings, struct evaluator *evaluator,
                          struct arena *scratch, const struct ad *slot) {
    const struct arena_mark mark = arena_mark(scratch);
    const struct slot_facts facts = slot_facts_of(settings, evaluator, scratch, slot);
    struct inspection inspection = {evaluator, slot, INSPECTION_BUDGET};
    const struct name first = NAME("NegotiatorRequirements"), usual = NAME("Requirements");
    const struct expr *requirements = ad_find(slot, &first);
    const bool is_trimmed = !settings->consider_preemption && facts.busy && !facts.partitionable;
    const bool is_safe_from_preemption = settings->consider_preemption && facts.occupant.size &&
                                         !priority_may_preempt(settings) &&
                                         prefers_no_job(&inspection, &facts);
    arena_rewind(scratch, mark);
    return is_trimmed ||
           (!every_offer_matters(settings) &&
            (is_safe_from_preemption ||
             never_holds(&inspection, requirements ? requirements : ad_find(slot, &usual))));
}
