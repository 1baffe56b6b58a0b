/* Which names a tree reads, and from which ad. */
#include "classad/functions/function.h"
#include "classad/keyword.h"
#include "classad/tree.h"

#define SPELLING(literal)                                                                          \
    { literal, sizeof(literal) - 1 }

static const struct text keyword_spellings[] = {
    [KEYWORD_MY] = SPELLING("my"),
    [KEYWORD_SELF] = SPELLING("self"),
    [KEYWORD_PARENT] = SPELLING("parent"),
    [KEYWORD_ROOT] = SPELLING("root"),
    [KEYWORD_TOPLEVEL] = SPELLING("toplevel"),
    [KEYWORD_TARGET] = SPELLING("target"),
    [KEYWORD_OTHER] = SPELLING("other"),
    [KEYWORD_AD] = SPELLING("ad"),
    [KEYWORD_LEFT] = SPELLING("left"),
    [KEYWORD_RIGHT] = SPELLING("right"),
    [KEYWORD_LEFT_CONTEXT] = SPELLING("lCtx"),
    [KEYWORD_RIGHT_CONTEXT] = SPELLING("rCtx"),
    [KEYWORD_CURRENT_TIME] = SPELLING("CurrentTime"),
    [KEYWORD_SYMMETRIC_MATCH] = SPELLING("symmetricMatch"),
    [KEYWORD_LEFT_MATCHES_RIGHT] = SPELLING("leftMatchesRight"),
    [KEYWORD_RIGHT_MATCHES_LEFT] = SPELLING("rightMatchesLeft"),
    [KEYWORD_LEFT_RANK_VALUE] = SPELLING("leftRankValue"),
    [KEYWORD_RIGHT_RANK_VALUE] = SPELLING("rightRankValue"),
};

enum keyword keyword_of(struct text name) {
    for (size_t i = KEYWORD_NONE + 1; i < COUNT_OF(keyword_spellings); i++) {
        const struct text spelling = keyword_spellings[i];
        if (name.size == spelling.size &&
            ascii_lower(name.data[0]) == ascii_lower(spelling.data[0]) &&
            text_equal_nocase(name, spelling)) {
            return (enum keyword)i;
        }
    }
    return KEYWORD_NONE;
}

const struct text *reserved_names(size_t *count) {
    *count = COUNT_OF(keyword_spellings) - 1;
    return &keyword_spellings[KEYWORD_NONE + 1];
}

bool name_is_reserved(const struct name *name) {
    return keyword_of(name->text) != KEYWORD_NONE;
}

/* The side that `base.name` reads, or REFERENCE_NONE if that takes an evaluation to tell. */
static enum reference_kind side_of(const struct expr *base) {
    if (base->kind != EXPR_NAME) {
        return REFERENCE_NONE;
    }
    if (base->keyword == KEYWORD_MY) {
        return REFERENCE_MY;
    }
    return keyword_is_target(base->keyword) ? REFERENCE_TARGET : REFERENCE_NONE;
}

enum reference_kind expr_reference_kind(const struct expr *expr) {
    if (expr->keyword != KEYWORD_NONE) {
        return REFERENCE_NONE;
    }
    if (expr->kind == EXPR_NAME) {
        return REFERENCE_BARE;
    }
    return expr->kind == EXPR_SELECT ? side_of(expr->children[0]) : REFERENCE_NONE;
}

struct name_walk {
    void (*visit)(void *context, const struct name *name, enum reference_kind kind);
    void *context;
    bool rescoped; /* the walk, which is in the order of evaluation, has met such a call */
};

static enum reference_kind certain_kind(const struct expr *reference) {
    if (reference->kind == EXPR_SELECT) {
        const enum reference_kind side = side_of(reference->children[0]);
        return side == REFERENCE_NONE ? REFERENCE_BARE : side;
    }
    /* The own ad can define `CurrentTime`; the search never gets as far as the other. */
    return reference->keyword == KEYWORD_NONE ? REFERENCE_BARE : REFERENCE_MY;
}

static void walk_names(struct name_walk *walk, const struct expr *expr, bool travels) {
    if (!(expr->traits & TRAIT_REFERS)) {
        return;
    }
    walk->rescoped |= call_rescopes(expr);
    if (expr->kind != EXPR_SELECT || side_of(expr->children[0]) == REFERENCE_NONE) {
        for (uint32_t i = 0; i < expr->count; i++) {
            walk_names(walk, expr->children[i], travels || child_travels(expr, i));
        }
    }
    if (expr_is_reference(expr)) {
        const bool certain = !travels && !walk->rescoped;
        walk->visit(walk->context, &expr->name, certain ? certain_kind(expr) : REFERENCE_BARE);
    }
}

void expr_visit_names(const struct expr *expr,
                      void (*visit)(void *context, const struct name *name, enum reference_kind),
                      void *context) {
    struct name_walk walk = {visit, context, false};
    walk_names(&walk, expr, false);
}
