#include "replay/recording.h"

#include "base/error.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MAX_FIELDS = 64 };

const char *haggle_outcome_name(haggle_outcome outcome) {
    static const char *const names[] = {"completed", "removed", "refused",
                                        "idle",      "running", "held"};
    return (size_t)outcome < COUNT_OF(names) ? names[outcome] : "unknown";
}

const char *column_name(enum column column) {
    static const char *const names[COLUMNS] = {
        "job",   "started", "slot_cpus", "slot_memory", "slot_weight", "claim",
        "start", "end",     "slot_gpus", "starts",      "outcome",
    };
    return names[column];
}

static uint64_t key_of(const struct recorded_job *job) {
    return (uint64_t)job->cluster << 32 | (uint32_t)job->proc;
}

const struct recorded_job *recording_find(const struct recording *recording,
                                          const struct recorded_job *job) {
    const uint64_t place = map_get(&recording->places, key_of(job)).number;
    return place ? &recording->jobs.items[place - 1] : NULL;
}

/* False if it is there already. */
static bool add_job(struct recording *recording, const struct recorded_job *job,
                    struct arena *arena) {
    recording->places.arena = arena;
    union map_value *place = map_at(&recording->places, key_of(job));
    if (place->number) {
        return false;
    }
    LIST_PUSH(arena, &recording->jobs, *job);
    place->number = recording->jobs.count;
    return true;
}

bool recording_of_records(struct recording *recording, const haggle_job_record *records,
                          size_t count, struct arena *arena, haggle_error *error) {
    for (const haggle_job_record *record = records; count--; record++) {
        const struct recorded_job job = {
            record->cluster,
            record->proc,
            {
                [COLUMN_STARTED] = record->starts > 0,
                [COLUMN_SLOT_CPUS] = record->slot_cpus,
                [COLUMN_SLOT_MEMORY] = record->slot_memory,
                [COLUMN_SLOT_WEIGHT] = record->slot_weight,
                [COLUMN_CLAIM] = (double)record->claim,
                [COLUMN_START] = record->start,
                [COLUMN_END] = record->end,
                [COLUMN_SLOT_GPUS] = record->slot_gpus,
                [COLUMN_STARTS] = record->starts,
                [COLUMN_OUTCOME] = record->outcome,
            },
        };
        if (!add_job(recording, &job, arena)) {
            return fail(error, NULL, 0,
                        "there are two jobs %" PRId64 ".%" PRId64 ", but a trace has one schedd",
                        job.cluster, job.proc);
        }
    }
    return true;
}

struct table {
    const char *path;
    long line;
    size_t width;
    enum column columns[MAX_FIELDS]; /* COLUMNS for one that is not compared */
    haggle_error *error;
};

/* Ends each field with a NUL, in place. Gives one more than MAX_FIELDS if there are too many. */
static size_t split_fields(char *line, struct text fields[MAX_FIELDS]) {
    size_t count = 0;
    for (char *field; (field = strsep(&line, "\t")); count++) {
        if (count == MAX_FIELDS) {
            return count + 1;
        }
        fields[count] = text_trim(text_of(field));
        field[fields[count].data - field + (ptrdiff_t)fields[count].size] = '\0';
    }
    return count;
}

static bool read_header(struct table *table, const struct text *fields, size_t count,
                        struct recording *recording) {
    table->width = count;
    for (size_t i = 0; i < count; i++) {
        enum column column = 0;
        while (column < COLUMNS && !text_equal_nocase(fields[i], text_of(column_name(column)))) {
            column++;
        }
        table->columns[i] = column;
        if (column < COLUMNS && recording->has[column]) {
            return fail(table->error, table->path, table->line, "two columns are named %s",
                        column_name(column));
        }
        if (column < COLUMNS) {
            recording->has[column] = true;
        }
    }
    for (enum column column = 0; column < REQUIRED_COLUMNS; column++) {
        if (!recording->has[column]) {
            return fail(table->error, table->path, table->line,
                        "the header has no column %s; it must be UTF-8, with tabs and no quotes",
                        column_name(column));
        }
    }
    return true;
}

