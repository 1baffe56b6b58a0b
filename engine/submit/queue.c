#include "submit/queue.h"

#include "base/guard.h"
#include "config/words.h"

#include <stdlib.h>

enum form { PLAIN, IN, FROM, MATCHING };

struct queue_reader {
    struct queue_statement *queue;
    struct macros *macros;
    struct reading *reading;
    struct place place;
    enum form form;
    bool skips_files, skips_folders;
    bool has_header;
    int64_t skipped_rows;
    int64_t slice[3];
    bool has_bound[3];
};

static struct setting part(const struct queue_reader *reader, const char *name, struct text text) {
    return (struct setting){name, text_copy(&reader->reading->scratch, text_trim(text)),
                            reader->place};
}

static void add_words(struct arena *arena, text_list *list, struct text text) {
    for (struct text word; text_next_item(&text, LIST_SEPARATORS, &word);) {
        LIST_PUSH(arena, list, text_copy(arena, word));
    }
}

/* Splits the statement at its keyword. */
static enum form find_form(struct text *head, struct text *tail) {
    static const char *const keywords[] = {[IN] = "in", [FROM] = "from", [MATCHING] = "matching"};
    *tail = *head;
    for (struct text word; text_next_item(tail, "(" BLANKS, &word);) {
        for (enum form form = IN; form <= MATCHING; form++) {
            if (is_word(word, keywords[form])) {
                const size_t start = (size_t)(word.data - head->data);
                *tail = text_trim(text_from(*head, start + word.size));
                *head = text_before(*head, start);
                return form;
            }
        }
    }
    return PLAIN;
}

/* The variables are the names at the end of the head; what is before them is the count. */
static void read_head(struct queue_reader *reader, struct text head) {
    size_t start = head.size;
    for (size_t end = start; reader->form != PLAIN && end > 0; end = start) {
        while (end > 0 && has_at(head, end - 1, LIST_SEPARATORS)) {
            end--;
        }
        while (end > 0 && has_at(head, end - 1, LETTERS DIGITS "_.")) {
            end--;
        }
        if (end == start || !has_at(head, end, LETTERS "_")) {
            break;
        }
        start = end;
    }
    add_words(&reader->reading->scratch, &reader->queue->variables, text_from(head, start));
    reader->queue->count = setting_integer(
        reader->reading, part(reader, "the count of `queue`", text_before(head, start)), 1, 0,
        INT32_MAX);
}

static void read_slice(struct queue_reader *reader, struct text *tail) {
    struct text inside, bound;
    if (!has_at(*tail, 0, "[") || !has_at(*tail, skip_over(*tail, 1, DIGITS ":- "), "]")) {
        return; /* it may be a pattern */
    }
    split_at(text_from(*tail, 1), ']', &inside, tail);
    *tail = text_trim(*tail);
    for (size_t i = 0; i < COUNT_OF(reader->slice); i++) {
        split_at(inside, ':', &bound, &inside);
        const struct setting setting =
            part(reader, i == 2 ? "the step of a slice" : "the bound of a slice", bound);
        reader->has_bound[i] = setting.text.size;
        reader->slice[i] =
            setting_integer(reader->reading, setting, 0, i == 2 ? 1 : INT32_MIN, INT32_MAX);
    }
}

static void read_table_options(struct queue_reader *reader, struct text *tail) {
    struct text options = TEXT(""), value;
    reader->queue->separator = ',';
    reader->has_header = true;
    if (take_prefix(tail, "(")) {
        split_at(*tail, ')', &options, tail);
    }
    for (struct text option; next_trimmed(&options, ",", &option);) {
        split_at(option, '=', &option, &value);
        option = text_trim(option);
        value = text_trim(value);
        if (is_word(option, "standard") || is_word(option, "csv")) {
            reader->queue->separator = is_word(option, "csv") ? ',' : '\0';
            reader->has_header = false;
        } else if (is_word(option, "header") && (is_word(value, "none") || is_word(value, "0"))) {
            reader->has_header = is_word(value, "0");
        } else if (is_word(option, "skip")) {
            reader->skipped_rows =
                setting_integer(reader->reading, part(reader, "skip", value), 0, 0, INT32_MAX);
        } else if (is_word(option, "sep") && value.size) {
            reader->queue->separator = value.data[0];
        } else {
            reading_warn(reader->reading, reader->place, "the table's option `%.*s` is ignored",
                         TEXT_ARGS(option));
        }
    }
    *tail = text_trim(*tail);
}

static void read_qualifiers(struct queue_reader *reader, struct text *tail) {
    read_slice(reader, tail);
    if (reader->form == MATCHING) {
        reader->skips_folders = take_word(tail, "files");
        reader->skips_files = take_word(tail, "dirs");
        take_word(tail, "any");
    } else if (reader->form == FROM && has_at(*tail, strlen("table"), "(" BLANKS) &&
               take_prefix(tail, "table")) {
        read_table_options(reader, tail);
    }
    read_slice(reader, tail);
}

static void add_rows(const struct queue_reader *reader, struct text text) {
    struct arena *scratch = &reader->reading->scratch;
    if (reader->form != FROM) {
        add_words(scratch, &reader->queue->rows, text);
    } else if (text_trim(text).size) {
        LIST_PUSH(scratch, &reader->queue->rows, text_copy(scratch, text_trim(text)));
    }
}

void collect_row(struct queue_statement *queue, struct arena *arena, struct text row) {
    LIST_PUSH(arena, &queue->rows, text_copy(arena, row));
}

