#include "haggle/snapshot.h"

#include "api/call.h"
#include "base/guard.h"
#include "snapshot/snapshot.h"

#include <stdlib.h>

struct load {
    const haggle_snapshot_options *options;
    haggle_snapshot *snapshot;
};

static bool load(void *argument, haggle_error *error) {
    struct load *task = argument;
    task->snapshot = calloc(1, sizeof *task->snapshot);
    if (!task->snapshot) {
        out_of_memory();
    }
    return snapshot_load(task->snapshot, task->options, error);
}

haggle_status haggle_snapshot_load(const haggle_snapshot_options *options,
                                   haggle_snapshot **snapshot, haggle_error *error) {
    struct load task = {options, NULL};
    const haggle_status status = api_call(load, &task, error);
    if (status != HAGGLE_OK) {
        haggle_snapshot_destroy(task.snapshot);
    }
    *snapshot = status == HAGGLE_OK ? task.snapshot : NULL;
    return status;
}

void haggle_snapshot_destroy(haggle_snapshot *snapshot) {
    if (snapshot) {
        snapshot_release(snapshot);
        free(snapshot);
    }
}

const haggle_snapshot_summary *haggle_snapshot_describe(const haggle_snapshot *snapshot) {
    return &snapshot->summary;
}
