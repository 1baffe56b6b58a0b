/* Attributes that split jobs, otherwise alike, into many autoclusters. */
#include "doctor/checks.h"

#include "base/sort.h"

/* Fewer autoclusters than this cost a negotiator little, and so does a smaller factor. */
enum { MANY_AUTOCLUSTERS = 100, NOTABLE_FACTOR = 5 };

/* Trying only the most varied attributes keeps the check linear. */
enum { MAX_SUSPECTS = 8 };

struct suspect {
    struct name name;
    size_t values;
};

struct census {
    struct exam *exam;
    LIST(const struct job *) jobs; /* one of each autocluster */
    LIST(struct suspect) suspects; /* the most varied first */
};

static const struct overlay_ad *attributes_of(const struct job *job) {
    return &job->kind->autocluster->attributes;
}

/* Equal text is one tree. */
static uint64_t hash_of(const struct attribute *attribute) {
    return hash_mix(attribute->name.hash, (uintptr_t)attribute->value);
}

static int most_varied_first(const void *first, const void *second) {
    const struct suspect *a = first, *b = second;
    return (a->values < b->values) - (a->values > b->values);
}

static void take_census(struct census *census) {
    const haggle_snapshot *snapshot = census->exam->snapshot;
    struct arena *arena = &census->exam->scratch;
    struct map names = {.arena = arena}, values = {.arena = arena};
    for (size_t i = 0; i < snapshot->source.request_count; i++) {
        const struct job *job = snapshot->jobs_of_request[i];
        if (job->kind->autocluster->number <= census->jobs.count) {
            continue; /* they are numbered in the order of the requests */
        }
        LIST_PUSH(arena, &census->jobs, job);
        for (size_t j = 0; j < attributes_of(job)->count; j++) {
            const struct attribute *attribute = &attributes_of(job)->attributes[j];
            const uint32_t index = map_number(&names, attribute->name.hash);
            const size_t known = values.count;
            if (index >= census->suspects.count) {
                LIST_PUSH(arena, &census->suspects, (struct suspect){attribute->name, 0});
            }
            census->suspects.items[index].values +=
                map_number(&values, hash_of(attribute)) == known;
        }
    }
    sort_stably(arena, census->suspects.items, census->suspects.count, sizeof(struct suspect),
                most_varied_first);
}

static size_t autoclusters_without(const struct census *census, const struct suspect *suspects,
                                   size_t count) {
    struct arena *arena = &census->exam->scratch;
    const struct arena_mark mark = arena_mark(arena);
    struct map distinct = {.arena = arena};
    for (size_t i = 0; i < census->jobs.count; i++) {
        const struct overlay_ad *ad = attributes_of(census->jobs.items[i]);
        uint64_t digest = 0;
        for (size_t j = 0; j < ad->count; j++) {
            bool is_kept = true;
            for (size_t k = 0; k < count; k++) {
                is_kept &= !name_equal(&ad->attributes[j].name, &suspects[k].name);
            }
            digest += is_kept ? hash_of(&ad->attributes[j]) : 0;
        }
        map_number(&distinct, digest);
    }
    arena_rewind(arena, mark);
    return distinct.count;
}

struct culprits {
    const struct suspect *first;
    size_t count, autoclusters_left;
};

/* One attribute, or else all that differ in most autoclusters, since each of those hides the rest.
 */
static struct culprits find_culprits(const struct census *census) {
    const struct suspect *suspects = census->suspects.items;
    struct culprits best = {suspects, 0, census->jobs.count};
    size_t nearly_unique = 0;
    for (size_t i = 0; i < census->suspects.count && i < MAX_SUSPECTS; i++) {
        const size_t left = autoclusters_without(census, &suspects[i], 1);
        best = left < best.autoclusters_left ? (struct culprits){&suspects[i], 1, left} : best;
        nearly_unique += suspects[i].values * 2 > census->jobs.count;
    }
    if (best.autoclusters_left * NOTABLE_FACTOR > census->jobs.count && nearly_unique > 1) {
        return (struct culprits){suspects, nearly_unique,
                                 autoclusters_without(census, suspects, nearly_unique)};
    }
    return best;
}

/* Sets of the kinds of reference that can mean the job's attribute. */
enum {
    BY_BARE = 1 << REFERENCE_BARE,
    BY_MY = 1 << REFERENCE_MY,
    BY_TARGET = 1 << REFERENCE_TARGET
};

struct mention {
    const struct name *name;
    unsigned kinds;
    bool found;
};

static void note_name(void *context, const struct name *name, enum reference_kind kind) {
    struct mention *mention = context;
    mention->found |= mention->kinds >> kind & 1 && name_equal(name, mention->name);
}

static bool mentions(const struct expr *tree, const struct name *name, unsigned kinds) {
    struct mention mention = {name, kinds, false};
    if (tree) {
        expr_visit_names(tree, note_name, &mention);
    }
    return mention.found;
}

/* The slot's attribute that looks for `name` in a job, unless its line is among those `seen`. */
static const struct name *slot_reader(const struct ad_view *slot, const struct name *name,
                                      struct map *seen) {
    const struct layout *layout = slot->stored->layout;
    const unsigned kinds =
        layout_find(layout, name) == NO_POSITION ? BY_BARE | BY_TARGET : BY_TARGET;
    for (uint32_t position = 0; position < layout->count; position++) {
        const line_id line = stored_ad_line(slot->stored, position);
        const size_t known = seen->count;
        if (layout->names[position] && line_may_refer(line) && map_number(seen, line) == known &&
            mentions(ad_find(&slot->ad, layout->names[position]), name, kinds)) {
            return layout->names[position];
        }
    }
    return NULL;
}

