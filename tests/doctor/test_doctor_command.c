/* The forms of the report, and what the command refuses. */
#include "pools.h"

#include <string.h>

#define TSV_HEADER "finding\tcount\tunit\tfile\tline\tevidence\tsummary\tremedy\n"

static size_t count_of(const char *text, char wanted) {
    size_t count = 0;
    for (; *text; text++) {
        count += *text == wanted;
    }
    return count;
}

static void a_healthy_pool_gives_an_empty_report(void **state) {
    (void)state;
    write_pool(partitionable_slot("a", 4, ""), idle_job(1, 1, ""), "");
    assert_string_equal(output_of(HAGGLE("doctor", "pool", "--format", "tsv")), TSV_HEADER);
    json_t *findings =
        json_at(parse_json(output_of(HAGGLE("doctor", "pool", "--format", "json"))), "findings");
    assert_true(json_is_array(findings) && json_array_size(findings) == 0);
}

static void evidence_is_a_few_examples_of_all(void **state) {
    (void)state;
    const char *slots = "";
    for (int i = 0; i < 7; i++) {
        slots = ADS(slots, partitionable_slot(formatted("h%d", i), 4, "SlotWeight = 1"));
    }
    write_pool(slots, "", "");
    const struct result result = HAGGLE("doctor", "pool", "--format", "tsv");
    assert_int_equal(result.status, 1);
    assert_contains(result.out,
                    TSV_HEADER "flat-slot-weight\t7\tslots\tpool/slots.ads\t21\tslot1@h0");
    assert_int_equal(count_of(result.out, '\n'), 1 + 5);
}

static void the_table_has_count_evidence_and_remedy(void **state) {
    (void)state;
    write_pool(partitionable_slot("a", 4, ""), "", "");
    const struct result result =
        HAGGLE("doctor", "pool", "--set", "CLAIM_PARTITIONABLE_LEFTOVERS = false");
    assert_int_equal(result.status, 1);
    assert_contains(result.out, "one-job-a-cycle: 1 slot\n");
    assert_contains(result.out, "\n    pool/slots.ads:1: slot1@a needs 4 cycles");
    assert_contains(result.out, "\n  Remedy: Set `CONSUMPTION_POLICY = true`");
}

static void text_from_ads_stays_text(void **state) {
    (void)state;
    write_pool(partitionable_slot("a\tb\033[2J\xff", 4, "SlotWeight = 1"), "", "");
    const char *rows = HAGGLE("doctor", "pool", "--format", "tsv").out;
    assert_int_equal(count_of(rows, '\t'), 2 * 7);
    assert_lacks(rows, "\033");
    assert_lacks(HAGGLE("doctor", "pool").out, "\033");
    assert_contains(text_at(only_finding("flat-slot-weight", 1), "evidence.0.text"), "\\xff");
}

static void a_long_expression_is_cut_short(void **state) {
    (void)state;
    write_pool(
        partitionable_slot("a", 4, formatted("Start = DynamicSlot && \"%0900d\" != \"\"", 0)), "",
        "");
    const char *text = text_at(only_finding("start-never-true", 1), "evidence.0.text");
    assert_in_range(strlen(text), 100, 500);
    assert_string_equal(text + strlen(text) - 4, "0...");
}

static void bad_usage_and_input_are_refused(void **state) {
    (void)state;
    write_pool(partitionable_slot("a", 4, ""), "", "\nCLAIM_PARTITIONABLE_LEFTOVERS = maybe\n");
    assert_refused(HAGGLE("doctor"), "name a snapshot");
    assert_refused(HAGGLE("doctor", "absent"), "absent");
    assert_refused(HAGGLE("doctor", "pool", "--format", "xml"), "xml");
    assert_refused(HAGGLE("doctor", "pool"), "pool.conf:2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_healthy_pool_gives_an_empty_report),
        CLI_TEST(evidence_is_a_few_examples_of_all),
        CLI_TEST(the_table_has_count_evidence_and_remedy),
        CLI_TEST(text_from_ads_stays_text),
        CLI_TEST(a_long_expression_is_cut_short),
        CLI_TEST(bad_usage_and_input_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
