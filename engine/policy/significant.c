#include "policy/significant.h"

#include "base/error.h"
#include "classad/references.h"
#include "policy/projection.h"
#include "policy/vocabulary.h"

/* They change while a job waits, or are the slot's although some slots lack them. */
static const char never_significant[] =
    "CurrentTime LastHeardFrom RemoteUser RemoteOwner RemoteUserFloor RemoteUserPrio "
    "RemoteUserResourcesInUse RemoteGroupResourcesInUse SubmittorPrio SubmitterUserPrio "
    "SubmitterUserResourcesInUse SubmitterGroupResourcesInUse TotalJobRunTime MachineLastMatchTime "
    "JobCurrentStartDate JobState Mips KFlops SlotID DSlotId PartitionableSlot DynamicSlot Offline "
    "PelicanPluginVersion";

static const char always_significant[] = "Requirements Rank ConcurrencyLimits";

void name_set_add(struct name_set *set, const struct name *name) {
    if (map_number(&set->seen, name->hash) == set->names.count) {
        LIST_PUSH(set->seen.arena, &set->names,
                  (struct name){text_copy(set->seen.arena, name->text), name->hash});
    }
}

struct walk {
    struct name_set *names;
    struct evaluator *evaluator;
    const struct ad *ad;
};

static void add_name(void *context, const struct name *name) {
    name_set_add(context, name);
}

static void add_expr(const struct walk *walk, const struct expr *expr) {
    if (expr && expr->traits & TRAIT_REFERS) {
        visit_external_names(walk->evaluator, expr, walk->ad, add_name, walk->names);
    }
}

static void add_attribute(void *context, const struct name *name, const struct expr *value) {
    (void)name;
    if (value->kind != EXPR_LIST) {
        add_expr(context, value);
    }
}

static struct overlay_ad as_received(struct arena *scratch, const struct settings *settings,
                                     const struct ad *slot, bool is_busy) {
    return is_busy && !settings->consider_preemption ? project_busy_slot(scratch, slot)
                                                     : overlay_ad(slot, NULL, 0);
}

void significant_add_slot(struct name_set *names, struct evaluator *evaluator,
                          struct arena *scratch, const struct settings *settings,
                          const struct ad *slot, bool is_busy) {
    const struct arena_mark mark = arena_mark(scratch);
    const struct overlay_ad received = as_received(scratch, settings, slot, is_busy);
    const struct attribute match_count = {NAME("MachineMatchCount"),
                                          expr_literal(scratch, value_integer(0))};
    const struct overlay_ad amended = overlay_ad(&received.ad, &match_count, 1);
    struct walk walk = {names, evaluator, &amended.ad};
    const struct name weight = NAME("SlotWeight");
    if (settings->force_slot_weight || !ad_find(&received.ad, &weight)) {
        add_expr(&walk, settings->slot_weight);
    }
    received.ad.methods->visit(&received.ad, add_attribute, &walk);
    arena_rewind(scratch, mark);
}

void significant_add_policy(struct name_set *names, struct evaluator *evaluator,
                            struct arena *scratch, const struct settings *settings,
                            const struct ad *first_slot, bool is_busy) {
    const struct arena_mark mark = arena_mark(scratch);
    const struct overlay_ad received = as_received(scratch, settings, first_slot, is_busy);
    const struct expr *present = expr_literal(scratch, value_boolean(true));
    attribute_list from_job = {0}; /* a running job's, which its slot would advertise */
    for (size_t i = 0; i < COUNT_OF(settings->startd_job_attrs); i++) {
        struct text rest = settings->startd_job_attrs[i].text;
        for (struct text name; text_next_item(&rest, LIST_SEPARATORS, &name);) {
            LIST_PUSH(scratch, &from_job, (struct attribute){name_of(name), present});
        }
    }
    const struct overlay_ad sample = overlay_ad(&received.ad, from_job.items, from_job.count);
    const struct overlay_ad nothing = overlay_ad(NULL, NULL, 0);
    const struct walk in_sample = {names, evaluator, &sample.ad};
    add_expr(&in_sample, settings->preemption_requirements);
    add_expr(&in_sample, settings->preemption_rank);
    add_expr(&in_sample, settings->pre_job_rank);
    add_expr(&in_sample, settings->post_job_rank);
    add_expr(&(struct walk){names, evaluator, &nothing.ad}, settings->job_constraint);
    arena_rewind(scratch, mark);
}

static bool is_listed(struct text list, struct text name) {
    for (struct text item; text_next_item(&list, LIST_SEPARATORS, &item);) {
        if (text_equal_nocase(item, name)) {
            return true;
        }
    }
    return false;
}

static void add_listed(struct name_set *names, struct text list, struct text except) {
    for (struct text item; text_next_item(&list, LIST_SEPARATORS, &item);) {
        const struct name name = name_of(item);
        if (!is_listed(except, item)) {
            name_set_add(names, &name);
        }
    }
}

/* A boolean, or `error` if the pattern is malformed. */
static struct value pattern_matches(struct evaluator *evaluator, struct arena *arena,
                                    struct text pattern, struct text name) {
    const struct expr *call = parse_builtin(arena, "regexp(0, 0, \"i\")");
    const struct expr *arguments[] = {expr_literal(arena, value_string(pattern)),
                                      expr_literal(arena, value_string(name)), call->children[2]};
    const struct overlay_ad nothing = overlay_ad(NULL, NULL, 0);
    return evaluate(evaluator, expr_with_children(arena, call, arguments),
                    (struct ad_pair){.my = &nothing.ad});
}

bool significant_finish(struct name_set *names, struct evaluator *evaluator,
                        const struct settings *settings, haggle_error *error) {
    struct arena *arena = names->seen.arena;
    const struct config_value *pattern = &settings->insignificant_pattern;
    struct name_set kept = {.seen.arena = arena};
    add_listed(&kept, text_of(always_significant), TEXT(""));
    add_listed(&kept, settings->extra_significant_names.text, settings->insignificant_names.text);
    for (size_t i = 0; i < names->names.count; i++) {
        const struct name *name = &names->names.items[i];
        const struct value matches =
            pattern->text.size ? pattern_matches(evaluator, arena, pattern->text, name->text)
                               : value_boolean(false);
        if (matches.type != VALUE_BOOLEAN) {
            return fail(error, pattern->file, pattern->line,
                        "REMOVE_SIGNIFICANT_ATTRIBUTES_REGEX is not a valid regular expression");
        }
        if (!matches.boolean && !is_listed(text_of(never_significant), name->text) &&
            !is_listed(settings->insignificant_names.text, name->text)) {
            name_set_add(&kept, name);
        }
    }
    *names = kept;
    return true;
}