static bool read_id_part(const char *text, char **end, int64_t *number) {
    *number = strtoll(text, end, 10);
    return *text >= '0' && *text <= '9' && *number <= INT32_MAX;
}

static bool read_outcome(struct text field, double *value) {
    for (haggle_outcome outcome = 0; outcome <= HAGGLE_OUTCOME_HELD; outcome++) {
        if (text_equal_nocase(field, text_of(haggle_outcome_name(outcome)))) {
            *value = outcome;
            return true;
        }
    }
    return false;
}

/* Gives what was expected, or NULL if the field is that. */
static const char *read_field(struct text field, enum column column, struct recorded_job *job) {
    double *value = &job->values[column];
    char *end;
    switch (column) {
    case COLUMN_JOB:
        return read_id_part(field.data, &end, &job->cluster) && *end == '.' &&
                       read_id_part(end + 1, &end, &job->proc) && !*end
                   ? NULL
                   : "cluster.proc";
    case COLUMN_STARTED:
        *value = text_equal_nocase(field, TEXT("yes"));
        return *value > 0 || text_equal_nocase(field, TEXT("no")) ? NULL : "yes or no";
    case COLUMN_OUTCOME:
        return read_outcome(field, value) ? NULL
                                          : "completed, removed, refused, idle, running or held";
    default:
        if (text_equal(field, TEXT("-"))) {
            *value = NAN;
            return NULL;
        }
        *value = strtod(field.data, &end);
        return field.size && !*end && isfinite(*value) ? NULL : "a number or -";
    }
}

static bool read_row(const struct table *table, const struct text *fields, size_t count,
                     struct recorded_job *job) {
    if (count != table->width) {
        return fail(table->error, table->path, table->line,
                    "this row has %zu columns, but the header has %zu", count, table->width);
    }
    for (size_t i = 0; i < count; i++) {
        const enum column column = table->columns[i];
        const char *expected = column < COLUMNS ? read_field(fields[i], column, job) : NULL;
        if (expected) {
            return fail(table->error, table->path, table->line, "%s must be %s, not '%.40s'",
                        column_name(column), expected, fields[i].data);
        }
    }
    for (enum column column = 0; has_started(job) && column < COLUMNS; column++) {
        if (isnan(job->values[column])) {
            return fail(table->error, table->path, table->line, "this job started, but has no %s",
                        column_name(column));
        }
    }
    return true;
}

static bool read_line(struct table *table, char *line, struct recording *recording,
                      struct arena *arena) {
    line += strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    const struct text content = text_trim(text_of(line));
    if (memchr(content.data, '\r', content.size)) {
        return fail(table->error, table->path, table->line, "lines must not end in CR alone");
    }
    if (!content.size || content.data[0] == '#') {
        return true;
    }
    struct text fields[MAX_FIELDS];
    const size_t count = split_fields(line, fields);
    if (count > MAX_FIELDS) {
        return fail(table->error, table->path, table->line, "more than %d columns", MAX_FIELDS);
    }
    if (!table->width) {
        return read_header(table, fields, count, recording);
    }
    struct recorded_job job = {0};
    return read_row(table, fields, count, &job) &&
           (add_job(recording, &job, arena) ||
            fail(table->error, table->path, table->line,
                 "job %" PRId64 ".%" PRId64 " has a row already", job.cluster, job.proc));
}

bool recording_read(struct recording *recording, struct recording_reader *reader, const char *path,
                    struct arena *arena, haggle_error *error) {
    struct table table = {.path = path, .error = error};
    recording_reader_close(reader);
    reader->file = fopen(path, "re");
    if (!reader->file) {
        return fail_system(error, path, "open", errno);
    }
    while (getline(&reader->line, &reader->capacity, reader->file) >= 0) {
        table.line++;
        if (!read_line(&table, reader->line, recording, arena)) {
            return false;
        }
    }
    if (!feof(reader->file)) {
        return fail_system(error, path, "read", errno);
    }
    return recording->jobs.count || fail(error, path, 0, "it has no row of a job");
}

void recording_reader_close(struct recording_reader *reader) {
    if (reader->file) {
        fclose(reader->file);
    }
    free(reader->line);
    *reader = (struct recording_reader){0};
}
