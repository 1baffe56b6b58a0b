#include "slow_reader.h"

#include "classad/parse.h"
#include "ingest/long_line.h"

struct slow_attribute {
    long line;
    struct text name, value;
};

struct slow_reader {
    struct arena *arena;
    struct text rest;
    long line;
    LIST(struct slow_attribute) ad;
    struct text_buffer out;
};

static struct text next_line(struct slow_reader *reader) {
    struct text line = {reader->rest.data, strcspn(reader->rest.data, "\n")};
    reader->rest = (struct text){line.data + line.size + 1, reader->rest.size - line.size - 1};
    reader->line++;
    line.size -= line.size && line.data[line.size - 1] == '\r';
    return line;
}

static bool is_open_after(struct text line, bool is_open) {
    line = text_trim(line);
    for (size_t i = 0; i < line.size; i++) {
        const bool is_escaped = is_open && i > 0 && line.data[i - 1] == '\\' && i + 1 < line.size;
        is_open ^= line.data[i] == '"' && !is_escaped;
    }
    return is_open;
}

/* Extends a value whose line leaves a string open. */
static bool complete_value(struct slow_reader *reader, struct text line, struct text *value) {
    struct parse_error error;
    if (!is_open_after(*value, false) || parse_attribute_value(reader->arena, *value, &error)) {
        return true;
    }
    struct text_buffer whole = {.arena = reader->arena};
    buffer_add(&whole, (struct text){value->data, line.size - (size_t)(value->data - line.data)});
    do {
        if (reader->rest.size == 0) {
            return false;
        }
        line = next_line(reader);
        buffer_format(&whole, "\n%.*s", TEXT_ARGS(line));
    } while (is_open_after(line, true));
    *value = text_trim(buffer_text(&whole));
    return parse_expression(reader->arena, *value, SYNTAX_OLD, &error) != NULL;
}

static void end_ad(struct slow_reader *reader) {
    for (size_t i = 0; i < reader->ad.count; i++) {
        const struct slow_attribute *attribute = &reader->ad.items[i];
        bool counts = true;
        for (size_t later = i + 1; later < reader->ad.count; later++) {
            counts &= !text_equal_nocase(attribute->name, reader->ad.items[later].name);
        }
        if (counts) {
            buffer_format(&reader->out, "%ld: %.*s = %.*s\n", attribute->line,
                          TEXT_ARGS(attribute->name), TEXT_ARGS(attribute->value));
        }
    }
    buffer_add(&reader->out, reader->ad.count ? TEXT("\n") : TEXT(""));
    reader->ad.count = 0;
}

const char *describe_slowly(struct arena *arena, struct text contents) {
    struct slow_reader reader = {.arena = arena, .rest = contents, .out = {.arena = arena}};
    while (reader.rest.size) {
        const struct text line = next_line(&reader);
        const struct long_line parts = split_long_line(line);
        struct slow_attribute attribute = {reader.line, parts.name, parts.value};
        if (parts.kind == LINE_SEPARATOR) {
            end_ad(&reader);
        } else if (parts.kind == LINE_ATTRIBUTE &&
                   complete_value(&reader, line, &attribute.value)) {
            LIST_PUSH(arena, &reader.ad, attribute);
        } else if (parts.kind != LINE_COMMENT) {
            return text_format(arena, "%ld!", attribute.line).data;
        }
    }
    end_ad(&reader);
    return buffer_text(&reader.out).data;
}
