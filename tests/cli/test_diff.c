/* haggle diff. small-pool.MatchLog is what HTCondor 25.14.1 logged for the example pool. */
#include "tiny_pool.h"

#define HEADER "job\tsubmitter\told_slot\tnew_slot\tkind\n"
#define MATCHED(time, job, slot)                                                                   \
    "01/01/26 " time "       Matched " job                                                         \
    " ann@x <127.0.0.1:1> preempting none <127.0.0.1:2> " slot "\n"

static const char real_log[] = TEST_DATA "/small-pool.MatchLog";

static void assert_differs(struct result result, const char *expected) {
    assert_string_equal(result.err, "");
    assert_string_equal(result.out, expected);
    assert_int_equal(result.status, 1);
}

/* Job 1.0 ranks `a` and `b` alike, and `c` lower. Job 2.0 needs `a`. */
static void write_tie(const char *folder, bool a_is_first) {
    const char *a = slot_ad("a", "IsA = true\n"), *b = slot_ad("b", "");
    write_pool(folder,
               formatted("%s%s%s", slot_ad("c", "Memory = 2048\n"), a_is_first ? a : b,
                         a_is_first ? b : a),
               formatted("%s%s", job_ad("ann", 1, 0, "Rank = -TARGET.Memory\n"),
                         job_ad("ann", 2, 0, "Requirements = TARGET.IsA\n")));
}

static void a_tie_and_what_follows_from_it_are_ties(void **state) {
    (void)state;
    write_tie("old", true);
    write_tie("new", false);
    assert_differs(HAGGLE("diff", "old", "new", "--format", "tsv"),
                   HEADER "ap#1.0\tann@x\ta\tb\ttie\nap#2.0\tann@x\t\ta\ttie\n");
    assert_contains(output_of(HAGGLE("diff", "new", "old", "--ignore-ties")),
                    "2         1        -1  ann@x\n");
    assert_string_equal(output_of(HAGGLE("diff", "old", "old", "--format", "tsv")), HEADER);
}

static void a_slot_of_lower_rank_is_a_disagreement(void **state) {
    (void)state;
    write_tie("p", true);
    write_file("log", MATCHED("00:00:00", "1.0", "b") MATCHED("00:00:00", "2.0", "a"));
    assert_contains(output_of(HAGGLE("diff", "p", "--match-log", "log", "--ignore-ties")),
                    "Ties           2\n");
    write_file("log", MATCHED("00:00:00", "1.0", "c") MATCHED("00:00:00", "2.0", "a"));
    assert_differs(HAGGLE("diff", "p", "--match-log", "log", "--ignore-ties", "--format", "tsv"),
                   HEADER "ap#1.0\tann@x\ta\tc\tdisagreement\nap#2.0\tann@x\t\ta\tdisagreement\n");
}

/* They span three of the matcher's batches, and the log takes them from the last. */
static void many_ties_are_told_from_one_disagreement(void **state) {
    (void)state;
    enum { SLOTS = 130 };
    const char *slots = "", *jobs = "", *log = "";
    for (int i = 0; i < SLOTS; i++) {
        slots = formatted("%s%s", slots, slot_ad(formatted("s%d", i), ""));
        jobs = formatted("%s%s", jobs, job_ad("ann", 1, i, ""));
        log = formatted("%s" MATCHED("00:00:00", "1.0", "s%d"), log, SLOTS - 1 - i);
    }
    write_pool("p", slots, jobs);
    write_file("log", formatted("%s" MATCHED("00:00:00", "9.0", "elsewhere (offline)"), log));
    json_t *report = parse_json(HAGGLE("diff", "p", "--match-log", "log", "--format", "json").out);
    assert_int_equal(json_integer_value(json_at(report, "ties")), SLOTS);
    assert_int_equal(json_integer_value(json_at(report, "disagreements")), 1);
    assert_string_equal(json_string_value(json_at(report, "jobs.0.job")), "#9.0");
    assert_string_equal(json_string_value(json_at(report, "jobs.0.new_slot")), "elsewhere");
}

