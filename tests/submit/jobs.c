#include "jobs.h"

#include <stdlib.h>

static struct jobs *open_jobs(const char *path, enum job_file_form form, const char *config) {
    struct jobs *jobs = calloc(1, sizeof *jobs);
    const struct job_file_options options = {
        .path = path,
        .form = form,
        .config = &(haggle_config_options){.path = config},
        .warn = note_warning,
        .warn_context = &jobs->warnings,
    };
    jobs->is_open = job_file_open(&jobs->stream, &options, &jobs->error);
    while (jobs->is_open && jobs->count < MOST_JOBS &&
           job_stream_next(jobs->stream, &jobs->items[jobs->count])) {
        jobs->count++;
    }
    return jobs;
}

struct jobs *jobs_of_file(const char *path, const char *config) {
    struct jobs *jobs = open_jobs(path, JOB_FILE_BY_NAME, config);
    if (!jobs->is_open) {
        fail_msg("%s:%ld: %s", jobs->error.file, jobs->error.line, jobs->error.message);
    }
    return jobs;
}

struct jobs *jobs_of_text(enum job_file_form form, const char *contents, const char *config) {
    char *path = write_file(text_of(contents)), *config_path = write_file(text_of(config));
    struct jobs *jobs = open_jobs(path, form, config_path);
    remove_file(path);
    remove_file(config_path);
    return jobs;
}

void free_jobs(struct jobs *jobs) {
    job_stream_destroy(jobs->stream);
    free(jobs);
}
