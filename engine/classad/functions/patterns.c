/* Regular expressions. Letters that are not options are ignored. */
#include "classad/functions/function.h"
#include "classad/number.h"

static bool has_letter(struct text letters, char letter) {
    return letters.size && memchr(letters.data, letter, letters.size);
}

/* `spellings` has the letters for REGEXP_CASELESS and the three options after it. */
static unsigned options_of(struct text letters, const char *spellings) {
    unsigned options = 0;
    for (unsigned i = 0; spellings[i]; i++) {
        options |= (unsigned)has_letter(letters, spellings[i]) << i;
    }
    return options;
}

static struct regexp regexp_of(const struct call *call, uint32_t options_index) {
    return (struct regexp){call->arguments[0].string,
                           options_of(string_or(call, options_index, TEXT("")), "imsx")};
}

static enum regexp_outcome search(const struct call *call, struct regexp regexp,
                                  struct text subject) {
    return regexp_search(&call->evaluator->regexps, regexp, subject, 0, REGEXP_ANYWHERE, NULL);
}

static struct value matches(const struct call *call) {
    if (!all_strings(call)) {
        return value_error();
    }
    const enum regexp_outcome outcome = search(call, regexp_of(call, 2), call->arguments[1].string);
    return outcome == REGEXP_FAILURE ? value_error() : value_boolean(outcome == REGEXP_HIT);
}

/* Here a bad pattern merely matches nothing. */
static struct value matches_member(const struct call *call) {
    const struct value list = call->arguments[1];
    if (call->arguments[0].type != VALUE_STRING || list.type != VALUE_LIST ||
        (call->count == 3 && call->arguments[2].type != VALUE_STRING)) {
        return value_error();
    }
    const struct regexp regexp = regexp_of(call, 2);
    struct value result = value_boolean(false);
    for (uint32_t i = 0; i < list.list.items->count; i++) {
        const struct value item =
            evaluator_recover(call->evaluator, eval_item(call->evaluator, list, i));
        if (item.type == VALUE_UNDEFINED) {
            result = item;
        } else if (item.type != VALUE_STRING) {
            return value_error();
        } else if (search(call, regexp, item.string) == REGEXP_HIT) {
            return value_boolean(true);
        }
    }
    return result;
}

static struct value matches_string_list_member(const struct call *call) {
    if (!all_strings(call)) {
        return value_error();
    }
    struct regexp regexp = regexp_of(call, 3);
    regexp.options |= options_of(string_or(call, 3, TEXT("")), "IMSX");
    if (!regexp_is_valid(&call->evaluator->regexps, regexp)) {
        return value_error();
    }
    struct item_reader reader =
        read_items(call->arguments[1].string, string_or(call, 2, TEXT(", ")));
    struct value result = value_undefined();
    for (struct text item; next_item(&reader, &item);) {
        result = value_boolean(search(call, regexp, item) == REGEXP_HIT);
        if (result.boolean) {
            break;
        }
    }
    return result;
}

/* False if `\N` names a group beyond the last that took part. */
static bool expand(const struct call *call, struct text_buffer *out, struct text replacement,
                   const struct regexp_match *match) {
    size_t start = 0;
    for (size_t i = 0; i + 1 < replacement.size; i++) {
        if (replacement.data[i] != '\\' || !ascii_is_digit(replacement.data[i + 1])) {
            continue;
        }
        const size_t group = (size_t)(replacement.data[i + 1] - '0');
        if (group >= match->count ||
            !append_paid(call, out, (struct text){replacement.data + start, i - start}) ||
            !append_paid(call, out, match->groups[group])) {
            return false;
        }
        start = i + 2;
    }
    return append_paid(call, out,
                       (struct text){replacement.data + start, replacement.size - start});
}

enum substitution {
    KEEP_REST = 1 << 0,   /* option `f`: the result has the unmatched text too */
    EVERY_MATCH = 1 << 1, /* option `g` */
};

/* After an empty match the search must move on, by a longer match or by one byte. At the end of the
 * subject it can do neither, and HTCondor's result is then `error`. */
static struct value substitute(const struct call *call) {
    if (!all_strings(call)) {
        return value_error();
    }
    const struct regexp regexp = regexp_of(call, 3);
    const unsigned how = (unsigned)call->variant | options_of(string_or(call, 3, TEXT("")), "fg");
    const struct text subject = call->arguments[1].string;
    struct text_buffer out = {.arena = call->arena};
    enum regexp_mode mode = REGEXP_ANYWHERE;
    size_t at = 0;
    do {
        struct regexp_match match;
        const enum regexp_outcome outcome =
            regexp_search(&call->evaluator->regexps, regexp, subject, at, mode, &match);
        if (outcome == REGEXP_MISS && mode == REGEXP_ANYWHERE) {
            break;
        }
        if (outcome == REGEXP_MISS && at < subject.size) {
            buffer_add_char(&out, subject.data[at++]);
            mode = REGEXP_ANYWHERE;
            continue;
        }
        if (outcome != REGEXP_HIT || match.start < at) {
            return value_error();
        }
        buffer_add(&out, (struct text){subject.data + at, how & KEEP_REST ? match.start - at : 0});
        if (!expand(call, &out, call->arguments[2].string, &match)) {
            return value_error();
        }
        at = match.end;
        mode = match.start == match.end ? REGEXP_NOT_EMPTY_AT_START : mode;
    } while (how & EVERY_MATCH);
    buffer_add(&out, (struct text){subject.data + at, how & KEEP_REST ? subject.size - at : 0});
    return value_string(buffer_text(&out));
}

const struct function pattern_functions[] = {
    FUNCTION("regexp", matches, 2, 3, .flags = FUNCTION_STRICT),
    FUNCTION("regexpMember", matches_member, 2, 3, .flags = FUNCTION_STRICT),
    FUNCTION("stringList_regexpMember", matches_string_list_member, 2, 4),
    FUNCTION("regexps", substitute, 3, 4, .flags = FUNCTION_STRICT),
    FUNCTION("replace", substitute, 3, 4, .variant = KEEP_REST, .flags = FUNCTION_STRICT),
    FUNCTION("replaceAll", substitute, 3, 4, .variant = KEEP_REST | EVERY_MATCH,
             .flags = FUNCTION_STRICT),
    {0},
};
