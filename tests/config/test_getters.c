/* Knobs as truth values, numbers and expressions. */
#include "support.h"

#include "classad/expr.h"

static bool boolean_of(struct config *config, const char *knob, bool fallback) {
    bool value;
    assert_true(config_boolean(config, knob, fallback, &value, NULL));
    return value;
}

static int64_t integer_of(struct config *config, const char *knob) {
    int64_t value;
    assert_true(config_integer(config, knob, -1, &value, NULL));
    return value;
}

static double real_of(struct config *config, const char *knob) {
    double value;
    assert_true(config_real(config, knob, -1, &value, NULL));
    return value;
}

static void values_may_be_expressions(void **state) {
    (void)state;
    struct config *config = from_text("YES = TRUE\nNO = 0\nTWO = 2\nTEST = $(HOUR) < 60\n"
                                      "DAY = 24 * $(HOUR)\nPART = .75\nOCTAL = 010\n"
                                      "MEMORY = 1.5 * quantize(63700, 2000)");
    assert_true(boolean_of(config, "YES", false));
    assert_true(boolean_of(config, "TWO", false));
    assert_false(boolean_of(config, "NO", true));
    assert_false(boolean_of(config, "TEST", true));
    assert_int_equal(integer_of(config, "DAY"), 86400);
    assert_int_equal(integer_of(config, "MEMORY"), 96000);
    assert_int_equal(integer_of(config, "OCTAL"), 10);
    assert_int_equal(integer_of(config, "PART"), 0);
    assert_int_equal(integer_of(config, "YES"), 1);
    assert_true(real_of(config, "PART") == 0.75);
    assert_true(real_of(config, "DAY") == 86400);
    config_destroy(config);
}

static void an_empty_knob_has_its_default(void **state) {
    (void)state;
    struct config *config = from_text("NEGOTIATOR_CONSIDER_PREEMPTION =\nNEGOTIATOR_INTERVAL =\n"
                                      "PRIORITY_HALFLIFE = $(UNSET)\nNEGOTIATOR_PRE_JOB_RANK =");
    assert_true(boolean_of(config, "NEGOTIATOR_CONSIDER_PREEMPTION", false));
    assert_int_equal(integer_of(config, "NEGOTIATOR_INTERVAL"), 60);
    assert_true(real_of(config, "PRIORITY_HALFLIFE") == 86400);
    assert_true(boolean_of(config, "UNSET", true));
    assert_int_equal(integer_of(config, "UNSET"), -1);
    assert_true(real_of(config, "UNSET") == -1);

    const struct expr *expr;
    assert_true(config_expression(config, "NEGOTIATOR_POST_JOB_RANK", &expr, NULL));
    assert_int_equal(expr->op, OP_MULTIPLY);
    assert_true(config_expression(config, "NEGOTIATOR_PRE_JOB_RANK", &expr, NULL));
    assert_null(expr);
    config_destroy(config);
}

static void check_error(const haggle_error *error, long line, const char *cause) {
    assert_string_equal(error->file, "test.conf");
    assert_int_equal(error->line, line);
    assert_contains(error->message, cause);
}

static void a_bad_value_names_its_line(void **state) {
    (void)state;
    struct config *config = from_text("A = yes\nB = 10 minutes\nC = \"1\"\nD = Memory # more");
    haggle_error error;
    assert_false(config_boolean(config, "A", false, &(bool){false}, &error));
    check_error(&error, 1, "A is neither true nor false: yes");
    assert_false(config_integer(config, "B", 0, &(int64_t){0}, &error));
    check_error(&error, 2, "B is not an integer: 10 minutes");
    assert_false(config_real(config, "C", 0, &(double){0}, &error));
    check_error(&error, 3, "C is not a number");
    const struct expr *expr;
    assert_false(config_expression(config, "D", &expr, &error));
    check_error(&error, 4, "a comment needs a line of its own");
    config_destroy(config);
}

static void the_clock_and_the_seed_are_the_callers(void **state) {
    (void)state;
    unsigned drawn = 0;
    for (uint64_t seed = 0; seed < 40; seed++) {
        struct config *config = from_contents("NOW = time()\nDIE = $RANDOM_INTEGER(2, 9, 3)",
                                              &(struct config_options){.now = 77, .seed = seed});
        assert_int_equal(integer_of(config, "NOW"), 77);
        const int64_t die = integer_of(config, "DIE");
        assert_int_equal(integer_of(config, "DIE"), die);
        drawn |= 1U << die;
        config_destroy(config);
    }
    assert_int_equal(drawn, 1U << 2 | 1U << 5 | 1U << 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_may_be_expressions),
        cmocka_unit_test(an_empty_knob_has_its_default),
        cmocka_unit_test(a_bad_value_names_its_line),
        cmocka_unit_test(the_clock_and_the_seed_are_the_callers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
