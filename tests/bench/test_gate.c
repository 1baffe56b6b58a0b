/* haggle-bench compare, on results that are written here. */
#include "bench.h"

#include <string.h>

/* Later keys of `changes` replace the usual ones; null removes one. */
static json_t *row(const char *name, double milliseconds, int repetitions, const char *changes) {
    json_t *fields = parse_json(formatted(
        "{\"run_type\": \"iteration\", \"repetitions\": %d, \"real_time\": %.9f, "
        "\"time_unit\": \"ms\", \"input_digest\": 7, \"digest\": 8, \"matches\": 9, "
        "\"requests_compiled\": 100, \"vector_evaluations\": 1000, \"scalar_evaluations\": 0, "
        "\"peak_bytes\": 1e8, \"malloc_peak_bytes\": 1e4, \"ingest_s\": 1, \"decide_s\": 1}",
        repetitions, milliseconds));
    json_object_set_new(fields, "run_name", json_string(name));
    const char *key;
    json_t *changed = parse_json(formatted("{%s}", changes)), *value;
    json_object_foreach(changed, key, value) {
        json_is_null(value) ? json_object_del(fields, key) : json_object_set(fields, key, value);
    }
    return fields;
}

/* Takes over `rows`. */
static void write_results(const char *path, const char *pairing, json_t *rows) {
    json_t *document = json_pack("{s{ssss}so}", "context", "haggle_format", "1", "haggle_pairing",
                                 pairing, "benchmarks", rows);
    assert_int_equal(json_dump_file(document, path, JSON_INDENT(1)), 0);
    json_decref(document);
}

static struct result compare_with(const char *changes) {
    write_results("old", "", json_pack("[O]", row("cycle", 100, 1, "")));
    write_results("new", "", json_pack("[O]", row("cycle", 100, 1, changes)));
    return BENCH("compare", "old", "new");
}

