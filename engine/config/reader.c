#include "config/reader.h"

#include "base/error.h"
#include "config/built_in.h"
#include "config/conditions.h"
#include "config/dialect.h"
#include "config/expand.h"
#include "config/lines.h"
#include "config/sources.h"
#include "config/words.h"

enum { LONGEST_QUOTE = 80 };

struct reader {
    struct config *config;
    struct lines lines;
    struct conditions conditions;
    unsigned depth;
    haggle_error *error;
};

/* `name words sign value` */
struct statement {
    struct text name, words, value;
    char sign;             /* the first character of =, :, @= or += */
    struct text separator; /* between the + and the = */
};

#define FAIL(reader, ...)                                                                          \
    fail((reader)->error, (reader)->lines.place.file, (reader)->lines.place.line, __VA_ARGS__)

static struct text excerpt(struct text text) {
    return text.size > LONGEST_QUOTE ? text_before(text, LONGEST_QUOTE) : text;
}

static bool expand(const struct reader *reader, struct text subject, struct text text,
                   struct text *result) {
    struct expansion expansion = {.config = reader->config,
                                  .subject = subject,
                                  .place = reader->lines.place,
                                  .error = reader->error};
    return expand_text(&expansion, text, result);
}

static bool split_statement(struct text line, struct statement *statement) {
    const size_t name_end = skip_until(line, 0, "=:" BLANKS);
    const size_t start = skip_until(line, name_end, "=:@+");
    size_t last = has_at(line, start, "@+") ? start + 1 : start;
    if (has_at(line, start, "+") && has_at(line, last, ",;|&*")) {
        last += last + 1 < line.size && line.data[last + 1] == line.data[last] ? 2 : 1;
    }
    if (!has_at(line, last, last == start ? "=:" : "=")) {
        return false;
    }
    *statement = (struct statement){
        .name = text_before(line, name_end),
        .words = text_trim(text_from(text_before(line, start), name_end)),
        .sign = line.data[start],
        .separator = last > start ? text_from(text_before(line, last), start + 1) : TEXT(""),
        .value = text_from(line, skip_over(line, last + 1, BLANKS)),
    };
    return true;
}

/* HTCondor would take most such lines as values, and the pool would never have seen them. */
static bool is_rendered(const struct reader *reader, struct text line) {
    const char *language = reader->config->from_dump ? NULL : unrendered_language(line);
    return !language || FAIL(reader,
                             "this is an unrendered %s template; use the file that it "
                             "generates, or the output of `condor_config_val -dump`",
                             language);
}

/* The lines up to `@tag`, which are trimmed and lose their comments as any others do. */
static bool read_block(struct reader *reader, struct text tag, struct text *value) {
    const struct place start = reader->lines.place;
    struct text_buffer block = {.arena = &reader->config->scratch};
    for (struct text line; lines_next(&reader->lines, &line);) {
        if (has_at(line, 0, "@") && text_equal(text_from(line, 1), tag)) {
            *value = buffer_text(&block);
            return true;
        }
        if (!is_rendered(reader, line)) {
            return false;
        }
        buffer_format(&block, "%s%.*s", block.size ? "\n" : "", TEXT_ARGS(line));
    }
    return fail(reader->error, start.file, start.line, "this block never ends with @%.*s",
                TEXT_ARGS(tag));
}

/* `+=` joins with a blank, `+,=` with a comma, and `+&&=` with the operator between blanks. */
static struct text appended(struct config *config, struct text name,
                            const struct statement *statement) {
    const struct definition *old = store_find(config, name);
    if (!old || !old->raw.size) {
        return statement->value;
    }
    const struct text separator = statement->separator;
    return text_format(&config->scratch, "%s%s%.*s%s%.*s", old->raw.data,
                       separator.size == 1 ? "" : " ", TEXT_ARGS(separator),
                       separator.size == 2 ? " " : "", TEXT_ARGS(statement->value));
}

bool read_assignment(struct config *config, struct text name, struct text value, struct place place,
                     haggle_error *error) {
    struct expansion expansion = {
        .config = config, .subject = name, .place = place, .error = error};
    if (!expand_self(&expansion, value, &value)) {
        return false;
    }
    store_define(config, name, value, place);
    return true;
}

static bool assign(struct reader *reader, const struct statement *statement) {
    struct config *config = reader->config;
    const struct place place = reader->lines.place;
    struct text name = text_copy(&config->scratch, statement->name), value = statement->value;
    if (!reader->lines.in_template && !expand(reader, name, name, &name)) {
        return false;
    }
    if (!consists_of(name, NAME_CHARACTERS)) {
        return FAIL(reader, "\"%.*s\" is not a valid name for a knob", TEXT_ARGS(excerpt(name)));
    }
    if (statement->words.size) {
        store_warn(config, place, "this sets %s, and \"%.*s\" is ignored", name.data,
                   TEXT_ARGS(excerpt(statement->words)));
    }
    if (statement->sign == ':' && !is_word(name, "RunBenchmarks")) {
        if (reader->lines.strict) {
            return FAIL(reader, "after #opt:strict, %s must be set with `=`", name.data);
        }
        store_warn(config, place, "setting %s with `:` is obsolete; use `=`", name.data);
    } else if (statement->sign == '+') {
        value = appended(config, name, statement);
    } else if (statement->sign == '@' && !read_block(reader, statement->value, &value)) {
        return false;
    }
    return read_assignment(config, name, value, place, reader->error);
}