static void read_rows(const struct queue_reader *reader, struct lines *lines, struct text tail) {
    if (take_prefix(&tail, "(")) {
        const bool is_closed = tail.size && has_at(tail, tail.size - 1, ")");
        add_rows(reader, text_before(tail, tail.size - is_closed));
        for (struct text line; !is_closed; add_rows(reader, line)) {
            if (!lines_next(lines, &line)) {
                reading_fail(reader->reading, reader->place,
                             "this list never ends with a line that starts with `)`");
                return;
            }
            if (has_at(line, 0, ")")) {
                return;
            }
        }
    } else if (reader->form != FROM) {
        add_rows(reader, tail);
    } else if (!tail.size || is_word(tail, "-")) {
        reading_fail(reader->reading, reader->place,
                     "`queue from` needs a list in brackets, or the name of a file");
    } else {
        reader->queue->is_collecting = true;
        macros_read_file(reader->macros, tail, reader->place);
        reader->queue->is_collecting = false;
    }
}

/* The submit file's folder stands in for the one in which condor_submit would be run. */
static struct text pattern_beside(const struct queue_reader *reader, struct text pattern,
                                  size_t *folder_size) {
    struct text_buffer whole = {.arena = &reader->reading->scratch};
    const char *file = reader->place.file, *slash = strrchr(file, '/');
    *folder_size = slash && !has_at(pattern, 0, "/") ? (size_t)(slash + 1 - file) : 0;
    for (size_t i = 0; i < *folder_size; i++) {
        buffer_format(&whole, "%s%c", strchr("\\*?[", file[i]) ? "\\" : "", file[i]);
    }
    buffer_add(&whole, pattern);
    return buffer_text(&whole);
}

static void match_rows(const struct queue_reader *reader, glob_t *matches) {
    struct arena *scratch = &reader->reading->scratch;
    const text_list patterns = reader->queue->rows;
    struct map seen = {.arena = scratch};
    reader->queue->rows = (text_list){0};
    for (size_t i = 0; i < patterns.count; i++) {
        size_t folder_size;
        const struct text pattern = pattern_beside(reader, patterns.items[i], &folder_size);
        if (glob(pattern.data, GLOB_MARK, NULL, matches) == GLOB_NOSPACE) {
            out_of_memory();
        }
        if (!matches->gl_pathc) {
            reading_warn(reader->reading, reader->place, "%s matches no file",
                         patterns.items[i].data);
        }
        for (size_t j = 0; j < matches->gl_pathc; j++) {
            const struct text name = text_of(matches->gl_pathv[j] + folder_size);
            const bool is_folder = has_at(name, name.size - 1, "/");
            if (!(is_folder ? reader->skips_folders : reader->skips_files) &&
                map_number(&seen, text_hash(name)) == reader->queue->rows.count) {
                LIST_PUSH(scratch, &reader->queue->rows, text_copy(scratch, name));
            }
        }
        globfree(matches);
        *matches = (glob_t){0};
    }
}

static void drop_rows(text_list *rows, size_t count) {
    count = count < rows->count ? count : rows->count;
    if (count) {
        *rows = (text_list){rows->items + count, rows->count - count, rows->count - count};
    }
}

static void take_header(const struct queue_reader *reader) {
    struct queue_statement *queue = reader->queue;
    if (reader->has_header && queue->rows.count && !queue->variables.count) {
        for (struct text rest = queue->rows.items[0]; rest.size;) {
            LIST_PUSH(&reader->reading->scratch, &queue->variables,
                      take_column(queue, &rest, false));
        }
    }
    drop_rows(&queue->rows, reader->has_header + (size_t)reader->skipped_rows);
}

static int64_t bound_of(const struct queue_reader *reader, size_t which, int64_t usual) {
    const int64_t bound = reader->has_bound[which] ? reader->slice[which] : usual;
    return bound < 0 ? bound + (int64_t)reader->queue->rows.count : bound;
}

void read_queue(struct queue_statement *queue, struct macros *macros, struct lines *lines,
                struct text arguments, glob_t *matches) {
    struct queue_reader reader = {
        .queue = queue, .macros = macros, .reading = macros->reading, .place = lines->place};
    struct text head =
                    macros_expand(macros, (struct setting){"queue", arguments, reader.place}).text,
                tail;
    *queue = (struct queue_statement){.end = 1, .step = 1};
    reader.form = find_form(&head, &tail);
    read_head(&reader, head);
    if (reader.form == PLAIN || reader.reading->failed) {
        return;
    }
    read_qualifiers(&reader, &tail);
    read_rows(&reader, lines, tail);
    if (reader.form == MATCHING) {
        match_rows(&reader, matches);
    }
    take_header(&reader);
    if (!queue->variables.count) {
        LIST_PUSH(&reader.reading->scratch, &queue->variables, TEXT("Item"));
    }
    const int64_t rows = (int64_t)queue->rows.count;
    queue->first = bound_of(&reader, 0, 0);
    queue->end = bound_of(&reader, 1, rows) < rows ? bound_of(&reader, 1, rows) : rows;
    queue->step = reader.has_bound[2] && reader.slice[2] > 0 ? reader.slice[2] : 1;
    if (queue->first < 0) {
        queue->first = (queue->first % queue->step + queue->step) % queue->step;
    }
}

struct text take_column(const struct queue_statement *queue, struct text *row, bool is_last) {
    const char own[] = {queue->separator, '\0'};
    const char *usual = skip_until(*row, 0, "\x1f") < row->size ? "\x1f" : ", \t";
    const size_t end = is_last ? row->size : skip_until(*row, 0, queue->separator ? own : usual);
    const struct text column = text_trim(text_before(*row, end));
    *row = text_trim(text_from(*row, end < row->size ? end + 1 : end));
    return column;
}
