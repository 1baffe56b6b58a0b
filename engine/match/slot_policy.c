#include "match/slot_policy.h"

#include "match/conjuncts.h"
#include "match/slot_clause.h"
#include "match/tracer.h"

/* Clauses of one shape share a pattern. Past MAX_SHAPES, the rest share whichever is free. */
enum { MAX_SHAPES = 96, MAX_CLAUSES = 512, MAX_NESTING = 32, SHAPE_DEPTH = 16 };

/* A taller tree may be too deep for HTCondor, though none of its clauses is. */
enum { MAX_HEIGHT = MAX_EVAL_DEPTH / 2 };

/* An operand of `&&`. If it names an attribute of the slot, that is cut up in its turn. */
struct conjunct {
    const struct expr *tree;
    const struct column *column;
    const struct column *compared[2]; /* the attributes of the slot that it is a comparison of */
    struct slot_clause *clause, *bounds[2]; /* where it goes, once that is known */
};

struct conjuncts {
    size_t count;
    struct conjunct items[];
};

struct builder {
    struct matcher *matcher;
    struct match_worker *worker;
    struct slot_policy *policy;
    struct map conjuncts_of_tree;
    struct column **columns;
    size_t column_count;
};

/* Equal for trees that differ only in their literals. */
static uint64_t shape_of(const struct expr *tree, unsigned depth) {
    if (tree->kind == EXPR_LITERAL || tree->kind == EXPR_LIST || depth == SHAPE_DEPTH) {
        return tree->kind;
    }
    if (tree->kind != EXPR_OPERATOR && tree->kind != EXPR_CALL) {
        return tree->hash;
    }
    uint64_t shape = tree->kind == EXPR_CALL ? tree->name.hash : tree->op;
    for (uint32_t i = 0; i < tree->count; i++) {
        shape = hash_mix(shape, shape_of(tree->children[i], depth + 1));
    }
    return shape;
}

/* NULL unless the tree names an attribute that some slot has. */
static const struct column *column_named(struct builder *builder, const struct expr *tree) {
    const enum reference_kind kind = expr_reference_kind(tree);
    const struct column *column = kind == REFERENCE_BARE || kind == REFERENCE_MY
                                      ? table_column(builder->worker, &tree->name)
                                      : NULL;
    return column && column->cells ? column : NULL;
}

static const struct column *column_compared(struct builder *builder, const struct expr *tree,
                                            unsigned operand) {
    const struct slot_table *table = &builder->matcher->table;
    const struct column *column = tree->kind == EXPR_OPERATOR && tree->op <= OP_ISNT
                                      ? column_named(builder, tree->children[operand])
                                      : NULL;
    for (size_t i = 0; column && i < table->inserted.count; i++) {
        column = name_equal(&table->inserted.items[i], &column->name) ? NULL : column;
    }
    return column;
}

static struct conjuncts *conjuncts_of(struct builder *builder, const struct expr *tree) {
    union map_value *known = map_at(&builder->conjuncts_of_tree, tree->hash);
    if (known->pointer) {
        return known->pointer;
    }
    struct arena *scratch = &builder->worker->scratch;
    tree_list trees = {0};
    cut_into_conjuncts(scratch, tree, &trees);
    struct conjuncts *conjuncts = known->pointer =
        arena_alloc(scratch, sizeof *conjuncts + trees.count * sizeof *conjuncts->items);
    conjuncts->count = trees.count;
    for (size_t i = 0; i < trees.count; i++) {
        const struct expr *part = trees.items[i];
        conjuncts->items[i] = (struct conjunct){
            .tree = part,
            .column = column_named(builder, part),
            .compared = {column_compared(builder, part, 0), column_compared(builder, part, 1)}};
    }
    return conjuncts;
}

static void clear_trees(struct builder *builder, struct slot_clause *clause) {
    clause->trees =
        ARENA_ARRAY(&builder->worker->scratch, const struct expr *, builder->matcher->table.rows);
}

static struct slot_clause *new_clause(struct builder *builder, const struct column *bound,
                                      unsigned operand) {
    struct slot_clause *clause = ARENA_NEW(&builder->worker->kept, struct slot_clause);
    clause->bound = bound;
    clause->bound_operand = operand;
    clear_trees(builder, clause);
    LIST_PUSH(&builder->worker->kept, &builder->policy->clauses, clause);
    return clause;
}

