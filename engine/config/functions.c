#include "config/functions.h"

#include "classad/number.h"
#include "classad/print.h"
#include "config/numbers.h"
#include "config/words.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    NUMBER_BUFFER = 56, /* HTCondor cuts a printed number to fit this */
    MAX_WIDTH_DIGITS = 4,
};

struct call {
    struct expansion *expansion;
    struct config *config;
    struct arena *scratch;
    const struct macro *macro;
};

static bool refuse(const struct call *call, struct text culprit, const char *cause) {
    return expansion_fail(call->expansion, "in $%.*s(%.*s), \"%.*s\" %s",
                          TEXT_ARGS(call->macro->function), TEXT_ARGS(call->macro->body),
                          TEXT_ARGS(culprit), cause);
}

/* Most arguments are the name of a knob if there is one, and otherwise stand for themselves. */
static bool resolve(const struct call *call, struct text argument, struct text *result) {
    const struct definition *definition = store_find(call->config, argument);
    return definition ? expand_definition(call->expansion, definition, result)
                      : expand_text(call->expansion, argument, result);
}

static bool resolve_integer(const struct call *call, struct text argument, int64_t *integer) {
    return resolve(call, argument, &argument) &&
           (text_as_integer(call->config, argument, integer) ||
            refuse(call, argument, "is not an integer"));
}

static bool call_env(const struct call *call, struct text *result) {
    struct text name;
    const bool has_default = split_at(call->macro->body, ':', &name, result);
    const char *value = store_getenv(call->config, name);
    if (value || !has_default) {
        *result = text_of(value ? value : "UNDEFINED");
    }
    return true;
}

/* A knob draws the same numbers whenever it is read, so that a run can be repeated. */
static uint64_t draw(const struct call *call) {
    const struct expansion *expansion = call->expansion;
    const uint64_t knob = hash_mix(call->config->options.seed, name_of(expansion->subject).hash);
    return hash_mix(knob, expansion->substitutions);
}

static bool call_random_choice(const struct call *call, struct text *result) {
    struct text list = call->macro->body;
    const char *separators = ",";
    const struct definition *named = store_find(call->config, text_trim(list));
    if (named) {
        separators = LIST_SEPARATORS;
        if (!expand_definition(call->expansion, named, &list)) {
            return false;
        }
    }
    LIST(struct text) items = {0};
    for (struct text item; next_trimmed(&list, separators, &item);) {
        LIST_PUSH(call->scratch, &items, item);
    }
    if (!items.count) {
        return refuse(call, call->macro->body, "has nothing to choose from");
    }
    *result = items.items[draw(call) % items.count];
    return true;
}

static bool call_random_integer(const struct call *call, struct text *result) {
    enum { LOW, HIGH, STEP, ARGUMENTS };
    int64_t numbers[ARGUMENTS] = {[STEP] = 1};
    struct text rest = call->macro->body;
    size_t count = 0;
    for (struct text item; count < ARGUMENTS && next_trimmed(&rest, ",", &item); count++) {
        char *end;
        numbers[count] = strtoll(item.data, &end, 10); /* a comma or a bracket ends it */
        if (end == item.data) {
            return refuse(call, item, "is not an integer");
        }
    }
    if (count <= HIGH || numbers[LOW] > numbers[HIGH] || numbers[STEP] < 1) {
        return refuse(call, call->macro->body, "is not of the form low, high[, step]");
    }
    const uint64_t low = (uint64_t)numbers[LOW], step = (uint64_t)numbers[STEP];
    const uint64_t choices = ((uint64_t)numbers[HIGH] - low) / step + 1; /* 0 for all integers */
    const uint64_t choice = choices ? draw(call) % choices : draw(call);
    *result = text_format(call->scratch, "%" PRId64, (int64_t)(low + choice * step));
    return true;
}

