/* Jobs from a submit file. It may hold several submissions, each under a comment that says whose it
 * is and when it is made; each is a condor_submit of its own, and so a cluster. */
#include "config/expand.h"
#include "config/reader.h"
#include "config/words.h"
#include "submit/description.h"
#include "submit/job_list.h"
#include "submit/queue.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

enum { ASSUMED_RUN_TIME = 3600 };

struct submission {
    struct text owner; /* may have a domain */
    int64_t time;
    struct place place;
};

struct submit_reader {
    struct job_list *list;
    struct reading *reading;
    struct macros *macros;
    struct submit_knobs knobs;
    struct queue_statement queue;
    struct map first_digests; /* numbers the ads that clusters start with */
    LIST(const struct ad *) first_ads;
    unsigned template_depth;

    struct submission submission, next_submission; /* the next has a place once it is announced */
    bool has_statements, has_queued;
    size_t first_run;
    const char *refusal;

    struct arriving_job job; /* the last one */
    int32_t next_proc;
    const struct ad *first_ad; /* of the cluster; NULL until it has a job */
};

static void set_built_in(struct submit_reader *reader, const char *name, struct text value) {
    macros_set(reader->macros, text_of(name), value, (struct place){0});
}

static struct macro_entry *set_number(struct submit_reader *reader, const char *name,
                                      int64_t number) {
    return macros_set(reader->macros, text_of(name),
                      text_format(&reader->reading->scratch, "%" PRId64, number),
                      (struct place){0});
}

static void begin_submission(struct submit_reader *reader) {
    static const char *const aliases[][2] = {
        {"Cluster", "$(ClusterId)"}, {"JobListId", "$(ClusterId)"},
        {"Process", "$(ProcId)"},    {"JobId", "$(ClusterId).$(ProcId)"},
        {"Row", "$(ItemIndex)"},     {"IsLinux", "true"},
        {"IsWindows", "false"},
    };
    struct arena *scratch = &reader->reading->scratch;
    reader->submission = reader->next_submission;
    reader->next_submission.place.file = NULL;
    reader->has_statements = reader->has_queued = false;
    reader->first_run = reader->list->runs.count;
    reader->refusal = NULL;
    reader->first_ad = NULL;
    macros_clear(reader->macros);
    for (size_t i = 0; i < COUNT_OF(aliases); i++) {
        set_built_in(reader, aliases[i][0], text_of(aliases[i][1]));
    }
    struct tm date;
    gmtime_r(&(time_t){reader->submission.time}, &date);
    set_built_in(reader, "Year", text_format(scratch, "%d", date.tm_year + 1900));
    set_built_in(reader, "Month", text_format(scratch, "%02d", date.tm_mon + 1));
    set_built_in(reader, "Day", text_format(scratch, "%02d", date.tm_mday));
    set_built_in(reader, "ARCH", reader->knobs.arch.text);
    set_built_in(reader, "OPSYS", reader->knobs.opsys.text);
    set_built_in(reader, "SUBMIT_FILE", text_of(reader->list->options->path));
    set_number(reader, "SUBMIT_TIME", reader->submission.time);
}

static void warn_of_unused(const struct submit_reader *reader) {
    for (size_t i = 0; i < reader->macros->defined.count; i++) {
        const struct macro_entry *entry = reader->macros->defined.items[i];
        const struct definition *definition = &entry->definition;
        if (!entry->is_used && definition->place.file && !strchr(definition->name.text.data, '.')) {
            reading_warn(reader->reading, definition->place,
                         "%s is not a submit command, and nothing refers to it; is it misspelt?",
                         definition->name.text.data);
        }
    }
}

