/* The jobs of a file, all at once. */
#pragma once

#include "submit/job_file.h"
#include "support.h"

enum { MOST_JOBS = 256 };

struct jobs {
    struct job_stream *stream;
    struct arriving_job items[MOST_JOBS];
    size_t count;
    struct warnings warnings;
    haggle_error error;
    bool is_open;
};

/* `config` is a path, or NULL. */
struct jobs *jobs_of_file(const char *path, const char *config);

/* From the contents of the file and of the configuration. */
struct jobs *jobs_of_text(enum job_file_form form, const char *contents, const char *config);

void free_jobs(struct jobs *jobs);
