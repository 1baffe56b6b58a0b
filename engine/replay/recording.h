/* What became of each job in one run, real or simulated, in the columns of observed.tsv. */
#pragma once

#include "base/map.h"
#include "haggle/simulate.h"

#include <stdio.h>

enum column {
    COLUMN_JOB,
    COLUMN_STARTED,
    COLUMN_SLOT_CPUS,
    COLUMN_SLOT_MEMORY,
    COLUMN_SLOT_WEIGHT,
    COLUMN_CLAIM,
    COLUMN_START,
    COLUMN_END,
    REQUIRED_COLUMNS,
    COLUMN_SLOT_GPUS = REQUIRED_COLUMNS,
    COLUMN_STARTS,
    COLUMN_OUTCOME,
    COLUMNS,
};

const char *column_name(enum column column);

struct recorded_job {
    int64_t cluster, proc;
    double values[COLUMNS]; /* `started` is 0 or 1, `outcome` a haggle_outcome; NAN for none */
};

/* Start from zero. */
struct recording {
    LIST(struct recorded_job) jobs;
    struct map places; /* of the jobs, from 1 */
    bool has[COLUMNS];
};

/* What reading holds until recording_reader_close(). Start from zero. */
struct recording_reader {
    FILE *file;
    char *line;
    size_t capacity;
};

/* These two run under a guard. They fail if a job appears twice. */
bool recording_read(struct recording *recording, struct recording_reader *reader, const char *path,
                    struct arena *arena, haggle_error *error);
bool recording_of_records(struct recording *recording, const haggle_job_record *records,
                          size_t count, struct arena *arena, haggle_error *error);

/* Leaves it ready for another file. */
void recording_reader_close(struct recording_reader *reader);

/* The job with the same id, or NULL. */
const struct recorded_job *recording_find(const struct recording *recording,
                                          const struct recorded_job *job);

static inline bool has_started(const struct recorded_job *job) {
    return job->values[COLUMN_STARTED] > 0;
}