/* A schedd takes all jobs of a submission, or none. */
static void end_submission(struct submit_reader *reader) {
    if (reader->first_ad) {
        warn_of_unused(reader);
    }
    if (reader->has_statements && !reader->has_queued) {
        reading_fail(reader->reading, reader->submission.place,
                     "this submission has no `queue` statement");
    }
    for (size_t i = reader->first_run; reader->refusal && i < reader->list->runs.count; i++) {
        struct arriving_job *job = &reader->list->runs.items[i].first;
        if (!job->shared->refusal) {
            job->shared = share_refused(reader->list, job->shared, reader->refusal);
        }
    }
}

/* The ad that all jobs of a new cluster lie over. Clusters that start alike share it. */
static const struct ad *keep_first_ad(struct submit_reader *reader, const struct ad_draft *draft) {
    const size_t index = map_number(&reader->first_digests, draft_digest(draft));
    if (index == reader->first_ads.count) {
        LIST_PUSH(&reader->reading->arena, &reader->first_ads, draft_keep(draft));
    }
    return reader->first_ads.items[index];
}

static void time_job(struct submit_reader *reader, struct ad_draft *draft, struct place place,
                     bool *is_singled_out) {
    const struct expr *own = draft_get(draft, "HaggleRunTime");
    const struct definition *line = macros_find(reader->macros, TEXT("MY.HaggleRunTime"));
    draft_set(draft, "HaggleRunTime", NULL);
    const struct identified_job whole = identify_job(draft, &reader->job, is_singled_out);
    if (!find_run_time(reader->list, &whole, own, line ? line->place : place,
                       &reader->job.run_time)) {
        reading_warn(reader->reading, place,
                     "jobs that are not a sleep run for %d s, unless +HaggleRunTime or "
                     "HAGGLE_DEFAULT_RUN_TIME is set",
                     ASSUMED_RUN_TIME);
        reader->job.run_time = ASSUMED_RUN_TIME;
    }
}

/* Fills in `reader->job`. False if the next job of its row may turn out otherwise. */
static bool make_job(struct submit_reader *reader, int64_t total, struct place place) {
    struct reading *reading = reader->reading;
    struct ad_draft draft = draft_over(reading, reader->first_ad);
    struct description description = {.reading = reading,
                                      .macros = reader->macros,
                                      .knobs = &reader->knobs,
                                      .job = &draft,
                                      .place = place};
    struct text domain;
    if (!split_at(reader->submission.owner, '@', &description.owner, &domain)) {
        domain = reader->list->uid_domain;
    }
    const uint64_t seed = reader->macros->language->options.seed =
        job_seed(reader->list, &reader->job);
    if (!reader->first_ad) {
        use_idle_commands(reader->macros);
        draft_set_value(&draft, "TotalSubmitProcs", value_integer(total));
    }
    reader->macros->has_varied = false;
    describe_job(&description);
    draft_set_value(&draft, "Owner", value_string(description.owner));
    draft_set_value(&draft, "User",
                    value_string(text_format(&reading->scratch, "%.*s@%.*s",
                                             TEXT_ARGS(description.owner), TEXT_ARGS(domain))));
    bool is_singled_out = reader->macros->has_varied;
    time_job(reader, &draft, place, &is_singled_out);
    if (!reader->first_ad) {
        reader->first_ad = keep_first_ad(reader, &draft);
        draft = draft_over(reading, reader->first_ad);
    }
    struct identified_job whole = identify_job(&draft, &reader->job, &is_singled_out);
    whole.is_in_cluster = true;
    reader->job.shared = share_job(reader->list, &whole, seed, (struct job_origin){.place = place});
    reader->refusal = reader->refusal ? reader->refusal : reader->job.shared->refusal;
    return !is_singled_out;
}

