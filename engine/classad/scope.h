/* A scope is an ad in its surroundings. Trees do not know which ad holds them, so values that are
 * lists or ads carry a scope along.
 *
 * A match is laid out as in HTCondor's MatchClassAd, whose parts expressions can reach:
 *
 *     match [LEFT, RIGHT, ...] - context [MY, TARGET, ...] - ad - nested ads
 *
 * with a context and an ad for each side. */
#pragma once

#include "classad/tree.h"

enum scope_kind {
    SCOPE_AD,
    SCOPE_RECORD,
    SCOPE_CONTEXT,
    SCOPE_MATCH,
    SCOPE_ITEMS, /* of a list whose items come from different scopes */
};

enum side { SIDE_LEFT, SIDE_RIGHT };

struct scope {
    enum scope_kind kind;
    enum side side; /* of a SCOPE_AD or a SCOPE_CONTEXT */
    union {
        const struct ad *ad;
        const struct expr *record;        /* also of a context and a match */
        const struct scope *const *homes; /* one for each item */
    };
    const struct scope *parent;
    const struct scope *fallback; /* where a bare name that starts here is sought next */
};

static inline const struct scope *scope_of_record(struct arena *arena, const struct expr *record,
                                                  const struct scope *parent) {
    struct scope *scope = arena_alloc(arena, sizeof *scope);
    *scope = (struct scope){.kind = SCOPE_RECORD, .record = record, .parent = parent};
    return scope;
}

/* The attributes of the scope's own ad. */
static inline const struct expr *scope_record(struct arena *arena, const struct scope *scope) {
    return scope->kind == SCOPE_AD ? ad_to_record(arena, scope->ad) : scope->record;
}

static inline const struct expr *scope_find(const struct scope *scope, const struct name *name) {
    return scope->kind == SCOPE_AD ? ad_find(scope->ad, name) : record_find(scope->record, name);
}

static inline const struct scope *scope_root(const struct scope *scope) {
    while (scope && scope->parent) {
        scope = scope->parent;
    }
    return scope;
}

/* A nested ad gets a new scope each time it is evaluated, so addresses do not tell. */
static inline bool scope_equal(const struct scope *a, const struct scope *b) {
    for (; a != b; a = a->parent, b = b->parent) {
        if (!a || !b || a->kind != SCOPE_RECORD || b->kind != SCOPE_RECORD ||
            a->record != b->record) {
            return false;
        }
    }
    return true;
}

static inline struct value value_ad(const struct scope *scope) {
    return (struct value){.type = VALUE_AD, .ad = scope};
}

static inline struct value value_list(const struct expr *items, const struct scope *scope) {
    return (struct value){.type = VALUE_LIST, .list = {items, scope}};
}

/* The scope in which an item was written. NULL if the list has been cut loose from its ad. */
static inline const struct scope *item_home(struct value list, uint32_t index) {
    const struct scope *scope = list.list.scope;
    return scope && scope->kind == SCOPE_ITEMS ? scope->homes[index] : scope;
}
