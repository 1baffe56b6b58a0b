/* Finding a snapshot's files of ads, and reading each once. */
#include "snapshot/folder.h"
#include "snapshot/snapshot.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *find_priorities(struct arena *arena, const char *folder) {
    const char *path = folder_find(arena, folder, "priorities.ads");
    return path ? path : folder_find(arena, folder, "Accountantnew.log");
}

static bool look_at(const char *path, struct stat *status) {
    return (strcmp(path, "-") == 0 ? fstat(STDIN_FILENO, status) : stat(path, status)) == 0;
}

/* A pipe can be read only once, under whatever name. */
static bool is_read_already(const struct ad_file *file, const char *path) {
    struct stat a, b;
    return file && look_at(ad_file_path(file), &a) && look_at(path, &b) && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static struct ad_file *read_dump(haggle_snapshot *snapshot, const char *path,
                                 const struct read_options *how, haggle_error *error) {
    if (is_read_already(snapshot->slot_file, path)) {
        return snapshot->slot_file;
    }
    if (is_read_already(snapshot->job_file, path)) {
        return snapshot->job_file;
    }
    struct ad_file *file = ad_file_read(path, how, error);
    if (file) {
        snapshot->summary.bytes += ad_file_statistics(file).bytes;
        snapshot->summary.used_io_uring |= ad_file_statistics(file).used_io_uring;
    }
    return file;
}

bool read_dumps(haggle_snapshot *snapshot, const haggle_snapshot_options *options,
                haggle_error *error) {
    struct arena *arena = &snapshot->arena;
    const char *folder = options->folder;
    const char *slots =
        options->slots ? options->slots : folder_find_required(arena, folder, "slots.ads");
    const char *jobs =
        options->jobs ? options->jobs : folder_find_required(arena, folder, "jobs.ads");
    const char *priorities =
        options->priorities ? options->priorities : find_priorities(arena, folder);
    struct read_options how = {.workers = snapshot->threads,
                               .simd = snapshot->summary.simd,
                               .strict = options->strict,
                               .plain_reads = options->plain_reads};

    bool has_submitters;
    if (!config_boolean(snapshot->config, "HAGGLE_USE_SUBMITTER_ADS", false, &has_submitters,
                        error)) {
        return false;
    }
    if (has_submitters && folder &&
        !(snapshot->submitter_file =
              ad_file_read(folder_find_required(arena, folder, "submitters.ads"), &how, error))) {
        return false;
    }
    snapshot->slot_file = read_dump(snapshot, slots, &how, error);
    snapshot->job_file = snapshot->slot_file ? read_dump(snapshot, jobs, &how, error) : NULL;
    if (!snapshot->job_file || !priorities) {
        return snapshot->job_file != NULL;
    }
    how.accepts_log = true;
    snapshot->priority_file = read_dump(snapshot, priorities, &how, error);
    return snapshot->priority_file != NULL;
}

void release_dumps(haggle_snapshot *snapshot) {
    ad_file_destroy(snapshot->submitter_file);
    if (snapshot->priority_file != snapshot->job_file &&
        snapshot->priority_file != snapshot->slot_file) {
        ad_file_destroy(snapshot->priority_file);
    }
    if (snapshot->job_file != snapshot->slot_file) {
        ad_file_destroy(snapshot->job_file);
    }
    ad_file_destroy(snapshot->slot_file);
}