/* Here, unlike in other lists, empty items count. */
static bool call_choice(const struct call *call, struct text *result) {
    struct text selector, list;
    int64_t index;
    if (!split_at(call->macro->body, ',', &selector, &list)) {
        return refuse(call, selector, "is not followed by a list");
    }
    if (!resolve_integer(call, text_trim(selector), &index)) {
        return false;
    }
    if (skip_until(list, 0, ",") == list.size) {
        if (!store_find(call->config, text_trim(list))) {
            return refuse(call, text_trim(list), "is not defined");
        }
        if (!resolve(call, text_trim(list), &list)) {
            return false;
        }
    }
    for (bool more = index >= 0; more; index--) {
        more = split_at(list, ',', result, &list);
        if (index == 0) {
            *result = text_trim(*result);
            return true;
        }
    }
    return refuse(call, selector, "is not the index of an item");
}

/* A negative count is taken from the size. */
static size_t clamp_count(int64_t count, size_t size) {
    const int64_t counted = count < 0 ? count + (int64_t)size : count;
    if (counted < 0) {
        return 0;
    }
    return (uint64_t)counted < size ? (size_t)counted : size;
}

static bool call_substr(const struct call *call, struct text *result) {
    struct text name, first, second, whole = TEXT("");
    if (!split_at(call->macro->body, ',', &name, &first)) {
        return refuse(call, name, "is not followed by a start");
    }
    const bool has_size = split_at(first, ',', &first, &second);
    int64_t start, size = INT64_MAX;
    if (!resolve_integer(call, first, &start) ||
        (has_size && !resolve_integer(call, second, &size)) ||
        (store_find(call->config, name) && !resolve(call, name, &whole))) {
        return false;
    }
    const struct text rest = text_from(whole, clamp_count(start, whole.size));
    *result = text_before(rest, clamp_count(size, rest.size));
    return true;
}

/* The offset of the next conversion of a printf() format, or its size. */
static size_t next_conversion(struct text format, size_t at) {
    at = skip_until(format, at, "%");
    while (has_at(format, at + 1, "%")) {
        at = skip_until(format, at + 2, "%");
    }
    return at;
}

struct format {
    const char *text; /* safe for one argument of the type asked for */
    bool is_long;
};

/* Accepts exactly one conversion, of the letters given and with no `*` or `$`. */
static bool read_format(const struct call *call, struct text text, const char *conversions,
                        struct format *format) {
    const size_t width = skip_over(text, next_conversion(text, 0) + 1, "-+ #0'");
    const size_t dot = skip_over(text, width, DIGITS);
    const size_t modifier = has_at(text, dot, ".") ? skip_over(text, dot + 1, DIGITS) : dot;
    const size_t letter = skip_over(text, modifier, "hlL");
    if (!has_at(text, letter, conversions) || next_conversion(text, letter) < text.size ||
        dot - width > MAX_WIDTH_DIGITS || modifier - dot > MAX_WIDTH_DIGITS + 1) {
        return refuse(call, text, "is not a format for one such value");
    }
    format->is_long = has_at(text, modifier, "lL") && has_at(text, letter, "diouxX");
    format->text = text_format(call->scratch, "%.*s%s%.*s", TEXT_ARGS(text_before(text, modifier)),
                               format->is_long ? "ll" : "", TEXT_ARGS(text_from(text, letter)))
                       .data;
    return true;
}

/* The `value[,format]` of $INT(), $REAL() and $STRING(). Leaves `format` alone if there is none. */
static bool value_and_format(const struct call *call, const char *conversions, struct text *value,
                             struct format *format) {
    struct text given;
    return (!split_at(call->macro->body, ',', value, &given) ||
            read_format(call, given, conversions, format)) &&
           resolve(call, *value, value);
}

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral" /* read_format() has vetted them */

static bool call_int(const struct call *call, struct text *result) {
    struct format format = {"%lld", true};
    struct text text;
    int64_t integer;
    if (!value_and_format(call, "diouxXc", &text, &format)) {
        return false;
    }
    if (!text_as_integer(call->config, text, &integer)) {
        return refuse(call, text, "is not an integer");
    }
    char printed[NUMBER_BUFFER];
    if (format.is_long) {
        (void)snprintf(printed, sizeof printed, format.text, (long long)integer);
    } else {
        (void)snprintf(printed, sizeof printed, format.text, (int)integer);
    }
    *result = text_copy(call->scratch, text_of(printed));
    return true;
}

