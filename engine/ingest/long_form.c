/* Reading an ad alternates two steps. The first compares bytes with a model (predictor.h) and takes
 * over the handles of all lines that are equal, with no look at what they say: they were checked
 * when they were first met. The second reads the line that differs. The source's window starts at
 * the ad throughout, so that offsets stay valid when it moves. */
#include "ingest/long_form.h"

#include "classad/parse.h"
#include "ingest/cursor.h"
#include "ingest/input.h"
#include "ingest/long_line.h"
#include "ingest/value_shape.h"

struct scan {
    struct long_reader reader;
    struct stretch *stretch;
    uint64_t end;
    struct cursor next;
    bool has_long_strings; /* or may have */
};

enum step { STEP_ON, STEP_STOP };

/* Reports a problem with the line at `offset` in the window. */
static enum step refuse(struct scan *scan, size_t offset, const char *problem) {
    struct stretch *stretch = scan->stretch;
    stretch->problem = problem;
    stretch->problem_line =
        stretch->lines + count_newlines(scan->reader.source->window.data, offset) + 1;
    return STEP_STOP;
}

/* One line of the file. Its text is valid until the next one is fetched. */
struct raw_line {
    struct text text; /* without the newline */
    size_t next;      /* the offset of the line after it */
    uint32_t equals;  /* these two as in a line_extent */
    bool may_be_open;
    enum { ENDS_WELL, ENDS_FILE, ENDS_AT_NUL, ENDS_TOO_LATE } ending;
};

static inline struct raw_line fetch_line(const struct scan *scan, size_t offset) {
    struct source *source = scan->reader.source;
    for (;; source_extend(source)) {
        const char *start = source->window.data + offset;
        const size_t available = source->window.size - offset;
        const struct line_extent extent =
            scan->reader.builder->kernels->measure_line(start, available);
        struct raw_line line = {{start, extent.size},
                                offset + extent.size + 1,
                                extent.equals,
                                extent.may_be_open,
                                ENDS_WELL};
        if (line.next - scan->next.at > MAX_LINE_SIZE) {
            line.ending = ENDS_TOO_LATE;
        } else if (extent.size < available) {
            line.ending = start[extent.size] == '\n' ? ENDS_WELL : ENDS_AT_NUL;
        } else if (source->ended) {
            line.ending = ENDS_FILE;
            line.next--;
        } else {
            continue;
        }
        return line;
    }
}

static const char nul_problem[] = "the line has a NUL byte; the file is damaged, or is not text";

static enum step refuse_malformed(struct scan *scan, const struct raw_line *line,
                                  const char *problem) {
    struct text_buffer message = {.arena = scan->reader.arena};
    buffer_format(&message, "%sexpected `Name = value`, but %s: ",
                  line->ending == ENDS_FILE ? "the file seems cut short: " : "", problem);
    add_excerpt(&message, line->text);
    return refuse(scan, scan->next.at, buffer_text(&message).data);
}

/* `format` has one "%.*s", for the attribute's name. */
#define REFUSE_VALUE(scan, name, format)                                                           \
    refuse(scan, (scan)->next.at,                                                                  \
           text_format((scan)->reader.arena, format,                                               \
                       TEXT_ARGS(store_name((scan)->reader.builder->writer.store, name)->text))    \
               .data)

static bool parses(const struct scan *scan, struct text value) {
    const struct arena_mark mark = arena_mark(scan->reader.trial);
    struct parse_error error;
    const bool good = parse_attribute_value(scan->reader.trial, value, &error) != NULL;
    arena_rewind(scan->reader.trial, mark);
    return good;
}

/* The parser would ignore the stump of `==`, `=?=` or `=!=` after a whole expression. */
static bool seems_cut(const struct scan *scan, struct text value) {
    return strchr("=?!", value.data[value.size - 1]) || !parses(scan, value);
}

static void end_line(struct scan *scan, size_t next) {
    const struct builder *builder = scan->reader.builder;
    scan->next.at = builder->draft.ends[builder->count - 1] = (uint32_t)next;
}

static void add_without_return(struct text_buffer *buffer, struct text line) {
    line.size -= line.size && line.data[line.size - 1] == '\r';
    buffer_add(buffer, line);
}

