#include "haggle/capture.h"

#include "api/call.h"
#include "base/error.h"
#include "base/sort.h"
#include "capture/anonymize.h"

struct task {
    const char *destination;
    struct capture capture;
    struct anonymizer anonymizer;
    haggle_snapshot *snapshot;
    haggle_cycle *before, *after;
};

static bool check_options(const haggle_capture_options *options, haggle_error *error) {
    if (options->from && options->pool) {
        return fail(error, NULL, 0, "a snapshot comes from a pool or from another, not from both");
    }
    if (options->from && !options->anonymize) {
        return fail(error, NULL, 0, "a snapshot is made from another only to anonymize it");
    }
    /* The tools would take it for an option. */
    return !options->pool || (options->pool[0] && options->pool[0] != '-') ||
           fail(error, NULL, 0, "'%s' is not the name of a pool", options->pool);
}

/* Keeps one snapshot in memory at a time. */
static bool decide(struct task *task, const haggle_snapshot_options *options, haggle_cycle **cycle,
                   haggle_error *error) {
    haggle_snapshot_destroy(task->snapshot);
    return haggle_snapshot_load(options, &task->snapshot, error) == HAGGLE_OK &&
           haggle_cycle_run(task->snapshot, cycle, error) == HAGGLE_OK;
}

static int by_job(const void *first, const void *second) {
    const haggle_match *a = first, *b = second;
    const int order = strcmp(a->schedd, b->schedd);
    return order                      ? order
           : a->cluster != b->cluster ? (a->cluster > b->cluster) - (a->cluster < b->cluster)
                                      : (a->proc > b->proc) - (a->proc < b->proc);
}

/* Under the new names, and ordered by job. */
static haggle_match *comparable_matches(struct task *task, const haggle_cycle *cycle,
                                        size_t *count) {
    struct anonymizer *anonymizer = &task->anonymizer;
    const haggle_match *decided = haggle_cycle_matches(cycle, count);
    haggle_match *matches = ARENA_ARRAY(&anonymizer->arena, haggle_match, *count);
    for (size_t i = 0; i < *count; i++) {
        matches[i] = decided[i];
        if (cycle == task->before) {
            matches[i].schedd = anonymous_name(anonymizer, decided[i].schedd);
            matches[i].submitter = anonymous_name(anonymizer, decided[i].submitter);
            matches[i].slot = anonymous_name(anonymizer, decided[i].slot);
            matches[i].preempts = anonymous_name(anonymizer, decided[i].preempts);
        }
    }
    sort_stably(&anonymizer->scratch, matches, *count, sizeof *matches, by_job);
    return matches;
}

static void compare_cycles(struct task *task) {
    const haggle_capture_options *options = task->capture.options;
    size_t old_count, new_count;
    const haggle_match *old = comparable_matches(task, task->before, &old_count);
    const haggle_match *new = comparable_matches(task, task->after, &new_count);
    task->capture.summary.matches = old_count;
    for (size_t i = 0, j = 0; i < old_count || j < new_count;) {
        const int order = i == old_count ? 1 : j == new_count ? -1 : by_job(&old[i], &new[j]);
        const haggle_match *before = order <= 0 ? &old[i++] : NULL;
        const haggle_match *after = order >= 0 ? &new[j++] : NULL;
        if (order != 0 || strcmp(before->slot, after->slot) != 0) {
            task->capture.summary.changes++;
            if (options->changed) {
                options->changed(options->context, before, after);
            }
        }
    }
}

static bool anonymize_and_check(struct task *task, const char *from, const char *to,
                                haggle_error *error) {
    const haggle_capture_options *options = task->capture.options;
    const haggle_snapshot_options original = {
        .folder = from, .warn = options->warn, .warn_context = options->context};
    if (!decide(task, &original, &task->before, error) ||
        !anonymize(&task->anonymizer, &task->capture, task->snapshot, from, to, error) ||
        !decide(task, &(haggle_snapshot_options){.folder = to}, &task->after, error)) {
        return false;
    }
    compare_cycles(task);
    return true;
}

static bool make_snapshot(void *argument, haggle_error *error) {
    struct task *task = argument;
    const haggle_capture_options *options = task->capture.options;
    struct staging *staging = &task->capture.staging;
    if (!check_options(options, error) || !staging_begin(staging, task->destination, error)) {
        return false;
    }
    const char *folder = options->from;
    if (!folder && !((folder = staging_folder(staging, "captured", error)) &&
                     capture_live_pool(&task->capture, folder, error))) {
        return false;
    }
    if (!options->anonymize) {
        return staging_publish(staging, folder, error);
    }
    const char *copy = staging_folder(staging, "anonymized", error);
    return copy && anonymize_and_check(task, folder, copy, error) &&
           staging_publish(staging, copy, error);
}

haggle_status haggle_capture(const char *folder, const haggle_capture_options *options,
                             haggle_capture_summary *summary, haggle_error *error) {
    struct task task = {.destination = folder, .capture.options = options};
    const haggle_status status = api_call(make_snapshot, &task, error);
    if (summary) {
        *summary = status == HAGGLE_OK ? task.capture.summary : (haggle_capture_summary){0};
    }
    haggle_cycle_destroy(task.before);
    haggle_cycle_destroy(task.after);
    haggle_snapshot_destroy(task.snapshot);
    anonymizer_release(&task.anonymizer);
    capture_release(&task.capture);
    return status;
}
