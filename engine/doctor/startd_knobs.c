/* Knobs that only a startd reads, which the central manager's configuration sets in vain. */
#include "doctor/checks.h"

/* Seconds between the end of one job and the start of the next on its claim, generously. */
enum { HANDOVER = 60 };

struct startd_knob;

/* Gives a slot that shows the knob not to be in force, or NULL if it is or nothing tells. */
typedef const struct examined_slot *knob_test(struct exam *exam, const struct startd_knob *knob,
                                              const struct expr *value);

struct startd_knob {
    const char *name;
    knob_test *test;       /* NULL if no slot ad shows it */
    const char *attribute; /* that shows it */
};

static const struct expr *without_parentheses(const struct expr *tree) {
    while (tree->kind == EXPR_OPERATOR && tree->op == OP_PARENTHESES) {
        tree = tree->children[0];
    }
    return tree;
}

/* A host may add to the pool's policy, as in `START = ($(START)) && ...`. */
static bool contains(const struct expr *tree, const struct expr *part) {
    bool found = tree->hash == part->hash;
    for (uint32_t i = 0; !found && tree->height > part->height && i < tree->count; i++) {
        found = contains(tree->children[i], part);
    }
    return found;
}

static bool has_same_number(const struct exam *exam, const struct ad *slot, const struct expr *tree,
                            const struct expr *value) {
    const struct ad_pair pair = {.my = slot};
    double own, configured;
    return !((tree->traits | value->traits) & TRAIT_REFERS) &&
           value_as_real(evaluate(exam->evaluator, tree, pair), &own) &&
           value_as_real(evaluate(exam->evaluator, value, pair), &configured) && own == configured;
}

static const struct examined_slot *
none_advertises(struct exam *exam, const struct startd_knob *knob, const struct expr *value) {
    const struct name name = name_of(text_of(knob->attribute));
    const struct expr *last = NULL;
    for (size_t i = 0; i < exam->slot_count; i++) {
        const struct ad *slot = &exam->slots[i].view.ad;
        const struct expr *tree = ad_find(slot, &name);
        if (!tree || (tree != last && (contains(tree, without_parentheses(value)) ||
                                       has_same_number(exam, slot, tree, value)))) {
            return NULL; /* or the dump is cut down, and cannot tell */
        }
        last = tree;
    }
    return exam->slot_count ? exam->slots : NULL;
}

static const struct examined_slot *none_weighs_so(struct exam *exam, const struct startd_knob *knob,
                                                  const struct expr *value) {
    return exam->snapshot->settings.force_slot_weight ? NULL : none_advertises(exam, knob, value);
}

static const struct examined_slot *none_is_carved(struct exam *exam, const struct startd_knob *knob,
                                                  const struct expr *value) {
    (void)knob;
    const struct overlay_ad nothing = overlay_ad(NULL, NULL, 0);
    const struct examined_slot *example = NULL;
    if (!value_is_true(evaluate(exam->evaluator, value, (struct ad_pair){.my = &nothing.ad}))) {
        return NULL;
    }
    for (size_t i = 0; i < exam->slot_count; i++) {
        if (exam->slots[i].has_consumption_policy) {
            return NULL;
        }
        example =
            example || exam->slots[i].shape != SHAPE_PARTITIONABLE ? example : &exam->slots[i];
    }
    return example;
}

/* No ad holds the limit, but a claim that started a job after it shows that there is none. */
static const struct examined_slot *claim_outlived(struct exam *exam, const struct startd_knob *knob,
                                                  const struct expr *value) {
    const struct name claim_age = name_of(text_of(knob->attribute)),
                      job_age = NAME("TotalJobRunTime");
    for (size_t i = 0; i < exam->slot_count; i++) {
        const struct ad *slot = &exam->slots[i].view.ad;
        double limit;
        if (exam->snapshot->slot_is_busy[i] && ad_find(slot, &job_age) &&
            value_as_real(evaluate(exam->evaluator, value, (struct ad_pair){.my = slot}), &limit) &&
            limit >= 0 &&
            exam_number(exam, slot, &claim_age, NULL) - exam_number(exam, slot, &job_age, NULL) >
                limit + HANDOVER) {
            return &exam->slots[i];
        }
    }
    return NULL;
}