static bool cite_slot(struct exam *exam, struct draft *draft, const struct name *name) {
    struct map seen = {.arena = &exam->scratch};
    for (size_t i = 0; i < exam->slot_count; i++) {
        const struct examined_slot *slot = &exam->slots[i];
        const struct name *reader =
            slot->shape == SHAPE_DYNAMIC ? NULL : slot_reader(&slot->view, name, &seen);
        if (reader) {
            draft_cite(draft, origin_in_ad(&slot->view, reader), "%.*s is read by %s: %.*s = %.*s",
                       TEXT_ARGS(name->text), exam_slot_label(exam, slot), TEXT_ARGS(reader->text),
                       TEXT_ARGS(written_value(&slot->view, reader)));
            return true;
        }
    }
    return false;
}

static bool cite_knobs(struct exam *exam, struct draft *draft, const struct name *name) {
    static const char *const knobs[] = {"NEGOTIATOR_PRE_JOB_RANK",   "NEGOTIATOR_POST_JOB_RANK",
                                        "PREEMPTION_REQUIREMENTS",   "PREEMPTION_RANK",
                                        "NEGOTIATOR_JOB_CONSTRAINT", "SLOT_WEIGHT"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(knobs); i++) {
        const struct expr *tree;
        if (config_expression(exam->snapshot->config, knobs[i], &tree, NULL) &&
            mentions(tree, name, BY_BARE | BY_TARGET)) {
            exam_cite_knob(exam, draft, knobs[i]);
            found = true;
        }
    }
    return found;
}

/* The job's attribute that refers to `name`; else `name` is significant of itself. */
static const struct name *job_reader(const struct overlay_ad *job, const struct name *name) {
    for (size_t i = 0; i < job->count; i++) {
        if (mentions(job->attributes[i].value, name, BY_BARE | BY_MY)) {
            return &job->attributes[i].name;
        }
    }
    return name;
}

/* From the middle of the autoclusters, where one of those that the attribute made is likely. */
static void cite_job(const struct census *census, struct draft *draft, const struct name *name) {
    for (size_t i = 0; i < census->jobs.count; i++) {
        const struct job *job =
            census->jobs.items[(i + census->jobs.count / 2) % census->jobs.count];
        if (ad_find(&attributes_of(job)->ad, name)) {
            const struct ad_view view = exam_job(census->exam, job);
            const struct name *reader = job_reader(attributes_of(job), name);
            draft_cite(draft, origin_in_ad(&view, reader), "job %s has %.*s = %.*s",
                       exam_job_label(census->exam, job), TEXT_ARGS(reader->text),
                       TEXT_ARGS(written_value(&view, reader)));
            return;
        }
    }
}

static bool is_size(const struct exam *exam, const struct name *name) {
    return name_equal(name, &exam->sizes[SIZE_MEMORY].request) ||
           name_equal(name, &exam->sizes[SIZE_DISK].request);
}

static void accuse(const struct census *census, struct draft *draft,
                   const struct suspect *suspect) {
    struct exam *exam = census->exam;
    const struct text name = suspect->name.text;
    const bool by_slot = cite_slot(exam, draft, &suspect->name);
    const bool by_policy = cite_knobs(exam, draft, &suspect->name) || by_slot;
    const char *space = draft->remedy.size ? " " : "";
    buffer_format(&draft->summary, " %.*s has %zu values.", TEXT_ARGS(name), suspect->values);
    if (!by_policy) {
        cite_job(census, draft, &suspect->name);
    }
    if (is_size(exam, &suspect->name)) {
        buffer_format(&draft->remedy,
                      "%sRound it up on the access points: `SCHEDD_ROUND_ATTR_%.*s = 25%%`.", space,
                      TEXT_ARGS(name));
    } else if (by_policy) {
        buffer_format(&draft->remedy,
                      "%sTake %.*s out of the expression that reads it. If it decides no match, "
                      "add it to REMOVE_SIGNIFICANT_ATTRIBUTES instead.",
                      space, TEXT_ARGS(name));
    } else {
        buffer_format(&draft->remedy,
                      "%sGive the jobs fewer values of %.*s, or keep it out of their Requirements "
                      "and Rank.",
                      space, TEXT_ARGS(name));
    }
}

bool check_autocluster_explosion(struct exam *exam, struct draft *draft) {
    struct census census = {.exam = exam};
    if (exam->snapshot->source.autocluster_count < MANY_AUTOCLUSTERS) {
        return true;
    }
    take_census(&census);
    const struct culprits culprits = find_culprits(&census);
    if (culprits.autoclusters_left * NOTABLE_FACTOR > census.jobs.count) {
        return true;
    }
    draft->count = census.jobs.count;
    buffer_format(
        &draft->summary,
        "The negotiator tries each autocluster on every slot. But for %s, these %zu would "
        "be %zu.",
        culprits.count > 1 ? "a few attributes" : "one attribute", census.jobs.count,
        culprits.autoclusters_left);
    for (size_t i = 0; i < culprits.count; i++) {
        accuse(&census, draft, &culprits.first[i]);
    }
    return true;
}
