#include "match/slot_policy.h"

#include "base/map.h"
#include "classad/simplify.h"

/* Clauses of one shape share a pattern. Past MAX_SHAPES, the rest share whichever is free. */
enum { MAX_SHAPES = 96, MAX_CLAUSES = 512, MAX_NESTING = 32, SHAPE_DEPTH = 16 };

/* A taller tree may be too deep for HTCondor, though none of its clauses is. */
enum { MAX_HEIGHT = MAX_EVAL_DEPTH / 2 };

struct clause {
    const struct expr **trees; /* by row; NULL where the row does not have it */
    struct clause *alike;      /* for a row that has the shape again */
    const struct pattern *pattern;
    uint64_t *failed, *odd, *closed; /* rows that the pattern leaves out */
};

/* An operand of `&&`. If it names an attribute of the slot, that is cut up in its turn. */
struct conjunct {
    const struct expr *tree;
    const struct column *column;
    struct clause *clause;
};

typedef LIST(struct conjunct) conjunct_list;

struct builder {
    struct matcher *matcher;
    struct match_worker *worker;
    struct arena *arena;
    struct map conjuncts_of_tree, clause_of_shape;
    LIST(struct clause *) clauses;
};

static bool is_operator(const struct expr *tree, enum expr_op op) {
    return tree->kind == EXPR_OPERATOR && tree->op == op;
}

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

/* HTCondor regroups the constants of a chain of `&&` together with those of an operand such as
 * `x + 1`, so such a chain is only right when it is simplified whole. */
static bool regroups(const struct expr *tree) {
    return is_operator(tree, OP_ADD) || is_operator(tree, OP_MULTIPLY) ||
           is_operator(tree, OP_BIT_AND) || is_operator(tree, OP_BIT_OR) ||
           is_operator(tree, OP_BIT_XOR);
}

static bool can_be_cut(const struct expr *chain) {
    for (; is_operator(chain, OP_AND); chain = chain->children[0]) {
        if (regroups(chain->children[1])) {
            return false;
        }
    }
    return !regroups(chain);
}

static void cut(struct builder *builder, const struct expr *tree, conjunct_list *conjuncts) {
    while (is_operator(tree, OP_PARENTHESES)) {
        tree = tree->children[0];
    }
    if (is_operator(tree, OP_AND) && can_be_cut(tree)) {
        for (; is_operator(tree, OP_AND); tree = tree->children[0]) {
            cut(builder, tree->children[1], conjuncts);
        }
        cut(builder, tree, conjuncts);
        return;
    }
    const enum reference_kind kind = expr_reference_kind(tree);
    const bool own = kind == REFERENCE_BARE || kind == REFERENCE_MY;
    LIST_PUSH(
        builder->arena, conjuncts,
        (struct conjunct){tree, own ? table_column(builder->worker, &tree->name) : NULL, NULL});
}

static conjunct_list *conjuncts_of(struct builder *builder, const struct expr *tree) {
    union map_value *known = map_at(&builder->conjuncts_of_tree, (uintptr_t)tree);
    if (!known->pointer) {
        known->pointer = ARENA_NEW(builder->arena, conjunct_list);
        cut(builder, tree, known->pointer);
    }
    return known->pointer;
}

static struct clause *new_clause(struct builder *builder) {
    struct clause *clause = ARENA_NEW(builder->arena, struct clause);
    clause->trees = ARENA_ARRAY(builder->arena, const struct expr *, builder->matcher->table.rows);
    LIST_PUSH(builder->arena, &builder->clauses, clause);
    return clause;
}

static struct clause *clause_for(struct builder *builder, const struct expr *tree) {
    const uint64_t shape = builder->clause_of_shape.count < MAX_SHAPES ? shape_of(tree, 0) : 0;
    union map_value *known = map_at(&builder->clause_of_shape, shape);
    if (!known->pointer) {
        known->pointer = new_clause(builder);
    }
    return known->pointer;
}