/* Adds lines to `value` until its string closes. Returns the last one that it looked at. */
static struct raw_line gather_string(const struct scan *scan, struct raw_line line,
                                     struct text_buffer *value) {
    bool is_open = true;
    while (is_open && line.ending == ENDS_WELL) {
        line = fetch_line(scan, line.next);
        buffer_add_char(value, '\n');
        add_without_return(value, line.text);
        is_open = ends_in_string(text_trim(line.text), true);
    }
    return line;
}

/* A quote left open by mistake is closed by the next string's opening quote, and leaves that
 * string's text behind. So, unlike other values, this one must be an expression and nothing more.
 */
static enum step read_long_string(struct scan *scan, name_id name, struct raw_line line,
                                  const char *start) {
    struct arena *trial = scan->reader.trial;
    const struct arena_mark mark = arena_mark(trial);
    struct text_buffer buffer = {.arena = trial};
    add_without_return(&buffer,
                       (struct text){start, line.text.size - (size_t)(start - line.text.data)});
    line = gather_string(scan, line, &buffer);
    const struct text value = text_trim(buffer_text(&buffer));
    struct parse_error error;
    const bool is_whole =
        line.ending <= ENDS_FILE && parse_expression(trial, value, SYNTAX_OLD, &error);
    if (is_whole) {
        builder_add_copy(scan->reader.builder, name, value);
        end_line(scan, line.next);
        scan->has_long_strings = true;
    }
    arena_rewind(trial, mark);
    if (line.ending == ENDS_AT_NUL) {
        return refuse(scan, line.next - 1, nul_problem);
    }
    return is_whole ? STEP_ON
                    : REFUSE_VALUE(scan, name, "a string in the value of %.*s is not closed");
}

static inline enum step read_value(struct scan *scan, name_id name, const struct raw_line *line,
                                   struct text value) {
    cursor_pass(&scan->next, scan->reader.predictor, scan->reader.builder, name);
    /* The parser has the last word, as the quote may be in a comment or after the expression. */
    if (line->may_be_open && ends_in_string(value, false) && !parses(scan, value)) {
        return read_long_string(scan, name, *line, value.data);
    }
    if (line->ending == ENDS_FILE && seems_cut(scan, value)) {
        return REFUSE_VALUE(scan, name, "the file seems cut short inside the value of %.*s");
    }
    const uint32_t hash =
        builder_add(scan->reader.builder, name, scan->reader.source->window.data, value);
    end_line(scan, line->next);
    cursor_missed(&scan->next, scan->reader.predictor, scan->reader.builder, name, hash);
    return STEP_ON;
}

static void finish_ad(struct scan *scan) {
    struct builder *builder = scan->reader.builder;
    struct stretch *stretch = scan->stretch;
    if (builder->count == 0) {
        return;
    }
    const char *text = scan->reader.source->window.data;
    const size_t known_lines = builder->writer.slots_used;
    struct stored_ad ad = builder_finish(builder, text);
    ad.first_line = (uint32_t)stretch->lines + 1;
    LIST_PUSH(scan->reader.arena, &stretch->ads, ad);

    const uint64_t lines =
        scan->has_long_strings ? count_newlines(text, scan->next.at - 1) + 1 : builder->count;
    stretch->lines += lines;
    if (text[scan->next.at - 1] ==
        '\n') { /* else its last line would match any that starts alike */
        predictor_learn(scan->reader.predictor, builder, text,
                        builder->writer.slots_used - known_lines, lines != builder->count);
    }
    source_consume(scan->reader.source, scan->next.at);
    builder_start(builder);
    scan->next = (struct cursor){0};
    scan->has_long_strings = false;
}

/* Passes over a line between ads. */
static enum step skip_line(struct scan *scan, const struct raw_line *line) {
    const size_t size = line->text.size + (line->ending == ENDS_WELL);
    scan->stretch->lines += size > 0;
    source_consume(scan->reader.source, size);
    return size > 0 ? STEP_ON : STEP_STOP;
}

/* A comment inside an ad takes a position, so that positions give line numbers. */
static enum step read_comment(struct scan *scan, const struct raw_line *line) {
    if (scan->reader.builder->count == 0) {
        return skip_line(scan, line);
    }
    builder_add_copy(scan->reader.builder, NO_NAME, TEXT(""));
    end_line(scan, line->next);
    return STEP_ON;
}

