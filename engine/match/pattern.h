/* The trees that many rows have for one attribute, merged into one.
 *
 * Where the trees agree, so does the pattern; where they differ only in a literal, it has a column
 * of values. A pool in which every host has its own `START` therefore compiles once for each
 * request, as long as the texts have a few shapes. */
#pragma once

#include "match/grouping.h"

enum pattern_kind {
    PATTERN_TREE,   /* every row has `tree` */
    PATTERN_VALUES, /* a literal for each row */
    PATTERN_NODE,   /* the node `tree`, over `children` */
    PATTERN_CHOICE, /* children[0] in `rows`, else children[1] */
    PATTERN_OPAQUE, /* a tree for each row, for the scalar evaluator */
};

struct row_trees {
    const struct expr **of_row;
    bool may_rescope;
    _Atomic(const struct reach *) reach;
};

struct pattern {
    enum pattern_kind kind;
    const struct expr *tree;
    const struct pattern *children[3];
    union {
        const struct stored_batch *values;
        const uint64_t *rows;
        struct row_trees *trees;
    };
};

/* `trees` has one for each row; a row whose tree is NULL gets `absent`, which is a literal. */
const struct pattern *pattern_of_trees(struct match_worker *worker, const struct expr *const *trees,
                                       struct value absent);

/* Rows without the attribute are undefined. Lock-free. */
const struct pattern *pattern_of_column(struct match_worker *worker, struct column *column);

/* Whether the tree has a call such as countMatches(Name, ads) for which `is_own` is false. If
 * `Name` is not the own ad's, HTCondor evaluates the rest of the attribute in the wrong ad. */
bool may_rescope(const struct expr *tree, bool (*is_own)(void *context, const struct name *name),
                 void *context);

enum { NO_VECTOR_FORM = -1 };

/* The operator that does on batches what this node does, or NO_VECTOR_FORM. ifThenElse() is
 * OP_CONDITIONAL; isUndefined() and isError() are OP_IS, with one child. */
int vector_form(const struct expr *node);
