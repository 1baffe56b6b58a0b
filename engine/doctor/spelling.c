/* Attributes that were meant to be a request, and that HTCondor passes over. */
#include "doctor/checks.h"

/* Twice the longest request, which leaves room for underscores. */
enum { MAX_SPELLING = 32 };

struct spelling {
    char letters[MAX_SPELLING + 1];
    size_t size;
};

/* In lower case and without underscores, as `+request_cpus` is a slip too. */
static struct spelling spelling_of(struct text text) {
    struct spelling spelling = {0};
    for (size_t i = 0; i < text.size && spelling.size < MAX_SPELLING; i++) {
        if (text.data[i] != '_') {
            spelling.letters[spelling.size++] = ascii_lower(text.data[i]);
        }
    }
    return spelling;
}

/* At most one letter added, dropped, replaced, or swapped with the next. */
static bool is_slip_of(const struct spelling *written, const struct spelling *meant) {
    size_t same = 0;
    while (same < written->size && written->letters[same] == meant->letters[same]) {
        same++;
    }
    const char *a = written->letters + same, *b = meant->letters + same;
    if (written->size != meant->size) {
        return written->size > meant->size ? strcmp(a + 1, b) == 0 : strcmp(a, b + 1) == 0;
    }
    /* With another initial it is another resource, as in RequestTPUs. */
    const bool may_replace = same != strlen("request");
    return !*a || (may_replace && strcmp(a + 1, b + 1) == 0) ||
           (a[0] == b[1] && a[1] == b[0] && strcmp(a + 2, b + 2) == 0);
}

const struct name *intended_request(const struct exam *exam, const struct name *name) {
    const struct spelling written = spelling_of(name->text);
    for (unsigned size = 0; size < SIZES; size++) {
        const struct name *request = &exam->sizes[size].request;
        const struct spelling meant = spelling_of(request->text);
        if (is_slip_of(&written, &meant)) {
            return name_equal(name, request) ? NULL : request;
        }
    }
    return NULL;
}

static bool is_significant(const struct exam *exam, const struct name *name) {
    const struct name_set *significant = &exam->snapshot->significant;
    for (size_t i = 0; i < significant->names.count; i++) {
        if (name_equal(&significant->names.items[i], name)) {
            return true;
        }
    }
    return false;
}

struct slip {
    const struct name *written, *meant;
    bool is_cited;
};

struct slips {
    bool are_known;
    LIST(struct slip) all;
};

/* A name that slots look for is the site's own. */
static void find_slips(struct exam *exam, const struct layout *layout, struct slips *slips) {
    slips->are_known = true;
    for (uint32_t position = 0; position < layout->count; position++) {
        const struct name *name = layout->names[position];
        const struct name *meant = name ? intended_request(exam, name) : NULL;
        if (meant && !is_significant(exam, name)) {
            LIST_PUSH(&exam->scratch, &slips->all, (struct slip){name, meant, false});
        }
    }
}

/* It did no harm if the request has that value anyway, perhaps by referring to it. */
static bool is_harmless(const struct exam *exam, const struct ad *job, const struct slip *slip) {
    const double wanted = exam_number(exam, job, slip->written, NULL);
    return wanted > 0 && wanted == exam_number(exam, job, slip->meant, NULL);
}

static bool cite_slips(struct exam *exam, struct draft *draft, const struct job *job,
                       const struct slips *slips) {
    const struct ad_view view = exam_job(exam, job);
    bool found = false;
    for (size_t i = 0; i < slips->all.count; i++) {
        struct slip *slip = &slips->all.items[i];
        if (is_harmless(exam, &view.ad, slip)) {
            continue;
        }
        found = true;
        if (!slip->is_cited) {
            const struct text in_force = written_value(&view, slip->meant);
            slip->is_cited = true;
            draft_cite(draft, origin_in_ad(&view, slip->written),
                       "job %s has %.*s = %.*s, but its %s is %.*s", exam_job_label(exam, job),
                       TEXT_ARGS(slip->written->text),
                       TEXT_ARGS(written_value(&view, slip->written)), slip->meant->text.data,
                       TEXT_ARGS(in_force.size ? in_force : TEXT("undefined")));
        }
    }
    return found;
}

bool check_misspelt_request(struct exam *exam, struct draft *draft) {
    struct slips *by_layout =
        ARENA_ARRAY(&exam->scratch, struct slips, ad_file_layout_limit(exam->snapshot->job_file));
    for (size_t i = 0; i < exam->job_count; i++) {
        const struct job *job = &exam->snapshot->jobs[i];
        if (job_is_active(job)) {
            const struct layout *layout = exam_job(exam, job).stored->layout;
            struct slips *slips = &by_layout[layout->index];
            if (!slips->are_known) {
                find_slips(exam, layout, slips);
            }
            draft->count += cite_slips(exam, draft, job, slips);
        }
    }
    buffer_add(&draft->summary,
               TEXT("Jobs have an attribute that is nearly a request. Slots are "
                    "cut and charged by the real request, whatever this one says."));
    buffer_add(
        &draft->remedy,
        TEXT("Write request_cpus, request_memory, request_disk or request_gpus in the submit "
             "file, without a `+`. For idle jobs, set the real attribute with condor_qedit."));
    return true;
}
