/* haggle match: its formats, options and failures. The example pool's matches are those that
 * HTCondor 25.14.1 made. */
#include "tiny_pool.h"

#define ROW(job, user, slot, rest)                                                                 \
    "submit.example.org#" job "\t" user "@example.org\t" slot ".example.org\t" rest "\n"

/* clang-format off */
static const char example_matches[] = MATCH_HEADER
    ROW("101.0", "alice", "slot2@physics1", "free\t1\t")
    ROW("101.1", "alice", "slot1@physics1", "rank-preemption\t1\tcarol@example.org")
    ROW("102.0", "alice", "slot1@gpu1", "free\t4\t")
    ROW("401.0", "dave", "slot1@desk1", "free\t1\t")
    ROW("401.1", "dave", "slot1@desk2", "free\t1\t")
    ROW("201.0", "bob", "slot1@node2", "carved\t2\t")
    ROW("201.1", "bob", "slot1@node2", "carved\t2\t")
    ROW("201.2", "bob", "slot1@node2", "carved\t2\t")
    ROW("301.0", "carol", "slot1@node1", "free\t8\t");
/* clang-format on */

static void tsv_has_a_row_a_match(void **state) {
    (void)state;
    assert_string_equal(output_of(HAGGLE("match", EXAMPLE_POOL, "--format", "tsv")),
                        example_matches);
    assert_string_equal(output_of(HAGGLE("match", "--format=TSV", "--threads", "8", "--simd",
                                         "scalar", "--plain-reads", "--strict", EXAMPLE_POOL)),
                        example_matches);
}

static void the_default_is_a_summary(void **state) {
    (void)state;
    const char *out = output_of(HAGGLE("match", EXAMPLE_POOL));
    assert_contains(out, "Slots     12,");
    assert_contains(out, "13 idle and 0 running, from 4 submitters");
    assert_contains(out, "Requests  7,");
    assert_contains(out, "9: 5 of free slots, 3 carved, 1 preempting for rank");
    assert_contains(out, "1 core in 1 slot, 15.9 GiB"); /* desk3, and the rest of node2's memory */
    assert_contains(out, "1         8          1  carol@example.org\n");
    assert_contains(out, "1  a concurrency limit is reached\n");
    assert_contains(out, "Time      read ");
    assert_lacks(out, "101.0");
}

static void the_summary_stays_short(void **state) {
    (void)state;
    const char *jobs = "";
    for (int user = 1; user <= 50; user++) {
        jobs = formatted("%s%s", jobs, job_ad(formatted("u%d", user), user, 0, ""));
    }
    write_pool("p", slot_ad("s", ""), jobs);
    assert_contains(output_of(HAGGLE("match", "p")), "0         0         38  (38 more)\n");
}

static void json_has_matches_and_summary(void **state) {
    (void)state;
    json_t *cycle = parse_json(output_of(HAGGLE("match", EXAMPLE_POOL, "--format", "json")));
    assert_int_equal(json_array_size(json_at(cycle, "matches")), 9);
    assert_true(json_equal(json_at(cycle, "matches.1"),
                           parse_json("{\"job\": \"submit.example.org#101.1\", \"weight\": 1.0,"
                                      "\"submitter\": \"alice@example.org\","
                                      "\"slot\": \"slot1@physics1.example.org\","
                                      "\"kind\": \"rank-preemption\","
                                      "\"preempts\": \"carol@example.org\"}")));
    assert_true(json_is_null(json_at(cycle, "matches.0.preempts")));
    assert_int_equal(json_integer_value(json_at(cycle, "pool.idle_jobs")), 13);
    assert_int_equal(json_integer_value(json_at(cycle, "submitters.3.matches")), 2);
    assert_string_equal(json_string_value(json_at(cycle, "rejections.2.reason")),
                        "concurrency-limit");
}

static void statistics_say_what_ran(void **state) {
    (void)state;
    output_of(HAGGLE("match", EXAMPLE_POOL, "--stats", "s.json", "--threads", "3", "--simd",
                     "scalar", "--plain-reads"));
    json_t *statistics = parse_json(read_file("s.json"));
    assert_string_equal(json_string_value(json_at(statistics, "reader")), "plain");
    assert_string_equal(json_string_value(json_at(statistics, "simd")), "scalar");
    assert_int_equal(json_integer_value(json_at(statistics, "threads")), 3);
    assert_int_equal(json_integer_value(json_at(statistics, "matches")), 9);
    assert_true(json_integer_value(json_at(statistics, "vector_evaluations")) > 0);
    assert_true(json_is_integer(json_at(statistics, "scalar_evaluations")));
    assert_true(json_is_real(json_at(statistics, "ingest_s")));
    assert_true(json_is_real(json_at(statistics, "decide_s")));
}

static void set_overrides_the_configuration(void **state) {
    (void)state;
    const char *policy = "PREEMPTION_REQUIREMENTS = RemoteUserPrio > $(MARGIN) * SubmitterUserPrio";
    assert_contains(
        output_of(HAGGLE("match", EXAMPLE_POOL, "--format", "tsv", "--set", "MARGIN = 1.2", "--set",
                         policy)),
        ROW("103.0", "alice", "slot1@bigmem1", "priority-preemption\t8\tbob@example.org"));
    assert_refused(HAGGLE("match", EXAMPLE_POOL, "--set", "PREEMPTION_RANK = (1"),
                   "PREEMPTION_RANK");
    assert_refused(HAGGLE("match", EXAMPLE_POOL, "--set", "no sign"), "--set");
}

