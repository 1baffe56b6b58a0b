#include "classad/user_map.h"

#include "base/error.h"
#include "base/guard.h"
#include "base/set.h"
#include "classad/number.h"

struct rule {
    struct set_node node;
    long line;
    struct text method, result;
    struct regexp key; /* of a literal rule, just the text */
    bool is_pattern;
};

/* A map can have a line for each of a site's users, so literal keys are hashed. */
struct user_map {
    const struct user_map *older;
    struct text name;
    bool by_prefix;
    struct set literals;
    LIST(const struct rule *) patterns;
};

static char take_first(struct text *text) {
    text->size--;
    return *text->data++;
}

/* Between two `closer`s, where a backslash escapes that character or itself and otherwise stays. */
static struct text take_enclosed(struct arena *arena, struct text *line) {
    const char closer = take_first(line);
    struct text_buffer field = {.arena = arena};
    while (line->size) {
        char c = take_first(line);
        if (c == closer) {
            break;
        }
        if (c == '\\' && line->size && (line->data[0] == closer || line->data[0] == '\\')) {
            c = take_first(line);
        }
        buffer_add_char(&field, c);
    }
    return buffer_text(&field);
}

static struct text take_field(struct arena *arena, struct text *line) {
    *line = text_trim(*line);
    if (line->size && line->data[0] == '"') {
        return take_enclosed(arena, line);
    }
    struct text word;
    return text_next_item(line, " \t", &word) ? text_copy(arena, word) : TEXT("");
}

static void take_key(struct arena *arena, struct text *line, bool by_prefix, struct rule *rule) {
    *line = text_trim(*line);
    rule->is_pattern = !by_prefix && line->size && line->data[0] == '/';
    rule->key.pattern = rule->is_pattern ? take_enclosed(arena, line) : take_field(arena, line);
    while (rule->is_pattern && line->size && (line->data[0] == 'i' || line->data[0] == 'U')) {
        rule->key.options |= take_first(line) == 'i' ? REGEXP_CASELESS : REGEXP_UNGREEDY;
    }
}

static bool has_key(const void *entry, const void *key) {
    const struct rule *a = entry;
    const struct rule *b = key;
    return text_equal(a->key.pattern, b->key.pattern) && text_equal_nocase(a->method, b->method);
}

struct map_reader {
    struct arena *arena;
    struct user_map *map;
    struct text text;
    struct regexp_cache regexps;
    const char *problem; /* the first */
    long problem_line;
};

/* Returns a problem, or NULL. */
static const char *add_rule(struct map_reader *reader, struct text line, long number) {
    struct rule *rule = ARENA_NEW(reader->arena, struct rule);
    rule->line = number;
    rule->method = take_field(reader->arena, &line);
    if (text_equal(rule->method, TEXT("@include"))) {
        return "@include is not supported in a map file";
    }
    take_key(reader->arena, &line, reader->map->by_prefix, rule);
    rule->result = take_field(reader->arena, &line);
    if (!rule->method.size || !rule->key.pattern.size || !rule->result.size) {
        return "expected a method, a key and a result, as in `* alice physics`";
    }
    if (!rule->is_pattern) {
        set_add(&reader->map->literals, text_hash(rule->key.pattern), has_key, rule, &rule->node);
    } else if (regexp_is_valid(&reader->regexps, rule->key)) {
        LIST_PUSH(reader->arena, &reader->map->patterns, rule);
    } else {
        return "the key is not a valid regular expression";
    }
    return NULL;
}

static void read_rules(void *argument) {
    struct map_reader *reader = argument;
    const struct text text = reader->text;
    long number = 1;
    for (size_t start = 0; start < text.size; number++) {
        const char *newline = memchr(text.data + start, '\n', text.size - start);
        const size_t end = newline ? (size_t)(newline - text.data) : text.size;
        const struct text line = text_trim((struct text){text.data + start, end - start});
        const char *problem =
            line.size && line.data[0] != '#' ? add_rule(reader, line, number) : NULL;
        if (problem && !reader->problem) {
            reader->problem = problem;
            reader->problem_line = number;
        }
        start = end + 1;
    }
}