static void a_real_log_agrees(void **state) {
    (void)state;
    assert_string_equal(output_of(HAGGLE("diff", EXAMPLE_POOL, "--match-log", real_log)),
                        "Log            cycle 1 of 1\nMatches        9 old, 9 new\n"
                        "Ties           0\nDisagreements  0\n");
}

static void a_new_configuration_shows_who_loses(void **state) {
    (void)state;
    static const char expected[] = HEADER
        "submit.example.org#401.1\tdave@example.org\tslot1@desk2.example.org\t\tdisagreement\n";
    assert_differs(HAGGLE("diff", EXAMPLE_POOL, "--new-set", "MATLAB_LIMIT = 1", "--set",
                          "MATLAB_LIMIT = 2", "--format", "tsv"),
                   expected);
    write_file("c", "include : " EXAMPLE_POOL "/pool.conf\nMATLAB_LIMIT = 1\n");
    assert_differs(HAGGLE("diff", EXAMPLE_POOL, "--new-config", "c", "--format", "tsv"), expected);
    assert_contains(HAGGLE("diff", EXAMPLE_POOL, "--new-config", "c").out,
                    "slot1@desk2.example.org -> (idle)\n");
}

static void a_log_is_cut_into_cycles(void **state) {
    (void)state;
    write_tie("p", true);
    write_file("log", MATCHED("00:00:00", "1.0", "c") MATCHED("00:00:19", "2.0", "a")
                          MATCHED("00:00:39", "1.0", "a"));
    assert_contains(output_of(HAGGLE("diff", "p", "--match-log", "log")), "cycle 2 of 2");
    assert_contains(HAGGLE("diff", "p", "--match-log", "log", "--cycle", "1").out, "1 old, 2 new");
    assert_refused(HAGGLE("diff", "p", "--match-log", "log", "--cycle", "3"), "its last is 2");

    const char *banner = "01/01/26 00:00:00 ---------- Started Negotiation Cycle ----------\n";
    write_file("log", formatted("%s" MATCHED("00:05:00", "1.0", "a") "%s", banner, banner));
    assert_contains(output_of(HAGGLE("diff", "p", "--match-log", "log", "--cycle", "1")), "1 of 2");
    assert_contains(HAGGLE("diff", "p", "--match-log", "log").out, "1 old, 0 new");
}

static void bad_logs_and_usage_are_named(void **state) {
    (void)state;
    write_tie("p", true);
    assert_refused(HAGGLE("diff", "p", "--match-log", "log"), "log: cannot open");
    assert_refused(HAGGLE("diff", "p", "--match-log", "p"), "p: cannot read");
    assert_refused(HAGGLE("diff", "p", "--match-log", "p/jobs.ads"), "it holds no cycle");
    write_file("log", MATCHED("00:00:00", "1.0", "a") "01/01/26 00:00:00       Matched 2.0 an");
    assert_refused(HAGGLE("diff", "p", "--match-log", "log"), "log:2: ");
    assert_refused(HAGGLE("diff", "p"), "compare it either");
    assert_refused(HAGGLE("diff", "p", "p", "--match-log", "log"), "compare it either");
    assert_refused(HAGGLE("diff", "p", "p", "--cycle", "1"), "--cycle needs --match-log");
    assert_refused(HAGGLE("diff", "p", "absent"), "absent: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_tie_and_what_follows_from_it_are_ties),
        CLI_TEST(a_slot_of_lower_rank_is_a_disagreement),
        CLI_TEST(many_ties_are_told_from_one_disagreement),
        CLI_TEST(a_real_log_agrees),
        CLI_TEST(a_new_configuration_shows_who_loses),
        CLI_TEST(a_log_is_cut_into_cycles),
        CLI_TEST(bad_logs_and_usage_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
