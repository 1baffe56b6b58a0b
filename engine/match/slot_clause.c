#include "match/slot_clause.h"

#include "classad/operators.h"
#include "classad/simplify.h"
#include "match/conjuncts.h"

const struct expr *simplify_for_row(struct match_worker *worker, const struct expr *tree,
                                    uint32_t row) {
    const struct slot_table *table = &worker->matcher->table;
    const struct listed_ad ad = listed_ad(table->as_received, worker->index, table->slots[row]);
    evaluator_seed(worker->evaluator, hash_mix(worker->matcher->seed, row));
    worker->counters.scalar_evaluations++;
    return simplify(worker->evaluator, &worker->arena, tree, &ad.ad, true);
}

/* Nearly each slot has its own Disk, but folding that in changes nothing. So the other operand is
 * simplified alone, once for many rows, and the comparison goes on naming the column. */
static const struct expr *const *parts_to_simplify(struct match_worker *worker,
                                                   const struct slot_clause *clause) {
    const uint32_t rows = worker->matcher->table.rows;
    if (!clause->bound) {
        return clause->trees;
    }
    const struct expr **parts = arena_alloc(&worker->scratch, rows * sizeof(const struct expr *));
    for (uint32_t row = 0; row < rows; row++) {
        parts[row] =
            clause->trees[row] ? clause->trees[row]->children[!clause->bound_operand] : NULL;
    }
    return parts;
}

/* Of a bound whose other operand is a constant, that constant. */
static const struct expr *simplify_part(struct match_worker *worker,
                                        const struct slot_clause *clause, const struct expr *part,
                                        uint32_t row) {
    const struct expr *simplified = simplify_for_row(worker, part, row),
                      *whole = clause->trees[row];
    if (!simplified || !simplify_stands_alone(worker->evaluator)) {
        return NULL;
    }
    if (!clause->bound || simplified->kind == EXPR_LITERAL) {
        return simplified;
    }
    const struct expr *operands[] = {whole->children[0], whole->children[1]};
    operands[!clause->bound_operand] = simplified;
    return expr_with_children(&worker->arena, whole, operands);
}

static void place_constant(struct slot_clause *clause, const struct expr *constant, uint32_t row) {
    struct value value = constant->literal;
    if (clause->bound) {
        struct value operands[] = {value, value};
        operands[clause->bound_operand] = clause->bound->cells[row]->literal;
        value = operate_binary((enum expr_op)clause->trees[row]->op, operands[0], operands[1]);
    }
    if (clause->bound ? value.type != VALUE_BOOLEAN || constant->is_duration
                      : is_odd_constant(constant)) {
        rows_add(clause->odd, row);
    } else if (!value_is_true(value)) {
        rows_add(clause->closed, row);
    }
}

void slot_clause_simplify(struct match_worker *worker, struct slot_clause *clause) {
    const struct slot_table *table = &worker->matcher->table;
    if (table->changing.count) {
        worker->widened |=
            pattern_fit(worker, &clause->as_written, clause->trees, value_boolean(true));
    }
    const struct arena_mark mark = arena_mark(&worker->scratch);
    const struct expr *const *parts = parts_to_simplify(worker, clause);
    const struct reach *reach = &clause->reach;
    reach_follow(worker, &clause->reach, parts);
    const bool by_row = reach->traits & (TRAIT_HIDDEN_NAMES | TRAIT_RANDOM);
    const struct expr **of_group =
        ARENA_ARRAY(&worker->scratch, const struct expr *, reach->grouping.count);
    clause->failed = rows_create(worker);
    clause->odd = rows_create(worker);
    clause->closed = rows_create(worker);
    for (uint32_t row = 0; row < table->rows; row++) {
        const struct expr **simplified = &of_group[group_of(&reach->grouping, row)];
        if (!parts[row]) {
            continue;
        }
        if (by_row || !*simplified) {
            *simplified = simplify_part(worker, clause, parts[row], row);
        }
        const struct expr *tree = *simplified;
        if (!tree) {
            rows_add(clause->failed, row);
        } else if (tree->kind == EXPR_LITERAL) {
            place_constant(clause, tree, row);
        }
        clause->trees[row] = tree && tree->kind != EXPR_LITERAL ? tree : NULL;
    }
    worker->widened |= pattern_fit(worker, &clause->simplified, clause->trees, value_boolean(true));
    arena_rewind(&worker->scratch, mark);
}
