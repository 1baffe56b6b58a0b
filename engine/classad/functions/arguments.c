/* A job's arguments and environment. In version 1 of their syntax, white space or a delimiter parts
 * the words and nothing can be quoted; version 2 has single quotes, doubled to stand for one. */
#include "classad/functions/function.h"

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

/* False if a quote is left open. */
static bool split_words(struct text text, bool with_quotes, struct list_builder *words) {
    struct text_buffer word = {.arena = words->arena};
    bool in_word = false;
    bool quoted = false;
    for (size_t i = 0; i <= text.size; i++) {
        if (i == text.size || (!quoted && is_blank(text.data[i]))) {
            if (in_word) {
                list_add_string(words, buffer_text(&word));
            }
            word = (struct text_buffer){.arena = words->arena};
            in_word = false;
            continue;
        }
        in_word = true;
        if (!with_quotes || text.data[i] != '\'') {
            buffer_add_char(&word, text.data[i]);
        } else if (quoted && i + 1 < text.size && text.data[i + 1] == '\'') {
            buffer_add_char(&word, text.data[i++]);
        } else {
            quoted = !quoted;
        }
    }
    return !quoted;
}

/* Quotes just the runs of characters that need it, as HTCondor does. */
static void add_quoted_word(struct text_buffer *out, struct text word) {
    buffer_add(out, out->size ? TEXT(" ") : TEXT(""));
    buffer_add(out, word.size ? TEXT("") : TEXT("''"));
    bool quoted = false;
    for (size_t i = 0; i < word.size; i++) {
        const char c = word.data[i];
        if (quoted != (is_blank(c) || c == '\'')) {
            buffer_add_char(out, '\'');
            quoted = !quoted;
        }
        buffer_add(out, c == '\'' ? TEXT("''") : (struct text){&word.data[i], 1});
    }
    buffer_add(out, quoted ? TEXT("'") : TEXT(""));
}

/* False if the word would need quotes. */
static bool add_plain_word(struct text_buffer *out, struct text word) {
    for (size_t i = 0; i < word.size; i++) {
        if (is_blank(word.data[i])) {
            return false;
        }
    }
    buffer_add(out, out->size ? TEXT(" ") : TEXT(""));
    buffer_add(out, word);
    return true;
}

/* 1 or 2; 0 if the second argument is neither. */
static int syntax_version(const struct call *call) {
    if (call->count == 1) {
        return 2;
    }
    const int32_t version =
        call->arguments[1].type == VALUE_INTEGER ? (int32_t)call->arguments[1].integer : 0;
    return version == 1 || version == 2 ? version : 0;
}

static struct value arguments_to_list(const struct call *call) {
    const int version = syntax_version(call);
    struct list_builder words = {.arena = call->arena};
    return version && call->arguments[0].type == VALUE_STRING &&
                   split_words(call->arguments[0].string, version == 2, &words)
               ? list_finish(&words, NULL)
               : value_error();
}

static struct value list_to_arguments(const struct call *call) {
    const int version = syntax_version(call);
    const struct value list = call->arguments[0];
    if (!version || list.type != VALUE_LIST) {
        return value_error();
    }
    struct text_buffer out = {.arena = call->arena};
    for (uint32_t i = 0; i < list.list.items->count; i++) {
        const struct value word = eval_item(call->evaluator, list, i);
        if (word.type != VALUE_STRING ||
            !evaluator_spend(call->evaluator, word.string.size / BYTES_PER_STEP)) {
            return value_error();
        }
        if (version == 2) {
            add_quoted_word(&out, word.string);
        } else if (!add_plain_word(&out, word.string)) {
            return value_error();
        }
    }
    return value_string(buffer_text(&out));
}

/* Each variable's value is its whole entry, `NAME=text`. */
struct environment {
    struct arena *arena;
    LIST(struct attribute) variables;
};

/* An entry without `=` is allowed only as a `$$()` macro that has yet to be expanded. */
static bool set_variable(struct environment *environment, struct text entry) {
    const char *equals = memchr(entry.data, '=', entry.size);
    if (equals ? equals == entry.data : !memmem(entry.data, entry.size, "$$", 2)) {
        return false;
    }
    const struct attribute variable = {
        .name.text = {entry.data, equals ? (size_t)(equals - entry.data) : entry.size},
        .value = expr_literal(environment->arena, value_string(entry))};
    LIST_PUSH(environment->arena, &environment->variables, variable);
    return true;
}

static struct value environment_text(struct environment *environment) {
    struct attribute *variables = environment->variables.items;
    const size_t count = variables ? sort_attributes(environment->arena, variables,
                                                     environment->variables.count, text_compare)
                                   : 0;
    struct text_buffer out = {.arena = environment->arena};
    for (size_t i = 0; i < count; i++) {
        add_quoted_word(&out, variables[i].value->literal.string);
    }
    return value_string(buffer_text(&out));
}

/* The delimiter is `;`, unless the text starts with another. */
static struct value convert_environment(const struct call *call) {
    static const char delimiters[] = "!#$%&*+,-/:;<>?@^`|~\x1F";
    if (!all_strings(call)) {
        return value_error();
    }
    struct text rest = call->arguments[0].string;
    char separators[] = ";\n";
    if (rest.size && memchr(delimiters, rest.data[0], sizeof delimiters - 1)) {
        separators[0] = rest.data[0];
    }
    struct environment environment = {.arena = call->arena};
    for (struct text entry; text_next_item(&rest, separators, &entry);) {
        while (entry.size && is_blank(entry.data[0])) {
            entry = (struct text){entry.data + 1, entry.size - 1};
        }
        if (entry.size && !set_variable(&environment, entry)) {
            return value_error();
        }
    }
    return environment_text(&environment);
}

static bool merge_entries(struct environment *environment, struct text text) {
    struct list_builder entries = {.arena = environment->arena};
    bool valid = split_words(text, true, &entries);
    for (size_t i = 0; valid && i < entries.items.count; i++) {
        valid = set_variable(environment, entries.items.items[i]->literal.string);
    }
    return valid;
}

static struct value merge_environments(const struct call *call) {
    struct environment environment = {.arena = call->arena};
    for (uint32_t i = 0; i < call->count; i++) {
        const struct value value = eval_tree(call->evaluator, call->trees[i]);
        if (value.type == VALUE_UNDEFINED) {
            continue;
        }
        if (value.type != VALUE_STRING || !evaluator_spend(call->evaluator, value.string.size) ||
            !merge_entries(&environment, value.string)) {
            return value_error();
        }
    }
    return environment_text(&environment);
}

const struct function argument_functions[] = {
    FUNCTION("argsToList", arguments_to_list, 1, 2),
    FUNCTION("listToArgs", list_to_arguments, 1, 2),
    FUNCTION("envV1ToV2", convert_environment, 1, 1, .flags = FUNCTION_STRICT),
    FUNCTION("mergeEnvironment", merge_environments, 0, ANY_NUMBER, .flags = FUNCTION_LAZY),
    {0},
};
