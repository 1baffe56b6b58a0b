#include "match/grouping.h"

/* A name that only a few rows mention, such as that of one GPU's ad, is not worth a column. */
enum { USES_FOR_A_COLUMN = 32, MAX_CHAIN = 1024 };

struct mention {
    const struct name *name;
    const struct column *column;
};

/* A distinct tree that has references. */
struct referring_tree {
    LIST(struct mention) mentions;
    uint32_t uses;
    uint32_t last_row; /* plus one: each row walks a tree once, which also ends cycles */
};

struct walk {
    struct match_worker *worker;
    struct reach *reach;
    struct map trees, known_names;
    struct referring_tree *learning;
    uint8_t traits;
    uint32_t row;
};

static void learn_mention(void *context, const struct name *name, enum reference_kind kind) {
    (void)kind; /* functions such as countMatches() can swap the sides */
    struct walk *walk = context;
    LIST_PUSH(&walk->worker->scratch, &walk->learning->mentions, (struct mention){name, NULL});
    if (map_number(&walk->known_names, name->hash) == walk->reach->names.count) {
        struct arena *kept = &walk->worker->kept;
        LIST_PUSH(kept, &walk->reach->names,
                  (struct name){text_copy(kept, name->text), name->hash});
    }
}

static struct referring_tree *learn_tree(struct walk *walk, const struct expr *tree) {
    union map_value *known = map_at(&walk->trees, tree->hash);
    if (!known->pointer) {
        known->pointer = walk->learning = ARENA_NEW(&walk->worker->scratch, struct referring_tree);
        expr_visit_names(tree, learn_mention, walk);
    }
    return known->pointer;
}

static const struct expr *follow(struct walk *walk, struct mention *mention, uint32_t uses) {
    if (!mention->column && uses >= USES_FOR_A_COLUMN) {
        mention->column = table_column(walk->worker, mention->name);
    }
    if (mention->column) {
        return mention->column->cells ? mention->column->cells[walk->row] : NULL;
    }
    const struct listed_ad ad = table_original_ad(walk->worker, walk->row);
    return ad_find(&ad.ad, mention->name);
}

static uint64_t digest(struct walk *walk, const struct expr *tree, unsigned depth) {
    if (!tree) {
        return 0;
    }
    walk->traits |= tree->traits;
    uint64_t hash = tree->hash;
    if (!(tree->traits & TRAIT_REFERS)) {
        return hash;
    }
    if (depth == MAX_CHAIN) {
        walk->traits |= TRAIT_HIDDEN_NAMES;
        return hash;
    }
    struct referring_tree *known = learn_tree(walk, tree);
    if (known->last_row != walk->row + 1) {
        known->last_row = walk->row + 1;
        known->uses++;
        for (size_t i = 0; i < known->mentions.count; i++) {
            const struct expr *next = follow(walk, &known->mentions.items[i], known->uses);
            if (next && next->kind == EXPR_RECORD) {
                map_number(&walk->reach->nested, known->mentions.items[i].name->hash);
            }
            hash = hash_mix(hash, digest(walk, next, depth + 1));
        }
    }
    return hash;
}

/* Numbers the distinct digests. */
static struct grouping group_by(struct match_worker *worker, const uint64_t *digests) {
    const uint32_t rows = worker->matcher->table.rows;
    uint32_t row = 1;
    while (row < rows && digests[row] == digests[0]) {
        row++;
    }
    if (row >= rows) {
        return (struct grouping){NULL, 1};
    }
    struct map numbers = {.arena = &worker->scratch};
    uint32_t *groups = arena_alloc(&worker->arena, rows * sizeof *groups);
    for (row = 0; row < rows; row++) {
        groups[row] = row && digests[row] == digests[row - 1] ? groups[row - 1]
                                                              : map_number(&numbers, digests[row]);
    }
    return (struct grouping){groups, (uint32_t)numbers.count};
}

static bool names_a_changing_column(const struct slot_table *table, const struct walk *walk) {
    for (size_t i = 0; i < table->changing.count; i++) {
        if (map_get(&walk->known_names, table->changing.items[i]->name.hash).number) {
            return true;
        }
    }
    return false;
}

