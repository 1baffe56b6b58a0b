/* From a reference to its value: the scoping rules, and the detection of cycles. */
#include "classad/evaluator.h"
#include "classad/keyword.h"

static struct binding bound_to_tree(const struct expr *tree) {
    return (struct binding){.tree = tree};
}

static struct binding bound_to_value(struct value value) {
    return (struct binding){.value = value};
}

static struct binding bound_to_ad(const struct scope *scope) {
    return bound_to_value(scope ? value_ad(scope) : value_undefined());
}

static bool is_unbound(struct binding binding) {
    return !binding.tree && binding.value.type == VALUE_UNDEFINED;
}

/* An ad may define TARGET itself. Few do, so one miss is remembered for the whole evaluation. */
static const struct expr *keyword_in_ad(struct evaluator *evaluator, const struct scope *scope,
                                        const struct name *name, enum keyword keyword) {
    if (evaluator->target_is && keyword_is_target(keyword)) {
        return evaluator->target_is;
    }
    uint32_t *absent = &evaluator->absent_keywords[scope->side];
    if (*absent & (1U << keyword)) {
        return NULL;
    }
    const struct expr *tree = ad_find(scope->ad, name);
    *absent |= tree ? 0 : 1U << keyword;
    return tree;
}

/* This skips HTCondor's detour through `.LEFT` or `.RIGHT`, but not the depth that it takes. */
static struct binding keyword_in_context(struct evaluator *evaluator, enum side side,
                                         enum keyword keyword) {
    if (keyword != KEYWORD_MY && keyword != KEYWORD_AD && !keyword_is_target(keyword)) {
        return bound_to_ad(NULL);
    }
    return evaluator->place.depth < 2
               ? bound_to_value(evaluator_abort(evaluator))
               : bound_to_ad(&evaluator->sides[keyword_is_target(keyword) ? !side : side]);
}

static struct binding keyword_in_match(struct evaluator *evaluator, const struct name *name,
                                       enum keyword keyword) {
    if (keyword == KEYWORD_LEFT || keyword == KEYWORD_RIGHT) {
        return bound_to_ad(&evaluator->sides[keyword == KEYWORD_RIGHT]);
    }
    if (keyword == KEYWORD_LEFT_CONTEXT || keyword == KEYWORD_RIGHT_CONTEXT) {
        return bound_to_ad(&evaluator->contexts[keyword == KEYWORD_RIGHT_CONTEXT]);
    }
    return bound_to_tree(record_find(evaluator->match.record, name));
}

static struct binding keyword_inside(struct evaluator *evaluator, const struct scope *scope,
                                     const struct name *name, enum keyword keyword) {
    switch (scope->kind) {
    case SCOPE_AD:
        return bound_to_tree(keyword_in_ad(evaluator, scope, name, keyword));
    case SCOPE_CONTEXT:
        return keyword_in_context(evaluator, scope->side, keyword);
    case SCOPE_MATCH:
        return keyword_in_match(evaluator, name, keyword);
    default:
        return bound_to_tree(record_find(scope->record, name));
    }
}

struct binding look_inside(struct evaluator *evaluator, const struct scope *scope,
                           const struct name *name) {
    const enum keyword keyword = keyword_of(name->text);
    return keyword == KEYWORD_NONE ? bound_to_tree(scope_find(scope, name))
                                   : keyword_inside(evaluator, scope, name, keyword);
}

static struct binding look_up_keyword(struct evaluator *evaluator, const struct scope *scope,
                                      const struct expr *reference) {
    for (; scope; scope = scope->parent) {
        evaluator->place.current = scope;
        const struct binding own =
            keyword_inside(evaluator, scope, &reference->name, reference->keyword);
        if (!is_unbound(own)) {
            return own;
        }
        switch (reference->keyword) {
        case KEYWORD_MY:
        case KEYWORD_SELF:
            return bound_to_ad(scope);
        case KEYWORD_PARENT:
            return bound_to_ad(scope->parent);
        case KEYWORD_ROOT:
        case KEYWORD_TOPLEVEL:
            return bound_to_ad(evaluator->place.root);
        case KEYWORD_CURRENT_TIME:
            return bound_to_tree(evaluator->clock);
        default:
            break;
        }
    }
    return bound_to_ad(NULL);
}

