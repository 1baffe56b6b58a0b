/* haggle-bench runs and reports. No time is checked. */
#include "tiny_pool.h"

#include "haggle/common.h"

#include <sys/stat.h>
#include <unistd.h>

#define BENCH(...)                                                                                 \
    invoke((struct invocation){ARGUMENTS(BENCH_PROGRAM, "run", "--min-time", "1e-6", __VA_ARGS__), \
                               .variable = "TMPDIR=scratch"})

static json_t *report_of(struct result result) {
    assert_int_equal(result.status, 0);
    return parse_json(read_file("out.json"));
}

static void the_suite_covers_each_instruction_set(void **state) {
    (void)state;
    enum { KERNELS = 13 };
    assert_int_equal(mkdir("scratch", 0700), 0);
    const struct result result = BENCH("--out", "out.json");
    json_t *benchmarks = json_at(report_of(result), "benchmarks");
    const size_t count = (KERNELS + 1) * (size_t)haggle_simd_best() + 1;
    assert_int_equal(json_array_size(benchmarks), count);
    assert_true(json_number_value(json_at(json_array_get(benchmarks, count - 1), "matches")) > 0);
    assert_contains(result.out, "kernel/greatest/scalar");
    assert_contains(result.out, formatted("ingest/%s", haggle_simd_name(haggle_simd_best())));
    assert_lacks(result.err, "warning: ");
    assert_int_equal(rmdir("scratch"), 0); /* so the synthetic pool is gone */
}

static void a_snapshot_runs_its_cycle_alone(void **state) {
    (void)state;
    write_pool("p", slot_ad("s", ""), job_ad("ann", 1, 0, ""));
    json_t *report = report_of(BENCH("p", "--threads", "3", "--out", "out.json"));
    assert_string_equal(json_string_value(json_at(report, "context.haggle_threads")), "3");
    assert_string_equal(json_string_value(json_at(report, "context.haggle_release")),
                        HAGGLE_VERSION);
    assert_int_equal(json_array_size(json_at(report, "benchmarks")), 1);
    assert_true(json_number_value(json_at(report, "benchmarks.0.matches")) == 1);
    /* FNV-1a of "ap#1.0\tann@x\ts\n" */
    assert_true(json_number_value(json_at(report, "benchmarks.0.digest")) == 2248899858);
}

static void filter_and_repetitions_choose_the_runs(void **state) {
    (void)state;
    assert_int_equal(mkdir("scratch", 0700), 0);
    json_t *report =
        report_of(BENCH("--filter", "fill/sc", "--repetitions", "2", "--out", "out.json"));
    assert_string_equal(json_string_value(json_at(report, "benchmarks.1.name")),
                        "kernel/fill/scalar");
    assert_string_equal(json_string_value(json_at(report, "benchmarks.2.run_type")), "aggregate");
}

static void a_refused_run_leaves_old_results_alone(void **state) {
    (void)state;
    write_file("out.json", "old");
    assert_refused(BENCH("--out", "out.json", "absent"), "haggle-bench: absent: ");
    assert_refused(BENCH("--out", "out.json"), "scratch: cannot make a temporary folder");
    assert_refused(BENCH("--out", "out.json", "--filter", "nothing"), "no benchmark");
    assert_refused(BENCH("--filter", "("), "regular expression");
    assert_refused(BENCH("--repetitions", "0"), "Try 'haggle-bench run --help'");
    assert_refused(BENCH("--min-time", "nan"), "not 'nan'");
    assert_refused(BENCH(EXAMPLE_POOL, "--out", "absent/out.json"), "absent/out.json: ");
    assert_string_equal(read_file("out.json"), "old");
}

static void a_full_disk_is_an_error(void **state) {
    (void)state;
    const struct result result = BENCH(EXAMPLE_POOL, "--out", "/dev/full");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "No space left");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(the_suite_covers_each_instruction_set),
        CLI_TEST(a_snapshot_runs_its_cycle_alone),
        CLI_TEST(filter_and_repetitions_choose_the_runs),
        CLI_TEST(a_refused_run_leaves_old_results_alone),
        CLI_TEST(a_full_disk_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
