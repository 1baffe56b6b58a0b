#include "doctor/exam.h"

#include <inttypes.h>
#include <math.h>

static double number_or(struct value value, double fallback) {
    double number;
    return value_as_real(value, &number) && isfinite(number) ? number : fallback;
}

static void examine_slots(struct exam *exam) {
    const haggle_snapshot *snapshot = exam->snapshot;
    const struct name partitionable = NAME("PartitionableSlot"), dynamic = NAME("DynamicSlot"),
                      consumption = NAME("ConsumptionCpus");
    exam->slot_count = snapshot->slots.list.count;
    exam->slots = ARENA_ARRAY(&exam->arena, struct examined_slot, exam->slot_count);
    for (size_t i = 0; i < exam->slot_count; i++) {
        struct examined_slot *slot = &exam->slots[i];
        const struct ad_view *view = &slot->view;
        slot->view = ad_view(snapshot->slot_file, 0, snapshot->slots.ads[i]);
        if (value_is_true(view_value(view, exam->evaluator, &partitionable))) {
            slot->shape = SHAPE_PARTITIONABLE;
        } else if (value_is_true(view_value(view, exam->evaluator, &dynamic))) {
            slot->shape = SHAPE_DYNAMIC;
        }
        slot->has_consumption_policy =
            layout_find(view->stored->layout, &consumption) != NO_POSITION;
        for (unsigned size = 0; size < SIZES; size++) {
            const struct size_names *names = &exam->sizes[size];
            const double amount = number_or(view_value(view, exam->evaluator, &names->amount), 0);
            slot->amount[size] = amount;
            slot->whole[size] =
                slot->shape == SHAPE_PARTITIONABLE
                    ? fmax(amount, number_or(view_value(view, exam->evaluator, &names->whole), 0))
                    : amount;
        }
    }
}

bool exam_begin(struct exam *exam, haggle_snapshot *snapshot, haggle_error *error) {
    static const char *const resources[SIZES] = {"Cpus", "Memory", "Disk", "GPUs"};
    exam->snapshot = snapshot;
    exam->error = error;
    exam->evaluator = snapshot->loaders[0].evaluator;
    exam->job_count = ad_file_count(snapshot->job_file);
    for (unsigned size = 0; size < SIZES; size++) {
        exam->sizes[size] = (struct size_names){
            name_of(text_of(resources[size])),
            name_of(text_format(&exam->arena, "TotalSlot%s", resources[size])),
            name_of(text_format(&exam->arena, "Request%s", resources[size])),
        };
    }
    examine_slots(exam);
    return triage_run(&exam->triage, snapshot, error);
}

void exam_release(struct exam *exam) {
    triage_release(&exam->triage);
    arena_release(&exam->arena);
    arena_release(&exam->scratch);
}

/* A startd writes whole amounts as integers, and `=?=` can tell. */
static const struct expr *amount_literal(struct arena *arena, double amount) {
    return expr_literal(arena, amount == trunc(amount) && fabs(amount) < 0x1p62
                                   ? value_integer((int64_t)amount)
                                   : value_real(amount));
}

const struct ad *exam_resized(struct exam *exam, const struct examined_slot *slot,
                              const double amounts[SIZES], enum slot_shape shape) {
    struct arena *arena = &exam->scratch;
    attribute_list changes = {0};
    for (unsigned size = 0; size < SIZES; size++) {
        const struct expr *amount = amount_literal(arena, amounts[size]);
        LIST_PUSH(arena, &changes, (struct attribute){exam->sizes[size].amount, amount});
        if (shape == SHAPE_DYNAMIC) {
            LIST_PUSH(arena, &changes, (struct attribute){exam->sizes[size].whole, amount});
        }
    }
    if (shape == SHAPE_DYNAMIC) {
        const struct attribute marks[] = {
            {NAME("PartitionableSlot"), NULL},
            {NAME("DynamicSlot"), expr_literal(arena, value_boolean(true))},
            {NAME("SlotType"), expr_literal(arena, value_string(TEXT("Dynamic")))},
        };
        for (size_t i = 0; i < COUNT_OF(marks); i++) {
            LIST_PUSH(arena, &changes, marks[i]);
        }
    }
    struct overlay_ad *resized = ARENA_NEW(arena, struct overlay_ad);
    *resized = overlay_ad(&slot->view.ad, changes.items, changes.count);
    return &resized->ad;
}

static struct value value_of(const struct exam *exam, const struct ad *ad, const struct name *name,
                             const struct ad *target) {
    evaluator_seed(exam->evaluator, 0);
    return evaluate_attribute(exam->evaluator, name, (struct ad_pair){.my = ad, .target = target});
}

double exam_number(const struct exam *exam, const struct ad *ad, const struct name *name,
                   const struct ad *target) {
    return number_or(value_of(exam, ad, name, target), 0);
}

bool exam_holds(const struct exam *exam, const struct ad *ad, const struct name *name,
                const struct ad *target) {
    return value_is_true(value_of(exam, ad, name, target));
}

struct ad_view exam_job(const struct exam *exam, const struct job *job) {
    struct ad_file *file = exam->snapshot->job_file;
    return ad_view(file, 0, &ad_file_ads(file)[job->ad]);
}

const char *exam_job_label(struct exam *exam, const struct job *job) {
    const struct submitter *submitter = &job->kind->queue->submitter;
    return text_format(&exam->scratch, "%.*s%s%" PRId64 ".%d of %.*s", TEXT_ARGS(submitter->schedd),
                       submitter->schedd.size ? "#" : "", job->kind->cluster, job->proc,
                       TEXT_ARGS(submitter->name))
        .data;
}

const char *exam_slot_label(struct exam *exam, const struct examined_slot *slot) {
    const struct name name = NAME("Name");
    return text_copy(&exam->scratch,
                     view_string(&slot->view, exam->evaluator, &exam->scratch, &name))
        .data;
}

struct text written_value(const struct ad_view *view, const struct name *name) {
    const int32_t position = layout_find(view->stored->layout, name);
    return position == NO_POSITION
               ? TEXT("")
               : ad_file_value_text(view->file, stored_ad_line(view->stored, (uint32_t)position));
}

struct origin origin_in_ad(const struct ad_view *view, const struct name *name) {
    const int32_t position = name ? layout_find(view->stored->layout, name) : NO_POSITION;
    return (struct origin){ad_file_path(view->file),
                           position == NO_POSITION
                               ? view->stored->first_line
                               : ad_file_line_number(view->file, view->stored, (uint32_t)position)};
}

void exam_cite_knob(struct exam *exam, struct draft *draft, const char *knob) {
    struct config_value value;
    if (config_get(exam->snapshot->config, knob, &value, NULL) && value.file) {
        draft_cite(draft, (struct origin){value.file, value.line}, "%s = %s", knob,
                   value.text.data);
    }
}
