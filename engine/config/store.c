#include "config/store.h"

#include "config/dialect.h"
#include "config/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { EXPECTED_DEFINITIONS = 1024 };

void store_init(struct config *config) {
    config->readings.arena = &config->arena;
    set_init(&config->defaults.by_name, &config->arena, EXPECTED_DEFINITIONS);
    set_init(&config->definitions.by_name, &config->arena, EXPECTED_DEFINITIONS);
}

static bool has_name(const void *entry, const void *key) {
    return name_equal(&((const struct definition *)entry)->name, key);
}

static struct definition *find(const struct definitions *table, struct text text) {
    const struct name name = name_of(text);
    return set_find(&table->by_name, name.hash, has_name, &name);
}

static struct definition *find_or_add(struct config *config, struct definitions *table,
                                      struct text name) {
    struct definition *definition = find(table, name);
    if (!definition) {
        definition = ARENA_NEW(&config->arena, struct definition);
        definition->name = name_of(text_copy(&config->arena, name));
        definition->raw.arena = &config->arena;
        definition->is_default = true;
        set_add(&table->by_name, definition->name.hash, has_name, &definition->name,
                &definition->node);
        LIST_PUSH(&config->arena, &table->all, definition);
    }
    return definition;
}

static void set_raw(struct definition *definition, struct text raw) {
    definition->raw.size = 0;
    buffer_add(&definition->raw, raw);
    buffer_text(&definition->raw);
}

void store_default(struct config *config, struct text name, struct text raw) {
    set_raw(find_or_add(config, &config->defaults, name), raw);
}

static bool same_value(struct text a, struct text b) {
    return text_equal(a, b) ||
           (text_equal_nocase(a, b) && (is_word(a, "true") || is_word(a, "false")));
}

/* HTCondor's insert_macro() drops a definition that repeats the default, so `START = TRUE` reads
 * back as `True`. We keep its place, and the default's spelling. */
void store_define(struct config *config, struct text name, struct text raw, struct place place) {
    if (config->options.dialect) {
        config->options.dialect->define(config->options.dialect, name, raw, place);
        return;
    }
    const struct definition *built_in = find(&config->defaults, name);
    const struct text usual = built_in ? raw_text(built_in) : TEXT("");
    const bool overrides = !built_in && skip_until(name, 0, ".") < name.size;
    struct definition *definition = find_or_add(config, &config->definitions, name);
    definition->is_default = definition->is_default && !overrides && same_value(raw, usual);
    definition->place = place;
    set_raw(definition, definition->is_default ? usual : raw);
}

static const struct definition *find_exact(const struct config *config, struct text name,
                                           bool only_defaults) {
    const struct definition *found = only_defaults ? NULL : find(&config->definitions, name);
    return found ? found : find(&config->defaults, name);
}

static const struct definition *find_prefixed(struct config *config, struct text name,
                                              bool only_defaults) {
    const char *const prefixes[] = {config->options.local_name, config->options.subsystem};
    const struct arena_mark mark = arena_mark(&config->scratch);
    const struct definition *found = NULL;
    for (size_t i = 0; i < COUNT_OF(prefixes) && !found; i++) {
        if (prefixes[i]) {
            const struct text full =
                text_format(&config->scratch, "%s.%.*s", prefixes[i], TEXT_ARGS(name));
            found = find_exact(config, full, only_defaults);
        }
    }
    arena_rewind(&config->scratch, mark);
    return found ? found : find_exact(config, name, only_defaults);
}

const struct definition *store_find(struct config *config, struct text name) {
    struct dialect *dialect = config->options.dialect;
    return dialect ? dialect->find(dialect, name) : find_prefixed(config, name, false);
}

const struct definition *store_find_default(struct config *config, struct text name) {
    return find_prefixed(config, name, true);
}

struct text store_unprefixed(const struct config *config, struct text name) {
    const char *const prefixes[] = {config->options.local_name, config->options.subsystem};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        struct text rest = name;
        if (prefixes[i] && take_prefix(&rest, prefixes[i]) && take_prefix(&rest, ".") &&
            rest.size) {
            return rest;
        }
    }
    return name;
}

const char *store_getenv(const struct config *config, struct text name) {
    for (char *const *entry = config->options.environment; entry && *entry; entry++) {
        struct text key, value;
        if (split_at(text_of(*entry), '=', &key, &value) && text_equal(key, name)) {
            return value.data;
        }
    }
    return NULL;
}

void store_warn(struct config *config, struct place place, const char *format, ...) {
    char message[sizeof((haggle_error *)NULL)->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    const char *kept = text_copy(&config->arena, text_of(message)).data;
    LIST_PUSH(&config->arena, &config->warnings,
              (struct config_warning){place.file, place.line, kept});
}

bool config_definition(struct config *config, const char *knob,
                       struct config_definition *definition) {
    const struct definition *found = store_find(config, text_of(knob));
    if (found) {
        const struct definition *usual = store_find_default(config, text_of(knob));
        *definition = (struct config_definition){found->name.text.data, found->raw.data,
                                                 usual ? usual->raw.data : NULL};
    }
    return found != NULL;
}

static int compare_names(const void *a, const void *b) {
    return text_compare_nocase(text_of(*(const char *const *)a), text_of(*(const char *const *)b));
}

const char **config_names(const struct config *config, struct arena *arena, size_t *count) {
    const struct definitions *set = &config->definitions, *usual = &config->defaults;
    const char **names = ARENA_ARRAY(arena, const char *, set->all.count + usual->all.count);
    for (*count = 0; *count < set->all.count; ++*count) {
        names[*count] = set->all.items[*count]->name.text.data;
    }
    for (size_t i = 0; i < usual->all.count; i++) {
        if (!find(set, usual->all.items[i]->name.text)) {
            names[(*count)++] = usual->all.items[i]->name.text.data;
        }
    }
    qsort((void *)names, *count, sizeof *names, compare_names);
    return names;
}

static int compare_settings(const void *a, const void *b) {
    return text_compare_nocase(text_of(((const struct config_setting *)a)->name),
                               text_of(((const struct config_setting *)b)->name));
}

const struct config_setting *config_settings(struct config *config, size_t *count) {
    struct config_setting *settings =
        ARENA_ARRAY(&config->arena, struct config_setting, config->definitions.all.count);
    *count = 0;
    for (size_t i = 0; i < config->definitions.all.count; i++) {
        const struct definition *definition = config->definitions.all.items[i];
        if (definition->place.file) {
            settings[(*count)++] = (struct config_setting){
                .name = definition->name.text.data,
                .knob = store_unprefixed(config, definition->name.text).data,
                .file = definition->place.file,
                .line = definition->place.line,
                .is_default = definition->is_default,
            };
        }
    }
    qsort(settings, *count, sizeof *settings, compare_settings);
    return settings;
}

const struct config_warning *config_warnings(const struct config *config, size_t *count) {
    *count = config->warnings.count;
    return config->warnings.items;
}
