/* haggle snapshot, with a script in place of HTCondor's tools. */
#include "support.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define HEADING "# Configuration from negotiator on cm.lab.example <192.0.2.1:9618>\n"

#define SNAPSHOT(...)                                                                              \
    invoke((struct invocation){.arguments = ARGUMENTS(HAGGLE_PROGRAM, "snapshot", __VA_ARGS__)})

static void answer(const char *key, const char *text) {
    write_file(formatted("answers/%s", key), text);
}

static int set_up_pool(void **state) {
    static const char *const tools[] = {"condor_status", "condor_q", "condor_userprio",
                                        "condor_config_val"};
    if (enter_new_folder(state) != 0 || mkdir("bin", 0700) != 0) {
        return -1;
    }
    for (size_t i = 0; i < sizeof tools / sizeof *tools; i++) {
        assert_int_equal(symlink(MOCK_TOOL, formatted("bin/%s", tools[i])), 0);
    }
    answer("condor_status", "Name = \"slot1@ash.lab.example\"\nState = \"Unclaimed\"\nCpus = 1\n"
                            "Requirements = true\nClaimId = \"hush1\"\ncapability = \"hush2\"\n"
                            "ChildClaimIds = { \"hush3\" }\n_CONDOR_PRIVData = \"hush4\nhush5\"\n"
                            "Reason = \"two\nlines\"\nPublicClaimId = \"open\"\n\n");
    answer("condor_status-submitters", "Name = \"ingrid@lab.example\"\nIdleJobs = 1\n\n");
    answer("condor_q", "\n-- Schedd: ap.lab.example : <192.0.2.7:9618>\n"
                       "GlobalJobId = \"ap.lab.example#3.0#1\"\nClusterId = 3\nProcId = 0\n"
                       "JobStatus = 1\nUser = \"ingrid@lab.example\"\nRequirements = true\n"
                       "TransferKey = \"hush6\"\n\n");
    answer("condor_userprio",
           "Name = \"ingrid@lab.example\"\nPriority = 500.0\nPriorityFactor = 1000.0\n\n");
    answer("condor_config_val-negotiator", HEADING "ORIGIN = negotiator\n");
    answer("condor_config_val", "# Configuration from machine: here\nORIGIN = local\n");
    return setenv("PATH", "bin", 1);
}

#define POOL_TEST(test) cmocka_unit_test_setup_teardown(test, set_up_pool, leave_folder)