static const struct startd_knob startd_knobs[] = {
    {"START", none_advertises, "Start"},
    {"RANK", none_advertises, "Rank"},
    {"MAXJOBRETIREMENTTIME", none_advertises, "MaxJobRetirementTime"},
    {"MACHINEMAXVACATETIME", none_advertises, "MachineMaxVacateTime"},
    {"SLOT_WEIGHT", none_weighs_so, "SlotWeight"},
    {"CONSUMPTION_POLICY", none_is_carved, "ConsumptionCpus"},
    {"CLAIM_WORKLIFE", claim_outlived, "TotalClaimRunTime"},
    {.name = "PREEMPT"},
    {.name = "SUSPEND"},
    {.name = "KILL"},
    {.name = "NUM_SLOTS"},
    {.name = "RESERVED_MEMORY"},
    {.name = "RESERVED_DISK"},
    {.name = "MODIFY_REQUEST_EXPR_REQUESTCPUS"},
    {.name = "MODIFY_REQUEST_EXPR_REQUESTMEMORY"},
    {.name = "MODIFY_REQUEST_EXPR_REQUESTDISK"},
};

static const struct startd_knob *find_knob(struct text name) {
    for (size_t i = 0; i < COUNT_OF(startd_knobs); i++) {
        if (text_equal_nocase(name, text_of(startd_knobs[i].name))) {
            return &startd_knobs[i];
        }
    }
    return NULL;
}

/* The negotiator does read SLOT_WEIGHT, for slots that have no weight of their own. */
static bool is_hidden_from_startd(struct text daemon, const struct startd_knob *knob) {
    return text_equal_nocase(daemon, TEXT("SCHEDD")) ||
           text_equal_nocase(daemon, TEXT("COLLECTOR")) ||
           (text_equal_nocase(daemon, TEXT("NEGOTIATOR")) && knob->test != none_weighs_so);
}

static void cite_witness(struct exam *exam, struct draft *draft, struct origin origin,
                         const struct startd_knob *knob, const struct examined_slot *slot) {
    const struct name name = name_of(text_of(knob->attribute));
    const struct text shown = written_value(&slot->view, &name);
    const char *label = exam_slot_label(exam, slot);
    if (knob->test == claim_outlived) {
        draft_cite(draft, origin, "%s is set here, but %s started its job on an older claim",
                   knob->name, label);
    } else {
        draft_cite(draft, origin, "%s is set here, but no slot shows it: %s has %s = %.*s",
                   knob->name, label, knob->attribute,
                   TEXT_ARGS(shown.size ? shown : TEXT("undefined")));
    }
}

static bool is_unused(struct exam *exam, struct draft *draft,
                      const struct config_setting *setting) {
    const struct origin origin = {setting->file, setting->line};
    const char *dot = strchr(setting->name, '.');
    const struct startd_knob *knob = find_knob(text_of(dot ? dot + 1 : setting->name));
    const struct expr *value = NULL;
    if (!knob || setting->is_default) {
        return false;
    }
    if (dot) {
        const struct text daemon = {setting->name, (size_t)(dot - setting->name)};
        if (!is_hidden_from_startd(daemon, knob)) {
            return false;
        }
        draft_cite(draft, origin, "%s is set for a daemon that does not read it", setting->name);
        return true;
    }
    /* A value that does not parse may use macros which only the execute hosts define. */
    const struct examined_slot *witness =
        knob->test && config_expression(exam->snapshot->config, knob->name, &value, NULL) && value
            ? knob->test(exam, knob, value)
            : NULL;
    if (witness) {
        cite_witness(exam, draft, origin, knob, witness);
    }
    return witness != NULL;
}

bool check_startd_knob_unused(struct exam *exam, struct draft *draft) {
    size_t count;
    const struct config_setting *settings = config_settings(exam->snapshot->config, &count);
    for (size_t i = 0; i < count; i++) {
        draft->count += is_unused(exam, draft, &settings[i]);
    }
    buffer_add(&draft->summary, TEXT("The central manager's configuration sets knobs that only a "
                                     "startd acts on, and the startds do not have them."));
    buffer_add(
        &draft->remedy,
        TEXT("Set them on the execute hosts, without another daemon's name in front, and run "
             "condor_reconfig there. A change to the slots themselves needs a restart."));
    return true;
}
