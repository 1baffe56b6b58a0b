#include "config/conditions.h"

#include "base/error.h"
#include "classad/number.h"
#include "config/built_in.h"
#include "config/expand.h"
#include "config/words.h"

#include <stdlib.h>

/* The texts here end at a blank or a NUL, which strtod() and strtol() need. */
static bool read_constant(struct text text, bool *truth) {
    *truth = is_word(text, "true") || is_word(text, "yes") || is_word(text, "t");
    if (*truth || is_word(text, "false") || is_word(text, "no") || is_word(text, "f")) {
        return true;
    }
    char *end;
    *truth = strtod_l(text.data, &end, plain_locale()) != 0;
    return consists_of(text, DIGITS ".eE+-") && end == text.data + text.size;
}

static bool test_defined(struct config *config, struct text name, bool *truth) {
    if (take_word(&name, "use") && name.size) {
        struct text category, template, unused;
        split_at(name, ':', &category, &template);
        *truth = template.size ? built_in_template(category, template, &unused)
                               : built_in_has_category(category);
        return consists_of(name, NAME_CHARACTERS ":");
    }
    const struct definition *definition = store_find(config, name);
    const bool is_constant = read_constant(name, truth);
    *truth = definition ? definition->raw.size > 0 : is_constant;
    return !name.size || is_constant || consists_of(name, NAME_CHARACTERS);
}

/* Our release against `X.Y` or `X.Y.Z`, as strcmp() would put it. */
static bool compare_release(struct text version, int *order) {
    static const long ours[] = {HTCONDOR_MAJOR, HTCONDOR_MINOR, HTCONDOR_PATCH};
    take_prefix(&version, "v");
    size_t count = 0;
    *order = 0;
    for (struct text part; count < COUNT_OF(ours) && text_next_item(&version, ".", &part);
         count++) {
        if (!consists_of(part, DIGITS)) {
            return false;
        }
        const long theirs = strtol(part.data, NULL, 10);
        *order = *order ? *order : (ours[count] > theirs) - (ours[count] < theirs);
    }
    return count >= 2;
}

static bool test_version(struct text text, bool *truth) {
    const bool negated = take_prefix(&text, "!");
    const bool less = take_prefix(&text, "<"), greater = !less && take_prefix(&text, ">");
    const bool equal = take_prefix(&text, "==") || take_prefix(&text, "=");
    int order;
    if (!(less || greater || equal) || !compare_release(text_trim(text), &order)) {
        return false;
    }
    *truth = negated != ((less && order < 0) || (greater && order > 0) || (equal && order == 0));
    return true;
}

static bool test_simple(struct config *config, struct text text, bool *truth) {
    if (take_word(&text, "defined")) {
        return test_defined(config, text, truth);
    }
    if (take_prefix(&text, "version")) {
        return test_version(text_trim(text), truth);
    }
    return read_constant(text, truth);
}

bool condition_test(struct config *config, struct text condition, struct place place, bool *truth,
                    haggle_error *error) {
    struct expansion expansion = {
        .config = config, .subject = TEXT("if"), .place = place, .error = error};
    struct text whole;
    if (!expand_text(&expansion, condition, &whole)) {
        return false;
    }
    struct text text = text_trim(whole);
    const bool negated = take_prefix(&text, "!");
    text = text_trim(text);
    const bool vanished = !text.size && skip_until(condition, 0, "$") < condition.size;
    *truth = false;
    if (!vanished && !test_simple(config, text, truth)) {
        return fail(error, place.file, place.line,
                    "\"%.200s\" is not a condition; expected a number, true, false, "
                    "`defined NAME` or `version >= X.Y` (use $INT() for an expression)",
                    whole.data);
    }
    *truth = *truth != negated;
    return true;
}

bool is_conditional(struct text statement) {
    return take_word(&statement, "if") || take_word(&statement, "elif") ||
           take_word(&statement, "else") || take_word(&statement, "endif");
}

/* A condition that cannot matter is not looked at. */
static bool try_branch(struct config *config, struct branch *branch, struct text condition,
                       struct place place, haggle_error *error) {
    branch->active = false;
    if (!branch->settled && !condition_test(config, condition, place, &branch->active, error)) {
        return false;
    }
    branch->settled = branch->settled || branch->active;
    return true;
}

bool conditions_read(struct config *config, struct conditions *conditions, struct text statement,
                     struct place place, haggle_error *error) {
    const struct text keyword = text_before(statement, skip_until(statement, 0, BLANKS));
    const struct text rest = text_trim(text_from(statement, keyword.size));
    if (is_word(keyword, "if")) {
        if (conditions->depth == MAX_IF_DEPTH) {
            return fail(error, place.file, place.line, "`if` is nested more than %d deep",
                        MAX_IF_DEPTH);
        }
        const struct branch opened = {.line = place.line, .settled = !conditions_hold(conditions)};
        conditions->open[conditions->depth++] = opened;
    } else if (conditions->depth == 0) {
        return fail(error, place.file, place.line, "`%.*s` has no `if`", TEXT_ARGS(keyword));
    }
    struct branch *branch = &conditions->open[conditions->depth - 1];
    if (is_word(keyword, "endif")) {
        conditions->depth--;
        return true;
    }
    if (branch->in_else) {
        return fail(error, place.file, place.line, "`%.*s` follows `else`", TEXT_ARGS(keyword));
    }
    branch->in_else = is_word(keyword, "else");
    if (branch->in_else && rest.size && !has_at(rest, 0, "#")) {
        store_warn(config, place, "what follows `else` is ignored; a condition needs `elif`");
    }
    return try_branch(config, branch, branch->in_else ? TEXT("true") : rest, place, error);
}