/* Rows of one bound may differ in nothing but the other operand. */
static struct slot_clause *clause_for(struct builder *builder, const struct expr *tree,
                                      const struct column *bound, unsigned operand) {
    struct map *shapes = &builder->policy->clause_of_shape;
    uint64_t shape = hash_mix(shape_of(tree, 0), bound ? 1 + operand : 0);
    if (shapes->count >= MAX_SHAPES && !map_get(shapes, shape).pointer) {
        shape = 0;
        bound = NULL;
    }
    union map_value *known = map_at(shapes, shape);
    if (!known->pointer) {
        known->pointer = new_clause(builder, bound, operand);
    }
    return known->pointer;
}

static struct slot_clause *first_clause(struct builder *builder, struct conjunct *conjunct,
                                        uint32_t row) {
    struct slot_clause **clause = &conjunct->clause;
    const struct column *bound = NULL;
    unsigned operand = 2;
    while (!bound && operand-- > 0) {
        const struct column *column = conjunct->compared[operand];
        if (column && is_plain_number(column->cells[row])) {
            bound = column;
            clause = &conjunct->bounds[operand];
        }
    }
    if (!*clause) {
        *clause = clause_for(builder, conjunct->tree, bound, operand);
    }
    return *clause;
}

static bool place(struct builder *builder, struct conjunct *conjunct, uint32_t row) {
    struct slot_clause *clause = first_clause(builder, conjunct, row);
    while (clause->trees[row] && clause->trees[row]->hash != conjunct->tree->hash) {
        if (!clause->alike) {
            if (builder->policy->clauses.count >= MAX_CLAUSES) {
                return false;
            }
            clause->alike = new_clause(builder, clause->bound, clause->bound_operand);
        }
        clause = clause->alike;
    }
    clause->trees[row] = conjunct->tree;
    return true;
}

/* False if the row's policy is too large or circular. `budget` bounds the references followed. */
static bool place_all(struct builder *builder, const struct expr *tree, uint32_t row,
                      unsigned depth, unsigned *budget) {
    if (depth == MAX_NESTING || tree->height > MAX_HEIGHT || --*budget == 0) {
        return false;
    }
    struct conjuncts *conjuncts = conjuncts_of(builder, tree);
    for (size_t i = conjuncts->count; i-- > 0;) {
        struct conjunct *conjunct = &conjuncts->items[i];
        const struct column *column = conjunct->column;
        const struct expr *inner = column && !column->values ? column->cells[row] : NULL;
        const bool placed = inner && inner->kind == EXPR_OPERATOR
                                ? place_all(builder, inner, row, depth + 1, budget)
                                : place(builder, conjunct, row);
        if (!placed) {
            return false;
        }
    }
    return true;
}

static void cut_rows(struct builder *builder) {
    struct slot_table *table = &builder->matcher->table;
    const struct column *column = table_column(builder->worker, &builder->policy->requirements);
    const struct expr *missing = expr_literal(&builder->worker->arena, value_boolean(false));
    for (size_t i = 0; i < builder->policy->clauses.count; i++) {
        clear_trees(builder, builder->policy->clauses.items[i]);
    }
    for (uint32_t row = 0; row < table->rows; row++) {
        unsigned budget = MAX_CLAUSES;
        const struct expr *tree =
            column->cells && column->cells[row] ? column->cells[row] : missing;
        if (!rows_contain(table->irregular, row) && !place_all(builder, tree, row, 0, &budget)) {
            rows_add(table->irregular, row);
        }
    }
}

static void fit_clause_or_column(void *argument, unsigned index, size_t item) {
    const struct builder *builder = argument;
    struct match_worker *worker = &builder->matcher->workers[index];
    const size_t clauses = builder->policy->clauses.count;
    if (item < clauses) {
        trace_begin(worker, SIMPLIFYING_CLAUSE, builder->policy->clauses.items[item]);
        slot_clause_simplify(worker, builder->policy->clauses.items[item]);
        trace_end(worker);
    } else {
        pattern_renew_column(worker, builder->columns[item - clauses]);
    }
}

