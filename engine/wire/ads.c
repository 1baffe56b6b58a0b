#include "wire/ads.h"

#include "classad/print.h"

void wire_ad_add(struct wire_ad *ad, const char *name, struct text expression) {
    LIST_PUSH(ad->arena, &ad->lines,
              text_format(ad->arena, "%s = %.*s", name, TEXT_ARGS(expression)));
}

static void add_value(struct wire_ad *ad, const char *name, struct value value) {
    struct text_buffer line = {.arena = ad->arena};
    buffer_format(&line, "%s = ", name);
    print_value(&line, value, SYNTAX_OLD);
    LIST_PUSH(ad->arena, &ad->lines, buffer_text(&line));
}

void wire_ad_add_string(struct wire_ad *ad, const char *name, struct text string) {
    add_value(ad, name, value_string(string));
}

void wire_ad_add_integer(struct wire_ad *ad, const char *name, int64_t value) {
    add_value(ad, name, value_integer(value));
}

void wire_ad_add_real(struct wire_ad *ad, const char *name, double value) {
    add_value(ad, name, value_real(value));
}

void wire_ad_add_boolean(struct wire_ad *ad, const char *name, bool value) {
    add_value(ad, name, value_boolean(value));
}

bool wire_split_line(struct text line, struct text *name, struct text *expression) {
    const char *equals = line.size ? memchr(line.data, '=', line.size) : NULL;
    if (!equals) {
        return false;
    }
    const size_t before = (size_t)(equals - line.data);
    *name = text_trim((struct text){line.data, before});
    *expression = text_trim((struct text){equals + 1, line.size - before - 1});
    return name->size;
}

struct text wire_ad_find(const struct wire_ad *ad, const char *name) {
    const struct text sought = text_of(name);
    for (size_t i = ad->lines.count; i--;) {
        struct text found, expression;
        if (wire_split_line(ad->lines.items[i], &found, &expression) &&
            text_equal_nocase(found, sought)) {
            return expression;
        }
    }
    return (struct text){0};
}

static bool find_literal(const struct wire_ad *ad, const char *name, enum value_type type,
                         struct value *value) {
    const struct text text = wire_ad_find(ad, name);
    if (!text.data) {
        return false;
    }
    if (!parse_simple_value(text, value)) {
        struct parse_error error;
        const struct expr *expr = parse_expression(ad->arena, text, SYNTAX_OLD, &error);
        *value = expr && expr->kind == EXPR_LITERAL ? expr->literal : value_error();
    }
    return value->type == type;
}

bool wire_ad_string(const struct wire_ad *ad, const char *name, struct text *string) {
    struct value value;
    const bool found = find_literal(ad, name, VALUE_STRING, &value);
    if (found) {
        *string = text_copy(ad->arena, value.string);
    }
    return found;
}

bool wire_ad_integer(const struct wire_ad *ad, const char *name, int64_t *value) {
    struct value literal;
    const bool found = find_literal(ad, name, VALUE_INTEGER, &literal);
    if (found) {
        *value = literal.integer;
    }
    return found;
}

bool wire_ad_boolean(const struct wire_ad *ad, const char *name, bool *value) {
    struct value literal;
    const bool found = find_literal(ad, name, VALUE_BOOLEAN, &literal);
    if (found) {
        *value = literal.boolean;
    }
    return found;
}

bool wire_ad_real(const struct wire_ad *ad, const char *name, double *value) {
    struct value literal;
    return (find_literal(ad, name, VALUE_REAL, &literal) ||
            find_literal(ad, name, VALUE_INTEGER, &literal)) &&
           value_as_real(literal, value);
}

const struct expr *wire_ad_parse(const struct wire_ad *ad) {
    struct attribute *attributes = ARENA_ARRAY(ad->arena, struct attribute, ad->lines.count);
    for (size_t i = 0; i < ad->lines.count; i++) {
        struct text name, expression;
        struct parse_error error;
        if (!wire_split_line(ad->lines.items[i], &name, &expression) ||
            !(attributes[i].value = parse_attribute_value(ad->arena, expression, &error))) {
            return NULL;
        }
        attributes[i].name = name_of(name);
    }
    const struct overlay_ad all = overlay_ad(NULL, attributes, ad->lines.count);
    return ad_to_record(ad->arena, &all.ad);
}

void wire_put_ad_trailer(struct wire *wire) {
    wire_put_string(wire, TEXT(""));
    wire_put_string(wire, TEXT(""));
}

void wire_put_bare_ad(struct wire *wire, const struct wire_ad *ad) {
    wire_put_int(wire, (int64_t)ad->lines.count);
    for (size_t i = 0; i < ad->lines.count; i++) {
        wire_put_string(wire, ad->lines.items[i]);
    }
}

void wire_put_ad(struct wire *wire, const struct wire_ad *ad) {
    wire_put_bare_ad(wire, ad);
    wire_put_ad_trailer(wire);
}

bool wire_get_ad_count(struct wire *wire, size_t *count) {
    int64_t number;
    *count = 0;
    if (!wire_get_int(wire, &number)) {
        return false;
    }
    if (number < 0 || number > WIRE_MAX_ATTRIBUTES) {
        return wire_fail(wire, "the peer's ad has a count of attributes outside 0 to %d",
                         WIRE_MAX_ATTRIBUTES);
    }
    *count = (size_t)number;
    return true;
}

bool wire_get_ad_line(struct wire *wire, struct text *line) {
    /* The marker says that the next string is the line, and is a secret. */
    return wire_get_string(wire, line) &&
           (!text_equal(*line, TEXT("ZKM")) || wire_get_string(wire, line));
}

bool wire_get_ad_trailer(struct wire *wire) {
    struct text my_type, target_type;
    return wire_get_string(wire, &my_type) && wire_get_string(wire, &target_type);
}

bool wire_get_bare_ad(struct wire *wire, struct wire_ad *ad) {
    size_t count;
    struct text line;
    wire_get_ad_count(wire, &count);
    while (count-- && wire_get_ad_line(wire, &line)) {
        LIST_PUSH(ad->arena, &ad->lines, text_copy(ad->arena, line));
    }
    return !wire_problem(wire);
}

bool wire_get_ad(struct wire *wire, struct wire_ad *ad) {
    return wire_get_bare_ad(wire, ad) && wire_get_ad_trailer(wire);
}
