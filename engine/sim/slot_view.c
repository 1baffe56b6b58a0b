/* The attributes that a startd keeps for each slot. What a name stands for is worked out once for
 * each class of slot. */
#include "classad/tree.h"
#include "sim/retirement.h"
#include "sim/views.h"

enum field {
    AS_IN_CLASS,
    AS_IN_HOST, /* Machine and its kin */
    AS_IN_JOB,  /* STARTD_JOB_ATTRS */
    OF_CHILDREN,
    AMOUNT, /* these four are of one resource */
    TOTAL,
    ASSIGNED,
    AVAILABLE,

    STATE,
    ACTIVITY,
    ENTERED_STATE,
    ENTERED_ACTIVITY,
    DRAINING,
    DRAIN_START,
    DRAIN_STOP,
    DAEMON_START,
    DAEMON_AGE,
    TOTAL_SLOTS,
    CURRENT_TIME,
    CLOCK_MINUTE,
    CLOCK_DAY,

    DYNAMIC_SLOTS, /* only of a partitionable slot */
    DYNAMIC_NAME,  /* these two only of a dynamic one */
    DYNAMIC_ID,

    CURRENT_RANK, /* the rest only of one that can be claimed */
    RETIREMENT,
    ACCEPTED_WHILE_DRAINING,
    USER,
    ACCOUNTING_GROUP,
    SCHEDD,
    GROUP,
    LIMITS,
    CLAIM_RUN_TIME,
    JOB_ID,
    JOB_START,
    JOB_RUN_TIME,
    NEXT_RANK,
    NEXT_USER,
    NEXT_ACCOUNTING_GROUP,
    NEXT_LIMITS,
};

static const struct {
    const char *name;
    enum field field;
} fields[] = {
    {"State", STATE},
    {"Activity", ACTIVITY},
    {"EnteredCurrentState", ENTERED_STATE},
    {"EnteredCurrentActivity", ENTERED_ACTIVITY},
    {"Draining", DRAINING},
    {"LastDrainStartTime", DRAIN_START},
    {"LastDrainStopTime", DRAIN_STOP},
    {"DaemonStartTime", DAEMON_START},
    {"MonitorSelfAge", DAEMON_AGE},
    {"TotalSlots", TOTAL_SLOTS},
    {"MyCurrentTime", CURRENT_TIME},
    {"LastHeardFrom", CURRENT_TIME},
    {"ClockMin", CLOCK_MINUTE},
    {"ClockDay", CLOCK_DAY},
    {"NumDynamicSlots", DYNAMIC_SLOTS},
    {"Name", DYNAMIC_NAME},
    {"DSlotId", DYNAMIC_ID},
    {"CurrentRank", CURRENT_RANK},
    {"RetirementTimeRemaining", RETIREMENT},
    {"AcceptedWhileDraining", ACCEPTED_WHILE_DRAINING},
    {"RemoteUser", USER},
    {"RemoteOwner", USER},
    {"AccountingGroup", ACCOUNTING_GROUP},
    {"RemoteScheddName", SCHEDD},
    {"RemoteGroup", GROUP},
    {"RemoteNegotiatingGroup", GROUP},
    {"ConcurrencyLimits", LIMITS},
    {"TotalClaimRunTime", CLAIM_RUN_TIME},
    {"JobId", JOB_ID},
    {"JobStart", JOB_START},
    {"TotalJobRunTime", JOB_RUN_TIME},
    {"PreemptingRank", NEXT_RANK},
    {"PreemptingUser", NEXT_USER},
    {"PreemptingOwner", NEXT_USER},
    {"PreemptingAccountingGroup", NEXT_ACCOUNTING_GROUP},
    {"PreemptingConcurrencyLimits", NEXT_LIMITS},
};

struct meaning {
    enum field field;
    unsigned read;
    int resource;
    const struct expr *tree; /* in the class's ad */
    struct name of_child;
};

