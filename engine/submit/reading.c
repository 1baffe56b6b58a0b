#include "submit/reading.h"

#include "base/error.h"
#include "classad/parse.h"
#include "config/sources.h"
#include "config/words.h"
#include "ingest/ad_file.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_QUOTE = 200, MOST_WARNINGS = 100 };

void reading_open(struct reading *reading, haggle_warning_handler *warn, void *warn_context,
                  uint64_t seed) {
    reading->warn = warn;
    reading->warn_context = warn_context;
    reading->warned.arena = &reading->arena;
    reading->evaluator = evaluator_create(&reading->world);
    evaluator_seed(reading->evaluator, seed);
}

void reading_release(struct reading *reading) {
    config_destroy(reading->config);
    evaluator_destroy(reading->evaluator);
    arena_release(&reading->scratch);
    arena_release(&reading->arena);
}

bool reading_result(const struct reading *reading, haggle_error *error) {
    if (reading->failed && error) {
        *error = reading->error;
    }
    return !reading->failed;
}

static bool read_own_file(struct reading *reading, struct setting file) {
    size_t known, count;
    config_warnings(reading->config, &known);
    const struct source source = {.name = file.text, .named_at = file.place, .depth = 1};
    const bool read = read_source(reading->config, &source, reading_error(reading));
    const struct config_warning *warnings = config_warnings(reading->config, &count);
    for (size_t i = known; i < count; i++) {
        reading_warn(reading, (struct place){warnings[i].file, warnings[i].line}, "%s",
                     warnings[i].message);
    }
    return read;
}

void reading_configure(struct reading *reading, const haggle_config_options *options,
                       struct daemon_view view) {
    config_destroy(reading->config);
    reading->config = NULL;
    reading->config = config_create_with(&(struct config_options){
        .subsystem = view.subsystem,
        .local_name = view.local_name,
        .environment = options->environment,
        .allow_commands = options->allow_commands,
        .foreign = true,
        .imaginary = true,
        .seed = view.seed,
    });
    bool read = config_read_file(reading->config, options->path, reading_error(reading)) &&
                (!view.file.text.size || read_own_file(reading, view.file));
    for (size_t i = 0; read && i < options->override_count; i++) {
        read = config_read_text(reading->config, text_of(options->overrides[i]), "--set",
                                reading_error(reading));
    }
    reading->failed |= !read;
}

void reading_fail(struct reading *reading, struct place place, const char *format, ...) {
    char message[sizeof reading->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fail(reading_error(reading), place.file, place.line, "%s", message);
    reading->failed = true;
}

void reading_warn(struct reading *reading, struct place place, const char *format, ...) {
    char message[sizeof reading->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const size_t known = reading->warned.count;
    if (reading->warn && !reading->failed && known <= MOST_WARNINGS &&
        map_number(&reading->warned, text_hash(text_of(message))) == known) {
        reading->warn(reading->warn_context, place.file, place.line,
                      known < MOST_WARNINGS ? message : "further warnings are not shown");
    }
}

void refuse_setting(struct reading *reading, struct setting setting, const char *cause) {
    const bool cut = setting.text.size > LONGEST_QUOTE;
    reading_fail(reading, setting.place, "%s %s: %.*s%s", setting.name, cause,
                 TEXT_ARGS(cut ? text_before(setting.text, LONGEST_QUOTE) : setting.text),
                 cut ? "..." : "");
}

struct setting knob(struct reading *reading, const char *format, ...) {
    char name[sizeof reading->error.message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    struct config_value value;
    reading->failed |= !config_get(reading->config, name, &value, reading_error(reading));
    return (struct setting){text_copy(&reading->config->arena, text_of(name)).data,
                            value.text,
                            {value.file, value.line}};
}

const struct expr *setting_expression(struct reading *reading, struct setting setting) {
    struct arena *scratch = &reading->scratch;
    if (!setting.text.size) {
        return expr_literal(scratch, value_undefined());
    }
    struct parse_error syntax;
    const struct expr *expr = parse_expression(scratch, setting.text, SYNTAX_OLD, &syntax);
    if (!expr) {
        const bool is_comment = has_at(setting.text, syntax.offset, "#");
        refuse_setting(reading, setting,
                       text_format(scratch, "does not parse (%s, at character %zu%s)",
                                   syntax.message, syntax.offset + 1,
                                   is_comment ? "; a comment needs a line of its own" : "")
                           .data);
    }
    return expr ? expr : expr_literal(scratch, value_error());
}

struct value value_in(struct reading *reading, const struct ad *ad, const struct expr *expr) {
    const struct overlay_ad empty = overlay_ad(NULL, NULL, 0);
    return evaluate(reading->evaluator, expr, (struct ad_pair){.my = ad ? ad : &empty.ad});
}

struct value attribute_in(struct reading *reading, const struct ad *ad, const char *name) {
    const struct name key = name_of(text_of(name));
    return evaluate_attribute(reading->evaluator, &key, (struct ad_pair){.my = ad});
}

struct text string_in(struct reading *reading, const struct ad *ad, const char *name) {
    const struct value value = attribute_in(reading, ad, name);
    return value.type == VALUE_STRING ? text_copy(&reading->scratch, value.string) : TEXT("");
}

int64_t setting_integer(struct reading *reading, struct setting setting, int64_t fallback,
                        int64_t least, int64_t most) {
    int64_t integer = fallback;
    if (setting.text.size &&
        (!value_as_integer(value_in(reading, NULL, setting_expression(reading, setting)),
                           &integer) ||
         integer < least || integer > most)) {
        refuse_setting(reading, setting,
                       text_format(&reading->scratch,
                                   "is not an integer from %" PRId64 " to %" PRId64, least, most)
                           .data);
        return fallback;
    }
    return integer;
}

bool setting_truth(struct reading *reading, struct setting setting, bool fallback) {
    bool truth = fallback;
    if (setting.text.size &&
        !value_as_truth(value_in(reading, NULL, setting_expression(reading, setting)), &truth)) {
        refuse_setting(reading, setting, "is neither true nor false");
    }
    return truth;
}

struct ad_file *reading_read_ads(struct reading *reading, const char *path) {
    struct read_options how = {
        .workers = workers_create(1, reading_error(reading)),
        .simd = haggle_simd_best(),
        .strict = true,
    };
    struct ad_file *file = how.workers ? ad_file_read(path, &how, reading_error(reading)) : NULL;
    workers_destroy(how.workers);
    reading->failed |= !file;
    return file;
}
