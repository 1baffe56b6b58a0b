/* Requests that neither side of a match reads, so that a job can start without what it asked for.
 */
#include "doctor/checks.h"

#include "classad/references.h"

/* Bounded samples keep the check linear: of each policy's slots, and of tries for one job. */
enum { MAX_SAMPLES = 8, MAX_TRIES = 64 };

/* Slots whose Requirements read the same requests. */
struct policy {
    struct name_set requests;
    LIST(const struct examined_slot *) samples; /* of different sizes */
};

struct request_line {
    const struct name *request;
    struct name resource;
    uint32_t position;
};

struct request_lines {
    bool are_known;
    LIST(struct request_line) all;
};

struct audit {
    struct exam *exam;
    struct draft *draft;
    struct name requirements;
    LIST(struct policy *) policies;
    struct map verdicts;
};

/* What follows `Request`, or nothing. `Requested...` tells of the past, and the schedd keeps a
 * request that it has rounded under `..._RAW`. */
static struct text requested_resource(struct text name) {
    const struct text prefix = TEXT("Request"), past = TEXT("Requested"), raw = TEXT("_RAW");
    if (name.size <= prefix.size ||
        !text_equal_nocase((struct text){name.data, prefix.size}, prefix) ||
        (name.size >= past.size && text_equal((struct text){name.data, past.size}, past)) ||
        text_equal_nocase((struct text){name.data + name.size - raw.size, raw.size}, raw)) {
        return TEXT("");
    }
    return (struct text){name.data + prefix.size, name.size - prefix.size};
}

static void note_request(void *context, const struct name *name) {
    if (requested_resource(name->text).size) {
        name_set_add(context, name);
    }
}

static struct policy *policy_of(struct audit *audit, struct map *known,
                                const struct examined_slot *slot, const struct expr *requirements) {
    struct arena *arena = &audit->exam->scratch;
    struct name_set requests = {.seen.arena = arena};
    visit_external_names(audit->exam->evaluator, requirements, &slot->view.ad, note_request,
                         &requests);
    uint64_t digest = 0;
    for (size_t i = 0; i < requests.names.count; i++) {
        digest += requests.names.items[i].hash;
    }
    union map_value *entry = map_at(known, digest);
    if (!entry->pointer) {
        struct policy *policy = entry->pointer = ARENA_NEW(arena, struct policy);
        policy->requests = requests;
        LIST_PUSH(arena, &audit->policies, policy);
    }
    return entry->pointer;
}

static void find_policies(struct audit *audit) {
    struct exam *exam = audit->exam;
    struct map known = {.arena = &exam->scratch}, sampled = {.arena = &exam->scratch};
    for (const struct examined_slot *slot = exam->slots; slot < exam->slots + exam->slot_count;
         slot++) {
        const struct expr *requirements =
            slot->shape == SHAPE_DYNAMIC ? NULL : ad_find(&slot->view.ad, &audit->requirements);
        if (requirements) {
            struct policy *policy = policy_of(audit, &known, slot, requirements);
            const struct text sizes = {(const char *)slot->whole, sizeof slot->whole};
            const size_t seen = sampled.count;
            if (policy->samples.count < MAX_SAMPLES &&
                map_number(&sampled, hash_mix((uintptr_t)policy, text_hash(sizes))) == seen) {
                LIST_PUSH(&exam->scratch, &policy->samples, slot);
            }
        }
    }
}

static bool policy_reads(const struct policy *policy, const struct name *request) {
    for (size_t i = 0; i < policy->requests.names.count; i++) {
        if (name_equal(&policy->requests.names.items[i], request)) {
            return true;
        }
    }
    return false;
}

/* A slot with less than the job asks for, which the two would accept all the same. */
static const struct examined_slot *find_witness(const struct audit *audit, const struct ad *job,
                                                const struct request_line *line, double wanted) {
    struct exam *exam = audit->exam;
    unsigned tries = 0;
    for (size_t i = 0; i < audit->policies.count && tries < MAX_TRIES; i++) {
        const struct policy *policy = audit->policies.items[i];
        const size_t samples = policy_reads(policy, line->request) ? 0 : policy->samples.count;
        for (size_t j = 0; j < samples; j++, tries++) {
            const struct examined_slot *slot = policy->samples.items[j];
            const struct ad *whole = exam_resized(exam, slot, slot->whole, slot->shape);
            if (exam_number(exam, whole, &line->resource, NULL) < wanted &&
                exam_holds(exam, job, &audit->requirements, whole) &&
                exam_holds(exam, whole, &audit->requirements, job)) {
                return slot;
            }
        }
    }
    return NULL;
}