void slot_fields_init(struct simulation *sim) {
    struct map *known = &sim->words->slot_fields;
    for (size_t i = 0; i < COUNT_OF(sim->settings.startd_job_attrs); i++) {
        struct text rest = sim->settings.startd_job_attrs[i].text;
        for (struct text name; text_next_item(&rest, LIST_SEPARATORS, &name);) {
            map_at(known, name_of(name).hash)->number = AS_IN_JOB;
        }
    }
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        map_at(known, name_of(text_of(fields[i].name)).hash)->number = fields[i].field;
    }
}

/* ---- What names stand for ---- */

static bool class_has_field(const struct slot_class *class, enum field field) {
    if (field == DYNAMIC_NAME || field == DYNAMIC_ID) {
        return class->is_dynamic;
    }
    return class->is_partitionable ? field != AS_IN_JOB && field <= DYNAMIC_SLOTS
                                   : field != DYNAMIC_SLOTS;
}

static bool cut_prefix(struct text *text, struct text prefix) {
    if (text->size <= prefix.size ||
        !text_equal_nocase((struct text){text->data, prefix.size}, prefix)) {
        return false;
    }
    *text = (struct text){text->data + prefix.size, text->size - prefix.size};
    return true;
}

static enum field field_of_resource(const struct slot_class *class,
                                    const struct slot_resource *resource, const struct name *name) {
    struct text rest = name->text;
    if (name_equal(name, &resource->name)) {
        return AMOUNT;
    }
    if (class->is_dynamic && name_equal(name, &resource->total_slot)) {
        return TOTAL;
    }
    if (!all_units(resource)) {
        return AS_IN_CLASS;
    }
    if (class->is_dynamic && name_equal(name, &resource->assigned)) {
        return ASSIGNED;
    }
    return cut_prefix(&rest, TEXT("Available")) && text_equal_nocase(rest, resource->name.text) &&
                   ad_find(class->type->ad, name)
               ? AVAILABLE
               : AS_IN_CLASS;
}

static bool is_of_host(const struct slot_class *class, const struct name *name) {
    const struct overlay_ad *own = &class->example->ad;
    for (size_t i = 0; i < own->count; i++) {
        if (name_equal(name, &own->attributes[i].name)) {
            return true;
        }
    }
    return false;
}

/* The negotiator lays a submitter's priority and usage over its requests. */
static void note_standing(void *read, const struct name *name, enum reference_kind kind) {
    struct text rest = name->text;
    (void)kind;
    if (cut_prefix(&rest, TEXT("Submitter")) || cut_prefix(&rest, TEXT("Submittor"))) {
        *(unsigned *)read |= READ_UNFORESEEABLE;
    }
}

static struct meaning work_out(struct simulation *sim, const struct slot_class *class,
                               const struct name *name) {
    struct meaning meaning = {.read = READ_STATE, .tree = ad_find(class->ad, name)};
    for (; meaning.resource < (int)class->type->resource_count; meaning.resource++) {
        meaning.field = field_of_resource(class, &class->type->resources[meaning.resource], name);
        if (meaning.field) {
            meaning.read = meaning.field == AMOUNT ? READ_AMOUNT : READ_STATE;
            return meaning;
        }
    }
    const enum field field = (enum field)map_get(&sim->words->slot_fields, name->hash).number;
    struct text rest = name->text;
    if (field && class_has_field(class, field)) {
        meaning.field = field;
    } else if (is_of_host(class, name)) {
        meaning.field = AS_IN_HOST;
    } else if (class->is_partitionable && (!meaning.tree || meaning.tree->kind == EXPR_LIST) &&
               cut_prefix(&rest, TEXT("Child"))) {
        meaning.field = OF_CHILDREN;
        meaning.of_child = name_of(text_copy(&sim->arena, rest));
    } else {
        meaning.read = reading_of_tree(meaning.tree);
        if (meaning.tree) {
            expr_visit_names(meaning.tree, note_standing, &meaning.read);
        }
    }
    return meaning;
}

