/* Expression trees. A tree is immutable, knows nothing of the ad that holds it, and can be shared
 * by any number of ads and threads. */
#pragma once

#include "base/name.h"
#include "classad/value.h"

enum expr_kind {
    EXPR_LITERAL,   /* never a list or an ad */
    EXPR_NAME,      /* name */
    EXPR_ROOT_NAME, /* .name */
    EXPR_SELECT,    /* children[0].name */
    EXPR_OPERATOR,
    EXPR_CALL,
    EXPR_LIST,
    EXPR_RECORD, /* a nested ad: keys[i] = children[i] */
};

enum expr_op {
    OP_LESS,
    OP_LESS_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_GREATER_EQUAL,
    OP_GREATER,
    OP_IS,
    OP_ISNT,
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_SHIFT_RIGHT_UNSIGNED,
    OP_AND,
    OP_OR,
    OP_ELVIS,
    OP_SUBSCRIPT,
    OP_NOT,
    OP_NEGATE,
    OP_PLUS,
    OP_BIT_NOT,
    OP_PARENTHESES,
    OP_CONDITIONAL,
};

/* What a tree's value may depend on besides the attributes that it names. A node has the traits of
 * its children too, but not those of the attributes that it refers to. */
enum expr_trait {
    TRAIT_REFERS = 1 << 0,       /* it has a reference of any kind */
    TRAIT_HIDDEN_NAMES = 1 << 1, /* it may read any attribute: eval(s), TARGET[s], size(MY) */
    TRAIT_CLOCK = 1 << 2,
    TRAIT_RANDOM = 1 << 3,
    TRAIT_ACCOUNTANT = 1 << 4,
    /* countMatches(Name, ads) and its kin. They evaluate the tree that `Name` holds in other ads,
     * where its MY and TARGET may be swapped. HTCondor then stays in the scope in which the search
     * for `Name` ended, so the rest of the attribute cannot be evaluated apart from the call. */
    TRAIT_RESCOPES = 1 << 5,
};

/* Of a tree that the parser or simplify() gives. It keeps recursive walks within the stack. */
enum { MAX_EXPR_HEIGHT = 10000 };

struct function;

struct expr {
    uint8_t kind;     /* enum expr_kind */
    uint8_t op;       /* enum expr_op */
    uint8_t traits;   /* enum expr_trait */
    uint8_t keyword;  /* enum keyword, of a reference */
    bool is_duration; /* a real that was written, and prints, as relTime("...") */
    bool is_orphan;   /* a list or nested ad that cannot see the ad around it: see parse.h */
    uint32_t count;   /* of children */
    uint32_t height;  /* 1 for a leaf */
    uint64_t hash;    /* of all that expr_equal() compares */
    union {
        struct value literal;
        struct {
            struct name name;                /* of a reference or a call */
            const struct function *function; /* of a call; NULL if there is none of that name */
        };
        const struct name *keys; /* distinct, by length and then alphabetically */
    };
    const struct expr *children[];
};

/* Both borrow what they are given: the string of a value, the children. */
const struct expr *expr_literal(struct arena *arena, struct value value);
const struct expr *expr_with_children(struct arena *arena, const struct expr *model,
                                      const struct expr *const *children);

static inline bool expr_is_operator(const struct expr *expr, enum expr_op op) {
    return expr->kind == EXPR_OPERATOR && expr->op == op;
}

static inline const struct expr *expr_without_parentheses(const struct expr *expr) {
    while (expr_is_operator(expr, OP_PARENTHESES)) {
        expr = expr->children[0];
    }
    return expr;
}

/* Whether two trees are the same, up to the case of names. */
bool expr_equal(const struct expr *a, const struct expr *b);

/* A copy that borrows nothing from the original. */
const struct expr *expr_copy(struct arena *arena, const struct expr *expr);

enum reference_kind {
    REFERENCE_NONE,   /* not a reference, or one of the language's own names, or `a.b` */
    REFERENCE_BARE,   /* name: looked for in the own ad, then in the other */
    REFERENCE_MY,     /* MY.name: the own ad only */
    REFERENCE_TARGET, /* TARGET.name or OTHER.name: the other ad only */
};

/* How a node outside any nested ad refers to `expr->name`, provided that neither ad of the pair
 * defines a name for which name_is_reserved(). */
enum reference_kind expr_reference_kind(const struct expr *expr);

/* The names that the language itself resolves: MY, TARGET, CurrentTime and their kin. */
bool name_is_reserved(const struct name *name);
const struct text *reserved_names(size_t *count);

/* Visits each name that the tree may look up in a top-level ad, possibly more than once. Where the
 * side is not certain (inside lists and nested ads, `a.b`, at or after a TRAIT_RESCOPES call) the
 * kind is REFERENCE_BARE, and either ad may be read. The MY of `MY.x` and its kin are left out. */
void expr_visit_names(const struct expr *expr,
                      void (*visit)(void *context, const struct name *name, enum reference_kind),
                      void *context);
