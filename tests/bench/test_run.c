/* haggle-bench runs and reports. No time is checked. */
#include "bench.h"

#include "haggle/common.h"

#include <sys/stat.h>
#include <unistd.h>

#define RUN(...) BENCH("run", "--min-time", "1e-6", __VA_ARGS__)

static json_t *report_of(struct result result) {
    assert_int_equal(result.status, 0);
    return parse_json(read_file("out.json"));
}

static void the_suite_covers_each_instruction_set(void **state) {
    (void)state;
    enum { KERNELS = 13, LANGUAGE = 2, POOLS = 10 };
    assert_int_equal(mkdir("scratch", 0700), 0);
    const struct result result = RUN("--hosts", "12", "--filter", "^[^s]", "--out", "out.json");
    json_t *benchmarks = json_at(report_of(result), "benchmarks");
    const size_t count = (KERNELS + 1) * (size_t)haggle_simd_best() + LANGUAGE + POOLS;
    assert_int_equal(json_array_size(benchmarks), count);
    assert_true(json_number_value(json_at(json_array_get(benchmarks, count - 1), "matches")) > 0);
    assert_contains(result.out, "kernel/greatest/scalar");
    assert_contains(result.out, "cycle/gpu-properties");
    assert_contains(result.out, formatted("ingest/%s", haggle_simd_name(haggle_simd_best())));
    assert_lacks(result.err, "warning: ");
    assert_int_equal(rmdir("scratch"), 0); /* so the made-up pools are gone */
}

static void a_snapshot_runs_its_cycle_alone(void **state) {
    (void)state;
    write_pool("p", slot_ad("s", ""), job_ad("ann", 1, 0, ""));
    json_t *report = report_of(RUN("p", "--threads", "3", "--out", "out.json"));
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
        report_of(RUN("--filter", "fill/sc", "--repetitions", "2", "--out", "out.json"));
    assert_string_equal(json_string_value(json_at(report, "benchmarks.1.name")),
                        "kernel/fill/scalar");
    assert_string_equal(json_string_value(json_at(report, "benchmarks.2.run_type")), "aggregate");
}

static void a_refused_run_leaves_old_results_alone(void **state) {
    (void)state;
    write_file("out.json", "old");
    assert_refused(RUN("--out", "out.json", "absent"), "haggle-bench: absent: ");
    assert_refused(RUN("--out", "out.json"), "scratch: cannot write a temporary file");
    assert_refused(RUN("--out", "out.json", "--filter", "nothing"), "no benchmark");
    assert_refused(RUN("--filter", "("), "regular expression");
    assert_refused(RUN("--repetitions", "0"), "Try 'haggle-bench run --help'");
    assert_refused(RUN("--min-time", "nan"), "not 'nan'");
    assert_refused(RUN(EXAMPLE_POOL, "--out", "absent/out.json"), "absent/out.json: ");
    assert_refused(RUN(EXAMPLE_POOL, "--sweep", "page.html"), "made-up pools");
    assert_refused(RUN(EXAMPLE_POOL, "--against", BENCH_PROGRAM), "needs --out");
    assert_refused(RUN(EXAMPLE_POOL, "--against", "/bin/false", "--out", "out.json"),
                   "did not finish");
    assert_string_equal(read_file("out.json"), "old");
}

static void a_sweep_varies_one_size_at_a_time(void **state) {
    (void)state;
    assert_int_equal(mkdir("scratch", 0700), 0);
    json_t *report = report_of(
        RUN("--sweep", "page.html", "--hosts", "2", "--filter", "jobs|hosts", "--out", "out.json"));
    for (int step = 0; step < 5; step++) {
        json_t *by_hosts = json_at(report, formatted("benchmarks.%d", step));
        json_t *by_jobs = json_at(report, formatted("benchmarks.%d", 5 + step));
        assert_contains(json_string_value(json_at(by_hosts, "name")),
                        formatted("sweep/hosts/%d/", 2 << step));
        assert_true(json_number_value(json_at(by_hosts, "jobs")) == 40);
        assert_true(json_number_value(json_at(by_jobs, "jobs")) == 40 << step);
        assert_true(json_equal(json_at(by_jobs, "slots"), json_at(report, "benchmarks.0.slots")));
    }
    const char *page = read_file("page.html");
    assert_contains(page, "Chart.js v");
    assert_contains(page, "\"sweep/jobs/640/");
    assert_lacks(page, " src=\"http");
}

static void the_same_ads_pass_the_gate_until_policy_changes_a_match(void **state) {
    (void)state;
    const char *small = slot_ad("small", ""), *large = slot_ad("large", "Memory = 2048\n");
    write_pool("p", formatted("%s%s", small, large), job_ad("ann", 1, 0, ""));
    assert_int_equal(RUN("p", "--out", "old.json", "--repetitions", "2").status, 0);
    assert_int_equal(RUN("p", "--out", "new.json", "--set", "UNREAD = 1").status, 0);
    assert_contains(output_of(BENCH("compare", "old.json", "new.json")), "The gate passes");

    assert_int_equal(
        RUN("p", "--out", "new.json", "--set", "NEGOTIATOR_PRE_JOB_RANK = Memory").status, 0);
    const struct result changed = BENCH("compare", "old.json", "new.json");
    assert_int_equal(changed.status, 1);
    assert_contains(changed.out, "the decisions changed");

    write_pool("p", formatted("%s%s", small, large), job_ad("ann", 1, 0, "Unread = 1\n"));
    assert_int_equal(RUN("p", "--out", "new.json").status, 0);
    assert_refused(BENCH("compare", "old.json", "new.json"), "made from other ads");
}

static void two_builds_take_turns(void **state) {
    (void)state;
    write_pool("p", slot_ad("s", ""), job_ad("ann", 1, 0, ""));
    json_t *own =
        report_of(RUN("p", "--against", BENCH_PROGRAM, "--repetitions", "3", "--out", "out.json"));
    json_t *other = parse_json(read_file("out.against.json"));
    assert_int_equal(json_array_size(json_at(other, "benchmarks")), 3);
    assert_true(json_equal(json_at(own, "context.haggle_pairing"),
                           json_at(other, "context.haggle_pairing")));
    assert_contains(output_of(BENCH("compare", "out.against.json", "out.json")), "too few pairs");
}

static void a_full_disk_is_an_error(void **state) {
    (void)state;
    const struct result result = RUN(EXAMPLE_POOL, "--out", "/dev/full");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "No space left");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(the_suite_covers_each_instruction_set),
        CLI_TEST(a_snapshot_runs_its_cycle_alone),
        CLI_TEST(filter_and_repetitions_choose_the_runs),
        CLI_TEST(a_refused_run_leaves_old_results_alone),
        CLI_TEST(a_sweep_varies_one_size_at_a_time),
        CLI_TEST(the_same_ads_pass_the_gate_until_policy_changes_a_match),
        CLI_TEST(two_builds_take_turns),
        CLI_TEST(a_full_disk_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