/* A request such as RequestWalltime may be a limit that the schedd enforces, and no resource. */
static bool job_reads(struct exam *exam, const struct ad *job, const struct name *request) {
    const struct name roots[] = {NAME("Requirements"), NAME("PeriodicHold"),
                                 NAME("PeriodicRemove")};
    attribute_list read = {0};
    project(&exam->scratch, job, roots, COUNT_OF(roots), &read);
    for (size_t i = 0; i < read.count; i++) {
        if (name_equal(&read.items[i].name, request)) {
            return true;
        }
    }
    return false;
}

static bool judge(const struct audit *audit, const struct job *job, const struct ad_view *view,
                  const struct request_line *line) {
    struct exam *exam = audit->exam;
    const struct arena_mark mark = arena_mark(&exam->scratch);
    const double wanted = exam_number(exam, &view->ad, line->request, NULL);
    const struct examined_slot *slot = wanted > 0 && !job_reads(exam, &view->ad, line->request)
                                           ? find_witness(audit, &view->ad, line, wanted)
                                           : NULL;
    if (slot) {
        const struct ad *whole = exam_resized(exam, slot, slot->whole, slot->shape);
        draft_cite(audit->draft, origin_in_ad(view, line->request),
                   "job %s has %.*s = %.10g, yet matches %s, which has %.10g",
                   exam_job_label(exam, job), TEXT_ARGS(line->request->text), wanted,
                   exam_slot_label(exam, slot), exam_number(exam, whole, &line->resource, NULL));
    }
    arena_rewind(&exam->scratch, mark);
    return slot != NULL;
}

/* Jobs of one autocluster with the same request are judged once. */
static bool is_unchecked(struct audit *audit, const struct job *job, const struct ad_view *view,
                         const struct request_line *line) {
    enum { CHECKED = 1, UNCHECKED };
    const struct text value =
        ad_file_value_text(view->file, stored_ad_line(view->stored, line->position));
    union map_value *verdict =
        map_at(&audit->verdicts,
               hash_mix((uintptr_t)job->kind->autocluster ^ line->request->hash, text_hash(value)));
    if (!verdict->number) {
        verdict->number = judge(audit, job, view, line) ? UNCHECKED : CHECKED;
    }
    return verdict->number == UNCHECKED;
}

/* A misspelt request is a finding of its own. */
static void find_request_lines(struct exam *exam, const struct layout *layout,
                               struct request_lines *lines) {
    lines->are_known = true;
    for (uint32_t position = 0; position < layout->count; position++) {
        const struct name *name = layout->names[position];
        const struct text resource = name ? requested_resource(name->text) : TEXT("");
        if (resource.size && !intended_request(exam, name)) {
            LIST_PUSH(&exam->scratch, &lines->all,
                      (struct request_line){name, name_of(resource), position});
        }
    }
}

static bool has_unchecked_request(struct audit *audit, const struct job *job,
                                  struct request_lines *by_layout) {
    const struct ad_view view = exam_job(audit->exam, job);
    struct request_lines *lines = &by_layout[view.stored->layout->index];
    if (!lines->are_known) {
        find_request_lines(audit->exam, view.stored->layout, lines);
    }
    for (size_t i = 0; i < lines->all.count; i++) {
        if (is_unchecked(audit, job, &view, &lines->all.items[i])) {
            return true;
        }
    }
    return false;
}

bool check_unchecked_request(struct exam *exam, struct draft *draft) {
    struct audit audit = {.exam = exam,
                          .draft = draft,
                          .requirements = NAME("Requirements"),
                          .verdicts.arena = &exam->scratch};
    struct request_lines *by_layout = ARENA_ARRAY(&exam->scratch, struct request_lines,
                                                  ad_file_layout_limit(exam->snapshot->job_file));
    find_policies(&audit);
    for (size_t i = 0; i < exam->job_count; i++) {
        const struct job *job = &exam->snapshot->jobs[i];
        if (job_is_active(job) && job->kind->state == JOB_IDLE) {
            draft->count += has_unchecked_request(&audit, job, by_layout);
        }
    }
    buffer_add(&draft->summary,
               TEXT("Idle jobs make a request that neither their Requirements nor "
                    "some slots' read, so they can start without what they need."));
    buffer_add(&draft->remedy,
               TEXT("Add the test to the jobs' Requirements, as in `TARGET.GPUs >= RequestGPUs`. "
                    "condor_submit adds it for a request_ command, but not for a `+` attribute, "
                    "and not if the job's requirements already mention the resource."));
    return true;
}