static void queue_row(struct submit_reader *reader, int64_t index, int64_t total,
                      struct place place) {
    const struct queue_statement *queue = &reader->queue;
    struct arena *scratch = &reader->reading->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct text row = queue->variables.count ? queue->rows.items[index] : TEXT("");
    for (size_t i = 0; i < queue->variables.count; i++) {
        macros_set(reader->macros, queue->variables.items[i],
                   take_column(queue, &row, i + 1 == queue->variables.count), place);
    }
    set_number(reader, "ItemIndex", index);
    bool is_alike = false;
    for (int64_t step = 0; step < queue->count && !reader->reading->failed; step++) {
        reader->job.proc = reader->next_proc++;
        if (!is_alike) {
            set_number(reader, "ProcId", reader->job.proc)->varies = true;
            set_number(reader, "Step", step)->varies = true;
            is_alike = make_job(reader, total, place);
            arena_rewind(scratch, mark);
        }
        add_job(reader->list, reader->job);
    }
}

static void queue_jobs(struct submit_reader *reader, struct lines *lines, struct text arguments) {
    struct reading *reading = reader->reading;
    const struct queue_statement *queue = &reader->queue;
    const struct place place = lines->place;
    read_queue(&reader->queue, reader->macros, lines, arguments, &reader->list->matches);
    const int64_t rows =
        queue->end > queue->first ? (queue->end - queue->first + queue->step - 1) / queue->step : 0;
    const int64_t total = rows * queue->count;
    if (reader->has_queued) {
        reading_warn(reading, place,
                     "a submission with a second `queue` is simulated, though HTCondor 25 refuses "
                     "it by default");
    }
    reader->has_queued = true;
    if (total > MAX_FILE_JOBS - (int64_t)reader->list->stream.count) {
        reading_fail(reading, place, "the file has more than %d jobs", MAX_FILE_JOBS);
    } else if (total == 0) {
        reading_warn(reading, place, "this `queue` makes no job");
        return;
    }
    if (!reader->first_ad) {
        reader->next_proc = 0;
        set_number(reader, "ClusterId", ++reader->job.cluster);
    }
    reader->job.arrival = reader->submission.time;
    for (int64_t i = queue->first; i < queue->end && !reading->failed; i += queue->step) {
        queue_row(reader, i, total, place);
    }
}

/* `use template : name(arguments)`, from SUBMIT_TEMPLATE_name. */
static void use_templates(struct submit_reader *reader, struct text rest, struct place place) {
    struct reading *reading = reader->reading;
    struct config *language = reader->macros->language;
    for (struct text name, arguments, body;
         !reading->failed && text_next_item(&rest, "(" LIST_SEPARATORS, &name);) {
        rest = text_trim(rest);
        arguments = TEXT("");
        if (take_prefix(&rest, "(")) {
            split_at(rest, ')', &arguments, &rest);
        }
        const struct definition *template = store_find(
            reader->list->submit_config, text_of(joined(reading, "SUBMIT_TEMPLATE_", name)));
        struct expansion expansion = {
            .config = language, .subject = name, .place = place, .error = reading_error(reading)};
        if (!template) {
            reading_fail(reading, place, "the configuration has no SUBMIT_TEMPLATE_%.*s",
                         TEXT_ARGS(name));
        } else if (reader->template_depth == MAX_SOURCE_DEPTH) {
            reading_fail(reading, place, "templates are nested %d deep; does one use itself?",
                         MAX_SOURCE_DEPTH);
        } else if (expand_arguments(&expansion, raw_text(template), arguments, &body)) {
            reader->template_depth++;
            macros_read_text(reader->macros, body, place);
            reader->template_depth--;
        } else {
            reading->failed = true;
        }
    }
}

static void read_statement(struct submit_reader *reader, struct lines *lines,
                           struct text *statement) {
    struct arena *scratch = &reader->macros->language->scratch;
    struct text rest = *statement, category, names;
    if (take_keyword(&rest, "queue")) {
        queue_jobs(reader, lines, rest);
        *statement = TEXT("");
    } else if (take_keyword(&rest, "use") && split_at(rest, ':', &category, &names) &&
               is_word(text_trim(category), "template")) {
        use_templates(reader, names, lines->place);
        *statement = TEXT("");
    } else if (has_at(*statement, 0, "+")) {
        *statement = text_format(scratch, "MY.%.*s", TEXT_ARGS(text_from(*statement, 1)));
    }
}

