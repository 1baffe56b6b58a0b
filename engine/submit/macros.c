#include "submit/macros.h"

#include "config/expand.h"
#include "config/reader.h"
#include "config/sources.h"
#include "config/words.h"

static const struct definition *find(struct dialect *dialect, struct text name) {
    return macros_find((struct macros *)dialect, name);
}

static void define(struct dialect *dialect, struct text name, struct text raw, struct place place) {
    macros_set((struct macros *)dialect, name, raw, place);
}

static bool is_piped(struct text name) {
    name = text_trim(name);
    return name.size && has_at(name, name.size - 1, "|");
}

static void refuse_command(struct macros *macros, struct place place) {
    reading_fail(macros->reading, place,
                 "this would run a command, which a simulation never does; save its output in a "
                 "file, and name that");
}

static bool runs_command(struct text statement) {
    struct text head, name;
    if (!split_at(statement, ':', &head, &name) || !take_keyword(&head, "include")) {
        return false;
    }
    (void)(take_word(&head, "ifexist") || take_word(&head, "ifexists"));
    return is_piped(name) || take_word(&head, "command") || take_word(&head, "output");
}

static bool intercept(struct dialect *dialect, struct lines *lines, struct text *statement) {
    struct macros *macros = (struct macros *)dialect;
    if (macros->text_place.file) { /* a text has lost its comments, and so its lines' numbers */
        lines->place = macros->text_place;
        lines->in_template = true;
    }
    macros->carry_out(macros, lines, statement);
    if (runs_command(*statement)) {
        refuse_command(macros, lines->place);
    }
    return !macros->reading->failed;
}

void macros_open(struct macros *macros, struct reading *reading, char *const *environment) {
    macros->dialect.find = find;
    macros->dialect.define = define;
    macros->dialect.intercept = intercept;
    macros->reading = reading;
    macros->language = config_create_with(
        &(struct config_options){.environment = environment, .dialect = &macros->dialect});
    macros->by_name.arena = &macros->language->arena;
}

void macros_release(struct macros *macros) {
    config_destroy(macros->language);
    macros->language = NULL;
}

void macros_clear(struct macros *macros) {
    for (size_t i = 0; i < macros->defined.count; i++) {
        macros->defined.items[i]->is_defined = false;
    }
    macros->defined.count = 0;
}

struct macro_entry *macros_set(struct macros *macros, struct text name, struct text raw,
                               struct place place) {
    struct arena *arena = &macros->language->arena;
    struct macro_entry *entry = map_get(&macros->by_name, text_hash_nocase(name)).pointer;
    if (!entry) {
        entry = ARENA_NEW(arena, struct macro_entry);
        entry->definition.name = name_of(text_copy(arena, name));
        entry->definition.raw.arena = arena;
        map_at(&macros->by_name, text_hash_nocase(name))->pointer = entry;
    }
    if (!entry->is_defined) {
        entry->is_defined = true;
        entry->is_used = false;
        LIST_PUSH(arena, &macros->defined, entry);
    }
    entry->definition.place = place;
    entry->definition.raw.size = 0;
    buffer_add(&entry->definition.raw, raw);
    entry->varies = strstr(buffer_text(&entry->definition.raw).data, "$RANDOM_") != NULL;
    return entry;
}

const struct definition *macros_find(struct macros *macros, struct text name) {
    struct macro_entry *entry = map_get(&macros->by_name, text_hash_nocase(name)).pointer;
    if (!entry || !entry->is_defined) {
        return NULL;
    }
    entry->is_used = true;
    macros->has_varied |= entry->varies;
    return &entry->definition;
}

struct setting macros_expand(struct macros *macros, struct setting raw) {
    struct reading *reading = macros->reading;
    const struct arena_mark mark = arena_mark(&macros->language->scratch);
    if (skip_until(raw.text, 0, "$") < raw.text.size) {
        struct expansion expansion = {.config = macros->language,
                                      .subject = text_of(raw.name),
                                      .place = raw.place,
                                      .error = reading_error(reading)};
        if (!expand_text(&expansion, raw.text, &raw.text)) {
            reading->failed = true;
            raw.text = TEXT("");
        }
    }
    raw.text = text_copy(&reading->scratch, text_trim(raw.text));
    arena_rewind(&macros->language->scratch, mark);
    return raw;
}

struct setting macros_get(struct macros *macros, const char *name) {
    const struct definition *definition = macros_find(macros, text_of(name));
    return definition ? macros_expand(
                            macros, (struct setting){name, raw_text(definition), definition->place})
                      : (struct setting){.name = name, .text = TEXT("")};
}

/* The reader's own failure counts only if the dialect had none. */
static void conclude(struct macros *macros, bool read, const haggle_error *error) {
    struct reading *reading = macros->reading;
    for (size_t i = 0; i < macros->language->warnings.count; i++) {
        const struct config_warning *warning = &macros->language->warnings.items[i];
        reading_warn(reading, (struct place){warning->file, warning->line}, "%s", warning->message);
    }
    macros->language->warnings.count = 0;
    if (!read && !reading->failed) {
        reading->error = *error;
        reading->failed = true;
    }
}

void macros_read_file(struct macros *macros, struct text path, struct place named_at) {
    if (is_piped(path)) {
        refuse_command(macros, named_at);
        return;
    }
    const struct source source = {
        .name = path, .named_at = named_at, .depth = named_at.file != NULL};
    haggle_error error;
    conclude(macros, read_source(macros->language, &source, &error), &error);
}

void macros_read_text(struct macros *macros, struct text text, struct place place) {
    haggle_error error;
    const struct place outer = macros->text_place;
    macros->text_place = place;
    const bool read = read_statements(macros->language, text, place.file, 1, &error);
    macros->text_place = outer;
    conclude(macros, read, &error);
}

bool take_keyword(struct text *statement, const char *keyword) {
    struct text rest = *statement;
    if (!take_word(&rest, keyword) || has_at(rest, 0, "=") ||
        (has_at(rest, 0, "@+") && has_at(rest, 1, "="))) {
        return false;
    }
    *statement = rest;
    return true;
}