static const struct expr *look_up_plain(struct evaluator *evaluator, const struct scope *scope,
                                        const struct name *name) {
    for (; scope; scope = scope->parent) {
        evaluator->place.current = scope;
        /* The contexts and the match hold keywords only. */
        const struct expr *tree = scope->kind <= SCOPE_RECORD ? scope_find(scope, name) : NULL;
        if (tree) {
            return tree;
        }
    }
    return NULL;
}

struct binding look_up(struct evaluator *evaluator, const struct scope *start,
                       const struct expr *reference) {
    return reference->keyword == KEYWORD_NONE
               ? bound_to_tree(look_up_plain(evaluator, start, &reference->name))
               : look_up_keyword(evaluator, start, reference);
}

static bool is_pending(const struct pending *attribute) {
    for (const struct pending *outer = attribute->outer; outer; outer = outer->outer) {
        if (name_equal(outer->name, attribute->name) &&
            scope_equal(outer->scope, attribute->scope)) {
            return true;
        }
    }
    return false;
}

static struct value follow(struct evaluator *evaluator, struct binding binding,
                           const struct name *name) {
    struct place *place = &evaluator->place;
    if (!binding.tree && binding.value.type <= VALUE_ERROR) {
        return binding.value;
    }
    if (place->depth <= 0) {
        return evaluator_abort(evaluator);
    }
    if (!binding.tree || binding.tree->kind == EXPR_LITERAL) {
        return binding.tree ? binding.tree->literal : binding.value;
    }
    const struct pending attribute = {place->current, name, place->pending};
    if (is_pending(&attribute)) {
        return value_undefined();
    }
    const struct scope *home = place->home;
    place->home = place->current;
    place->pending = &attribute;
    const struct value value = eval_deeper(evaluator, binding.tree);
    place->pending = attribute.outer;
    place->home = home;
    return value;
}

static struct binding select_from(struct evaluator *evaluator, const struct expr *base,
                                  const struct expr *reference);

/* `list.name` is the list of each item's `name`, cut loose from the ads that they came from. */
static struct value project(struct evaluator *evaluator, struct value list,
                            const struct expr *reference) {
    const struct expr *items = list.list.items;
    const struct expr **results = ARENA_ARRAY(&evaluator->arena, const struct expr *, items->count);
    const struct place place = evaluator->place;
    for (uint32_t i = 0; i < items->count; i++) {
        if (!evaluator_enter(evaluator)) {
            return value_error();
        }
        evaluator->place.home = item_home(list, i);
        evaluator->place.root = scope_root(place.current);
        const struct binding binding = select_from(evaluator, items->children[i], reference);
        results[i] = eval_as_tree(evaluator, follow(evaluator, binding, &reference->name));
        evaluator->place = place;
        evaluator_leave(evaluator);
    }
    return value_list(expr_list(&evaluator->arena, results, items->count), NULL);
}

static struct binding select_from(struct evaluator *evaluator, const struct expr *base,
                                  const struct expr *reference) {
    if (evaluator->place.depth <= 0) {
        return bound_to_value(value_error());
    }
    const struct value value = eval_deeper(evaluator, base);
    switch (value.type) {
    case VALUE_AD:
        return look_up(evaluator, value.ad, reference);
    case VALUE_LIST:
        return bound_to_value(project(evaluator, value, reference));
    default:
        return bound_to_value(value.type == VALUE_UNDEFINED ? value : value_error());
    }
}

struct binding resolve(struct evaluator *evaluator, const struct expr *reference) {
    if (reference->kind == EXPR_SELECT) {
        return select_from(evaluator, reference->children[0], reference);
    }
    if (reference->kind == EXPR_ROOT_NAME) {
        return look_up(evaluator, evaluator->place.root, reference);
    }
    const struct scope *start = evaluator->place.current;
    const struct binding binding = look_up(evaluator, start, reference);
    return is_unbound(binding) && start && start->fallback
               ? look_up(evaluator, start->fallback, reference)
               : binding;
}

struct value eval_reference(struct evaluator *evaluator, const struct expr *reference) {
    const struct scope *current = evaluator->place.current;
    const struct value value = follow(evaluator, resolve(evaluator, reference), &reference->name);
    evaluator->place.current = current;
    return value;
}
