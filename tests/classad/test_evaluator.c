/* What the recorded cases cannot reach: shared trees, sides, the world and the time zone. */
#include "fixture.h"

#include "classad/calendar.h"
#include "classad/user_map.h"

#include <stdlib.h>

static void a_shared_tree_is_not_a_cycle(void **state) {
    struct fixture *fixture = *state;
    const struct expr *shared = tree(fixture, "(Next ?: 0) + 1");
    const struct attribute mine[] = {{NAME("A"), shared}, {NAME("Next"), shared}};
    const struct overlay_ad within = overlay_ad(NULL, mine, COUNT_OF(mine));
    struct value value =
        evaluate(fixture->evaluator, tree(fixture, "A"), (struct ad_pair){.my = &within.ad});
    assert_string_equal(value_text(fixture, value), "2");

    const struct attribute both = {NAME("A"), tree(fixture, "(TARGET.A ?: 0) + 1")};
    const struct overlay_ad twin = overlay_ad(NULL, &both, 1);
    value = evaluate(fixture->evaluator, tree(fixture, "A"),
                     (struct ad_pair){&twin.ad, &twin.ad, false});
    assert_string_equal(value_text(fixture, value), "2");
}

static void a_cycle_through_a_nested_ad_is_found(void **state) {
    assert_string_equal(result_of(*state, "N.a", "N = [a = (N.a ?: 0) + 1]", NULL), "1");
}

/* As in a running negotiator of HTCondor 25.14. */
static void a_list_or_ad_within_an_attribute_is_an_orphan(void **state) {
    assert_string_equal(result_of(*state, "A", "B = 1\nA = {B}[0]", ""), "1");
    assert_string_equal(result_of(*state, "A", "B = 1\nA = 0 + {B}[0]", ""), "undefined");
    assert_string_equal(result_of(*state, "A", "B = 1\nA = 0 + [x = B].x", ""), "undefined");
    assert_string_equal(result_of(*state, "A", "A = 0 + [B = 2; x = {B}].x[0]", ""), "2");
    assert_string_equal(result_of(*state, "A", "B = 1\nA = sum({B})", ""), "1");
}

static void either_ad_can_be_the_left(void **state) {
    struct fixture *fixture = *state;
    const struct expr *expr = tree(fixture, "strcat(LEFT.N, RIGHT.N, MY.N, TARGET.N)");
    struct ad_pair pair = {ad_of(fixture, "N = 1"), ad_of(fixture, "N = 2"), false};
    assert_string_equal(value_text(fixture, evaluate(fixture->evaluator, expr, pair)), "\"1212\"");
    pair.my_is_right = true;
    assert_string_equal(value_text(fixture, evaluate(fixture->evaluator, expr, pair)), "\"2112\"");
}

static void an_ad_alone_has_no_target(void **state) {
    assert_string_equal(result_of(*state, "isUndefined(TARGET) && .N == 1", "N = 1", NULL), "true");
}

static void an_attribute_is_sought_in_the_own_ad(void **state) {
    struct fixture *fixture = *state;
    const struct ad_pair pair = {ad_of(fixture, "A = B + 1"), ad_of(fixture, "B = 2"), false};
    const struct name names[] = {NAME("a"), NAME("b")};
    assert_int_equal(evaluate_attribute(fixture->evaluator, &names[0], pair).integer, 3);
    assert_int_equal(evaluate_attribute(fixture->evaluator, &names[1], pair).type, VALUE_UNDEFINED);
}

static void one_ads_target_attribute_does_not_outlast_it(void **state) {
    assert_string_equal(result_of(*state, "TARGET.B", "", "B = 2"), "2");
    assert_string_equal(result_of(*state, "TARGET.B", "Target = [B = 9]", "B = 2"), "9");
    assert_string_equal(result_of(*state, "TARGET.B", "", "B = 2"), "2");
}

static double usage_of_user(void *context, struct text user) {
    return text_equal(user, TEXT("ann")) ? *(double *)context : 0;
}

