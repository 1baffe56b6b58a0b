/* `haggle validate`: every trace replays, and a recording that is altered does not. */
#include "effort.h"
#include "support.h"

#include <glob.h>
#include <string.h>

#define DIFFERENCES "trace\tjob\tcolumn\tobserved\tsimulated\n"
#define COLUMNS "job\tstarted\tslot_cpus\tslot_memory\tslot_weight\tclaim\tstart\tend"

static const char *check_replay(struct result result) {
    if (result.status != 0) {
        const char *first = strstr(result.out, "DIFFERS");
        fail_msg("%s%s", result.err, first ? first : "");
    }
    return output_of(result);
}

static void every_trace_replays_from_its_ads(void **state) {
    (void)state;
    if (CASES(2) < 2) {
        skip(); /* a sanitizer sees the same runs from the submit files */
    }
    glob_t found;
    assert_int_equal(glob(TRACES "/*/*/pool.conf", 0, NULL, &found), 0);
    const size_t count = found.gl_pathc;
    globfree(&found);
    assert_contains(check_replay(HAGGLE("validate")),
                    formatted("Traces that replay: %zu of %zu\n", count, count));
}

static void every_trace_replays_from_its_submit_file(void **state) {
    (void)state;
    glob_t found;
    assert_int_equal(glob(TRACES "/*/", 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        if (!strstr(found.gl_pathv[i], "/mixes/")) {
            check_replay(HAGGLE("validate", found.gl_pathv[i], "--submit-files"));
        }
    }
    globfree(&found);
}

/* Which is quicker to show than the totals of ten runs, and says more. */
static void a_mix_runs_alike_from_either_file(void **state) {
    (void)state;
    static const char *const mixes[] = {TRACES "/mixes/groups", TRACES "/mixes/users"};
    for (size_t i = 0; i < sizeof mixes / sizeof *mixes; i++) {
        assert_string_equal(output_of(HAGGLE("simulate", mixes[i], "--format=tsv")),
                            output_of(HAGGLE("simulate", mixes[i], "--format=tsv", "--jobs",
                                             formatted("%s/job.sub", mixes[i]))));
    }
}

static void copy_case(const char *name) {
    write_file("t/pool.conf", read_file(formatted(TRACES "/%s/pool.conf", name)));
    write_file("t/jobs.ads", read_file(formatted(TRACES "/%s/jobs.ads", name)));
}

static void plant(const char *name, const char *old, const char *new) {
    const char *text = read_file(formatted(TRACES "/%s/observed.tsv", name));
    const char *at = strstr(text, old);
    assert_non_null(at);
    copy_case(name);
    write_file("t/observed.tsv",
               formatted("%.*s%s%s", (int)(at - text), text, new, at + strlen(old)));
}

static void each_planted_difference_is_shown_and_no_other(void **state) {
    (void)state;
    static const struct {
        const char *trace, *old, *new, *shown;
    } cases[] = {
        {"claim-rules/idle-claim", "3.0\tyes\t4", "3.0\tyes\t1", "3.0\tslot_cpus\t1\t4"},
        {"claim-rules/idle-claim", "3.0\tyes\t4\t1024", "3.0\tyes\t4\t1025",
         "3.0\tslot_memory\t1025\t1024"},
        {"claim-rules/idle-claim", "4\t2\t17", "4.5\t2\t17", "3.0\tslot_weight\t4.5\t4"},
        {"claim-rules/idle-claim", "\t2\t17", "\t3\t17", "3.0\tclaim\t3.0\t2.0"},
        {"claim-rules/idle-claim", "\t2\t17", "\t1\t17", "3.0\tclaim\t1.0\t2.0"},
        {"claim-rules/idle-claim", "\t17\t", "\t7\t", "3.0\tstart\t7\t"},
        {"claim-rules/idle-claim", "\t17\t20", "\t17\t30", "3.0\tend\t30\t"},
        {"claim-rules/idle-claim", "3.0\tyes", "3.0\tno", "3.0\tstarted\tno\tyes"},
        {"claim-rules/idle-claim", "3.0\t", "# 3.0\t", "3.0\tjob\tabsent\tpresent"},
        {"claim-rules/idle-claim", "3.0\t", "9.0\tno\t-\t-\t-\t-\t-\t-\n3.0\t",
         "9.0\tjob\tpresent\tabsent"},
        {"static-slots/problem", "no\t-\t-\t-\t-\t-\t-", "yes\t16\t1024\t16\t7\t0\t4",
         "1.0\tstarted\tyes\tno"},
        {"preemption/rank", "2\tcompleted", "1\tcompleted", "2.0\tstarts\t1\t2"},
        {"resources/gpus", "0\tidle", "0\theld", "1.6\toutcome\theld\tidle"},
        {"resources/gpus", "2\t1\tcompleted", "1\t1\tcompleted", "1.0\tslot_gpus\t1\t2"},
    };
    for (size_t i = 0; i < CASES(sizeof cases / sizeof *cases); i++) {
        plant(cases[i].trace, cases[i].old, cases[i].new);
        const struct result result = HAGGLE("validate", "t", "--format", "tsv");
        assert_int_equal(result.status, 1);
        assert_contains(result.out, formatted(DIFFERENCES "t\t%s", cases[i].shown));
        assert_string_equal(strchr(result.out + strlen(DIFFERENCES), '\n'), "\n");
    }
}

static void another_policy_does_not_replay(void **state) {
    (void)state;
    const char *trace = TRACES "/exact-fit/problem";
    struct result result = HAGGLE("validate", trace, "--set", "CLAIM_WORKLIFE = 0");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "DIFFERS");
    assert_contains(result.out, "1.4 slot_cpus: observed 2, simulated 1\n");

    result = HAGGLE("validate", trace, "--totals", "--set", "NUM_CPUS = 12", "--format", "json");
    json_t *report = parse_json(result.out);
    assert_int_equal(result.status, 1);
    assert_int_equal(json_integer_value(json_at(report, "differing")), 1);
    assert_string_equal(json_string_value(json_at(report, "traces.0.differences.0.column")),
                        "mean_wait");
}

