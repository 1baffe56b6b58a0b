/* The walk stops where HTCondor's does (ClassAd::_GetExternalReferences): at a cycle, and at a
 * selection from something that is not an ad. Names that it would have met later go unreported. */
#include "classad/references.h"

#include "classad/evaluator.h"
#include "classad/keyword.h"
#include "classad/print.h"

struct search {
    struct evaluator *evaluator;
    external_visitor *visit;
    void *context;
};

static bool search_tree(const struct search *search, const struct expr *expr);

static bool search_deeper(const struct search *search, const struct expr *expr) {
    struct place *place = &search->evaluator->place;
    if (place->depth <= 0) {
        return false;
    }
    place->depth--;
    const bool complete = search_tree(search, expr);
    place->depth++;
    return complete;
}

static bool search_from(const struct search *search, const struct scope *start,
                        const struct expr *reference) {
    struct evaluator *evaluator = search->evaluator;
    const struct place place = evaluator->place;
    const struct binding binding = look_up(evaluator, start, reference);
    evaluator->place.home = evaluator->place.current;
    bool complete = true;
    if (binding.tree) {
        complete = search_deeper(search, binding.tree);
    } else if (binding.scope) {
        complete = search_deeper(search, eval_as_tree(evaluator, value_ad(binding.scope)));
    } else {
        search->visit(search->context, NULL, &reference->name);
    }
    evaluator->place = place;
    return complete;
}

static bool search_reference(const struct search *search, const struct expr *reference) {
    struct evaluator *evaluator = search->evaluator;
    if (reference->kind != EXPR_SELECT) {
        const struct place *place = &evaluator->place;
        return search_from(search, reference->kind == EXPR_NAME ? place->current : place->root,
                           reference);
    }
    const struct value base = eval_tree(evaluator, reference->children[0]);
    if (evaluator->aborted) {
        return false;
    }
    if (base.type == VALUE_UNDEFINED) {
        search->visit(search->context, reference->children[0], &reference->name);
        return true;
    }
    return base.type == VALUE_AD && search_from(search, base.ad, reference);
}

static bool search_chain(const struct search *search, const struct expr *expr) {
    const struct chain chain = expr_chain(&search->evaluator->arena, expr);
    bool complete = search_tree(search, chain.first);
    for (size_t i = 0; complete && i < chain.count; i++) {
        complete = search_tree(search, chain.links[i]->children[1]);
    }
    return complete;
}

static bool search_children(const struct search *search, const struct expr *expr) {
    struct place *place = &search->evaluator->place;
    const struct scope *home = place->home;
    /* The current scope stays, so a nested ad's references to its own names count as external. */
    if (expr->kind == EXPR_RECORD) {
        place->home = scope_of_record(&search->evaluator->arena, expr,
                                      evaluator_home_of(search->evaluator, expr));
    }
    bool complete = true;
    for (uint32_t i = 0; complete && i < expr->count; i++) {
        complete = expr->kind == EXPR_OPERATOR ? search_tree(search, expr->children[i])
                                               : search_deeper(search, expr->children[i]);
    }
    place->home = home;
    return complete;
}

static bool search_tree(const struct search *search, const struct expr *expr) {
    if (!(expr->traits & TRAIT_REFERS)) {
        return true;
    }
    if (!evaluator_enter(search->evaluator)) {
        return false;
    }
    bool complete;
    if (expr_is_reference(expr)) {
        complete = search_reference(search, expr);
    } else {
        complete = expr_is_infix(expr) ? search_chain(search, expr) : search_children(search, expr);
    }
    evaluator_leave(search->evaluator);
    return complete;
}

bool visit_externals(struct evaluator *evaluator, const struct expr *expr, external_visitor *visit,
                     void *context) {
    return search_tree(&(struct search){evaluator, visit, context}, expr);
}

struct text external_text(struct arena *arena, const struct expr *base, const struct name *name) {
    if (!base) {
        return name->text;
    }
    struct text_buffer out = {.arena = arena};
    print_expr(&out, base, SYNTAX_NEW);
    buffer_add_char(&out, '.');
    buffer_add(&out, name->text);
    return buffer_text(&out);
}

/* From `TARGET.Gpu.Memory` or `Gpu[0].Memory`, the name of the attribute: `Gpu`. */
static struct text first_component(struct text path) {
    static const char *const prefixes[] = {"target.", "other.", ".left.", ".right.", "."};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        const struct text prefix = text_of(prefixes[i]);
        if (path.size >= prefix.size &&
            text_equal_nocase((struct text){path.data, prefix.size}, prefix)) {
            path = (struct text){path.data + prefix.size, path.size - prefix.size};
            break;
        }
    }
    size_t size = 0;
    while (size < path.size && path.data[size] != '.' && path.data[size] != '[') {
        size++;
    }
    return (struct text){path.data, size};
}

struct trimmer {
    struct arena *arena;
    void (*visit)(void *context, const struct name *name);
    void *context;
};

static void visit_trimmed(void *context, const struct expr *base, const struct name *name) {
    const struct trimmer *trimmer = context;
    if (!base || (base->kind == EXPR_NAME && keyword_is_target(base->keyword))) {
        trimmer->visit(trimmer->context, name);
        return;
    }
    const struct name trimmed = name_of(first_component(external_text(trimmer->arena, base, name)));
    trimmer->visit(trimmer->context, &trimmed);
}

void visit_external_names(struct evaluator *evaluator, const struct expr *expr, const struct ad *ad,
                          void (*visit)(void *context, const struct name *name), void *context) {
    evaluator_begin(evaluator, (struct ad_pair){.my = ad});
    struct trimmer trimmer = {&evaluator->arena, visit, context};
    visit_externals(evaluator, expr, visit_trimmed, &trimmer);
}
