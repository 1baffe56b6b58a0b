/* Which files a snapshot is read from, and the forms of the priorities. */
#include "tiny_pool.h"

#include <unistd.h>

/* One slot, which goes to whoever has the better priority; to ann if they tie. */
static void write_contest(void) {
    write_pool("p", slot_ad("s", ""),
               formatted("%s%s", job_ad("ann", 1, 0, ""), job_ad("bob", 2, 0, "")));
}

static void assert_winner(const char *file, const char *priorities, const char *winner) {
    write_file(file, priorities);
    assert_contains(output_of(HAGGLE("match", "p", "--format", "tsv")), winner);
}

#define LOG_START                                                                                  \
    "107 1 CreationTimestamp 1\n101 Customer.ann@x * *\n101 Customer.bob@x * *\n"                  \
    "103 Customer.ann@x PriorityFactor 100.0\n103 Customer.ann@x Priority 2.0\n"                   \
    "103 Customer.bob@x PriorityFactor 10.0\n103 Customer.bob@x Priority 10.0\n"
#define WORSEN_BOB "105\n103 Customer.bob@x Priority 30.0\n"

static void the_accountants_log_has_real_priorities(void **state) {
    (void)state;
    write_contest();
    assert_winner("p/Accountantnew.log", LOG_START, "bob@x");
    assert_winner("p/Accountantnew.log", LOG_START WORSEN_BOB, "bob@x");
    assert_winner("p/Accountantnew.log", LOG_START WORSEN_BOB "106\n", "ann@x");
    assert_winner("p/Accountantnew.log", LOG_START "102 Customer.bob@x\n", "ann@x");
    assert_winner("p/priorities.ads", LOG_START, "bob@x");
}

static void all_accounts_in_one_ad(void **state) {
    (void)state;
    write_contest();
    const char *ann = "Name1 = \"ann@x\"\nPriority1 = 200.0\nPriorityFactor1 = 100.0\n";
    assert_winner(
        "p/priorities.ads",
        formatted("%sName2 = \"bob@x\"\nPriority2 = 100.0\nPriorityFactor2 = 10.0\n", ann),
        "bob@x");
    write_file("p/priorities.ads", formatted("%sName2 = \"bob@x\"\n", ann));
    assert_refused(HAGGLE("match", "p"), "a Priority2");
}

static void a_compressed_name_stands_in_for_an_absent_one(void **state) {
    (void)state;
    write_contest();
    write_file("p/jobs.ads.zst", job_ad("cat", 3, 0, ""));
    assert_winner("p/priorities.ads.gz", LOG_START, "bob@x");
    assert_int_equal(unlink("p/jobs.ads"), 0);
    assert_contains(output_of(HAGGLE("match", "p", "--format", "tsv")), "cat@x");
}

static void one_stream_for_slots_and_jobs(void **state) {
    (void)state;
    write_file("all",
               formatted("%s%s", slot_ad("s", ""), job_ad("ann", 1, 0, "MyType = \"Job\"\n")));
    const struct invocation invocation = {
        ARGUMENTS(HAGGLE_PROGRAM, "match", "--slots", "-", "--jobs", "-", "--format", "tsv"),
        .input = "all"};
    assert_contains(invoke(invocation).out, "ap#1.0\tann@x\ts\t");
}

static void a_projected_queue_is_not_an_empty_one(void **state) {
    (void)state;
    write_contest();
    const char *jobs = SAMPLES "/projected-queue.xml";
    assert_refused(HAGGLE("match", "p", "--jobs", jobs), "4: this job has no usable Requirements");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(the_accountants_log_has_real_priorities),
        CLI_TEST(all_accounts_in_one_ad),
        CLI_TEST(a_compressed_name_stands_in_for_an_absent_one),
        CLI_TEST(one_stream_for_slots_and_jobs),
        CLI_TEST(a_projected_queue_is_not_an_empty_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
