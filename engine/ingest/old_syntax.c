/* The old syntax has one escape, `\"`, which does not hold at the end of a line. That leaves two
 * strings without a plain spelling: one that ends in a backslash, which gets a line break after it,
 * and one with a quote before a newline, which is joined from pieces. */
#include "ingest/old_syntax.h"

#include "classad/lexer.h"
#include "classad/number.h"

static void write_quoted(struct text_buffer *out, struct text text, char quote) {
    buffer_add_char(out, quote);
    for (const char *found; text.size && (found = memchr(text.data, quote, text.size));) {
        const size_t before = (size_t)(found - text.data);
        buffer_add(out, (struct text){text.data, before});
        buffer_add_char(out, '\\');
        buffer_add_char(out, quote);
        text = (struct text){found + 1, text.size - before - 1};
    }
    buffer_add(out, text);
    buffer_add_char(out, quote);
    if (text.size && text.data[text.size - 1] == '\\') {
        buffer_add_char(out, '\n');
    }
}

/* Up to and including the first quote that a newline follows; 0 if there is none. */
static size_t piece_size(struct text text, char quote) {
    const char *newline = text.size ? memchr(text.data, '\n', text.size) : NULL;
    const char *found = newline ? memmem(text.data, text.size, (char[]){quote, '\n'}, 2) : NULL;
    return found ? (size_t)(found - text.data) + 1 : 0;
}

void write_string(struct text_buffer *out, struct text string) {
    size_t size = piece_size(string, '"');
    if (size == 0) {
        write_quoted(out, string, '"');
        return;
    }
    buffer_add(out, TEXT("strcat("));
    for (; size; size = piece_size(string, '"')) {
        write_quoted(out, (struct text){string.data, size}, '"');
        buffer_add_char(out, ',');
        string = (struct text){string.data + size, string.size - size};
    }
    write_quoted(out, string, '"');
    buffer_add_char(out, ')');
}

static bool is_identifier(struct text name) {
    for (size_t i = 0; i < name.size; i++) {
        if (!is_name_start(name.data[i]) && !(i > 0 && ascii_is_digit(name.data[i]))) {
            return false;
        }
    }
    struct value value;
    return name.size && !read_literal_word(name, &value) && !text_equal_nocase(name, TEXT("is")) &&
           !text_equal_nocase(name, TEXT("isnt"));
}

static const char *write_quoted_name(struct text_buffer *out, struct text name) {
    write_quoted(out, name, '\'');
    return piece_size(name, '\'') ? "a name has an apostrophe before a newline" : NULL;
}

const char *write_name(struct text_buffer *out, struct text name) {
    if (!is_identifier(name)) {
        return write_quoted_name(out, name);
    }
    buffer_add(out, name);
    return NULL;
}

/* The new syntax joins strings that stand side by side. */
static bool has_adjacent(struct text text, char quote) {
    const char *end = text.data + text.size;
    for (const char *at = text.data; (at = memchr(at, quote, (size_t)(end - at)));) {
        for (at++; at < end && ascii_is_space(*at);) {
            at++;
        }
        if (at < end && *at == quote) {
            return true;
        }
    }
    return false;
}

static bool reads_alike(struct text expression) {
    return !memchr(expression.data, '\\', expression.size) && !has_adjacent(expression, '"') &&
           !has_adjacent(expression, '\'');
}

const char *write_expression(struct text_buffer *out, struct text expression,
                             struct arena *scratch) {
    size_t copied = 0;
    struct lexer lexer = {.arena = scratch, .text = expression, .syntax = SYNTAX_NEW};
    const struct token *token = &lexer.token;
    if (!reads_alike(expression)) {
        lexer_advance(&lexer);
    }
    for (; token->kind != TOKEN_END; lexer_advance(&lexer)) {
        const char *start = expression.data + token->offset;
        const char *problem = token->kind == TOKEN_INVALID ? token->problem : NULL;
        if (!problem && (*start == '"' || *start == '\'')) {
            buffer_add(out, (struct text){expression.data + copied, token->offset - copied});
            copied = token->offset + text_trim((struct text){start, lexer.at - token->offset}).size;
            if (token->kind == TOKEN_NAME) {
                problem = write_quoted_name(out, token->name);
            } else {
                write_string(out, token->literal.string);
            }
        }
        if (problem) {
            return problem;
        }
    }
    buffer_add(out, (struct text){expression.data + copied, expression.size - copied});
    return NULL;
}