/* Takes note of the rows that the clauses leave out. */
static void settle_exceptions(struct builder *builder) {
    struct slot_table *table = &builder->matcher->table;
    struct slot_policy *policy = builder->policy;
    const struct expr **uncut =
        ARENA_ARRAY(&builder->worker->scratch, const struct expr *, table->rows);
    for (uint32_t batch = 0; batch < table->batches; batch++) {
        uint64_t odd = 0;
        for (size_t i = 0; i < policy->clauses.count; i++) {
            odd |= policy->clauses.items[i]->odd[batch];
            table->irregular[batch] |= policy->clauses.items[i]->failed[batch];
            policy->closed[batch] |= policy->clauses.items[i]->closed[batch];
        }
        policy->closed[batch] &= ~table->irregular[batch];
        table->any_irregular |= table->irregular[batch] != 0;
        while (odd) {
            const uint32_t row = batch * LANES + take_lane(&odd);
            uncut[row] = slot_requirements(builder->worker, row);
        }
    }
    builder->worker->widened |=
        pattern_fit(builder->worker, &policy->uncut, uncut, value_boolean(true));
}

static void list_pattern(struct builder *builder, pattern_list *list,
                         const struct pattern *pattern) {
    if (pattern && (pattern->kind != PATTERN_TREE || pattern->tree->kind != EXPR_LITERAL ||
                    !value_is_true(pattern->tree->literal))) {
        LIST_PUSH(&builder->worker->arena, list, pattern);
    }
}

static void list_patterns(struct builder *builder) {
    struct slot_policy *policy = builder->policy;
    policy->simplified = policy->as_written = (pattern_list){0};
    for (size_t i = 0; i < policy->clauses.count; i++) {
        list_pattern(builder, &policy->simplified, policy->clauses.items[i]->simplified);
        list_pattern(builder, &policy->as_written, policy->clauses.items[i]->as_written);
    }
    list_pattern(builder, &policy->simplified, policy->uncut);
}

static bool has_widened(const struct matcher *matcher) {
    bool widened = false;
    for (unsigned i = 0; i < matcher->worker_count; i++) {
        widened |= matcher->workers[i].widened;
    }
    return widened;
}

void slot_policy_build(struct matcher *matcher) {
    struct match_worker *worker = &matcher->workers[0];
    const bool is_first = !matcher->policy;
    if (is_first) {
        matcher->policy = ARENA_NEW(&worker->kept, struct slot_policy);
        matcher->policy->requirements = NAME("Requirements");
        matcher->policy->clause_of_shape.arena = &worker->kept;
    }
    struct slot_policy *policy = matcher->policy;
    policy->whole = ARENA_ARRAY(&worker->arena, const struct expr *, matcher->table.rows);
    policy->closed = rows_create(worker);
    const struct arena_mark mark = arena_mark(&worker->scratch);
    struct builder builder = {.matcher = matcher,
                              .worker = worker,
                              .policy = policy,
                              .conjuncts_of_tree.arena = &worker->scratch};
    builder.columns = table_columns(matcher, &builder.column_count);
    cut_rows(&builder);
    workers_for_each(matcher->threads, policy->clauses.count + builder.column_count,
                     fit_clause_or_column, &builder);
    settle_exceptions(&builder);
    list_patterns(&builder);
    arena_rewind(&worker->scratch, mark);
    if (!is_first && has_widened(matcher)) {
        matcher_forget_code(matcher);
    }
}

const struct expr *slot_requirements(struct match_worker *worker, uint32_t row) {
    const struct slot_policy *policy = worker->matcher->policy;
    const struct listed_ad ad = table_original_ad(worker, row);
    const struct expr *original = ad_find(&ad.ad, &policy->requirements);
    /* A slot gets its own Requirements back when it is matched (UnoptimizeAdForMatchmaking). */
    if (!original || rows_contain(worker->matcher->table.changed, row)) {
        return original;
    }
    if (!policy->whole[row]) {
        const struct expr *simplified = simplify_for_row(worker, original, row);
        policy->whole[row] = simplified ? simplified : original;
    }
    return policy->whole[row];
}