static const struct meaning *meaning_of(struct simulation *sim, struct slot_class *class,
                                        const struct name *name) {
    const struct meaning *known = map_get(&class->names, name->hash).pointer;
    if (known) {
        return known;
    }
    static const struct meaning absent = {.field = AS_IN_CLASS};
    const struct meaning meaning = work_out(sim, class, name);
    known =
        meaning.field || meaning.tree ? arena_copy(&sim->arena, &meaning, sizeof meaning) : &absent;
    map_at(&class->names, name->hash)->number = (uintptr_t)known;
    return known;
}

const struct expr *class_constant(struct simulation *sim, struct slot_class *class,
                                  const struct name *name, unsigned *read) {
    const struct meaning *meaning = meaning_of(sim, class, name);
    *read |= meaning->read;
    return meaning->tree;
}

int class_resource_named(struct simulation *sim, struct slot_class *class,
                         const struct name *name) {
    const struct meaning *meaning = meaning_of(sim, class, name);
    return meaning->field == AMOUNT ? meaning->resource : -1;
}

/* ---- Their values ---- */

static const struct expr *string(const struct slot_view *view, struct text text) {
    return text.data ? expr_literal(&view->sim->scratch, value_string(text)) : NULL;
}

static const struct expr *ticking(const struct slot_view *view, int64_t seconds) {
    *view->read |= READ_SECONDS;
    return number_literal(view->sim, (double)seconds);
}

static const struct expr *assigned_units(const struct slot_view *view, int index) {
    const struct slot_resource *resource = &view->slot->class->type->resources[index];
    struct text_buffer names = {.arena = &view->sim->scratch};
    for (uint64_t units = view->portions[index].units; units; units &= units - 1) {
        buffer_add(&names, names.size ? TEXT(",") : TEXT(""));
        buffer_add(&names, resource->ids[__builtin_ctzll(units)]);
    }
    return names.size ? string(view, buffer_text(&names)) : NULL;
}

/* The items are those of the class's list, which has one for each unit. */
static const struct expr *available_units(const struct slot_view *view, const struct name *name,
                                          int index) {
    const struct slot_type *type = view->slot->class->type;
    const struct expr *all = ad_find(type->ad, name), *items[MOST_NAMED_UNITS];
    if (all->kind != EXPR_LIST || all->count != type->resources[index].amount) {
        return all;
    }
    size_t count = 0;
    for (uint64_t units = view->portions[index].units; units; units &= units - 1) {
        items[count++] = all->children[__builtin_ctzll(units)];
    }
    return expr_list(&view->sim->scratch, items, count);
}

static const struct expr *of_children(const struct slot_view *view, const struct name *name) {
    struct arena *scratch = &view->sim->scratch;
    const struct slot *slot = view->slot;
    const struct expr **items = ARENA_ARRAY(scratch, const struct expr *, slot->child_count);
    size_t count = 0;
    for (size_t i = 0; i < slot->children.count; i++) {
        if (slot->children.items[i]) {
            struct slot_view child = slot_view(view->sim, slot->children.items[i], view->read);
            child.is_inner = view->is_inner;
            const struct expr *item = ad_find(&child.ad, name);
            items[count++] = item ? item : expr_literal(scratch, value_undefined());
        }
    }
    return expr_list(scratch, items, count);
}

static struct text state_of(const struct slot *slot) {
    return slot_is_claimed(slot)        ? TEXT("Claimed")
           : slot->machine->is_draining ? TEXT("Drained")
                                        : TEXT("Unclaimed");
}

static struct text activity_of(const struct slot *slot) {
    if (slot->activity != SLOT_BUSY) {
        return slot->machine->is_draining && !slot_is_claimed(slot) ? TEXT("Retiring")
                                                                    : TEXT("Idle");
    }
    return slot->claim.is_suspended ? TEXT("Suspended")
           : slot_is_retiring(slot) ? TEXT("Retiring")
                                    : TEXT("Busy");
}

