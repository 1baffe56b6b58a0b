/* haggle config. Values and complaints are those of condor_config_val 25.14.1. */
#include "support.h"

static void write_configuration(void) {
    write_file("c", "A = 1 $(B)\n"
                    "B = plain\n"
                    "NEGOTIATOR.B = own\n"
                    "SCHEDD.B = other\n"
                    "EMPTY =\n"
                    "LINES @=end\none\ntwo\n@end\n"
                    "NEGOTIATOR.NEGOTIATOR_MAX_TIME_PER_CYCLE = 5\n"
                    "NEGOTIATOR_INTERVAL = 60\n");
}

static void a_knob_is_printed_alone(void **state) {
    (void)state;
    write_configuration();
    assert_string_equal(output_of(HAGGLE("config", "--config", "c", "a")), "1 own\n");
    assert_string_equal(output_of(HAGGLE("config", "--config", "c", "LINES")), "one\ntwo\n");
    assert_string_equal(output_of(HAGGLE("config", "--config", "c", "A", "--subsystem", "SCHEDD")),
                        "1 other\n");
    assert_string_equal(output_of(HAGGLE("config", "--config", "c", "A", "--set", "A = $(A) 2")),
                        "1 own 2\n");
    assert_string_equal(output_of(HAGGLE("config", "NEGOTIATOR_INTERVAL")), "60\n");
}

static void an_empty_knob_is_not_defined(void **state) {
    (void)state;
    write_configuration();
    for (const char *const *knob = ARGUMENTS("EMPTY", "ABSENT"); *knob; knob++) {
        const struct result result = HAGGLE("config", "--config", "c", *knob);
        assert_int_equal(result.status, 1);
        assert_string_equal(result.out, "");
        assert_string_equal(result.err, formatted("Not defined: %s\n", *knob));
    }
}

/* NEGOTIATOR_INTERVAL is not honoured either, but it has its default. */
static void the_list_has_places_and_reasons(void **state) {
    (void)state;
    write_configuration();
    assert_string_equal(
        output_of(HAGGLE("config", "--config", "c", "--format", "tsv")),
        "knob\tvalue\tfile\tline\tnot_honoured\tcould_change_matches\n"
        "A\t1 own\tc\t1\t\t\n"
        "B\town\tc\t3\t\t\n"
        "EMPTY\t\tc\t5\t\t\n"
        "LINES\tone\\ntwo\tc\t6\t\t\n"
        "NEGOTIATOR_INTERVAL\t60\tc\t11\t\t\n"
        "NEGOTIATOR_MAX_TIME_PER_CYCLE\t5\tc\t10\ta cycle on a snapshot has no time limits\ttrue\n"
        "SCHEDD.B\tother\tc\t4\t\t\n");
    const char *table = output_of(HAGGLE("config", "--config", "c"));
    assert_contains(table, "B = own\n    # c:3\n");
    assert_contains(table, "can differ from haggle's:\n  NEGOTIATOR_MAX_TIME_PER_CYCLE: ");
    json_t *list = parse_json(output_of(HAGGLE("config", "--config", "c", "--format", "json")));
    assert_string_equal(json_string_value(json_at(list, "knobs.3.value")), "one\ntwo");
    assert_int_equal(json_array_size(json_at(list, "not_honoured")), 1);
}

static void a_broken_knob_does_not_hide_the_others(void **state) {
    (void)state;
    write_file("c", "A = $INT(B)\nB = word\n");
    assert_refused(HAGGLE("config", "--config", "c", "A"), "c:1: ");
    const struct result result = HAGGLE("config", "--config", "c");
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, "B = word\n    # c:2\n");
    assert_contains(result.err, "c:1: warning: A is left out");
}

static void commands_need_permission(void **state) {
    (void)state;
    write_file("c", "include command : echo A = 7\n");
    assert_refused(HAGGLE("config", "--config", "c", "A"), "--allow-commands");
    assert_string_equal(output_of(HAGGLE("config", "--config", "c", "A", "--allow-commands")),
                        "7\n");
}

static void bad_usage_is_named(void **state) {
    (void)state;
    assert_refused(HAGGLE("config"), "--config");
    assert_refused(HAGGLE("config", "A", "B"), "'B' is a second");
    assert_refused(HAGGLE("config", "--config", "absent"), "absent");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_knob_is_printed_alone),         CLI_TEST(an_empty_knob_is_not_defined),
        CLI_TEST(the_list_has_places_and_reasons), CLI_TEST(a_broken_knob_does_not_hide_the_others),
        CLI_TEST(commands_need_permission),        CLI_TEST(bad_usage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
