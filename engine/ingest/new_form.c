/* The new form: `[ a = 1; b = 2 ]`, alone or in a `{ , }` list. As in the long form, values are
 * only cut out here, and parsed when they are read. */
#include "classad/lexer.h"
#include "classad/number.h"
#include "ingest/documents.h"

struct new_reader {
    struct input *input;
    struct assembler *assembler;
};

enum { END_OF_FILE = -1 };

static int byte_at(const struct new_reader *reader, size_t offset) {
    struct source *source = reader->input->source;
    if (offset >= source->window.size && offset <= MAX_LINE_SIZE) {
        source_require(source, offset + 1);
    }
    return offset < source->window.size ? (unsigned char)source->window.data[offset] : END_OF_FILE;
}

static void consume(const struct new_reader *reader, size_t size) {
    input_consume(reader->input, size);
    reader->assembler->line = reader->input->line;
}

/* These three return the offset after what starts at `at`, or of the end of what can be read. */
static size_t skip_quoted(const struct new_reader *reader, size_t at) {
    const int quote = byte_at(reader, at++);
    for (int c; (c = byte_at(reader, at)) != END_OF_FILE; at++) {
        if (c == quote) {
            return at + 1;
        }
        at += c == '\\' && byte_at(reader, at + 1) != END_OF_FILE;
    }
    return at;
}

static size_t skip_comment(const struct new_reader *reader, size_t at) {
    const int kind = byte_at(reader, at) == '/' ? byte_at(reader, at + 1) : 0;
    if (kind != '/' && kind != '*') {
        return at;
    }
    at += 2;
    for (int c, last = 0; (c = byte_at(reader, at)) != END_OF_FILE; last = c, at++) {
        if (kind == '/' ? c == '\n' : last == '*' && c == '/') {
            return at + 1;
        }
    }
    return at;
}

static size_t skip_word(const struct new_reader *reader, size_t at) {
    for (int c; c = byte_at(reader, at), is_name_start((char)c) || ascii_is_digit((char)c);) {
        at++;
    }
    return at;
}

/* Passes over white space and comments, and returns the next byte. */
static int next_byte(const struct new_reader *reader) {
    for (;;) {
        const int c = byte_at(reader, 0);
        const size_t size = ascii_is_space((char)c) ? 1 : skip_comment(reader, 0);
        if (size == 0) {
            return c;
        }
        consume(reader, size);
    }
}

static bool take(const struct new_reader *reader, char wanted) {
    const bool is_there = next_byte(reader) == wanted;
    consume(reader, is_there);
    return is_there;
}

static bool expected(const struct new_reader *reader, const char *what) {
    if (next_byte(reader) == END_OF_FILE) {
        return assembler_refuse(reader->assembler, "the file seems cut short: expected %s", what);
    }
    return assembler_expected(reader->assembler, what, input_line(reader->input));
}

static bool read_quoted_name(const struct new_reader *reader, struct text quoted) {
    struct assembler *assembler = reader->assembler;
    const struct arena_mark mark = arena_mark(assembler->trial);
    struct lexer lexer = {.arena = assembler->trial, .text = quoted, .syntax = SYNTAX_NEW};
    lexer_advance(&lexer);
    const bool is_good = lexer.token.kind == TOKEN_NAME
                             ? assemble_name(assembler, lexer.token.name)
                             : assembler_refuse(assembler, "%s", lexer.token.problem);
    arena_rewind(assembler->trial, mark);
    return is_good;
}

static bool read_name(const struct new_reader *reader) {
    const int first = next_byte(reader);
    if (first != '\'' && !is_name_start((char)first)) {
        return expected(reader, "the name of an attribute or `]`");
    }
    const size_t size = first == '\'' ? skip_quoted(reader, 0) : skip_word(reader, 0);
    const struct text name = {reader->input->source->window.data, size};
    if (!(first == '\'' ? read_quoted_name(reader, name)
                        : assemble_name(reader->assembler, name))) {
        return false;
    }
    consume(reader, size);
    return take(reader, '=') || expected(reader, "`=`");
}

/* Of the operator with the `=` at `at`: the offset after it. `at` itself if the `=` stands alone.
 */
static size_t skip_comparison(const struct new_reader *reader, size_t at) {
    const int before = at ? byte_at(reader, at - 1) : 0, after = byte_at(reader, at + 1);
    if (before == '<' || before == '>' || before == '!' || before == '?') {
        return at + 1;
    }
    return after == '=' || after == '?' || after == '!' ? at + 2 : at;
}

/* The offset of the `;` or `]` after a value. It also stops at the next attribute's `=`, so that a
 * missing `;` cannot hide that attribute in a value that is never read. */
static size_t value_size(const struct new_reader *reader) {
    size_t depth = 0;
    for (size_t at = 0, next;; at = next) {
        const int c = byte_at(reader, at);
        next = at + 1;
        if (c == '"' || c == '\'') {
            next = skip_quoted(reader, at);
        } else if (c == '/' && skip_comment(reader, at) > at) {
            next = skip_comment(reader, at);
        } else if (c == '(' || c == '[' || c == '{') {
            depth++;
        } else if (c == ')' || c == ']' || c == '}') {
            next = depth-- ? next : at;
        } else if (c == '=' && depth == 0) {
            next = skip_comparison(reader, at);
        }
        if (next == at || c == END_OF_FILE || (c == ';' && depth == 0)) {
            return at;
        }
    }
}

static bool read_value(const struct new_reader *reader) {
    const size_t size = value_size(reader);
    const int end = byte_at(reader, size);
    if (end == END_OF_FILE) {
        return assembler_refuse(reader->assembler,
                                size > MAX_LINE_SIZE
                                    ? "a value is not closed within the limit of 16 MiB"
                                    : "the file seems cut short, or a quote or bracket is open");
    }
    const struct text value = {reader->input->source->window.data, size};
    if (end != ';' && end != ']') {
        consume(reader, size);
        return expected(reader, "`;` or `]` after a value");
    }
    if (!assemble_new_syntax(reader->assembler, text_trim(value))) {
        return false;
    }
    consume(reader, size);
    return true;
}

static bool read_ad(const struct new_reader *reader) {
    if (!take(reader, '[')) {
        return expected(reader, "an ad in `[ ]`");
    }
    assemble_ad(reader->assembler);
    while (!take(reader, ']')) {
        if (!take(reader, ';') && !(read_name(reader) && read_value(reader))) {
            return false;
        }
    }
    return assemble_end(reader->assembler);
}

bool new_form_read(struct input *input, struct assembler *assembler) {
    const struct new_reader reader = {input, assembler};
    if (!take(&reader, '{')) {
        return read_ad(&reader);
    }
    if (take(&reader, '}')) {
        return true;
    }
    do {
        if (!read_ad(&reader)) {
            return false;
        }
    } while (take(&reader, ','));
    return take(&reader, '}') || expected(&reader, "`,` or `}`");
}