static struct text dynamic_name(const struct slot_view *view) {
    const struct text name = view->slot->origin->name;
    const char *at = memchr(name.data, '@', name.size);
    const int end = (int)(at ? (size_t)(at - name.data) : name.size);
    return text_format(&view->sim->scratch, "%.*s_%u%.*s", end, name.data, view->slot->dynamic_id,
                       (int)name.size - end, name.data + end);
}

static const struct expr *of_time(const struct slot_view *view, enum field field) {
    enum { MINUTE = 60, DAY = 24 * 60 * MINUTE, THURSDAY = 4 };
    const int64_t now = unix_time(view->sim, view->sim->now);
    if (field == CURRENT_TIME) {
        return ticking(view, now);
    }
    *view->read |= READ_MINUTES;
    const int64_t value = field == CLOCK_MINUTE ? now % DAY / MINUTE : (now / DAY + THURSDAY) % 7;
    return number_literal(view->sim, (double)value);
}

static const struct expr *of_machine(const struct slot_view *view, enum field field) {
    struct simulation *sim = view->sim;
    const struct machine *machine = view->slot->machine;
    switch (field) {
    case DRAINING:
        return machine->is_draining ? expr_literal(&sim->scratch, value_boolean(true)) : NULL;
    case DRAIN_START:
        return machine->drain_started < 0 ? NULL : date_literal(sim, machine->drain_started);
    case DRAIN_STOP:
        return machine->drain_stopped < 0 ? NULL : date_literal(sim, machine->drain_stopped);
    case DAEMON_START:
        return date_literal(sim, machine->joined);
    case DAEMON_AGE:
        return ticking(view, age_of(sim, machine->joined));
    default:
        *view->read |= READ_UNFORESEEABLE;
        return number_literal(sim, machine->host->slot_count + machine->dynamic_slots);
    }
}

static const struct expr *of_claimant(const struct slot_view *view, enum field field,
                                      const struct shape *shape, const struct limit_list *limits) {
    const struct queue *queue = shape->queue;
    switch (field) {
    case USER:
    case NEXT_USER:
        return string(view, shape->user);
    case ACCOUNTING_GROUP:
    case NEXT_ACCOUNTING_GROUP:
        return text_equal(queue->user->customer->name, shape->user)
                   ? NULL
                   : string(view, queue->user->customer->name);
    case SCHEDD:
        return string(view, queue->schedd->name);
    case GROUP:
        return string(view, queue->user->customer->group->name);
    default:
        return limits ? string(view, limits->text) : NULL;
    }
}

static const struct expr *of_running_job(const struct slot_view *view, enum field field) {
    struct simulation *sim = view->sim;
    const struct slot *slot = view->slot;
    switch (field) {
    case JOB_ID:
        return string(view,
                      text_format(&sim->scratch, "%d.%d", slot->job->cluster, slot->job->proc));
    case JOB_START:
        return date_literal(sim, slot->job->start);
    default:
        *view->read |= slot->claim.is_suspended ? 0 : READ_SECONDS;
        return number_literal(sim, (double)run_seconds(sim, slot));
    }
}

static const struct expr *of_claim(const struct slot_view *view, enum field field) {
    struct simulation *sim = view->sim;
    const struct slot *slot = view->slot;
    const bool is_claimed = slot_is_claimed(slot);
    switch (field) {
    case CURRENT_RANK:
        return expr_literal(&sim->scratch, value_real(is_claimed ? slot->claim.rank : 0));
    case RETIREMENT:
        *view->read |= slot->job ? READ_UNFORESEEABLE : 0;
        return number_literal(sim, view->is_inner ? 0 : (double)retirement_left(sim, slot));
    case ACCEPTED_WHILE_DRAINING:
        return expr_literal(&sim->scratch,
                            value_boolean(is_claimed && slot->claim.accepted_while_draining));
    case CLAIM_RUN_TIME:
        return is_claimed ? ticking(view, age_of(sim, slot->claim.start)) : NULL;
    case JOB_ID ... JOB_RUN_TIME:
        return slot->job ? of_running_job(view, field) : NULL;
    case NEXT_RANK:
        return slot->successor ? expr_literal(&sim->scratch, value_real(slot->successor_rank))
                               : NULL;
    case NEXT_USER ... NEXT_LIMITS:
        return slot->successor
                   ? of_claimant(view, field, slot->successor->shape, slot->successor_limits)
                   : NULL;
    default:
        return is_claimed ? of_claimant(view, field, slot->claim.shape, slot->claim.limits) : NULL;
    }
}

