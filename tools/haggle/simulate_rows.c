/* A run can have a hundred million rows, so their numbers and plain strings are spelt here: with
 * printf() or jansson a row would cost more than simulating its job. */
#include "simulate_rows.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* One function lists the columns of a kind of row, and serves for its header too. */
struct row {
    struct rows *rows;
    bool is_header, has_cells, failed;
    bool is_blank; /* the numbers that follow have no value */
    size_t size;
    char text[1024];
};

enum { MAX_CELL = 96 /* a column's name and a number */ };

static void flush(struct row *row) {
    fwrite_unlocked(row->text, 1, row->size, row->rows->stream);
    row->size = 0;
}

static inline void add(struct row *row, const char *text, size_t size) {
    memcpy(row->text + row->size, text, size);
    row->size += size;
}

#define ADD(row, literal) add(row, literal, sizeof(literal) - 1)

static void add_digits(struct row *row, uint64_t number) {
    size_t length = 1;
    for (uint64_t rest = number; rest >= 10; rest /= 10) {
        length++;
    }
    char *digit = row->text + row->size + length;
    row->size += length;
    for (; length--; number /= 10) {
        *--digit = (char)('0' + number % 10);
    }
}

/* False in a header, where the name is all that a cell holds. */
static inline bool open_cell(struct row *row, const char *name) {
    if (row->size > sizeof row->text / 2) {
        flush(row);
    }
    const bool is_json = row->rows->is_json;
    if (row->has_cells) {
        add(row, is_json ? "," : "\t", 1);
    }
    row->has_cells = true;
    if (is_json) {
        ADD(row, "\"");
        add(row, name, strlen(name));
        ADD(row, "\":");
    } else if (row->is_header) {
        add(row, name, strlen(name));
    }
    return !row->is_header;
}

static void add_blank(struct row *row) {
    row->rows->is_json ? ADD(row, "null") : ADD(row, "-");
}

static void add_number(struct row *row, double number) {
    if (row->is_blank || !isfinite(number)) {
        add_blank(row);
    } else if (number >= 0 && number < 1e15 && number == (double)(int64_t)number) {
        add_digits(row, (uint64_t)number);
    } else {
        row->size += (size_t)snprintf(row->text + row->size, MAX_CELL, "%.10g", number);
    }
}

static inline void put_number(struct row *row, const char *name, double number) {
    if (open_cell(row, name)) {
        add_number(row, number);
    }
}

/* As in HTCondor's own records. */
static double whole_seconds(double time) {
    return time < 1e15 ? (double)(int64_t)time : time;
}

/* Sums that cancel leave dust in the last digits. */
static void put_mean(struct row *row, const char *name, double mean) {
    put_number(row, name, round(mean * 1000) / 1000);
}

static void add_escaped(struct row *row, const char *text) {
    flush(row);
    if (!row->rows->is_json) {
        print_text(row->rows->stream, text);
        return;
    }
    json_t *string = json_of_text(text);
    row->failed |= !string || json_dumpf(string, row->rows->stream, JSON_ENCODE_ANY) != 0;
    json_decref(string);
}

static void add_text(struct row *row, const char *text) {
    size_t size = 0;
    while (text[size] >= ' ' && text[size] <= '~' && text[size] != '"' && text[size] != '\\') {
        size++;
    }
    const size_t quote = row->rows->is_json;
    if (text[size] || size > sizeof row->text / 2 - MAX_CELL) {
        add_escaped(row, text);
    } else if (size) {
        add(row, "\"", quote);
        add(row, text, size);
        add(row, "\"", quote);
    } else {
        add_blank(row);
    }
}

static inline void put_text(struct row *row, const char *name, const char *text) {
    if (open_cell(row, name)) {
        add_text(row, text);
    }
}

static void open_row(struct row *row, struct rows *rows, bool is_header) {
    row->rows = rows;
    row->is_header = is_header;
    row->has_cells = row->failed = row->is_blank = false;
    row->size = 0;
    if (rows->is_json) {
        rows->count ? ADD(row, ",\n{") : ADD(row, "\n{");
    }
}

static bool close_row(struct row *row) {
    add(row, row->rows->is_json ? "}" : "\n", 1);
    flush(row);
    row->rows->count += !row->is_header;
    return !row->failed && !ferror_unlocked(row->rows->stream);
}

