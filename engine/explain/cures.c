/* The smallest edits that start a job. A remedy that makes a slot fit is tried alone. If others
 * then take that slot, everything that gives the job precedence is added, and taken away again
 * as far as the job still starts. */
#include "explain/remedies.h"

enum { MAX_CURES = 3, MAX_RERUNS_FOR_A_NUMBER = 24 };

struct search {
    struct job_case *job_case;
    haggle_error *error;
    bool failed;
    const char *slot; /* of the last rerun that started the job */
};

static bool starts(struct search *search, const edit_list *edits) {
    const char *slot = NULL;
    search->failed = search->failed || !rerun_with(search->job_case, edits, &slot, search->error);
    search->slot = slot ? slot : search->slot;
    return slot != NULL;
}

static void drop_needless(struct search *search, edit_list *edits, size_t first) {
    struct arena *arena = &search->job_case->triage.arena;
    for (size_t nth = first; nth < edits->count;) {
        edit_list fewer = {0};
        for (size_t i = 0; i < edits->count; i++) {
            if (i != nth) {
                LIST_PUSH(arena, &fewer, edits->items[i]);
            }
        }
        if (fewer.count && starts(search, &fewer)) {
            *edits = fewer;
        } else {
            nth++;
        }
    }
}

/* Small steps first, which double; then halving. More need not always be better, so the result is
 * one that works while its neighbour does not. */
static void adjust(struct search *search, edit_list *edits, struct edit *edit) {
    struct arena *arena = &search->job_case->triage.arena;
    int64_t works = edit->value->literal.integer, fails = edit->present, step = 1;
    const int64_t direction = works > fails ? 1 : -1;
    for (unsigned rerun = 0; (works - fails) * direction > 1 && rerun < MAX_RERUNS_FOR_A_NUMBER;
         rerun++, step *= 2) {
        const int64_t half = (works - fails) * direction / 2;
        const int64_t tried = fails + direction * (direction > 0 && step < half ? step : half);
        edit->value = expr_literal(arena, value_integer(tried));
        *(starts(search, edits) ? &works : &fails) = tried;
    }
    edit->value = expr_literal(arena, value_integer(works));
}

static bool complete(struct search *search, edit_list *edits) {
    const size_t essential = edits->count;
    if (essential && starts(search, edits)) {
        return true;
    }
    search->failed = search->failed || !add_precedence(search->job_case, edits, search->error);
    if (edits->count == essential || !starts(search, edits)) {
        return false;
    }
    drop_needless(search, edits, essential);
    for (size_t i = essential; i < edits->count; i++) {
        if (edits->items[i].is_adjustable) {
            adjust(search, edits, &edits->items[i]);
        }
    }
    return true;
}

static struct text in_words(struct arena *arena, const haggle_edit *edit, const char *struck) {
    switch (edit->kind) {
    case HAGGLE_EDIT_JOB:
        return struck ? text_format(arena, "drop %s from the job's %s", struck, edit->name)
                      : text_format(arena, "set the job's %s to %s", edit->name, edit->value);
    case HAGGLE_EDIT_KNOB:
        return text_format(arena, "set %s = %s for the negotiator", edit->name, edit->value);
    case HAGGLE_EDIT_SUBMITTER:
        return text_format(arena, "set the %s of %s to %s, with condor_userprio", edit->name,
                           edit->subject, edit->value);
    case HAGGLE_EDIT_SLOT:
        return text_format(arena, "drop %s from the %s of %s", struck, edit->name, edit->subject);
    case HAGGLE_EDIT_DRAIN:
        return text_format(arena, "drain %s, or wait for its jobs to end", edit->subject);
    default:
        return text_format(arena,
                           "give %s one partitionable slot in place of its static slots (use "
                           "FEATURE:PartitionableSlot, and restart its startd)",
                           edit->subject);
    }
}

static haggle_cure publish(struct arena *arena, const edit_list *edits, const char *slot) {
    haggle_edit *published = ARENA_ARRAY(arena, haggle_edit, edits->count);
    for (size_t i = 0; i < edits->count; i++) {
        const struct edit *edit = &edits->items[i];
        published[i] = (haggle_edit){edit->kind, text_copy(arena, edit->subject).data,
                                     text_copy(arena, edit->name).data,
                                     edit->value ? printed(arena, edit->value) : "", NULL};
        published[i].text =
            in_words(arena, &published[i], edit->struck ? printed(arena, edit->struck) : NULL).data;
    }
    return (haggle_cure){published, edits->count, slot};
}

static bool as_it_is(struct job_case *job_case, edit_list *edits) {
    (void)edits;
    return job_case->result->fits_free ||
           (job_case->result->fits_claimed && job_case->snapshot->settings.consider_preemption);
}

bool case_find_cures(struct job_case *job_case, haggle_error *error) {
    static fitting_remedy *const if_it_never_fits[] = {
        by_partitioning, by_asking_for_less, by_dropping_a_clause, by_relaxing_a_slot, NULL};
    static fitting_remedy *const if_there_is_no_room[] = {as_it_is, by_asking_for_less, by_draining,
                                                          by_dropping_a_clause, NULL};
    static fitting_remedy *const if_it_fits[] = {as_it_is, by_draining, NULL};
    haggle_explanation *result = job_case->result;
    haggle_cure *cures = ARENA_ARRAY(job_case->arena, haggle_cure, MAX_CURES);
    struct search search = {.job_case = job_case, .error = error};
    result->cures = cures;
    fitting_remedy *const *remedy = result->fits_free      ? if_it_fits
                                    : result->fits_drained ? if_there_is_no_room
                                                           : if_it_never_fits;
    for (; *remedy && result->cure_count < (result->fits_free ? 1 : MAX_CURES) && !search.failed;
         remedy++) {
        edit_list edits = {0};
        if ((*remedy)(job_case, &edits) && complete(&search, &edits)) {
            cures[result->cure_count++] = publish(job_case->arena, &edits, search.slot);
        }
    }
    return !search.failed;
}
