#include "match/pattern.h"

#include "base/map.h"
#include "classad/functions/function.h"

/* Past these the trees have too little in common, and the scalar evaluator is the cheaper way. */
enum { MAX_ALTERNATIVES = 12, MAX_NODES = 2048, MAX_DEPTH = 128 };

int vector_form(const struct expr *node) {
    if (node->kind == EXPR_OPERATOR) {
        return node->op == OP_SUBSCRIPT ? NO_VECTOR_FORM : node->op;
    }
    if (node->kind != EXPR_CALL) {
        return NO_VECTOR_FORM;
    }
    const struct text name = node->name.text;
    if (node->count == 3 && text_equal_nocase(name, TEXT("ifThenElse"))) {
        return OP_CONDITIONAL;
    }
    if (node->count == 1 && (text_equal_nocase(name, TEXT("isUndefined")) ||
                             text_equal_nocase(name, TEXT("isError")))) {
        return OP_IS;
    }
    return NO_VECTOR_FORM;
}

bool may_rescope(const struct expr *tree, bool (*is_own)(void *context, const struct name *name),
                 void *context) {
    if (!(tree->traits & TRAIT_RESCOPES)) {
        return false;
    }
    if (call_rescopes(tree) && call_has_flag(tree, FUNCTION_TAKES_REFERENCE)) {
        const enum reference_kind kind = expr_reference_kind(tree->children[0]);
        if (!is_own || (kind != REFERENCE_BARE && kind != REFERENCE_MY) ||
            !is_own(context, &tree->children[0]->name)) {
            return true;
        }
    }
    for (uint32_t i = 0; i < tree->count; i++) {
        if (may_rescope(tree->children[i], is_own, context)) {
            return true;
        }
    }
    return false;
}

/* A part of one of the distinct trees. */
struct entry {
    const struct expr *tree;
    uint32_t origin;
};

struct merger {
    struct match_worker *worker;
    const uint32_t *origin_of_row;
    uint32_t origins;
    unsigned nodes;
};

static struct pattern *new_pattern(struct merger *merger, enum pattern_kind kind) {
    struct pattern *pattern = ARENA_NEW(&merger->worker->arena, struct pattern);
    pattern->kind = kind;
    merger->nodes++;
    return pattern;
}

/* For each origin its tree, or NULL if it is not among the entries. */
static const struct expr **by_origin(struct merger *merger, const struct entry *entries,
                                     size_t count) {
    const struct expr **trees =
        ARENA_ARRAY(&merger->worker->scratch, const struct expr *, merger->origins);
    for (size_t i = 0; i < count; i++) {
        trees[entries[i].origin] = entries[i].tree;
    }
    return trees;
}

static const struct pattern *merge_literals(struct merger *merger, const struct entry *entries,
                                            size_t count) {
    struct match_worker *worker = merger->worker;
    const struct slot_table *table = &worker->matcher->table;
    struct datum *data = ARENA_ARRAY(&worker->scratch, struct datum, merger->origins);
    for (size_t i = 0; i < count; i++) {
        data[entries[i].origin] = datum_of(worker, entries[i].tree->literal);
    }
    const size_t size = table->batches * sizeof(struct stored_batch);
    struct stored_batch *values = memset(arena_aligned(&worker->arena, size), 0, size);
    for (uint32_t row = 0; row < table->rows; row++) {
        const struct datum datum = data[merger->origin_of_row[row]];
        values[row / LANES].is[datum.type] |= lane_bit(row % LANES);
        values[row / LANES].lanes[row % LANES] = datum.lane;
    }
    struct pattern *pattern = new_pattern(merger, PATTERN_VALUES);
    pattern->values = values;
    return pattern;
}

static const struct pattern *merge_opaque(struct merger *merger, const struct entry *entries,
                                          size_t count) {
    struct match_worker *worker = merger->worker;
    const uint32_t rows = worker->matcher->table.rows;
    const struct expr **trees = by_origin(merger, entries, count);
    struct pattern *pattern = new_pattern(merger, PATTERN_OPAQUE);
    pattern->trees = ARENA_NEW(&worker->arena, struct row_trees);
    pattern->trees->of_row = ARENA_ARRAY(&worker->arena, const struct expr *, rows);
    for (uint32_t row = 0; row < rows; row++) {
        pattern->trees->of_row[row] = trees[merger->origin_of_row[row]];
    }
    for (size_t i = 0; i < count; i++) {
        pattern->trees->may_rescope |= may_rescope(entries[i].tree, NULL, NULL);
    }
    return pattern;
}

static const uint64_t *rows_of(struct merger *merger, const struct entry *entries, size_t count) {
    const struct expr **trees = by_origin(merger, entries, count);
    uint64_t *rows = rows_create(merger->worker);
    for (uint32_t row = 0; row < merger->worker->matcher->table.rows; row++) {
        if (trees[merger->origin_of_row[row]]) {
            rows_add(rows, row);
        }
    }
    return rows;
}

static bool is_opaque(const struct expr *node) {
    return node->kind != EXPR_LITERAL && expr_reference_kind(node) == REFERENCE_NONE &&
           vector_form(node) == NO_VECTOR_FORM;
}

/* Whether one pattern node can stand for both. */
static bool same_head(const struct expr *a, const struct expr *b) {
    if (is_opaque(a) || is_opaque(b)) {
        return is_opaque(a) && is_opaque(b);
    }
    if (a->kind != b->kind) {
        return false;
    }
    if (a->kind == EXPR_LITERAL || a->kind == EXPR_OPERATOR) {
        return a->kind == EXPR_LITERAL || a->op == b->op;
    }
    return name_equal(&a->name, &b->name) && expr_reference_kind(a) == expr_reference_kind(b);
}

