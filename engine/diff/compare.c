#include "diff/compare.h"

#include "base/sort.h"

/* NULL stands for a job that stays idle. */
static bool same_slot(const struct decision *a, const struct decision *b) {
    return a && b ? text_equal(a->slot, b->slot) : a == b;
}

static haggle_difference difference_of(const struct sides *sides, struct arena *arena,
                                       const struct decision *old, const struct decision *new) {
    const struct decision *job = old ? old : new;
    return (haggle_difference){
        .schedd = text_copy(arena, job->schedd).data,
        .cluster = job->cluster,
        .proc = job->proc,
        .submitter = text_copy(arena, job->submitter).data,
        .old_slot = old ? text_copy(arena, old->slot).data : NULL,
        .new_slot = new ? text_copy(arena, new->slot).data : NULL,
        .is_tie = same_slot(decisions_find(&sides->replayed, job), new),
    };
}

static void list_differences(const struct sides *sides, struct arena *arena,
                             haggle_diff_report *report) {
    LIST(haggle_difference) differences = {0};
    for (size_t i = 0, j = 0; i < sides->old.count || j < sides->new.count;) {
        const int order = i == sides->old.count ? 1
                          : j == sides->new.count
                              ? -1
                              : decision_compare(&sides->old.items[i], &sides->new.items[j]);
        const struct decision *old = order <= 0 ? &sides->old.items[i++] : NULL;
        const struct decision *new = order >= 0 ? &sides->new.items[j++] : NULL;
        if (!same_slot(old, new)) {
            const haggle_difference difference = difference_of(sides, arena, old, new);
            report->tie_count += difference.is_tie;
            LIST_PUSH(arena, &differences, difference);
        }
    }
    report->differences = differences.items;
    report->difference_count = differences.count;
}

struct vote {
    struct text submitter;
    bool is_new;
};

static int by_submitter(const void *a, const void *b) {
    return text_compare(((const struct vote *)a)->submitter, ((const struct vote *)b)->submitter);
}

static void list_submitters(const struct sides *sides, struct arena *arena,
                            haggle_diff_report *report) {
    const size_t olds = sides->old.count, count = olds + sides->new.count;
    struct vote *votes = ARENA_ARRAY(arena, struct vote, count);
    for (size_t i = 0; i < count; i++) {
        const struct decision *match =
            i < olds ? &sides->old.items[i] : &sides->new.items[i - olds];
        votes[i] = (struct vote){match->submitter, i >= olds};
    }
    sort_stably(arena, votes, count, sizeof *votes, by_submitter);
    LIST(haggle_submitter_change) changes = {0};
    for (size_t first = 0, end = 0; first < count; first = end) {
        haggle_submitter_change change = {.name = text_copy(arena, votes[first].submitter).data};
        for (; end < count && by_submitter(&votes[first], &votes[end]) == 0; end++) {
            change.old_matches += !votes[end].is_new;
            change.new_matches += votes[end].is_new;
        }
        if (change.old_matches != change.new_matches) {
            LIST_PUSH(arena, &changes, change);
        }
    }
    report->submitters = changes.items;
    report->submitter_count = changes.count;
}

void compare_sides(const struct sides *sides, struct arena *arena, haggle_diff_report *report) {
    report->old_matches = sides->old.count;
    report->new_matches = sides->new.count;
    list_differences(sides, arena, report);
    list_submitters(sides, arena, report);
}