static enum step read_any_line(struct scan *scan, const struct raw_line *line) {
    if (line->ending == ENDS_AT_NUL) {
        return refuse(scan, scan->next.at, nul_problem);
    }
    if (line->ending == ENDS_TOO_LATE) {
        return refuse(scan, scan->next.at, "the line is longer than the limit of 16 MiB");
    }
    const struct long_line parts = split_long_line(line->text);
    switch (parts.kind) {
    case LINE_ATTRIBUTE:
        return read_value(scan, intern_name(&scan->reader.builder->writer, parts.name), line,
                          parts.value);
    case LINE_COMMENT:
        return read_comment(scan, line);
    case LINE_SEPARATOR:
        finish_ad(scan);
        return scan->reader.source->offset >= scan->end ? STEP_STOP : skip_line(scan, line);
    default:
        return refuse_malformed(scan, line, parts.problem);
    }
}

static name_id expected_name(const struct scan *scan) {
    return scan->reader.predictor->model->columns.names[scan->next.expected];
}

static bool is_visible(char c) {
    return (unsigned char)c > ' ';
}

/* Most lines that differ from the model's do so after the `=`, and so have its name. Gives the
 * value of such a line, whose first `same` bytes are the model's, unless it has spare white space.
 */
static bool has_expected_name(const struct scan *scan, const struct raw_line *line, size_t same,
                              struct text *value) {
    const size_t start = line->equals + strlen("= ");
    if (line->equals >= NAME_REACH || same < start || line->text.size <= start ||
        line->ending != ENDS_WELL || line->text.data[start - 1] != ' ') {
        return false;
    }
    *value = (struct text){line->text.data + start, line->text.size - start};
    value->size -= value->size > 1 && value->data[value->size - 1] == '\r';
    return is_visible(value->data[0]) && value->data[0] != '=' &&
           is_visible(value->data[value->size - 1]) && expected_name(scan) != NO_NAME;
}

static enum step advance(struct scan *scan) {
    const struct model *model = scan->reader.predictor->model;
    const size_t same = cursor_take_predicted(&scan->next, model, scan->reader.builder,
                                              scan->reader.source->window);
    scan->has_long_strings |= model->has_long_strings;
    if (scan->reader.builder->count > MAX_AD_LINES || scan->next.at > MAX_AD_SIZE) {
        return refuse(scan, 0,
                      "the ad that starts here is past the limit of 1,000,000 lines or 256 MiB; "
                      "are the blank lines between ads missing?");
    }
    const struct raw_line line = fetch_line(scan, scan->next.at);
    struct text value;
    if (has_expected_name(scan, &line, same, &value)) {
        return read_value(scan, expected_name(scan), &line, value);
    }
    return read_any_line(scan, &line);
}

void long_form_read(const struct long_reader *reader, uint64_t end, struct stretch *stretch) {
    struct scan scan = {.reader = *reader, .stretch = stretch, .end = end};
    builder_start(reader->builder);
    while (advance(&scan) == STEP_ON) {
    }
}

static bool skip_past_newline(struct source *source, uint64_t end) {
    for (source_require(source, 1); source->window.size && source->offset < end;
         source_require(source, 1)) {
        const struct text window = source->window;
        const char *newline = memchr(window.data, '\n', window.size);
        source_consume(source, newline ? (size_t)(newline - window.data) + 1 : window.size);
        if (newline) {
            return source->offset < end;
        }
    }
    return false;
}

bool long_form_find_boundary(struct source *source, uint64_t end) {
    enum { ENOUGH_TO_TELL = 32 };
    while (skip_past_newline(source, end)) {
        source_require(source, ENOUGH_TO_TELL);
        struct text line = source->window;
        line.size = line.size < ENOUGH_TO_TELL ? line.size : ENOUGH_TO_TELL;
        const char *newline = memchr(line.data, '\n', line.size);
        line.size = newline ? (size_t)(newline - line.data) : line.size;
        if (split_long_line(line).kind == LINE_SEPARATOR) {
            return true;
        }
    }
    return false;
}