static const struct expr *as_in_job(const struct slot_view *view, const struct name *name) {
    if (!view->slot->job) {
        return NULL;
    }
    const struct job_view job = job_view(view->sim, view->slot->job, view->read);
    return ad_find(&job.ad, name);
}

static const struct expr *find(const struct ad *ad, const struct name *name) {
    const struct slot_view *view = (const struct slot_view *)ad;
    struct simulation *sim = view->sim;
    const struct slot *slot = view->slot;
    const struct meaning *meaning = meaning_of(sim, slot->class, name);
    *view->read |= meaning->read;
    switch (meaning->field) {
    case AS_IN_CLASS:
        return meaning->tree;
    case AS_IN_HOST:
        return ad_find(&slot->origin->ad.ad, name);
    case AS_IN_JOB:
        return as_in_job(view, name) ?: meaning->tree;
    case OF_CHILDREN:
        return of_children(view, &meaning->of_child);
    case AMOUNT:
    case TOTAL:
        return number_literal(sim, view->portions[meaning->resource].amount);
    case ASSIGNED:
        return assigned_units(view, meaning->resource);
    case AVAILABLE:
        return available_units(view, name, meaning->resource);
    case STATE:
        return string(view, state_of(slot));
    case ACTIVITY:
        return string(view, activity_of(slot));
    case ENTERED_STATE:
        return date_literal(sim, slot->entered_state);
    case ENTERED_ACTIVITY:
        return date_literal(sim, slot->entered_activity);
    case DRAINING ... TOTAL_SLOTS:
        return of_machine(view, meaning->field);
    case CURRENT_TIME ... CLOCK_DAY:
        return of_time(view, meaning->field);
    case DYNAMIC_SLOTS:
        return number_literal(sim, slot->child_count);
    case DYNAMIC_NAME:
        return string(view, dynamic_name(view));
    case DYNAMIC_ID:
        return number_literal(sim, slot->dynamic_id);
    default:
        return of_claim(view, meaning->field);
    }
}

struct tour {
    const struct slot_view *view;
    attribute_visitor *visit;
    void *context;
    struct map seen;
};

static void visit_once(void *context, const struct name *name, const struct expr *value) {
    struct tour *tour = context;
    const size_t seen = tour->seen.count;
    if (map_number(&tour->seen, name->hash) == seen && (value = find(&tour->view->ad, name))) {
        tour->visit(tour->context, name, value);
    }
}

static void visit(const struct ad *ad, attribute_visitor *visitor, void *context) {
    const struct slot_view *view = (const struct slot_view *)ad;
    const struct slot *slot = view->slot;
    struct tour tour = {view, visitor, context, {.arena = &view->sim->scratch}};
    slot->class->ad->methods->visit(slot->class->ad, visit_once, &tour);
    for (size_t i = 0; i < slot->origin->ad.count; i++) {
        visit_once(&tour, &slot->origin->ad.attributes[i].name, NULL);
    }
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const struct name name = name_of(text_of(fields[i].name));
        visit_once(&tour, &name, NULL);
    }
}

struct slot_view slot_view(struct simulation *sim, const struct slot *slot, unsigned *read) {
    static const struct ad_methods methods = {find, visit};
    return (struct slot_view){{&methods}, sim, slot, slot ? slot->portions : NULL, read, false};
}