/* Moves the entries that have the head of the first to the front, and counts them. */
static size_t gather_same_head(struct entry *entries, size_t count) {
    size_t same = 1;
    for (size_t i = 1; i < count; i++) {
        if (same_head(entries[0].tree, entries[i].tree)) {
            const struct entry moved = entries[i];
            entries[i] = entries[same];
            entries[same++] = moved;
        }
    }
    return same;
}

static bool all_equal(const struct entry *entries, size_t count) {
    for (size_t i = 1; i < count; i++) {
        if (entries[i].tree != entries[0].tree && !expr_equal(entries[i].tree, entries[0].tree)) {
            return false;
        }
    }
    return true;
}

static const struct pattern *merge(struct merger *merger, struct entry *entries, size_t count,
                                   unsigned depth, unsigned alternatives);

static const struct pattern *merge_children(struct merger *merger, const struct entry *entries,
                                            size_t count, unsigned depth) {
    struct pattern *pattern = new_pattern(merger, PATTERN_NODE);
    pattern->tree = entries[0].tree;
    struct entry *children = arena_alloc(&merger->worker->scratch, count * sizeof *children);
    for (uint32_t child = 0; child < pattern->tree->count; child++) {
        for (size_t i = 0; i < count; i++) {
            children[i] = (struct entry){entries[i].tree->children[child], entries[i].origin};
        }
        pattern->children[child] = merge(merger, children, count, depth + 1, 1);
    }
    return pattern;
}

static const struct pattern *merge_entries(struct merger *merger, struct entry *entries,
                                           size_t count, unsigned depth, unsigned alternatives) {
    const struct expr *first = entries[0].tree;
    const size_t same = gather_same_head(entries, count);
    if (same == count &&
        (expr_reference_kind(first) != REFERENCE_NONE || all_equal(entries, count))) {
        struct pattern *pattern = new_pattern(merger, PATTERN_TREE);
        pattern->tree = first;
        return pattern;
    }
    if (same == count && first->kind == EXPR_LITERAL) {
        return merge_literals(merger, entries, count);
    }
    if ((same == count && is_opaque(first)) || alternatives == MAX_ALTERNATIVES ||
        merger->nodes >= MAX_NODES || depth >= MAX_DEPTH) {
        return merge_opaque(merger, entries, count);
    }
    if (same == count) {
        return merge_children(merger, entries, count, depth);
    }
    struct pattern *choice = new_pattern(merger, PATTERN_CHOICE);
    choice->rows = rows_of(merger, entries, same);
    choice->children[0] = merge(merger, entries, same, depth + 1, 1);
    choice->children[1] = merge(merger, entries + same, count - same, depth + 1, alternatives + 1);
    return choice;
}

static const struct pattern *merge(struct merger *merger, struct entry *entries, size_t count,
                                   unsigned depth, unsigned alternatives) {
    for (size_t i = 0; i < count; i++) {
        while (entries[i].tree->kind == EXPR_OPERATOR && entries[i].tree->op == OP_PARENTHESES) {
            entries[i].tree = entries[i].tree->children[0];
        }
    }
    const struct arena_mark mark = arena_mark(&merger->worker->scratch);
    const struct pattern *pattern = merge_entries(merger, entries, count, depth, alternatives);
    arena_rewind(&merger->worker->scratch, mark);
    return pattern;
}

const struct pattern *pattern_of_trees(struct match_worker *worker, const struct expr *const *trees,
                                       struct value absent) {
    const uint32_t rows = worker->matcher->table.rows;
    const struct arena_mark mark = arena_mark(&worker->scratch);
    const struct expr *stand_in = expr_literal(&worker->arena, absent);
    uint32_t *origin_of_row = arena_alloc(&worker->scratch, rows * sizeof *origin_of_row);
    struct entry *entries = arena_alloc(&worker->scratch, (rows + 1) * sizeof *entries);
    struct map origins = {.arena = &worker->scratch};
    entries[0] = (struct entry){stand_in, 0};
    for (uint32_t row = 0; row < rows; row++) {
        if (row && trees[row] == trees[row - 1]) {
            origin_of_row[row] = origin_of_row[row - 1];
            continue;
        }
        const uint32_t origin = origin_of_row[row] = map_number(&origins, (uintptr_t)trees[row]);
        entries[origin] = (struct entry){trees[row] ? trees[row] : stand_in, origin};
    }
    struct merger merger = {worker, origin_of_row, rows ? (uint32_t)origins.count : 1, 0};
    const struct pattern *pattern = merge(&merger, entries, merger.origins, 0, 1);
    arena_rewind(&worker->scratch, mark);
    return pattern;
}

const struct pattern *pattern_of_column(struct match_worker *worker, struct column *column) {
    /* acquire pairs with the release below, which publishes the finished pattern */
    const struct pattern *kept = atomic_load_explicit(&column->pattern, memory_order_acquire);
    if (kept) {
        return kept;
    }
    const struct pattern *own = pattern_of_trees(worker, column->cells, value_undefined());
    return atomic_compare_exchange_strong_explicit(&column->pattern, &kept, own,
                                                   memory_order_acq_rel, memory_order_acquire)
               ? own
               : kept;
}