static void files_can_be_named_one_by_one(void **state) {
    (void)state;
    const struct invocation invocation = {
        ARGUMENTS(HAGGLE_PROGRAM, "match", "--format", "tsv", "--slots", "-", "--jobs",
                  formatted("%s/jobs.ads", EXAMPLE_POOL), "--priorities",
                  formatted("%s/priorities.ads", EXAMPLE_POOL), "--config",
                  formatted("%s/pool.conf", EXAMPLE_POOL)),
        .input = EXAMPLE_POOL "/slots.ads"};
    assert_string_equal(output_of(invoke(invocation)), example_matches);

    write_pool("p", slot_ad("s", ""), job_ad("ann", 1, 0, ""));
    write_file("other.ads", job_ad("ben", 2, 0, ""));
    assert_string_equal(output_of(HAGGLE("match", "p", "--jobs", "other.ads", "--format", "tsv")),
                        MATCH_HEADER "ap#2.0\tben@x\ts\tfree\t1\t\n");
}

static void bad_usage_is_named(void **state) {
    (void)state;
    assert_refused(invoke((struct invocation){.arguments = ARGUMENTS(HAGGLE_PROGRAM)}), "Usage:");
    assert_refused(HAGGLE("mtach"), "unknown command 'mtach'");
    assert_refused(HAGGLE("match"), "Try 'haggle match --help'");
    assert_refused(HAGGLE("match", "--slots", "s"), "both --slots and --jobs");
    assert_refused(HAGGLE("match", "a", "b"), "'b' is a second");
    assert_refused(HAGGLE("match", "a", "--fast"), "unknown option --fast");
    assert_refused(HAGGLE("match", "a", "-x"), "unknown option -x");
    assert_refused(HAGGLE("match", "--strict", "-xy"), "unknown option -x");
    assert_refused(HAGGLE("match", "a", "--strict=yes"), "--strict takes no value");
    assert_refused(HAGGLE("match", "a", "--threads"), "--threads needs a value");
    assert_refused(HAGGLE("match", "a", "--threads", "0"), "from 1 to 256, not '0'");
    assert_refused(HAGGLE("match", "a", "--threads", "2x"), "not '2x'");
    assert_refused(HAGGLE("match", "a", "--simd", "neon"), "not 'neon'");
    assert_refused(HAGGLE("match", "a", "--format", "csv"), "not 'csv'");
}

static void help_and_version_succeed(void **state) {
    (void)state;
    assert_contains(output_of(HAGGLE("--help")), "  match ");
    assert_contains(output_of(HAGGLE("match", "--help")), "--stats FILE");
    assert_string_equal(output_of(HAGGLE("--version")), "haggle " HAGGLE_VERSION "\n");
}

static void missing_files_are_named(void **state) {
    (void)state;
    assert_refused(HAGGLE("match", "p"), "p: cannot open the snapshot: No such file");
    write_file("p/slots.ads", slot_ad("s", ""));
    assert_refused(HAGGLE("match", "p"), "p/jobs.ads: ");
    assert_refused(HAGGLE("match", "p/slots.ads"), "this is a file");
    assert_refused(HAGGLE("match", EXAMPLE_POOL, "--priorities", "absent"), "absent: ");
    assert_refused(HAGGLE("match", EXAMPLE_POOL, "--config", "absent"), "absent");
}

static void names_stay_inside_their_cells(void **state) {
    (void)state;
    write_pool("p", slot_ad("a\tb\nc\x1b[2J", ""), job_ad("d\te\xff", 1, 0, ""));
    assert_string_equal(output_of(HAGGLE("match", "p", "--format", "tsv")),
                        MATCH_HEADER "ap#1.0\td\\te\xff@x\ta\\tb\\nc\\x1b[2J\tfree\t1\t\n");
    assert_lacks(output_of(HAGGLE("match", "p")), "\t");
    json_t *cycle = parse_json(output_of(HAGGLE("match", "p", "--format", "json")));
    assert_string_equal(json_string_value(json_at(cycle, "matches.0.slot")), "a\tb\nc\x1b[2J");
    assert_string_equal(json_string_value(json_at(cycle, "matches.0.submitter")), "d\te\\xff@x");
}

static void a_full_disk_is_an_error(void **state) {
    (void)state;
    for (const char *const *format = ARGUMENTS("table", "tsv", "json"); *format; format++) {
        const struct invocation invocation = {
            ARGUMENTS(HAGGLE_PROGRAM, "match", EXAMPLE_POOL, "--format", *format),
            .output = "/dev/full"};
        assert_refused(invoke(invocation), "cannot write the result: No space left");
    }
    assert_refused(HAGGLE("match", EXAMPLE_POOL, "--stats", "/dev/full"), "No space left");
    assert_refused(HAGGLE("match", EXAMPLE_POOL, "--stats", "absent/s.json"), "absent/s.json: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(tsv_has_a_row_a_match),         CLI_TEST(the_default_is_a_summary),
        CLI_TEST(the_summary_stays_short),       CLI_TEST(json_has_matches_and_summary),
        CLI_TEST(statistics_say_what_ran),       CLI_TEST(set_overrides_the_configuration),
        CLI_TEST(files_can_be_named_one_by_one), CLI_TEST(bad_usage_is_named),
        CLI_TEST(help_and_version_succeed),      CLI_TEST(missing_files_are_named),
        CLI_TEST(names_stay_inside_their_cells), CLI_TEST(a_full_disk_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
