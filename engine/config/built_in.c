#include "config/built_in.h"

#include "config/words.h"

static const char defaults[] =
#include "defaults.inc"
    ;

static const char templates[] =
#include "templates.inc"
    ;

/* Both files are lists of entries: a line at the margin, and the indented lines below it. */
static bool next_entry(struct text *rest, struct text *heading, struct text *body) {
    do {
        if (!split_at(*rest, '\n', heading, rest)) {
            return false;
        }
    } while (!heading->size || has_at(*heading, 0, "#"));
    size_t end = 0;
    while (has_at(*rest, end, " ")) {
        end = skip_until(*rest, end, "\n") + 1;
    }
    *body = text_before(*rest, end);
    *rest = text_from(*rest, end);
    return true;
}

/* Takes one blank off each line; any others are part of the value. */
static struct text without_indent(struct arena *arena, struct text body) {
    struct text_buffer joined = {.arena = arena};
    for (struct text line; text_next_item(&body, "\n", &line);) {
        buffer_format(&joined, "%s%.*s", joined.size ? "\n" : "", TEXT_ARGS(text_from(line, 1)));
    }
    return buffer_text(&joined);
}

void built_in_load_defaults(struct config *config) {
    struct text rest = {defaults, sizeof defaults - 1};
    for (struct text heading, body; next_entry(&rest, &heading, &body);) {
        struct text name, value;
        split_at(heading, '=', &name, &value);
        store_default(config, text_trim(name),
                      body.size ? without_indent(&config->scratch, body) : text_trim(value));
    }
}

/* A NULL name finds any template of the category. */
static bool find_template(struct text category, const struct text *name, struct text *body) {
    struct text rest = {templates, sizeof templates - 1};
    for (struct text heading; next_entry(&rest, &heading, body);) {
        struct text its_category, its_name;
        split_at(heading, ':', &its_category, &its_name);
        if (text_equal_nocase(its_category, category) &&
            (!name || text_equal_nocase(its_name, *name))) {
            return true;
        }
    }
    return false;
}

bool built_in_template(struct text category, struct text name, struct text *body) {
    return find_template(category, &name, body);
}

bool built_in_has_category(struct text category) {
    struct text unused;
    return find_template(category, NULL, &unused);
}
