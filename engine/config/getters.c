/* Reading a knob: as text, as a number or truth value, or as an expression. */
#include "config/config.h"

#include "base/error.h"
#include "classad/parse.h"
#include "config/expand.h"
#include "config/numbers.h"
#include "config/words.h"

enum { LONGEST_QUOTE = 200 };

/* Kept once, as a daemon reads the same knobs in each of its cycles. */
struct reading {
    struct text text;
    const struct expr *tree; /* NULL until it is asked for */
};

static struct reading *reading_of(struct config *config, struct text text) {
    struct reading *reading = map_get(&config->readings, text_hash(text)).pointer;
    if (!reading || !text_equal(reading->text, text)) {
        reading = ARENA_NEW(&config->arena, struct reading);
        reading->text = text_copy(&config->arena, text);
        map_at(&config->readings, text_hash(text))->pointer = reading;
    }
    return reading;
}

bool config_get(struct config *config, const char *knob, struct config_value *value,
                haggle_error *error) {
    *value = (struct config_value){.text = TEXT("")};
    const struct definition *definition = store_find(config, text_of(knob));
    if (!definition) {
        return true;
    }
    value->file = definition->place.file;
    value->line = definition->place.line;
    struct expansion expansion = {
        .config = config, .subject = text_of(knob), .place = definition->place, .error = error};
    const struct arena_mark mark = arena_mark(&config->scratch);
    struct text text;
    const bool expanded = expand_definition(&expansion, definition, &text);
    if (expanded) {
        value->text = reading_of(config, text_trim(text))->text;
    }
    arena_rewind(&config->scratch, mark);
    return expanded;
}

static bool refuse(const char *knob, const struct config_value *value, const char *cause,
                   haggle_error *error) {
    const bool cut = value->text.size > LONGEST_QUOTE;
    return fail(error, value->file, value->line, "%s %s: %.*s%s", knob, cause, LONGEST_QUOTE,
                value->text.data, cut ? "..." : "");
}

/* Setting a number or a truth value to nothing does not remove its default. */
static bool get_or_constant(struct config *config, const char *knob, struct config_value *value,
                            haggle_error *error) {
    if (!config_get(config, knob, value, error)) {
        return false;
    }
    const struct definition *usual =
        value->text.size ? NULL : store_find_default(config, text_of(knob));
    if (usual) {
        const struct text raw = raw_text(usual);
        if (is_word(raw, "true") || is_word(raw, "false") || consists_of(raw, DIGITS ".eE+-")) {
            *value = (struct config_value){.text = raw};
        }
    }
    return true;
}

bool config_boolean(struct config *config, const char *knob, bool fallback, bool *value,
                    haggle_error *error) {
    struct config_value found;
    *value = fallback;
    return get_or_constant(config, knob, &found, error) &&
           (!found.text.size || text_as_boolean(config, found.text, value) ||
            refuse(knob, &found, "is neither true nor false", error));
}

bool config_integer(struct config *config, const char *knob, int64_t fallback, int64_t *value,
                    haggle_error *error) {
    struct config_value found;
    *value = fallback;
    return get_or_constant(config, knob, &found, error) &&
           (!found.text.size || text_as_integer(config, found.text, value) ||
            refuse(knob, &found, "is not an integer", error));
}

bool config_real(struct config *config, const char *knob, double fallback, double *value,
                 haggle_error *error) {
    struct config_value found;
    *value = fallback;
    return get_or_constant(config, knob, &found, error) &&
           (!found.text.size || text_as_real(config, found.text, value) ||
            refuse(knob, &found, "is not a number", error));
}

bool config_expression(struct config *config, const char *knob, const struct expr **value,
                       haggle_error *error) {
    struct config_value found;
    *value = NULL;
    if (!config_get(config, knob, &found, error)) {
        return false;
    }
    if (!found.text.size) {
        return true;
    }
    struct parse_error syntax;
    struct reading *reading = reading_of(config, found.text);
    if (!reading->tree) {
        reading->tree = parse_expression(&config->arena, found.text, SYNTAX_OLD, &syntax);
    }
    *value = reading->tree;
    if (*value) {
        return true;
    }
    const struct text cause = text_format(
        &config->scratch, "does not parse (%s, at character %zu%s)", syntax.message,
        syntax.offset + 1,
        has_at(found.text, syntax.offset, "#") ? "; a comment needs a line of its own" : "");
    return refuse(knob, &found, cause.data, error);
}