/* One job of 1 CPU, which starts at once on a host of 2, and ends at 1000 s. */
static void write_lone_job(void) {
    write_file("t/pool.conf", "NUM_CPUS = 2\nMEMORY = 4096\nDISK = 10000000\n");
    write_file("t/job.sub",
               "executable = x\nrequest_memory = 1024\n+HaggleRunTime = 1000\nqueue\n");
}

static int status_with(const char *rows, const char *option) {
    write_file("t/observed.tsv", formatted(COLUMNS "\n%s", rows));
    return HAGGLE("validate", "t", option).status;
}

static void times_may_be_four_seconds_out(void **state) {
    (void)state;
    write_lone_job();
    assert_int_equal(status_with("1.0\tyes\t1\t1024\t1\t9\t3.9\t997\n", NULL), 0);
    assert_int_equal(status_with("1.0\tyes\t1\t1024\t1\t9\t0\t995.9\n", NULL), 1);
    assert_int_equal(status_with("1.0\tyes\t1\t1024\t1\t9\t9\t1009\n", "--tolerance=10"), 0);
}

static void totals_may_be_five_percent_out_or_within_the_spread(void **state) {
    (void)state;
    write_lone_job();
    write_file("t/job.sub", "executable = x\nrequest_cpus = 2\n+HaggleRunTime = 1000\nqueue 2\n");
    /* The second job waits for the first, so the mean wait is 500 s. */
    const char *first = "1.0\tyes\t2\t128\t2\t1\t0\t1000\n1.1\tyes\t2\t128\t2\t1\t";
    assert_int_equal(status_with(formatted("%s1040\t2040\n", first), "--totals"), 0);
    assert_int_equal(status_with(formatted("%s1400\t2400\n", first), NULL), 1);
    const char *rows = HAGGLE("validate", "t", "--totals", "--format", "tsv").out;
    assert_contains(rows, "t\t-\tmean_wait\t700\t500");
    assert_contains(rows, "t\t-\tuse\t0.833333\t");

    write_file("t/observed-2.tsv", formatted(COLUMNS "\n%s990\t1990\n", first));
    assert_int_equal(HAGGLE("validate", "t", "--set", "HAGGLE_VALIDATE = Totals").status, 0);
    assert_int_equal(HAGGLE("validate", "t").status, 1);
}

