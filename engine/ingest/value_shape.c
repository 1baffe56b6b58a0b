#include "ingest/value_shape.h"

/* The offset of the first quote from `from` on, or the size of the text. */
static size_t next_quote(struct text text, size_t from) {
    const char *quote = memchr(text.data + from, '"', text.size - from);
    return quote ? (size_t)(quote - text.data) : text.size;
}

/* A backslash escapes a quote, unless that quote ends the text (Lexer::tokenizeStringOld). */
static size_t closing_quote(struct text text, size_t from) {
    size_t at = next_quote(text, from);
    while (at + 1 < text.size && at > 0 && text.data[at - 1] == '\\') {
        at = next_quote(text, at + 1);
    }
    return at;
}

bool ends_in_string(struct text line, bool starts_in_string) {
    bool inside = starts_in_string;
    for (size_t at = 0;; at++) {
        at = inside ? closing_quote(line, at) : next_quote(line, at);
        if (at == line.size) {
            return inside;
        }
        inside = !inside;
    }
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_lone_number(struct text value) {
    size_t at = value.data[0] == '-';
    if (at == value.size || !is_digit(value.data[at])) {
        return false;
    }
    while (at < value.size && (is_digit(value.data[at]) || value.data[at] == '.')) {
        at++;
    }
    if (at + 1 < value.size && ascii_lower(value.data[at]) == 'e') {
        at += value.data[at + 1] == '+' || value.data[at + 1] == '-' ? 2 : 1;
        while (at < value.size && is_digit(value.data[at])) {
            at++;
        }
    }
    return at == value.size;
}

static bool is_lone_list(struct text value) {
    if (memchr(value.data, '}', value.size) == &value.data[value.size - 1]) {
        return true;
    }
    size_t depth = 0;
    for (size_t at = 0; at < value.size; at++) {
        if (value.data[at] == '"') {
            at = closing_quote(value, at + 1);
        } else if (value.data[at] == '{') {
            depth++;
        } else if (value.data[at] == '}' && --depth == 0) {
            return at == value.size - 1;
        }
    }
    return false;
}

bool value_is_lone(struct text value) {
    if (value.size == 0) {
        return true;
    }
    switch (value.data[0]) {
    case '"':
        return closing_quote(value, 1) == value.size - 1;
    case '{':
        return is_lone_list(value);
    default:
        return is_lone_number(value) || text_equal_nocase(value, TEXT("true")) ||
               text_equal_nocase(value, TEXT("false")) ||
               text_equal_nocase(value, TEXT("undefined"));
    }
}
