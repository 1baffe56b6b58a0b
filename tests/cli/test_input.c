/* What haggle match makes of odd and broken dumps, and where its clock comes from. */
#include "tiny_pool.h"

#include <string.h>
#include <time.h>

#define ONE_MATCH MATCH_HEADER "ap#1.0\tann@x\ts\tfree\t1\t\n"

static struct result match(const char *slots, const char *jobs) {
    write_pool("p", slots, jobs);
    return HAGGLE("match", "p", "--format", "tsv");
}

static struct result match_slots(const char *slots) {
    return match(slots, job_ad("ann", 1, 0, ""));
}

static struct result match_jobs(const char *jobs) {
    return match(slot_ad("s", ""), jobs);
}

static void a_bad_line_is_an_error(void **state) {
    (void)state;
    const struct result result = match_slots(slot_ad("s", "Error: timeout\n"));
    assert_refused(result, "haggle: p/slots.ads:8: ");
    assert_contains(result.err, "Name = value");
    assert_refused(match_jobs(job_ad("ann", 1, 0, "A = 1\n= 2\n")), "p/jobs.ads:9: ");
}

static void a_bad_value_is_an_error_once_it_is_read(void **state) {
    (void)state;
    assert_string_equal(output_of(match_jobs(job_ad("ann", 1, 0, "Odd = 1 +* 2\n"))), ONE_MATCH);
    assert_refused(HAGGLE("match", "p", "--strict"),
                   "p/jobs.ads:8: the value of Odd does not parse");
    write_file("p/slots.ads", slot_ad("s", "Requirements = TARGET.Odd > 0\n"));
    assert_refused(HAGGLE("match", "p"), "p/jobs.ads:8: the value of Odd does not parse");
    assert_refused(match_slots(slot_ad("s", "Requirements = (true\n")), "p/slots.ads:8: ");
    assert_refused(match_jobs(job_ad("ann", 1, 0, "Requirements = (true\n")), "p/jobs.ads:8: ");
}

static void a_cut_file_is_an_error(void **state) {
    (void)state;
    for (const char *const *end = ARGUMENTS("Nam", "Name =", "Name = \"sl", "Start = (a &&"); *end;
         end++) {
        assert_refused(match_slots(formatted("%s%s", slot_ad("s", ""), *end)), "p/slots.ads:9: ");
    }
}

static void the_last_newline_may_be_missing(void **state) {
    (void)state;
    assert_string_equal(output_of(match_slots("Name = \"s\"\nCpus = 1\nRequirements = true")),
                        ONE_MATCH);
}

static void a_string_may_span_lines(void **state) {
    (void)state;
    assert_string_equal(
        output_of(match_slots(slot_ad("s", "Why = \"a\n\nRequirements = false\"\n"))), ONE_MATCH);
    write_file("p/slots.ads", read_file(SAMPLES "/broken-slot.ads"));
    json_t *cycle = parse_json(HAGGLE("match", "p", "--format", "json", "--strict").out);
    assert_int_equal(json_integer_value(json_at(cycle, "pool.slots")), 2);
}

static void the_last_of_a_repeated_attribute_counts(void **state) {
    (void)state;
    assert_string_equal(output_of(match_slots(slot_ad("first", "NAME = \"s\"\n"))), ONE_MATCH);
}

static void a_queue_needs_requirements(void **state) {
    (void)state;
    const struct result result =
        match_jobs("ClusterId = 1\nProcId = 0\nJobStatus = 1\nOwner = \"ann\"\n");
    assert_refused(result, "p/jobs.ads:1: this job has no usable Requirements");
    assert_contains(result.err, "condor_q -global -allusers -long");
}

static void an_empty_queue_has_no_matches(void **state) {
    (void)state;
    assert_string_equal(output_of(match_jobs("All queues are empty\n")), MATCH_HEADER);
    assert_string_equal(output_of(match_jobs("")), MATCH_HEADER);
    assert_contains(output_of(HAGGLE("match", "p")), "Matches   0\n");
}