static bool call_real(const struct call *call, struct text *result) {
    struct format format = {0};
    struct text text;
    double real;
    if (!value_and_format(call, "eEfFgG", &text, &format)) {
        return false;
    }
    if (!text_as_real(call->config, text, &real)) {
        return refuse(call, text, "is not a number");
    }
    char printed[NUMBER_BUFFER];
    locale_t callers = uselocale(plain_locale());
    (void)snprintf(printed, sizeof printed, format.text ? format.text : "%.16G", real);
    uselocale(callers);
    const bool needs_point = format.text && !strchr(printed, '.');
    *result = text_format(call->scratch, "%s%s", printed, needs_point ? ".0" : "");
    return true;
}

static bool call_string(const struct call *call, struct text *result) {
    struct format format = {"%s", false};
    struct text text;
    struct value value;
    if (!value_and_format(call, "s", &text, &format)) {
        return false;
    }
    if (text_as_value(call->config, text, &value) && value.type == VALUE_STRING) {
        text = text_copy(call->scratch, value.string);
    }
    *result = text_format(call->scratch, format.text, text.data);
    return true;
}

#pragma GCC diagnostic pop

/* What does not parse is kept if it had macros, and is otherwise lost, as in HTCondor. */
static bool call_eval(const struct call *call, struct text *result) {
    struct text text;
    struct value value;
    if (!resolve(call, call->macro->body, &text)) {
        return false;
    }
    if (!text_as_value(call->config, text, &value)) {
        const struct definition *definition = store_find(call->config, call->macro->body);
        const struct text raw = definition ? raw_text(definition) : call->macro->body;
        *result = skip_until(raw, 0, "$") < raw.size ? text : TEXT("");
        return true;
    }
    struct text_buffer printed = {.arena = call->scratch};
    if (value.type == VALUE_STRING) {
        buffer_add(&printed, value.string);
    } else {
        print_value(&printed, value, SYNTAX_NEW);
    }
    *result = buffer_text(&printed);
    return true;
}

static bool call_path(const struct call *call, struct text argument, struct text flags,
                      struct text *result) {
    if (!resolve(call, argument, &argument)) {
        return false;
    }
    *result = path_part(call->scratch, argument, flags);
    return true;
}

static bool call_basename(const struct call *call, struct text *result) {
    struct text path = call->macro->body, suffix = TEXT("");
    const char *comma = memrchr(path.data, ',', path.size);
    if (comma) {
        const size_t end = (size_t)(comma - path.data);
        suffix = text_from(path, skip_over(path, end + 1, BLANKS));
        path = text_before(path, end);
    }
    if (!call_path(call, path, TEXT("nx"), result)) {
        return false;
    }
    if (suffix.size <= result->size &&
        text_equal_nocase(text_from(*result, result->size - suffix.size), suffix)) {
        result->size -= suffix.size;
    }
    return true;
}

bool call_macro_function(struct expansion *expansion, const struct macro *macro,
                         struct text *result) {
    const struct call call = {expansion, expansion->config, &expansion->config->scratch, macro};
    switch (macro->kind) {
    case MACRO_ENV:
        return call_env(&call, result);
    case MACRO_RANDOM_CHOICE:
        return call_random_choice(&call, result);
    case MACRO_RANDOM_INTEGER:
        return call_random_integer(&call, result);
    case MACRO_CHOICE:
        return call_choice(&call, result);
    case MACRO_SUBSTR:
        return call_substr(&call, result);
    case MACRO_INT:
        return call_int(&call, result);
    case MACRO_REAL:
        return call_real(&call, result);
    case MACRO_STRING:
        return call_string(&call, result);
    case MACRO_EVAL:
        return call_eval(&call, result);
    case MACRO_BASENAME:
        return call_basename(&call, result);
    case MACRO_DIRNAME:
        return call_path(&call, macro->body, TEXT("p"), result);
    default:
        return call_path(&call, macro->body, text_from(macro->function, 1), result);
    }
}