static void list_other_names(struct match_worker *worker, struct reach *reach) {
    memset(&reach->others, 0, sizeof reach->others);
    for (size_t i = 0; i < reach->names.count; i++) {
        if (!map_get(&reach->nested, reach->names.items[i].hash).number) {
            LIST_PUSH(&worker->arena, &reach->others, reach->names.items[i]);
        }
    }
}

bool reach_follow(struct match_worker *worker, struct reach *reach,
                  const struct expr *const *trees) {
    const struct slot_table *table = &worker->matcher->table;
    struct arena *scratch = &worker->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    const struct reach before = *reach;
    struct walk walk = {
        .worker = worker, .reach = reach, .trees.arena = scratch, .known_names.arena = scratch};
    for (size_t i = 0; i < reach->names.count; i++) {
        map_number(&walk.known_names, reach->names.items[i].hash);
    }
    reach->nested.arena = &worker->kept;
    uint64_t *digests = arena_alloc(scratch, table->rows * sizeof *digests);
    for (; walk.row < table->rows; walk.row++) {
        digests[walk.row] = digest(&walk, trees[walk.row], 0);
    }
    reach->grouping = group_by(worker, digests);
    list_other_names(worker, reach);
    reach->traits |= walk.traits;
    reach->meets_change = names_a_changing_column(table, &walk);
    arena_rewind(scratch, mark);
    return reach->names.count != before.names.count || reach->traits != before.traits;
}

const struct reach *reach_once(struct match_worker *worker, _Atomic(struct reach *) *memo,
                               const struct expr *const *trees) {
    /* acquire pairs with the release below, which publishes the finished reach */
    struct reach *kept = atomic_load_explicit(memo, memory_order_acquire);
    if (kept) {
        return kept;
    }
    struct reach *own = ARENA_NEW(&worker->kept, struct reach);
    reach_follow(worker, own, trees);
    return atomic_compare_exchange_strong_explicit(memo, &kept, own, memory_order_acq_rel,
                                                   memory_order_acquire)
               ? own
               : kept;
}

void reach_renew(struct match_worker *worker, _Atomic(struct reach *) *memo,
                 const struct expr *const *trees) {
    /* relaxed: it is from an earlier cycle, and this worker alone renews it */
    struct reach *reach = atomic_load_explicit(memo, memory_order_relaxed);
    if (reach) {
        worker->widened |= reach_follow(worker, reach, trees);
    }
}

/* The grouping of two others. Longer lists fold from the left, and so share their beginnings. */
struct joint {
    struct set_node node;
    const uint32_t *parts[2];
    struct grouping grouping;
};

static bool joint_has_parts(const void *entry, const void *key) {
    const struct joint *a = entry, *b = key;
    return a->parts[0] == b->parts[0] && a->parts[1] == b->parts[1];
}

static struct grouping join(struct match_worker *worker, struct grouping a, struct grouping b) {
    struct slot_table *table = &worker->matcher->table;
    if (a.count == table->rows || b.count == 1) {
        return a;
    }
    if (b.count == table->rows || a.count == 1) {
        return b;
    }
    const struct joint key = {.parts = {a.group_of_row, b.group_of_row}};
    const uint64_t hash = hash_mix((uintptr_t)key.parts[0], (uintptr_t)key.parts[1]);
    struct joint *joint = set_find(&table->groupings, hash, joint_has_parts, &key);
    if (!joint) {
        const struct arena_mark mark = arena_mark(&worker->scratch);
        uint64_t *pairs = arena_alloc(&worker->scratch, table->rows * sizeof *pairs);
        for (uint32_t row = 0; row < table->rows; row++) {
            pairs[row] = (uint64_t)group_of(&a, row) << 32 | group_of(&b, row);
        }
        joint = arena_copy(&worker->arena, &key, sizeof key);
        joint->grouping = group_by(worker, pairs);
        arena_rewind(&worker->scratch, mark);
        joint = set_add(&table->groupings, hash, joint_has_parts, &key, &joint->node);
    }
    return joint->grouping;
}

struct grouping joint_grouping(struct match_worker *worker, const struct reach *const *reaches,
                               size_t count) {
    struct grouping grouping = {NULL, 1};
    for (size_t i = 0; i < count; i++) {
        grouping = join(worker, grouping, reaches[i]->grouping);
    }
    return grouping;
}