static void a_recording_is_read_as_people_save_it(void **state) {
    (void)state;
    write_lone_job();
    write_file("t/observed.tsv", "\xef\xbb\xbf# by hand\r\n\r\nEnd\tStart\tnote\tJOB\tstarted\t"
                                 "slot_cpus\tslot_memory\tslot_weight\tclaim\r\n"
                                 "1000\t 0 \t\t1.0\tYes\t1.0\t1024\t1\t1");
    assert_contains(output_of(HAGGLE("validate", "t")), "Traces that replay: 1 of 1\n");
}

static void a_bad_recording_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "observed.tsv: it has no row"},
        {COLUMNS "\n", "observed.tsv: it has no row"},
        {"job,started\n", "observed.tsv:1: the header has no column job"},
        {COLUMNS "\r1.0\tno\r", "observed.tsv:1: lines must not end in CR alone"},
        {COLUMNS "\tend\n", "observed.tsv:1: two columns are named end"},
        {COLUMNS "\n1.0\tyes\t1\n", "observed.tsv:2: this row has 3 columns"},
        {COLUMNS "\n\n1\tno\t-\t-\t-\t-\t-\t-\n", "observed.tsv:3: job must be cluster.proc"},
        {COLUMNS "\n1.0\tmaybe\t-\t-\t-\t-\t-\t-\n", ":2: started must be yes or no"},
        {COLUMNS "\n1.0\tyes\t1\t1\t1\t1\tnan\t1\n", ":2: start must be a number"},
        {COLUMNS "\n1.0\tyes\t1\t1\t1\t1\t0\t-\n", ":2: this job started, but has no end"},
        {COLUMNS "\n1.0\tno\t-\t-\t-\t-\t-\t-\n1.0\tno\t-\t-\t-\t-\t-\t-\n",
         ":3: job 1.0 has a row"},
    };
    write_lone_job();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file("t/observed.tsv", cases[i][0]);
        assert_refused(HAGGLE("validate", "t"), cases[i][1]);
    }
}

static void nothing_to_replay_is_not_a_pass(void **state) {
    (void)state;
    assert_refused(HAGGLE("validate", "absent"), "absent: cannot open");
    assert_refused(HAGGLE("validate", "."), "no trace");
    write_lone_job();
    assert_refused(HAGGLE("validate", "."), "./t: warning: passed over");
    plant("preemption/rank", "job", "job");
    assert_refused(HAGGLE("validate", "t", "--set", "HAGGLE_VALIDATE = roughly"), "jobs or totals");
    assert_int_equal(remove("t/job.sub"), 0);
    assert_refused(HAGGLE("validate", "t", "--submit-files"), "t/job.sub");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(every_trace_replays_from_its_ads),
        CLI_TEST(every_trace_replays_from_its_submit_file),
        CLI_TEST(a_mix_runs_alike_from_either_file),
        CLI_TEST(each_planted_difference_is_shown_and_no_other),
        CLI_TEST(another_policy_does_not_replay),
        CLI_TEST(times_may_be_four_seconds_out),
        CLI_TEST(totals_may_be_five_percent_out_or_within_the_spread),
        CLI_TEST(a_recording_is_read_as_people_save_it),
        CLI_TEST(a_bad_recording_is_refused_with_its_line),
        CLI_TEST(nothing_to_replay_is_not_a_pass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