static bool usage_of_group(void *context, struct text user, double *usage) {
    *usage = *(double *)context * 2;
    return text_equal(user, TEXT("ann"));
}

static bool map_to_the_map(void *context, struct text map, struct text input, struct text *output) {
    (void)context;
    *output = map;
    return text_equal(input, TEXT("ann"));
}

static void the_world_is_asked_each_time(void **state) {
    struct fixture *fixture = *state;
    double usage = 16777217; /* the first integer that a float cannot hold */
    fixture->world = (struct eval_world){.now = 42,
                                         .context = &usage,
                                         .user_usage = usage_of_user,
                                         .group_usage = usage_of_group,
                                         .map_user = map_to_the_map};
    static const char *const cases[][2] = {
        {"time() + CurrentTime", "84"},
        {"ResourcesInUseByUser(\"ann\")", "16777216.0"},
        {"ResourcesInUseByUsersGroup(\"ann\")", "33554434.0"},
        {"ResourcesInUseByUsersGroup(\"bob\")", "error"},
        {"userMap(\"a, b\", \"ann\", \"B\")", "\"b\""},
        {"userMap(\"a, b\", \"bob\")", "undefined"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(result_of(fixture, cases[i][0], "", NULL), cases[i][1]);
    }
}

static void random_follows_the_seed_and_covers_its_range(void **state) {
    enum { SIDES = 6, THROWS = 6000, SPREAD = 150 };
    struct fixture *fixture = *state;
    const char *draws[3];
    for (size_t i = 0; i < COUNT_OF(draws); i++) {
        evaluator_seed(fixture->evaluator, i / 2);
        draws[i] = result_of(fixture, "random()", "", NULL);
    }
    assert_string_equal(draws[0], draws[1]);
    assert_string_not_equal(draws[1], draws[2]);

    int counts[SIDES] = {0};
    const struct expr *die = tree(fixture, "random(6)");
    const struct ad_pair pair = {.my = ad_of(fixture, "")};
    for (int i = 0; i < THROWS; i++) {
        const int64_t side = evaluate(fixture->evaluator, die, pair).integer;
        assert_in_range(side, 0, SIDES - 1);
        counts[side]++;
    }
    for (int i = 0; i < SIDES; i++) {
        assert_in_range(counts[i], THROWS / SIDES - SPREAD, THROWS / SIDES + SPREAD);
    }
}

/* The fixture's clock stands at 22:13:20 UTC on 14 November 2023. */
static void local_time_follows_the_zone(void **state) {
    static const char *const cases[][2] = {
        {"currentTime()", "absTime(\"2023-11-14T16:13:20-06:00\")"},
        {"dayTime()", "relTime(\"16:13:20\")"},
        {"timeZoneOffset()", "relTime(\"-06:00:00\")"},
        {"formatTime()", "\"Tue Nov 14 16:13:20 2023\""},
        {"absTime(\"2026-07-01 12:00\")", "absTime(\"2026-07-01T12:00:00-05:00\")"},
        {"getHours(absTime(\"2026-07-01 12:00Z\"))", "7"},
    };
    assert_int_equal(setenv("TZ", "CST6CDT,M3.2.0,M11.1.0", 1), 0);
    tzset();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(result_of(*state, cases[i][0], "", NULL), cases[i][1]);
    }
}

static void the_calendar_agrees_with_the_c_library(void **state) {
    (void)state;
    for (time_t at = -20000000000; at < 20000000000; at += 1000003) {
        struct tm expected;
        assert_non_null(gmtime_r(&at, &expected));
        const struct tm ours = calendar_fields(at - HOUR, HOUR);
        assert_true(ours.tm_year == expected.tm_year && ours.tm_mon == expected.tm_mon &&
                    ours.tm_mday == expected.tm_mday && ours.tm_yday == expected.tm_yday &&
                    ours.tm_wday == expected.tm_wday && ours.tm_hour == expected.tm_hour &&
                    ours.tm_min == expected.tm_min && ours.tm_sec == expected.tm_sec);
    }
}

