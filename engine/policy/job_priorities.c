#include "policy/job_priorities.h"

#include "base/sort.h"

typedef LIST(struct participant *) participant_list;

static int highest_first(const void *first, const void *second) {
    const int32_t a = *(const int32_t *)first, b = *(const int32_t *)second;
    return (a < b) - (a > b);
}

/* A schedd advertises only its highest MAX_GLOBAL_JOB_PRIOS priorities. */
static void split(struct cycle *cycle, const struct participant *whole, participant_list *parts) {
    const struct submitter *submitter = whole->submitter;
    struct arena *scratch = &cycle->main->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    int32_t *priorities = ARENA_ARRAY(scratch, int32_t, submitter->request_count);
    for (size_t i = 0; i < submitter->request_count; i++) {
        priorities[i] = submitter->requests[i].priority;
    }
    sort_stably(scratch, priorities, submitter->request_count, sizeof *priorities, highest_first);
    int64_t room = cycle->settings->max_job_priorities;
    for (size_t i = 0; i < submitter->request_count && room > 0; i++) {
        if (i == 0 || priorities[i] != priorities[i - 1]) {
            struct participant *part = arena_copy(&cycle->arena, whole, sizeof *whole);
            part->job_priority = part->lowest_offered = part->highest_offered = priorities[i];
            LIST_PUSH(&cycle->arena, parts, part);
            room--;
        }
    }
    arena_rewind(scratch, mark);
}

struct participant **job_priorities_split(struct cycle *cycle, struct participant **participants,
                                          size_t *count) {
    participant_list parts = {0};
    for (size_t i = 0; i < *count; i++) {
        split(cycle, participants[i], &parts);
    }
    *count = parts.count;
    return parts.items;
}

/* As in HTCondor, one that is sorted again in a later round forgets those that it had joined. */
size_t job_priorities_join(struct participant **participants, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct participant *next = participants[i];
        if (kept && participants[kept - 1]->submitter == next->submitter) {
            participants[kept - 1]->lowest_offered = next->job_priority;
        } else {
            next->lowest_offered = next->highest_offered = next->job_priority;
            participants[kept++] = next;
        }
    }
    return kept;
}
