/* Functions that decide what is evaluated, and where. */
#include "classad/functions/function.h"
#include "classad/print.h"

static struct value if_then_else(const struct call *call) {
    struct value room;
    return *eval_choice(&room, call->evaluator, call->trees);
}

/* HTCondor also logs the evaluation. */
static struct value debug(const struct call *call) {
    return call->arguments[0];
}

static struct value eval_string(const struct call *call) {
    enum { STEPS_PER_BYTE = sizeof(struct expr) / BYTES_PER_STEP };
    struct evaluator *evaluator = call->evaluator;
    if (is_exceptional(call->arguments[0])) {
        return value_error();
    }
    const struct text text = print_as_string(call->arena, call->arguments[0]);
    const struct expr *expr = evaluator_spend(evaluator, text.size * STEPS_PER_BYTE)
                                  ? parse_expression(call->arena, text, SYNTAX_NEW, NULL)
                                  : NULL;
    if (!expr) {
        return value_error();
    }
    const struct scope *home = evaluator->place.home;
    evaluator->place.home = evaluator->place.current;
    const struct value value = eval_deeper(evaluator, expr);
    evaluator->place.home = home;
    return value;
}

/* HTCondor takes the argument's text for the name, so unparse(MY.x) finds nothing. */
static struct value unparse(const struct call *call) {
    const struct scope *scope = call->evaluator->place.current;
    if (!expr_is_reference(call->trees[0])) {
        return value_error();
    }
    struct text_buffer out = {.arena = call->arena};
    print_indented(&out, call->trees[0]);
    const struct name name = name_of(buffer_text(&out));
    const struct expr *tree = scope ? scope_find(scope, &name) : NULL;
    out.size = 0;
    if (tree) {
        print_indented(&out, tree);
    }
    return value_string(buffer_text(&out));
}

/* The tree that a reference stands for, or NULL. Like HTCondor (AttributeReference::Deref), this
 * leaves the current scope where the search ended: see TRAIT_RESCOPES. */
static const struct expr *dereference(struct evaluator *evaluator, const struct expr *reference,
                                      const struct scope **home) {
    const struct binding binding = resolve(evaluator, reference);
    evaluator_recover(evaluator, value_error());
    if ((!binding.tree && !binding.scope) || binding_is_error(binding)) {
        return NULL;
    }
    *home = binding.tree ? binding.scope : binding.scope->parent;
    return binding.tree ? binding.tree : eval_as_tree(evaluator, value_ad(binding.scope));
}

struct name_collection {
    struct arena *arena;
    LIST(struct attribute) names;
};

static void collect_name(void *context, const struct expr *base, const struct name *name) {
    struct name_collection *collection = context;
    const struct text text = external_text(collection->arena, base, name);
    LIST_PUSH(collection->arena, &collection->names, (struct attribute){.name.text = text});
}

/* Sorted by their full text, and then without `TARGET.`. None if the search stops early. */
static struct name_collection unresolved_names(const struct call *call, const struct expr *tree) {
    struct name_collection found = {.arena = call->arena};
    if (!visit_externals(call->evaluator, tree, collect_name, &found)) {
        evaluator_recover(call->evaluator, value_error());
        found.names.count = 0;
    }
    found.names.count =
        sort_attributes(call->arena, found.names.items, found.names.count, text_compare_nocase);
    const struct text prefix = TEXT("target.");
    for (size_t i = 0; i < found.names.count; i++) {
        struct text *name = &found.names.items[i].name.text;
        if (name->size >= prefix.size &&
            text_equal_nocase((struct text){name->data, prefix.size}, prefix)) {
            *name = (struct text){name->data + prefix.size, name->size - prefix.size};
        }
    }
    return found;
}

static struct value list_unresolved(const struct call *call, const struct expr *tree) {
    const struct name_collection found = unresolved_names(call, tree);
    struct text_buffer out = {.arena = call->arena};
    for (size_t i = 0; i < found.names.count; i++) {
        buffer_add(&out, out.size ? TEXT(",") : TEXT(""));
        buffer_add(&out, found.names.items[i].name.text);
    }
    return value_string(buffer_text(&out));
}

static struct value match_unresolved(const struct call *call, const struct expr *tree) {
    struct evaluator *evaluator = call->evaluator;
    const struct value pattern = eval_tree(evaluator, call->trees[1]);
    if (evaluator->aborted || pattern.type != VALUE_STRING) {
        return evaluator_abort(evaluator);
    }
    const struct regexp regexp = {pattern.string, REGEXP_CASELESS};
    if (!regexp_is_valid(&evaluator->regexps, regexp)) {
        return value_error();
    }
    const struct name_collection found = unresolved_names(call, tree);
    for (size_t i = 0; i < found.names.count; i++) {
        if (regexp_search(&evaluator->regexps, regexp, found.names.items[i].name.text, 0,
                          REGEXP_NOT_EMPTY, NULL) == REGEXP_HIT) {
            return value_boolean(true);
        }
    }
    return value_boolean(false);
}

