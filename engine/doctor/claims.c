/* Running jobs that hold more than they asked for. */
#include "doctor/checks.h"

#include <math.h>

/* Far below the default of 2400 s, so set in the hope that it ends claims. */
enum { SHORT_LEASE = 300 };

/* Less spare memory than this, in MiB, is the ordinary price of reusing claims. */
enum { NOTABLE_MEMORY = 1024 };

struct audit {
    struct exam *exam;
    struct draft *draft;
    struct name lease, consumption[SIZES];
    const struct expr *rounding[SIZES];
    double unused[SIZES];
    bool any_dynamic, any_static, any_short_lease, any_test_of_defined;
};

/* The size of a slot that is cut for the job: a startd may round up on purpose. */
static double due_amount(const struct audit *audit, const struct ad *job,
                         const struct examined_slot *slot, unsigned size) {
    const struct exam *exam = audit->exam;
    const struct ad_pair pair = {.my = job, .target = &slot->view.ad};
    double due = exam_number(exam, job, &exam->sizes[size].request, pair.target), rounded;
    if (audit->rounding[size] &&
        value_as_real(evaluate(exam->evaluator, audit->rounding[size], pair), &rounded)) {
        due = fmax(due, rounded);
    }
    return fmax(ceil(due), exam_number(exam, pair.target, &audit->consumption[size], job));
}

static double unused_amount(const struct audit *audit, const struct ad *job,
                            const struct examined_slot *slot, unsigned size) {
    const double held = slot->amount[size];
    const struct expr *request = ad_find(job, &audit->exam->sizes[size].request);
    if (size == SIZE_MEMORY) {
        /* A computed request follows the job's usage, and is no longer what the slot was cut by. */
        if (slot->shape != SHAPE_DYNAMIC || !request || request->kind != EXPR_LITERAL) {
            return 0;
        }
        const double due = due_amount(audit, job, slot, size);
        return held - due >= fmax(due, NOTABLE_MEMORY) ? held - due : 0;
    }
    const double least = size == SIZE_CPUS ? 1 : 0;
    return held > least ? fmax(0, held - fmax(least, due_amount(audit, job, slot, size))) : 0;
}

static void audit_claim(struct audit *audit, const struct job *job, const struct ad_view *view,
                        const struct examined_slot *slot) {
    static const unsigned sizes[] = {SIZE_CPUS, SIZE_GPUS, SIZE_MEMORY};
    struct exam *exam = audit->exam;
    bool is_oversized = false;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const unsigned size = sizes[i];
        const double unused = unused_amount(audit, &view->ad, slot, size);
        if (unused > 0 && !is_oversized && !draft_is_full(audit->draft)) {
            draft_cite(audit->draft, origin_in_ad(&slot->view, &exam->sizes[size].amount),
                       "job %s needs %s = %.10g, and holds %.10g in %s", exam_job_label(exam, job),
                       exam->sizes[size].amount.text.data, slot->amount[size] - unused,
                       slot->amount[size], exam_slot_label(exam, slot));
        }
        is_oversized |= unused > 0;
        audit->unused[size] += unused;
    }
    if (is_oversized) {
        const double lease = exam_number(exam, &view->ad, &audit->lease, NULL);
        audit->draft->count++;
        audit->any_dynamic |= slot->shape == SHAPE_DYNAMIC;
        audit->any_static |= slot->shape == SHAPE_STATIC;
        audit->any_short_lease |= lease > 0 && lease <= SHORT_LEASE;
        audit->any_test_of_defined = audit->any_test_of_defined || start_tests_defined(exam, slot);
    }
}

static void audit_claims(struct audit *audit) {
    struct exam *exam = audit->exam;
    const struct name id = NAME("GlobalJobId");
    struct map slot_of_job = {.arena = &exam->scratch};
    for (size_t i = 0; i < exam->slot_count; i++) {
        const struct text job = written_value(&exam->slots[i].view, &id);
        if (job.size && exam->snapshot->slot_is_busy[i]) {
            map_at(&slot_of_job, text_hash(job))->pointer = &exam->slots[i];
        }
    }
    for (size_t i = 0; i < exam->job_count; i++) {
        const struct job *job = &exam->snapshot->jobs[i];
        if (job_is_active(job) && job->kind->state == JOB_RUNNING) {
            const struct ad_view view = exam_job(exam, job);
            union map_value *slot = map_at(&slot_of_job, text_hash(written_value(&view, &id)));
            if (slot->pointer && slot->pointer != audit) {
                audit_claim(audit, job, &view, slot->pointer);
            }
            slot->pointer = audit; /* settled: an entry may not stay zero */
        }
    }
}

static void prescribe(const struct audit *audit, struct text_buffer *remedy) {
    if (audit->any_dynamic) {
        buffer_add(
            remedy,
            TEXT("A dynamic slot is never resized, and the schedd reuses its claim for any "
                 "job that fits. On the execute hosts, add `&& (DynamicSlot =!= true || Cpus "
                 "=?= TARGET.RequestCpus)` to START, which keeps claims for jobs with as "
                 "many CPUs; or lower CLAIM_WORKLIFE there, which ends claims whatever "
                 "their size, at the price of a wait for the next cycle."));
    }
    if (audit->any_static) {
        buffer_format(remedy,
                      "%sA job holds all of a static slot: set `use FEATURE:PartitionableSlot` on "
                      "those hosts and restart their startds.",
                      remedy->size ? " " : "");
    }
    if (audit->any_test_of_defined) {
        buffer_add(remedy, TEXT(" The `is defined` in these slots' START cures nothing: `defined` "
                                "is no keyword, so the test is true on every dynamic slot."));
    }
    if (audit->any_short_lease) {
        buffer_add(remedy, TEXT(" These jobs' short JobLeaseDuration cures nothing: the lease is "
                                "renewed, and the claim is still reused."));
    }
}

bool check_oversized_claim(struct exam *exam, struct draft *draft) {
    struct audit audit = {.exam = exam, .draft = draft, .lease = NAME("JobLeaseDuration")};
    for (unsigned size = 0; size < SIZES; size++) {
        const struct size_names *names = &exam->sizes[size];
        const struct text knob =
            text_format(&exam->scratch, "MODIFY_REQUEST_EXPR_%s", names->request.text.data);
        audit.consumption[size] =
            name_of(text_format(&exam->scratch, "Consumption%s", names->amount.text.data));
        if (size != SIZE_DISK && !config_expression(exam->snapshot->config, knob.data,
                                                    &audit.rounding[size], exam->error)) {
            return false;
        }
    }
    audit_claims(&audit);
    buffer_format(&draft->summary,
                  "Jobs run in slots too big for them. Claimed and not asked for: CPUs %.10g, GPUs "
                  "%.10g, memory %.10g MiB.",
                  audit.unused[SIZE_CPUS], audit.unused[SIZE_GPUS], audit.unused[SIZE_MEMORY]);
    prescribe(&audit, &draft->remedy);
    return true;
}