static bool add_map(struct user_maps *maps, struct arena *arena, struct text name, struct text text,
                    bool by_prefix, const char *file, haggle_error *error) {
    enum { TYPICAL_LINE = 32 };
    struct user_map *map = ARENA_NEW(arena, struct user_map);
    map->older = maps->newest;
    map->by_prefix = by_prefix;
    map->name = text_copy(arena, name);
    set_init(&map->literals, arena, text.size / TYPICAL_LINE);

    struct map_reader reader = {.arena = arena, .map = map, .text = text};
    const bool had_memory = guarded(read_rules, &reader);
    regexp_cache_release(&reader.regexps);
    if (!had_memory) {
        out_of_memory();
    }
    maps->newest = map;
    return !reader.problem || fail(error, file, reader.problem_line, "%s", reader.problem);
}

bool user_maps_add(struct user_maps *maps, struct arena *arena, struct text name, struct text text,
                   const char *file, haggle_error *error) {
    return add_map(maps, arena, name, text, false, file, error);
}

bool user_maps_add_prefixes(struct user_maps *maps, struct arena *arena, struct text name,
                            struct text text, const char *file, haggle_error *error) {
    return add_map(maps, arena, name, text, true, file, error);
}

/* `\N` stands for a group, if there is one; any other backslash stays. */
static struct text expand(struct arena *arena, struct text result,
                          const struct regexp_match *match) {
    struct text_buffer out = {.arena = arena};
    while (result.size) {
        const char c = take_first(&result);
        if (c != '\\' || !result.size) {
            buffer_add_char(&out, c);
            continue;
        }
        const char next = take_first(&result);
        if (ascii_is_digit(next) && (size_t)(next - '0') < match->count) {
            buffer_add(&out, match->groups[next - '0']);
        } else {
            buffer_add_char(&out, c);
            buffer_add_char(&out, next);
        }
    }
    return buffer_text(&out);
}

static const struct rule *first_match(const struct user_map *map, struct regexp_cache *regexps,
                                      struct text method, struct text input,
                                      struct regexp_match *match) {
    struct rule sought = {.method = method, .key.pattern = input};
    struct text *key = &sought.key.pattern;
    const struct rule *literal = set_find(&map->literals, text_hash(*key), has_key, &sought);
    while (map->by_prefix && !literal && key->size > 1) {
        key->size--;
        literal = set_find(&map->literals, text_hash(*key), has_key, &sought);
    }
    for (size_t i = 0; i < map->patterns.count; i++) {
        const struct rule *rule = map->patterns.items[i];
        if (literal && literal->line < rule->line) {
            break;
        }
        if (text_equal_nocase(rule->method, method) &&
            regexp_search(regexps, rule->key, input, 0, REGEXP_ANYWHERE, match) == REGEXP_HIT) {
            return rule;
        }
    }
    *match = (struct regexp_match){.count = 1, .groups = {*key}};
    return literal;
}

bool user_maps_find(const struct user_maps *maps, struct regexp_cache *regexps, struct arena *arena,
                    struct text name, struct text input, struct text *output) {
    struct text method = TEXT("*");
    const char *dot = name.size ? memchr(name.data, '.', name.size) : NULL;
    if (dot) {
        method = (struct text){dot + 1, name.size - (size_t)(dot + 1 - name.data)};
        name.size -= method.size + 1;
    }
    const struct user_map *map = maps->newest;
    while (map && !text_equal_nocase(map->name, name)) {
        map = map->older;
    }
    struct regexp_match match;
    const struct rule *rule = map ? first_match(map, regexps, method, input, &match) : NULL;
    if (rule) {
        *output = expand(arena, rule->result, &match);
    }
    return rule;
}