/* `include [ifexist] [command [into FILE]] : name` */
static bool include(const struct reader *reader, const struct statement *statement) {
    struct source source = {.named_at = reader->lines.place, .depth = reader->depth + 1};
    struct text words = statement->words;
    source.optional = take_word(&words, "ifexist") || take_word(&words, "ifexists");
    source.is_command = take_word(&words, "command") || take_word(&words, "output");
    if (source.is_command && take_word(&words, "into")) {
        if (!expand(reader, statement->name, words, &source.cache)) {
            return false;
        }
        source.needs_success = true;
        if (!source.cache.size) {
            return FAIL(reader, "`include command into` needs the name of a file");
        }
    } else if (words.size) {
        return FAIL(reader, "`include` has no option \"%.*s\"", TEXT_ARGS(excerpt(words)));
    }
    return expand(reader, statement->name, statement->value, &source.name) &&
           read_source(reader->config, &source, reader->error);
}

static bool use(const struct reader *reader, const struct statement *statement) {
    struct text category;
    return expand(reader, statement->name, statement->words, &category) &&
           read_templates(reader->config, category, statement->value, reader->lines.place,
                          reader->depth + 1, reader->error);
}

static bool report(const struct reader *reader, const struct statement *statement, bool is_error) {
    struct text message;
    if (!expand(reader, statement->name, statement->value, &message)) {
        return false;
    }
    if (is_error) {
        return FAIL(reader, "the configuration reports an error: %s", message.data);
    }
    store_warn(reader->config, reader->lines.place, "%s", message.data);
    return true;
}

static bool carry_out(struct reader *reader, struct text line) {
    struct statement statement;
    if (!split_statement(line, &statement)) {
        const bool is_section = has_at(line, 0, "[") && skip_until(line, 0, BLANKS) == line.size;
        return is_section ||
               FAIL(reader, "expected `NAME = value`, found \"%.*s\"", TEXT_ARGS(excerpt(line)));
    }
    struct text keyword = statement.sign == ':' ? statement.name : TEXT("");
    take_prefix(&keyword, "@");
    if (is_word(keyword, "use")) {
        return use(reader, &statement);
    }
    if (is_word(keyword, "include")) {
        return include(reader, &statement);
    }
    if (is_word(keyword, "error") || is_word(keyword, "warning")) {
        return report(reader, &statement, is_word(keyword, "error"));
    }
    return assign(reader, &statement);
}

static bool read_statement(struct reader *reader, struct text line) {
    if (!is_rendered(reader, line)) {
        return false;
    }
    struct dialect *dialect = reader->config->options.dialect;
    if (dialect && conditions_hold(&reader->conditions)) {
        const bool is_sound = dialect->intercept(dialect, &reader->lines, &line);
        if (!is_sound || !line.size) {
            return is_sound;
        }
    }
    /* A colon in front hides a conditional from releases that had none. */
    struct text probe = line;
    if (reader->conditions.depth > 0 || take_word(&probe, ":if")) {
        take_prefix(&line, ":");
    }
    if (is_conditional(line)) {
        return conditions_read(reader->config, &reader->conditions, line, reader->lines.place,
                               reader->error);
    }
    return !conditions_hold(&reader->conditions) || carry_out(reader, line);
}

static bool read_lines(struct lines lines, unsigned depth, haggle_error *error) {
    struct reader reader = {.config = lines.config, .lines = lines, .depth = depth, .error = error};
    const struct arena_mark mark = arena_mark(&reader.config->scratch);
    for (struct text line; lines_next(&reader.lines, &line);) {
        if (!read_statement(&reader, line)) {
            return false;
        }
        arena_rewind(&reader.config->scratch, mark);
    }
    const size_t open = reader.conditions.depth;
    return open == 0 || fail(error, lines.place.file, reader.conditions.open[open - 1].line,
                             "this `if` has no `endif`");
}

bool read_statements(struct config *config, struct text text, const char *file, unsigned depth,
                     haggle_error *error) {
    take_prefix(&text, "\xEF\xBB\xBF");
    return read_lines((struct lines){.config = config, .rest = text, .place.file = file}, depth,
                      error);
}

/* Takes `(arguments)` off the front of `rest`, if they are there. False if they do not end. */
static bool take_arguments(struct text *rest, struct text *arguments) {
    *rest = text_trim(*rest);
    *arguments = TEXT("");
    if (!has_at(*rest, 0, "(")) {
        return true;
    }
    size_t depth = 0;
    for (size_t at = 0; (at = skip_until(*rest, at, "()")) < rest->size; at++) {
        depth = rest->data[at] == '(' ? depth + 1 : depth - 1;
        if (depth == 0) {
            *arguments = text_from(text_before(*rest, at), 1);
            *rest = text_from(*rest, at + 1);
            return true;
        }
    }
    return false;
}

bool read_templates(struct config *config, struct text category, struct text templates,
                    struct place place, unsigned depth, haggle_error *error) {
    if (!built_in_has_category(category)) {
        return fail(error, place.file, place.line,
                    "`use` needs ROLE, FEATURE, POLICY or SECURITY before the colon, not \"%.*s\"",
                    TEXT_ARGS(excerpt(category)));
    }
    for (struct text name; text_next_item(&templates, "(" LIST_SEPARATORS, &name);) {
        struct expansion expansion = {
            .config = config, .subject = name, .place = place, .error = error};
        struct lines lines = {.config = config, .place = place, .in_template = true};
        struct text body, arguments;
        if (!built_in_template(category, name, &body)) {
            return fail(error, place.file, place.line, "there is no template %.*s:%.*s",
                        TEXT_ARGS(category), TEXT_ARGS(excerpt(name)));
        }
        if (!take_arguments(&templates, &arguments)) {
            return expansion_fail(&expansion, "its arguments have no closing bracket");
        }
        if (!expand_arguments(&expansion, body, arguments, &lines.rest) ||
            !read_lines(lines, depth, error)) {
            return false;
        }
    }
    return true;
}