static void carry_out(struct macros *macros, struct lines *lines, struct text *statement) {
    struct submit_reader *reader = macros->owner;
    struct arena *scratch = &reader->reading->scratch;
    if (reader->queue.is_collecting) {
        collect_row(&reader->queue, scratch, *statement);
        *statement = TEXT("");
        return;
    }
    const struct arena_mark mark = arena_mark(scratch);
    if (reader->next_submission.place.file) {
        end_submission(reader);
        begin_submission(reader);
    }
    reader->has_statements = true;
    if (!reader->reading->failed) {
        read_statement(reader, lines, statement);
    }
    arena_rewind(scratch, mark);
}

/* A heading that was pasted from a web page must not pass for a plain comment. */
static struct text with_plain_spaces(struct arena *arena, struct text text) {
    struct text_buffer plain = {.arena = arena};
    while (text.size) {
        const bool is_space = take_prefix(&text, "\xC2\xA0");
        buffer_add(&plain, is_space ? TEXT(" ") : text_before(text, 1));
        text = text_from(text, !is_space);
    }
    return buffer_text(&plain);
}

/* `# Submission 2: by bob, at 3 s` */
static void read_heading(struct dialect *dialect, struct text comment, struct place place) {
    struct submit_reader *reader = ((struct macros *)dialect)->owner;
    if (reader->queue.is_collecting) { /* a file of rows has no comments */
        collect_row(&reader->queue, &reader->reading->scratch, comment);
        return;
    }
    comment = with_plain_spaces(&reader->macros->language->scratch, comment);
    struct text rest = text_trim(text_from(comment, 1)), number, owner;
    if (!take_word(&rest, "Submission") || !split_at(rest, ':', &number, &rest) ||
        !consists_of(text_trim(number), DIGITS)) {
        return;
    }
    rest = text_trim(rest);
    if (!take_word(&rest, "by")) {
        return;
    }
    split_at(rest, ',', &owner, &rest);
    owner = text_trim(owner);
    rest = text_trim(rest);
    const bool has_time = take_word(&rest, "at");
    const size_t digits = skip_over(rest, 0, DIGITS);
    if (!has_time || digits == 0 || digits > 11 ||
        !is_word(text_trim(text_from(rest, digits)), "s") ||
        !consists_of(owner, LETTERS DIGITS "_-.@")) {
        reading_fail(reader->reading, place, "expected `# Submission N: by USER, at SECONDS s`");
        return;
    }
    reader->next_submission =
        (struct submission){text_copy(&reader->reading->arena, owner),
                            reader->list->start + strtoll(rest.data, NULL, 10), place};
}

void read_submit_file(struct job_list *list) {
    struct reading *reading = &list->reading;
    const struct job_file_options *options = list->options;
    struct submit_reader reader = {.list = list,
                                   .reading = reading,
                                   .macros = &list->submit_macros,
                                   .first_digests.arena = &reading->arena};
    reading_configure(reading, options->config,
                      (struct daemon_view){.subsystem = "SUBMIT", .seed = options->seed});
    read_submit_knobs(reading, &reader.knobs);
    list->submit_config = reading->config;
    reading->config = NULL;
    configure_schedd(list);
    if (reading->failed) {
        return;
    }
    macros_open(reader.macros, reading, options->config->environment);
    reader.macros->owner = &reader;
    reader.macros->carry_out = carry_out;
    reader.macros->dialect.comment = read_heading;
    reader.next_submission = (struct submission){TEXT("user"), list->start, {options->path, 1}};
    macros_read_file(reader.macros, text_of(options->path), (struct place){0});
    end_submission(&reader);
    if (!reader.has_statements) {
        reading_fail(reading, (struct place){options->path, 0}, "this submit file is empty");
    }
    reader.macros->owner = NULL;
}