static struct value unresolved(const struct call *call) {
    if (!expr_is_reference(call->trees[0])) {
        return value_error();
    }
    const struct scope *home;
    const struct expr *tree = dereference(call->evaluator, call->trees[0], &home);
    if (!tree) {
        return value_undefined();
    }
    return call->count == 1 ? list_unresolved(call, tree) : match_unresolved(call, tree);
}

/* The tree that countMatches() evaluates in each ad. */
struct probe {
    const struct expr *tree;
    const struct scope *home;
};

/* For this one evaluation, a nested ad falls back on the ad that its parent falls back on. */
static struct value eval_in_item(struct evaluator *evaluator, struct probe probe, struct value list,
                                 uint32_t index) {
    const struct value item = evaluator_recover(evaluator, eval_item(evaluator, list, index));
    if (item.type != VALUE_AD) {
        return undefined_or_error(item);
    }
    const struct scope *scope = item.ad;
    struct scope *widened = NULL;
    if (scope->kind == SCOPE_RECORD && scope->parent && scope->parent->kind == SCOPE_AD) {
        scope = widened = arena_copy(&evaluator->arena, scope, sizeof *scope);
        widened->fallback = scope->parent->fallback;
    }
    const struct place place = evaluator->place;
    evaluator_restart(evaluator, scope, probe.home);
    const struct value value = evaluator_recover(evaluator, eval_tree(evaluator, probe.tree));
    evaluator->place = place;
    if (widened) {
        widened->fallback = NULL;
    }
    return value;
}

static struct value count_true(const struct call *call, struct probe probe, struct value list) {
    int64_t count = 0;
    for (uint32_t i = 0; i < list.list.items->count; i++) {
        count += value_is_true(eval_in_item(call->evaluator, probe, list, i));
    }
    return value_integer(count);
}

static const struct scope *home_of(struct value value) {
    if (value.type == VALUE_AD) {
        return value.ad->parent;
    }
    return value.type == VALUE_LIST && value.list.items->count ? item_home(value, 0) : NULL;
}

static struct value gather_results(const struct call *call, struct probe probe, struct value list) {
    const uint32_t count = list.list.items->count;
    const struct scope **homes = ARENA_ARRAY(call->arena, const struct scope *, count);
    struct list_builder results = {.arena = call->arena};
    for (uint32_t i = 0; i < count; i++) {
        const struct value result = eval_in_item(call->evaluator, probe, list, i);
        homes[i] = home_of(result);
        LIST_PUSH(call->arena, &results.items, eval_as_tree(call->evaluator, result));
    }
    const struct scope scope = {.kind = SCOPE_ITEMS, .homes = homes};
    return list_finish(&results, arena_copy(call->arena, &scope, sizeof scope));
}

enum harvest { COUNT_TRUE, GATHER_RESULTS };

static struct value eval_in_each(const struct call *call) {
    struct evaluator *evaluator = call->evaluator;
    struct probe probe = {call->trees[0], evaluator->place.home};
    if (expr_is_reference(probe.tree)) {
        const struct expr *held = dereference(evaluator, probe.tree, &probe.home);
        probe.tree = held ? held : probe.tree;
    }
    const struct value list = evaluator_recover(evaluator, eval_tree(evaluator, call->trees[1]));
    if (call->variant == COUNT_TRUE && list.type == VALUE_UNDEFINED) {
        return value_integer(0);
    }
    if (list.type != VALUE_LIST) {
        return undefined_or_error(list);
    }
    return call->variant == COUNT_TRUE ? count_true(call, probe, list)
                                       : gather_results(call, probe, list);
}

enum {
    BY_REFERENCE = FUNCTION_LAZY | FUNCTION_TAKES_REFERENCE,
    ANY_TRAIT = TRAIT_REFERS | TRAIT_HIDDEN_NAMES | TRAIT_CLOCK | TRAIT_RANDOM | TRAIT_ACCOUNTANT |
                TRAIT_RESCOPES,
};

const struct function control_functions[] = {
    FUNCTION("ifThenElse", if_then_else, 3, 3, .flags = FUNCTION_LAZY),
    FUNCTION("debug", debug, 1, 1),
    FUNCTION("eval", eval_string, 1, 1, .traits = ANY_TRAIT),
    FUNCTION("unparse", unparse, 1, 1, .flags = FUNCTION_LAZY, .traits = TRAIT_HIDDEN_NAMES),
    FUNCTION("unresolved", unresolved, 1, 2, .flags = BY_REFERENCE, .traits = TRAIT_HIDDEN_NAMES),
    FUNCTION("countMatches", eval_in_each, 2, 2, .variant = COUNT_TRUE, .flags = BY_REFERENCE),
    FUNCTION("evalInEachContext", eval_in_each, 2, 2, .variant = GATHER_RESULTS,
             .flags = BY_REFERENCE),
    {0},
};