static void decisions_work_and_memory_fail_it(void **state) {
    (void)state;
    static const struct {
        const char *changes;
        int status;
    } cases[] = {
        {"", 0},
        {"\"digest\": 1", 1},
        {"\"matches\": 10", 1},
        {"\"vector_evaluations\": 1049", 0},
        {"\"vector_evaluations\": 1051", 1},
        {"\"vector_evaluations\": 1", 0},
        {"\"scalar_evaluations\": 1", 1},
        {"\"requests_compiled\": 106", 1},
        {"\"peak_bytes\": 1.1e8", 0},
        {"\"peak_bytes\": 1.12e8", 1},
        {"\"malloc_peak_bytes\": 1e5", 0},
        {"\"malloc_peak_bytes\": 2e6", 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(compare_with(cases[i].changes).status, cases[i].status);
    }
    assert_int_equal(compare_with("\"requests_compiled\": 150").status, 1);
    assert_int_equal(BENCH("compare", "old", "new", "--work", "60").status, 0);
}

static void time_alone_only_warns(void **state) {
    (void)state;
    const char *table = output_of(compare_with("\"real_time\": 0.3, \"time_unit\": \"s\""));
    assert_contains(table, "+200.0%  warn");
}

/* The new build is 3% + n/10% slower in pair n, but as much below 3% in the pairs of the mask. */
static int judge_pairs(unsigned faster_pairs, const char *new_pairing) {
    enum { PAIRS = 12 };
    json_t *old = json_array(), *new = json_array();
    for (int n = 1; n <= PAIRS; n++) {
        const double excess = 1 + n / 1000.0, time = 50 + 10 * (n % 5);
        const double ratio = faster_pairs >> n & 1 ? 1.03 / excess / 1.0001 : 1.03 * excess;
        json_array_append(old, row("cycle", time, PAIRS, ""));
        json_array_append(new, row("cycle", time * ratio, PAIRS, ""));
    }
    write_results("old", "a", old);
    write_results("new", new_pairing, new);
    return BENCH("compare", "old", "new").status;
}

/* Three times share a risk of 1%. Of the 4,096 ways to sign 12 ranks, 10 have a negative sum of 5
 * or less (0.24%), and 14 have one of 6 or less (0.34%). */
static void time_fails_when_the_builds_took_turns_and_the_ranks_are_sure(void **state) {
    (void)state;
    assert_int_equal(judge_pairs(0, "a"), 1);
    assert_int_equal(judge_pairs(1 << 5, "a"), 1);
    assert_int_equal(judge_pairs(1 << 6, "a"), 0);
    assert_int_equal(judge_pairs(1 << 2 | 1 << 4, "a"), 0);
    assert_int_equal(judge_pairs(0, "another run"), 0);
}

static void damage_is_refused(void **state) {
    (void)state;
    assert_refused(compare_with("\"input_digest\": 6"), "made from other ads");
    assert_refused(compare_with("\"digest\": null"),
                   "new: the benchmark cycle is damaged: its dig");
    assert_refused(compare_with("\"peak_bytes\": \"1\""), "its peak_bytes is missing or wrong");
    assert_refused(compare_with("\"matches\": -1"), "its matches");
    assert_refused(compare_with("\"real_time\": 0"), "no usable time");
    assert_refused(compare_with("\"time_unit\": \"h\""), "no usable time");
    assert_refused(compare_with("\"repetitions\": 2"), "1 of 2 repetitions");
    assert_refused(compare_with("\"error_occurred\": true"), "failed when it ran");
    assert_refused(compare_with("\"run_name\": null"), "a benchmark is damaged");
    assert_refused(compare_with("\"run_name\": \"other\""), "no benchmark in common");
    assert_refused(compare_with("\"run_type\": \"aggregate\""), "holds no benchmark");
    const char *whole = read_file("old");
    write_file("new", formatted("%.*s", (int)strlen(whole) - 20, whole));
    assert_refused(BENCH("compare", "old", "new"), "the results are damaged");
    write_file("new", "{\"benchmarks\": []}");
    assert_refused(BENCH("compare", "old", "new"), "not results of");
    write_file("new", "{\"context\": {\"haggle_format\": \"2\"}}");
    assert_refused(BENCH("compare", "old", "new"), "its format is 2");
    assert_refused(BENCH("compare", "old", "absent"), "absent: cannot open");
    write_file("new", formatted("\xef\xbb\xbf%s\r\n", whole));
    assert_int_equal(BENCH("compare", "old", "new").status, 0);
}

static void a_lost_cycle_fails_and_its_name_stays_text(void **state) {
    (void)state;
    json_t *kept = row("cycle", 1, 1, "");
    write_results("old", "", json_pack("[OO]", kept, row("cycle/<b>|\"\n*", 1, 1, "")));
    write_results("new", "", json_pack("[O]", kept));
    const char *inert = "cycle/&#60;b&#62;&#124;&#34;&#92;x0a&#42;";
    const struct result junit = BENCH("compare", "old", "new", "--format", "junit");
    assert_int_equal(junit.status, 1);
    assert_contains(junit.out, "tests=\"11\" failures=\"1\"");
    assert_contains(junit.out, formatted("classname=\"%s\" name=\"presence\"><failure", inert));
    assert_contains(BENCH("compare", "old", "new", "--format", "markdown").out,
                    formatted("| %s |  |  |  |  | fail |", inert));
    assert_contains(BENCH("compare", "old", "new", "--format", "tsv").out, "\"\\n*\t");
    json_t *report = parse_json(BENCH("compare", "old", "new", "--format", "json").out);
    assert_true(json_is_false(json_at(report, "passes")));
    assert_contains(output_of(BENCH("compare", "new", "old")), "is new");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(decisions_work_and_memory_fail_it),
        CLI_TEST(time_alone_only_warns),
        CLI_TEST(time_fails_when_the_builds_took_turns_and_the_ranks_are_sure),
        CLI_TEST(damage_is_refused),
        CLI_TEST(a_lost_cycle_fails_and_its_name_stays_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
