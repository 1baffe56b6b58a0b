/* Every case of cases.jsonl must give what HTCondor gave. The file's path is the one argument. */
#include "fixture.h"

#include "classad/simplify.h"
#include "classad/user_map.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CASE_COUNT = 4230 };

static const char *cases_path;

static const char *const type_names[] = {
    [VALUE_UNDEFINED] = "undefined", [VALUE_ERROR] = "error",     [VALUE_BOOLEAN] = "boolean",
    [VALUE_INTEGER] = "integer",     [VALUE_REAL] = "real",       [VALUE_STRING] = "string",
    [VALUE_ABSTIME] = "abstime",     [VALUE_RELTIME] = "reltime", [VALUE_LIST] = "list",
    [VALUE_AD] = "classad",
};

static struct text field(const json_t *record, const char *key) {
    const json_t *string = json_object_get(record, key);
    return (struct text){json_string_value(string), json_string_length(string)};
}

static bool is_same_real(double real, const char *text) {
    const double expected = strtod(text, NULL);
    return isnan(expected) ? isnan(real) : real == expected && !signbit(real) == !signbit(expected);
}

static bool has_value(struct fixture *fixture, struct value value, const json_t *record) {
    const json_t *expected = json_object_get(record, "value");
    switch (value.type) {
    case VALUE_UNDEFINED:
    case VALUE_ERROR:
        return true;
    case VALUE_BOOLEAN:
        return value.boolean == json_is_true(expected);
    case VALUE_INTEGER:
        return value.integer == json_integer_value(expected);
    case VALUE_REAL:
        return is_same_real(value.real, json_string_value(expected));
    case VALUE_STRING:
        return text_equal(value.string, field(record, "value"));
    default:
        return text_equal(text_of(value_text(fixture, value)), field(record, "value"));
    }
}

/* As the negotiator: the job's Requirements are simplified, if they can be, and then evaluated. */
static bool matches_as_requirements(struct fixture *fixture, const struct expr *expr,
                                    struct ad_pair pair) {
    struct attribute requirements = {NAME("Requirements"), expr};
    const struct overlay_ad job = overlay_ad(pair.my, &requirements, 1);
    const struct expr *simple = simplify(fixture->evaluator, &fixture->arena, expr, &job.ad, false);
    requirements.value = simple ? simple : expr;
    pair.my = &job.ad;
    return value_is_true(evaluate_attribute(fixture->evaluator, &requirements.name, pair));
}

/* What we gave instead, or NULL if it was right. */
static const char *run_case(struct fixture *fixture, const json_t *record) {
    struct arena *arena = &fixture->arena;
    const struct expr *my = parse_ad(arena, field(record, "my"), NULL);
    const struct expr *target = parse_ad(arena, field(record, "target"), NULL);
    const struct expr *expr = parse_expression(arena, field(record, "expr"), SYNTAX_OLD, NULL);
    const struct text type = field(record, "type");
    if (!my || !target || !expr) {
        return text_equal(type, TEXT("parse-error")) ? NULL : "a parse error";
    }
    const struct record_ad ads[] = {record_ad(my), record_ad(target)};
    const struct ad_pair pair = {&ads[0].ad, &ads[1].ad, false};
    const struct value value = evaluate(fixture->evaluator, expr, pair);
    if (!text_equal(type, text_of(type_names[value.type])) || !has_value(fixture, value, record)) {
        return value_text(fixture, value);
    }
    const json_t *exception = json_object_get(record, "asRequirements");
    const bool should_match = exception ? json_is_true(exception) : value_is_true(value);
    return matches_as_requirements(fixture, expr, pair) == should_match
               ? NULL
               : "the opposite, as Requirements";
}

static void every_case_gives_htcondors_result(void **state) {
    struct fixture *fixture = *state;
    struct user_maps maps = {0};
    assert_true(user_maps_add(&maps, &fixture->arena, TEXT("Groups"),
                              TEXT("* alice physics,chem\n* bob bio\n"), NULL, NULL));
    fixture->world.user_maps = &maps;

    FILE *file = fopen(cases_path, "r");
    assert_non_null(file);
    int count = 0;
    int wrong = 0;
    for (json_t *record; (record = json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL));) {
        const char *result = run_case(fixture, record);
        count++;
        if (result) {
            wrong++;
            print_error("line %d: %s gave %s\n", count, field(record, "expr").data, result);
        }
        json_decref(record);
    }
    assert_int_equal(fclose(file), 0);
    assert_int_equal(count, CASE_COUNT);
    assert_int_equal(wrong, 0);
}

int main(int argc, char **argv) {
    cases_path = argc > 1 ? argv[1] : "cases.jsonl";
    const struct CMUnitTest tests[] = {FIXTURE_TEST(every_case_gives_htcondors_result)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