static void only_the_slots_of_an_any_dump_count(void **state) {
    (void)state;
    write_pool("p", read_file(SAMPLES "/any-dump.ads"), "");
    const struct result result = HAGGLE("match", "p", "--format", "json");
    assert_int_equal(result.status, 0);
    assert_int_equal(json_integer_value(json_at(parse_json(result.out), "pool.slots")), 3);
    assert_contains(result.err, "p/slots.ads:26: warning: slot1_4@pilot_9@n1.example is a dynamic");
    assert_lacks(result.err, "duplicate");
    assert_string_equal(output_of(match_slots(formatted(
                            "%s%s", slot_ad("d", "MyType = \"StartD\"\n"), slot_ad("s", "")))),
                        ONE_MATCH);
}

static void a_duplicate_name_draws_a_warning(void **state) {
    (void)state;
    const struct result result = match_slots(formatted("%s%s", slot_ad("s", ""), slot_ad("s", "")));
    assert_int_equal(result.status, 0);
    assert_string_equal(result.out, ONE_MATCH);
    assert_contains(result.err, "p/slots.ads:9: warning: s is a duplicate name");
}

static const char *as_notepad_saves(const char *text) {
    const char *saved = "\xef\xbb\xbf";
    for (const char *end; (end = strchr(text, '\n')); text = end + 1) {
        saved = formatted("%s%.*s\r\n", saved, (int)(end - text), text);
    }
    return saved;
}

static void windows_files_give_the_same_matches(void **state) {
    (void)state;
    for (const char *const *name =
             ARGUMENTS("slots.ads", "jobs.ads", "priorities.ads", "pool.conf");
         *name; name++) {
        write_file(formatted("p/%s", *name),
                   as_notepad_saves(read_file(formatted("%s/%s", EXAMPLE_POOL, *name))));
    }
    assert_string_equal(output_of(HAGGLE("match", "p", "--format", "tsv")),
                        output_of(HAGGLE("match", EXAMPLE_POOL, "--format", "tsv")));
}

static json_int_t clock_with(const char *variable) {
    const struct invocation invocation = {
        ARGUMENTS(HAGGLE_PROGRAM, "match", "p", "--format", "json"), .variable = variable};
    return json_integer_value(json_at(parse_json(output_of(invoke(invocation))), "pool.now"));
}

static void the_clock_is_set_or_the_newest_in_the_ads(void **state) {
    (void)state;
    const char *slots = formatted("%s%s", slot_ad("s", "LastHeardFrom = 1000\n"),
                                  slot_ad("t", "MyCurrentTime = 2000\nRequirements = false\n"));
    assert_string_equal(
        output_of(match(slots, job_ad("ann", 1, 0, "Requirements = time() == 2000\n"))), ONE_MATCH);
    write_file("p/jobs.ads", job_ad("ann", 1, 0, "ServerTime = 3000\n"));
    assert_int_equal(clock_with(NULL), 3000);
    write_file("p/pool.conf", "HAGGLE_NOW = 500\n");
    assert_int_equal(clock_with(NULL), 500);
    assert_int_equal(clock_with("HAGGLE_NOW=400"), 400);
    assert_refused(HAGGLE("match", "p", "--set", "HAGGLE_NOW = noon"), "HAGGLE_NOW");
}

static void ads_without_times_get_the_real_clock(void **state) {
    (void)state;
    write_pool("p", slot_ad("s", ""), "");
    const time_t before = time(NULL);
    const json_int_t now = clock_with(NULL);
    assert_true(before <= now && now <= time(NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_bad_line_is_an_error),
        CLI_TEST(a_bad_value_is_an_error_once_it_is_read),
        CLI_TEST(a_cut_file_is_an_error),
        CLI_TEST(the_last_newline_may_be_missing),
        CLI_TEST(a_string_may_span_lines),
        CLI_TEST(the_last_of_a_repeated_attribute_counts),
        CLI_TEST(a_queue_needs_requirements),
        CLI_TEST(an_empty_queue_has_no_matches),
        CLI_TEST(only_the_slots_of_an_any_dump_count),
        CLI_TEST(a_duplicate_name_draws_a_warning),
        CLI_TEST(windows_files_give_the_same_matches),
        CLI_TEST(the_clock_is_set_or_the_newest_in_the_ads),
        CLI_TEST(ads_without_times_get_the_real_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
