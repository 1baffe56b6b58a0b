/* haggle-bench generate */
#include "bench.h"

#include <string.h>
#include <unistd.h>

static json_int_t count_in(json_t *report, const char *field) {
    return json_integer_value(json_at(report, formatted("pool.%s", field)));
}

static json_t *matched(const char *folder) {
    return parse_json(output_of(HAGGLE("match", folder, "--strict", "--format", "json")));
}

static void each_kind_is_a_sound_pool_of_the_size_asked_for(void **state) {
    (void)state;
    const char *line = strstr(output_of(BENCH("generate", "--help")), "Kinds:");
    size_t kinds = 0;
    for (; (line = strstr(line, "\n  ")); line++, kinds++) {
        const char *kind = formatted("%.*s", (int)strcspn(line + 3, " "), line + 3);
        output_of(BENCH("generate", kind, kind, "--hosts=60", "--jobs=123", "--clusters=120"));
        json_t *report = matched(kind);
        assert_int_equal(count_in(report, "idle_jobs"), 123);
        assert_true(json_array_size(json_at(report, "matches")) > 0);
        const char *slots = read_file(formatted("%s/slots.ads", kind));
        assert_contains(slots, "slot1@node59.");
        assert_lacks(slots, "node60.");
    }
    assert_int_equal(kinds, 15);
    assert_int_equal(count_in(matched("unique-jobs"), "autoclusters"), 123);
}

static void the_seed_decides_the_bytes(void **state) {
    (void)state;
    output_of(BENCH("generate", "campus", "a", "--hosts", "3", "--seed", "5"));
    output_of(BENCH("generate", "CAMPUS", "b", "--hosts", "3", "--seed", "5"));
    output_of(BENCH("generate", "campus", "c", "--hosts", "3", "--seed", "6"));
    assert_string_equal(read_file("a/slots.ads"), read_file("b/slots.ads"));
    assert_string_equal(read_file("a/jobs.ads"), read_file("b/jobs.ads"));
    assert_true(strcmp(read_file("a/slots.ads"), read_file("c/slots.ads")) != 0);
    assert_true(strcmp(read_file("a/jobs.ads"), read_file("c/jobs.ads")) != 0);
}

static void a_scaled_snapshot_has_more_of_everything_but_users(void **state) {
    (void)state;
    output_of(BENCH("generate", EXAMPLE_POOL, "tripled", "--times", "3"));
    json_t *before = matched(EXAMPLE_POOL), *after = matched("tripled");
    static const char *const grown[] = {"slots", "jobs", "requests"};
    for (size_t i = 0; i < sizeof grown / sizeof *grown; i++) {
        assert_int_equal(count_in(after, grown[i]), 3 * count_in(before, grown[i]));
    }
    assert_int_equal(count_in(after, "submitters"), count_in(before, "submitters"));
    assert_string_equal(read_file("tripled/pool.conf"), read_file(EXAMPLE_POOL "/pool.conf"));
}

static void bad_usage_writes_nothing(void **state) {
    (void)state;
    assert_refused(BENCH("generate", "campos", "p"), "no kind 'campos'");
    assert_refused(BENCH("generate", "campus", "p", "--hosts", "1.5"), "a whole number from 1");
    assert_refused(BENCH("generate", "campus", "p", "--jobs", "2", "--clusters", "3"), "fill");
    assert_refused(BENCH("generate", "absent", "p", "--times", "2"), "absent: ");
    assert_int_not_equal(access("p", F_OK), 0);
    write_file("p/slots.ads", "mine");
    assert_refused(BENCH("generate", "campus", "p"), "exists already");
    assert_string_equal(read_file("p/slots.ads"), "mine");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(each_kind_is_a_sound_pool_of_the_size_asked_for),
        CLI_TEST(the_seed_decides_the_bytes),
        CLI_TEST(a_scaled_snapshot_has_more_of_everything_but_users),
        CLI_TEST(bad_usage_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