static size_t count_of(const char *pattern) {
    glob_t found;
    const size_t count = glob(pattern, 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void match_reads_what_was_captured(void **state) {
    (void)state;
    const time_t start = time(NULL);
    assert_string_equal(output_of(SNAPSHOT("out/")), "Saved 1 slot and 1 job in out/.\n");
    assert_contains(output_of(HAGGLE("match", "out", "--format", "tsv")),
                    "ap.lab.example#3.0\tingrid@lab.example\tslot1@ash.lab.example");
    assert_contains(read_file("out/submitters.ads"), "IdleJobs = 1");
    assert_contains(read_file("out/priorities.ads"), "Priority = 500.0");
    assert_contains(read_file("out/pool.conf"), HEADING "ORIGIN = negotiator\n");
    const char *clock = strstr(read_file("out/pool.conf"), "HAGGLE_NOW = ");
    assert_non_null(clock);
    assert_in_range(strtoll(clock + strlen("HAGGLE_NOW = "), NULL, 10), start, time(NULL));
    assert_int_equal(count_of("out*"), 1);
}

static void private_attributes_are_left_out(void **state) {
    (void)state;
    output_of(SNAPSHOT("out"));
    assert_lacks(read_file("out/slots.ads"), "hush");
    assert_lacks(read_file("out/jobs.ads"), "hush");
    assert_contains(read_file("out/slots.ads"), "Reason = \"two\nlines\"\nPublicClaimId");
}

static void secrets_are_left_out_and_policy_is_not(void **state) {
    (void)state;
    static const char policy[] = "HAS_TOKEN = Issuer =!= undefined\nTOKEN_LIMIT = 3\n"
                                 "GROUP_QUOTA_secret = 4\nKeyboardBusy = KeyboardIdle < 60\n"
                                 "NOTE @=end\n  DB_PASSWORD = no knob\n@end\n";
    answer("condor_config_val-negotiator",
           formatted(HEADING "DB_Password = hush1\nS3_KEY = hush2==\n"
                             "A_SECRET @=end\nhush3\n@endless\nhush4\n@end\n"
                             "URL = https://me:hush5@db.example/\nENV = \"A=b TOKEN=hush6\"\n"
                             "BEARER = eyJhush7.eyJhush8.x\n%s",
                     policy));
    output_of(SNAPSHOT("out"));
    assert_lacks(read_file("out/pool.conf"), "hush");
    assert_contains(read_file("out/pool.conf"), "# DB_Password is left out");
    assert_contains(read_file("out/pool.conf"), policy);
}

static void the_pool_reaches_each_tool_as_one_argument(void **state) {
    (void)state;
    answer("condor_status-negotiator", "<192.0.2.1:9618?a&b>\n");
    output_of(SNAPSHOT("out", "--pool", "a b;$(c)"));
    assert_string_equal(
        read_file("calls"),
        "condor_status [-pool] [a b;$(c)] [-long]\n"
        "condor_status [-pool] [a b;$(c)] [-submitters] [-long]\n"
        "condor_q [-pool] [a b;$(c)] [-global] [-allusers] [-long]\n"
        "condor_userprio [-pool] [a b;$(c)] [-allusers] [-long] [-modular]\n"
        "condor_status [-pool] [a b;$(c)] [-negotiator] [-af] [MyAddress]\n"
        "condor_config_val [-negotiator] [-dump] [-address] [<192.0.2.1:9618?a&b>]\n");
}

static void a_silent_negotiator_gives_the_local_configuration(void **state) {
    (void)state;
    answer("condor_config_val-negotiator.err", "Can't find address\n");
    answer("condor_config_val-negotiator.status", "1\n");
    const struct result result = SNAPSHOT("out");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "warning: pool.conf is this machine's configuration");
    assert_contains(result.err, "Can't find address");
    assert_contains(read_file("out/pool.conf"), "ORIGIN = local");
}

static void an_empty_queue_is_captured(void **state) {
    (void)state;
    answer("condor_q", "All queues are empty\n");
    assert_contains(output_of(SNAPSHOT("out")), "1 slot and 0 jobs");
    assert_int_equal(HAGGLE("match", "out").status, 0);
}

static void a_failure_names_the_tool_and_leaves_nothing(void **state) {
    (void)state;
    assert_int_equal(unlink("bin/condor_config_val"), 0);
    assert_refused(SNAPSHOT("out"), "condor_config_val: cannot find");

    answer("condor_userprio", "no such option\n");
    assert_refused(SNAPSHOT("out"), "`condor_userprio -allusers -long -modular` did not print ads");

    answer("condor_q.err", "\n-- Failed to fetch ads from: <192.0.2.8:9618> : ap2.lab.example\n");
    assert_refused(SNAPSHOT("out"), "ap2.lab.example");

    answer("condor_status.err", "Error:\n  no collector\n");
    answer("condor_status.status", "3\n");
    assert_refused(SNAPSHOT("out"),
                   "`condor_status -long` failed with status 3: Error: no collector");
    assert_int_equal(count_of("out*"), 0);
}

static void only_an_empty_folder_is_replaced(void **state) {
    (void)state;
    write_file("old/slots.ads", "mine");
    write_file("file", "mine");
    assert_refused(SNAPSHOT("old"), "exists already");
    assert_refused(SNAPSHOT("file"), "exists already");
    assert_string_equal(read_file("old/slots.ads"), "mine");
    assert_int_equal(count_of("calls"), 0);
    assert_int_equal(mkdir("empty", 0700), 0);
    output_of(SNAPSHOT("empty"));
    assert_int_equal(count_of("empty/*"), 5);
}

static void a_live_pool_is_anonymized_without_a_plain_copy(void **state) {
    (void)state;
    assert_contains(output_of(SNAPSHOT("out", "--anonymize")), "the same 1 match.");
    assert_contains(read_file("out/submitters.ads"), "IdleJobs = 1");
    assert_lacks(read_file("out/submitters.ads"), "ingrid");
    assert_lacks(read_file("out/pool.conf"), "lab");
    assert_int_equal(count_of("out*"), 1);
}

static void bad_usage_is_refused(void **state) {
    (void)state;
    assert_refused(SNAPSHOT("--anonymize"), "name one folder");
    assert_refused(SNAPSHOT("out", "--from", "in"), "--from goes with --anonymize");
    assert_refused(SNAPSHOT("out", "--pool", "-help"), "not the name of a pool");
    assert_refused(SNAPSHOT("no/such/folder"), "cannot make the folder");
    assert_refused(SNAPSHOT("out", "--from", "absent", "--anonymize"), "absent");
    assert_int_equal(count_of("out*"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOL_TEST(match_reads_what_was_captured),
        POOL_TEST(private_attributes_are_left_out),
        POOL_TEST(secrets_are_left_out_and_policy_is_not),
        POOL_TEST(the_pool_reaches_each_tool_as_one_argument),
        POOL_TEST(a_silent_negotiator_gives_the_local_configuration),
        POOL_TEST(an_empty_queue_is_captured),
        POOL_TEST(a_failure_names_the_tool_and_leaves_nothing),
        POOL_TEST(only_an_empty_folder_is_replaced),
        POOL_TEST(a_live_pool_is_anonymized_without_a_plain_copy),
        POOL_TEST(bad_usage_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
