#include "match/requirements.h"

#include "classad/simplify.h"
#include "match/compile.h"
#include "match/run.h"
#include "match/slot_policy.h"

static const struct standpoint in_job = {SIDE_JOB, SIDE_JOB}, in_slot = {SIDE_SLOT, SIDE_JOB};

typedef LIST(struct term *) term_list;

bool job_is_irregular(const struct pairing *pairing) {
    const struct slot_table *table = &pairing->worker->matcher->table;
    for (size_t i = 0; i < table->reserved.count; i++) {
        if (ad_find(pairing->job, &table->reserved.items[i])) {
            return true;
        }
    }
    return false;
}

/* Only whether all are true matters here, so the order of the clauses is free. */
static void add_clauses(struct match_worker *worker, struct term *term, term_list *clauses) {
    for (; term->kind == TERM_OPERATOR && term->op == OP_AND; term = term->operands[0]) {
        add_clauses(worker, term->operands[1], clauses);
    }
    struct value value;
    if (!term_value(term, &value) || !value_is_true(value)) {
        LIST_PUSH(&worker->scratch, clauses, term);
    }
}

enum { CHEAPEST = 1, PRICES = 5 };

static unsigned price_of(const struct term *term) {
    if (term->flags & TERM_DOUBTFUL) {
        return 0;
    }
    return CHEAPEST + (term->flags & TERM_SCALAR ? 2U : 0U) +
           (term->flags & TERM_VOLATILE ? 1U : 0U);
}

static struct clause_list in_order_of_price(struct match_worker *worker, const term_list *clauses) {
    struct clause_list ordered = {.terms =
                                      ARENA_ARRAY(&worker->arena, struct term *, clauses->count)};
    for (unsigned price = 0; price < PRICES; price++) {
        for (size_t i = 0; i < clauses->count; i++) {
            if (price_of(clauses->items[i]) == price) {
                ordered.terms[ordered.count++] = clauses->items[i];
            }
        }
        ordered.doubtful = price == 0 ? ordered.count : ordered.doubtful;
    }
    return ordered;
}

static void compile_clauses(const struct pairing *pairing, struct requirements *requirements) {
    struct match_worker *worker = pairing->worker;
    const struct slot_policy *policy = worker->matcher->policy;
    const struct name *owner = &policy->requirements;
    const struct arena_mark mark = arena_mark(&worker->scratch);
    term_list clauses = {0};
    const struct pattern own = {.kind = PATTERN_TREE, .tree = requirements->of_job};
    add_clauses(worker, compile_part(pairing, owner, &own, in_job), &clauses);
    const size_t of_job = clauses.count;
    for (size_t i = 0; i < policy->clause_count; i++) {
        add_clauses(worker, compile_part(pairing, owner, policy->clauses[i], in_slot), &clauses);
    }
    requirements->for_unchanged = in_order_of_price(worker, &clauses);

    struct column *as_written = table_column(worker, owner);
    if (worker->matcher->table.changing.count && as_written->cells) {
        clauses.count = of_job;
        add_clauses(worker,
                    compile_part(pairing, owner, pattern_of_column(worker, as_written), in_slot),
                    &clauses);
        requirements->for_changed = in_order_of_price(worker, &clauses);
    }
    arena_rewind(&worker->scratch, mark);
}

struct requirements requirements_compile(const struct pairing *pairing, bool simplify_job) {
    struct match_worker *worker = pairing->worker;
    struct requirements requirements = {
        .of_job = ad_find(pairing->job, &worker->matcher->policy->requirements),
        .irregular = job_is_irregular(pairing),
    };
    if (requirements.of_job && simplify_job) {
        evaluator_seed(worker->evaluator, worker->matcher->seed ^ pairing->seed);
        const struct expr *simplified =
            simplify(worker->evaluator, &worker->arena, requirements.of_job, pairing->job, false);
        requirements.of_job = simplified ? simplified : requirements.of_job;
    }
    if (requirements.of_job && !requirements.irregular) {
        compile_clauses(pairing, &requirements);
    }
    return requirements;
}

/* Starts with the clause that ruled out the last batch, as it is likely to rule out this one. */
static uint64_t test_certain_clauses(const struct pairing *pairing,
                                     const struct clause_list *clauses, uint32_t batch,
                                     uint64_t active, uint64_t *unsure) {
    size_t *hint = &pairing->worker->last_refusal;
    if (*hint < clauses->count && price_of(clauses->terms[*hint]) == CHEAPEST) {
        active = term_test(pairing, clauses->terms[*hint], batch, active, unsure);
    }
    for (size_t i = clauses->doubtful; active && i < clauses->count; i++) {
        active = term_test(pairing, clauses->terms[i], batch, active, unsure);
        *hint = active ? *hint : i;
    }
    return active;
}

static uint64_t test_clauses(const struct pairing *pairing, const struct clause_list *clauses,
                             uint32_t batch, uint64_t active, uint64_t *unsure) {
    uint64_t doubted = 0, passing = active;
    for (size_t i = 0; active && i < clauses->doubtful; i++) {
        passing &= term_test(pairing, clauses->terms[i], batch, active, &doubted);
    }
    passing &= ~doubted;
    *unsure |= doubted;
    return doubted | (passing ? test_certain_clauses(pairing, clauses, batch, passing, unsure) : 0);
}

static bool row_matches(const struct pairing *pairing, const struct expr *of_job, uint32_t row) {
    const struct expr *of_slot = slot_requirements(pairing->worker, row);
    return of_slot && value_is_true(evaluate_for_row(pairing, of_slot, in_slot, row)) &&
           value_is_true(evaluate_for_row(pairing, of_job, in_job, row));
}

uint64_t requirements_test(const struct pairing *pairing, const struct requirements *requirements,
                           uint32_t batch, uint64_t active) {
    if (!requirements->of_job) {
        return 0;
    }
    const struct slot_table *table = &pairing->worker->matcher->table;
    active &= requirements->irregular
                  ? ALL_LANES
                  : ~pairing->worker->matcher->policy->closed[batch] | table->changed[batch];
    uint64_t unsure = requirements->irregular ? active : active & table->irregular[batch];
    const uint64_t regular = active & ~unsure, changed = table->changed[batch];
    uint64_t matching = unsure;
    matching |=
        test_clauses(pairing, &requirements->for_unchanged, batch, regular & ~changed, &unsure);
    matching |=
        test_clauses(pairing, &requirements->for_changed, batch, regular & changed, &unsure);
    for (unsure &= matching; unsure;) {
        const unsigned lane = take_lane(&unsure);
        if (!row_matches(pairing, requirements->of_job, batch * LANES + lane)) {
            matching &= ~lane_bit(lane);
        }
    }
    return matching;
}

void requirements_look_ahead(const struct pairing *pairing, const struct requirements *requirements,
                             uint32_t batch, uint64_t active) {
    const struct clause_list *clauses = &requirements->for_unchanged;
    uint64_t unsure = 0;
    const struct matcher *matcher = pairing->worker->matcher;
    active &= ~(matcher->table.irregular[batch] | matcher->policy->closed[batch]);
    for (size_t i = 0; active && i < clauses->count; i++) {
        if (!(clauses->terms[i]->flags & TERM_VOLATILE)) {
            active = term_test(pairing, clauses->terms[i], batch, active, &unsure);
        }
    }
}