static bool place(struct builder *builder, struct conjunct *conjunct, uint32_t row) {
    if (!conjunct->clause) {
        conjunct->clause = clause_for(builder, conjunct->tree);
    }
    struct clause *clause = conjunct->clause;
    while (clause->trees[row] && clause->trees[row] != conjunct->tree) {
        if (!clause->alike && builder->clauses.count >= MAX_CLAUSES) {
            return false;
        }
        clause = clause->alike = clause->alike ? clause->alike : new_clause(builder);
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
    const conjunct_list *conjuncts = conjuncts_of(builder, tree);
    for (size_t i = conjuncts->count; i-- > 0;) {
        struct conjunct *conjunct = &conjuncts->items[i];
        const struct column *column = conjunct->column;
        const struct expr *inner = column && column->cells ? column->cells[row] : NULL;
        const bool placed = inner && inner->kind == EXPR_OPERATOR
                                ? place_all(builder, inner, row, depth + 1, budget)
                                : place(builder, conjunct, row);
        if (!placed) {
            return false;
        }
    }
    return true;
}

static const struct expr *simplify_for_row(struct match_worker *worker, const struct expr *tree,
                                           uint32_t row) {
    const struct slot_table *table = &worker->matcher->table;
    const struct listed_ad ad = listed_ad(table->as_received, worker->index, table->slots[row]);
    evaluator_seed(worker->evaluator, hash_mix(worker->matcher->seed, row));
    worker->counters.scalar_evaluations++;
    return simplify(worker->evaluator, &worker->arena, tree, &ad.ad, true);
}

/* What becomes of such a constant depends on its neighbours: HTCondor simplifies
 * `x && undefined && true` to `x`. */
static bool is_odd_constant(const struct expr *tree) {
    bool truth;
    return tree->kind == EXPR_LITERAL &&
           (tree->is_duration || !value_as_truth(tree->literal, &truth));
}

static void simplify_clause(void *argument, unsigned index, size_t item) {
    const struct builder *builder = argument;
    struct match_worker *worker = &builder->matcher->workers[index];
    struct clause *clause = builder->clauses.items[item];
    const struct reach *reach = reach_of_trees(worker, &worker->arena, clause->trees);
    const bool by_row = reach->traits & (TRAIT_HIDDEN_NAMES | TRAIT_RANDOM);
    const struct arena_mark mark = arena_mark(&worker->scratch);
    const struct expr **of_group =
        ARENA_ARRAY(&worker->scratch, const struct expr *, reach->grouping.count);
    clause->failed = rows_create(worker);
    clause->odd = rows_create(worker);
    clause->closed = rows_create(worker);
    for (uint32_t row = 0; row < builder->matcher->table.rows; row++) {
        const struct expr **simplified = &of_group[group_of(&reach->grouping, row)];
        if (!clause->trees[row]) {
            continue;
        }
        if (by_row || !*simplified) {
            *simplified = simplify_for_row(worker, clause->trees[row], row);
        }
        const struct expr *tree = *simplified;
        clause->trees[row] = tree && tree->kind != EXPR_LITERAL ? tree : NULL;
        if (!tree || is_odd_constant(tree)) {
            rows_add(tree ? clause->odd : clause->failed, row);
        } else if (tree->kind == EXPR_LITERAL && !value_is_true(tree->literal)) {
            rows_add(clause->closed, row);
        }
    }
    clause->pattern = pattern_of_trees(worker, clause->trees, value_boolean(true));
    arena_rewind(&worker->scratch, mark);
}

static void add_clause(struct slot_policy *policy, const struct pattern *pattern) {
    if (pattern->kind != PATTERN_TREE || pattern->tree->kind != EXPR_LITERAL ||
        !value_is_true(pattern->tree->literal)) {
        policy->clauses[policy->clause_count++] = pattern;
    }
}

/* Rows with an odd constant get one more clause: their Requirements, simplified whole. */
static void collect_clauses(struct builder *builder, struct slot_policy *policy) {
    struct slot_table *table = &builder->matcher->table;
    const struct expr **uncut = NULL;
    for (uint32_t batch = 0; batch < table->batches; batch++) {
        uint64_t odd = 0;
        for (size_t i = 0; i < builder->clauses.count; i++) {
            odd |= builder->clauses.items[i]->odd[batch];
            table->irregular[batch] |= builder->clauses.items[i]->failed[batch];
            policy->closed[batch] |= builder->clauses.items[i]->closed[batch];
        }
        policy->closed[batch] &= ~table->irregular[batch];
        table->any_irregular |= table->irregular[batch] != 0;
        while (odd) {
            const uint32_t row = batch * LANES + take_lane(&odd);
            uncut = uncut ? uncut : ARENA_ARRAY(builder->arena, const struct expr *, table->rows);
            uncut[row] = slot_requirements(builder->worker, row);
        }
    }
    for (size_t i = 0; i < builder->clauses.count; i++) {
        add_clause(policy, builder->clauses.items[i]->pattern);
    }
    if (uncut) {
        add_clause(policy, pattern_of_trees(builder->worker, uncut, value_boolean(true)));
    }
}

static void cut_rows(struct builder *builder, const struct name *requirements) {
    struct slot_table *table = &builder->matcher->table;
    const struct column *column = table_column(builder->worker, requirements);
    const struct expr *missing = expr_literal(&builder->worker->arena, value_boolean(false));
    for (uint32_t row = 0; row < table->rows; row++) {
        unsigned budget = MAX_CLAUSES;
        const struct expr *tree =
            column->cells && column->cells[row] ? column->cells[row] : missing;
        if (!rows_contain(table->irregular, row) && !place_all(builder, tree, row, 0, &budget)) {
            rows_add(table->irregular, row);
        }
    }
}

void slot_policy_build(struct matcher *matcher) {
    struct slot_table *table = &matcher->table;
    struct match_worker *worker = &matcher->workers[0];
    struct arena *scratch = &worker->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct builder builder = {.matcher = matcher,
                              .worker = worker,
                              .arena = scratch,
                              .conjuncts_of_tree.arena = scratch,
                              .clause_of_shape.arena = scratch};
    struct slot_policy *policy = ARENA_NEW(&worker->arena, struct slot_policy);
    policy->requirements = NAME("Requirements");
    cut_rows(&builder, &policy->requirements);
    workers_for_each(matcher->threads, builder.clauses.count, simplify_clause, &builder);

    policy->clauses =
        ARENA_ARRAY(&worker->arena, const struct pattern *, builder.clauses.count + 1);
    policy->whole = ARENA_ARRAY(&worker->arena, const struct expr *, table->rows);
    policy->closed = rows_create(worker);
    matcher->policy = policy;
    collect_clauses(&builder, policy);
    arena_rewind(scratch, mark);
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