static void braces_mean_the_same_with_any_pcre2(void **state) {
    static const char *const matching[] = {
        "regexp(\"^a{,2}$\", \"aa\")",      "!regexp(\"^a{,2}$\", \"aaa\")",
        "regexp(\"^a{ 1, 2 }$\", \"aa\")",  "regexp(\"^a\\{,2}$\", \"a{,2}\")",
        "!regexp(\"[]{,2}]\", \"0\")",      "!regexp(\"[[:alpha:]{,2}]\", \"0\")",
        "regexp(\"\\Q{,2}\\E\", \"{,2}\")", "regexp(\"^a{,}$\", \"a{,}\")",
    };
    for (size_t i = 0; i < COUNT_OF(matching); i++) {
        assert_string_equal(result_of(*state, matching[i], "", NULL), "true");
    }
}

static void the_first_line_of_a_map_that_matches_wins(void **state) {
    static const char text[] = "# groups\r\n\r\n"
                               "* ann first\r\n"
                               "* /^(a)(n+)$/ \\2-\\1-\\7\n"
                               "* annn shadowed\n"
                               "* ann repeated\n"
                               "* /^BOB\\/x/i \"two words\"\n"
                               "* \"c d\" <\\0>\n"
                               "ssl ann other";
    static const char *const cases[][2] = {
        {"userMap(\"groups\", \"ann\")", "\"first\""},
        {"userMap(\"Groups\", \"annn\")", "\"nnn-a-\\7\""},
        {"userMap(\"Groups\", \"bob/x\")", "\"two words\""},
        {"userMap(\"Groups\", \"c d\")", "\"<c d>\""},
        {"userMap(\"Groups.ssl\", \"ann\")", "\"other\""},
        {"userMap(\"Groups.ssl\", \"annn\")", "undefined"},
        {"userMap(\"Groups\", \"Ann\")", "undefined"},
        {"userMap(\"Teams\", \"ann\")", "undefined"},
    };
    struct fixture *fixture = *state;
    struct user_maps maps = {0};
    fixture->world.user_maps = &maps;
    assert_true(user_maps_add(&maps, &fixture->arena, TEXT("Groups"), text_of(text), NULL, NULL));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(result_of(fixture, cases[i][0], "", NULL), cases[i][1]);
    }
}

static void a_bad_line_of_a_map_is_reported_and_skipped(void **state) {
    static const char *const bad_lines[] = {"* ann", "* /(/ x", "@include more.map"};
    struct fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(bad_lines); i++) {
        struct user_maps maps = {0};
        fixture->world.user_maps = &maps;
        const struct text text = text_format(&fixture->arena, "\n%s\n* bob bio\n*", bad_lines[i]);
        haggle_error error;
        assert_false(user_maps_add(&maps, &fixture->arena, TEXT("M"), text, "m.map", &error));
        assert_string_equal(error.file, "m.map");
        assert_int_equal(error.line, 2);
        assert_string_equal(result_of(fixture, "userMap(\"M\", \"bob\")", "", NULL), "\"bio\"");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_shared_tree_is_not_a_cycle),
        FIXTURE_TEST(a_cycle_through_a_nested_ad_is_found),
        FIXTURE_TEST(a_list_or_ad_within_an_attribute_is_an_orphan),
        FIXTURE_TEST(either_ad_can_be_the_left),
        FIXTURE_TEST(an_ad_alone_has_no_target),
        FIXTURE_TEST(an_attribute_is_sought_in_the_own_ad),
        FIXTURE_TEST(one_ads_target_attribute_does_not_outlast_it),
        FIXTURE_TEST(the_world_is_asked_each_time),
        FIXTURE_TEST(random_follows_the_seed_and_covers_its_range),
        FIXTURE_TEST(local_time_follows_the_zone),
        FIXTURE_TEST(the_calendar_agrees_with_the_c_library),
        FIXTURE_TEST(braces_mean_the_same_with_any_pcre2),
        FIXTURE_TEST(the_first_line_of_a_map_that_matches_wins),
        FIXTURE_TEST(a_bad_line_of_a_map_is_reported_and_skipped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