static void put_identity(struct row *row, const haggle_job_record *job) {
    const size_t quote = row->rows->is_json;
    if (open_cell(row, "job")) {
        add(row, "\"", quote);
        add_number(row, (double)job->cluster);
        ADD(row, ".");
        add_number(row, (double)job->proc);
        add(row, "\"", quote);
    }
    if (open_cell(row, "started")) {
        static const char *const words[2][2] = {{"no", "yes"}, {"false", "true"}};
        const char *word = words[quote][job->starts > 0];
        add(row, word, strlen(word));
    }
}

static void put_job(struct row *row, const haggle_job_record *job) {
    const bool never_ran = !job->starts;
    put_identity(row, job);
    row->is_blank = never_ran;
    put_number(row, "slot_cpus", job->slot_cpus);
    put_number(row, "slot_memory", job->slot_memory);
    put_number(row, "slot_weight", job->slot_weight);
    put_number(row, "claim", (double)job->claim);
    put_number(row, "start", whole_seconds(job->start));
    put_number(row, "end", whole_seconds(job->end));
    put_number(row, "slot_gpus", job->slot_gpus);
    row->is_blank = false;
    put_number(row, "starts", job->starts);
    put_text(row, "outcome", haggle_outcome_name(job->outcome));
    put_text(row, "submitter", job->submitter);
    put_number(row, "request_cpus", job->request_cpus);
    put_number(row, "request_memory", job->request_memory);
    put_number(row, "request_gpus", job->request_gpus);
    put_number(row, "arrival", whole_seconds(job->arrival));
    put_number(row, "first_start", never_ran ? NAN : whole_seconds(job->first_start));
    put_number(row, "waited", whole_seconds(job->waited));
    put_number(row, "evictions", job->evictions);
    put_number(row, "work_lost", whole_seconds(job->work_lost));
    put_text(row, "slot", job->slot);
    put_text(row, "schedd", job->schedd);
    put_text(row, "why", job->why);
}

static void put_period(struct row *row, const haggle_period *period) {
    const haggle_pool_events *events = &period->events;
    put_mean(row, "start", period->start);
    put_mean(row, "end", period->end);
#define PUT_LEVEL(level) put_mean(row, #level, period->mean.level);
    EACH_LEVEL(PUT_LEVEL)
#undef PUT_LEVEL
#define PUT_EVENT(event) put_number(row, #event, (double)events->event);
    EACH_EVENT(PUT_EVENT)
#undef PUT_EVENT
    put_mean(row, "cpu_seconds_lost", period->cpu_seconds_lost);
}

static void put_share(struct row *row, const haggle_period *period, const haggle_share *share) {
    put_mean(row, "start", period->start);
    put_mean(row, "end", period->end);
    put_text(row, "submitter", share->submitter);
    put_text(row, "group", share->group);
    put_mean(row, "priority", share->priority);
    put_mean(row, "promised", share->promised);
    put_mean(row, "delivered", share->delivered);
}

void begin_rows(struct rows *rows, enum row_kind kind) {
    if (!rows->stream) {
        return;
    }
    if (rows->is_json) {
        fputc('[', rows->stream);
        return;
    }
    struct row row;
    open_row(&row, rows, true);
    if (kind == ROWS_OF_JOBS) {
        put_job(&row, &(haggle_job_record){0});
    } else if (kind == ROWS_OF_PERIODS) {
        put_period(&row, &(haggle_period){0});
    } else {
        put_share(&row, &(haggle_period){0}, &(haggle_share){0});
    }
    close_row(&row);
}

bool write_job_row(struct rows *rows, const haggle_job_record *job) {
    struct row row;
    open_row(&row, rows, false);
    put_job(&row, job);
    return close_row(&row);
}

bool write_period_row(struct rows *rows, const haggle_period *period) {
    struct row row;
    open_row(&row, rows, false);
    put_period(&row, period);
    return close_row(&row);
}

bool write_share_rows(struct rows *rows, const haggle_period *period) {
    bool written = true;
    for (size_t i = 0; written && i < period->share_count; i++) {
        const haggle_share *share = &period->shares[i];
        if (share->promised > 0 || share->delivered > 0) {
            struct row row;
            open_row(&row, rows, false);
            put_share(&row, period, share);
            written = close_row(&row);
        }
    }
    return written;
}

void end_rows(struct rows *rows) {
    if (rows->stream && rows->is_json) {
        fputs("\n]", rows->stream);
    }
}
