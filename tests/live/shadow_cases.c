/* Shadow mode, beside a log in the words of HTCondor 25. */
#include "mock_pool.h"

#include <stdio.h>
#include <time.h>

struct story {
    struct mock_pool *pool;
    struct text_buffer log;
};

__attribute__((format(printf, 2, 3))) static void tell(struct story *story, const char *format,
                                                       ...) {
    char line[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    buffer_format(&story->log, "(%lld) %s\n", (long long)time(NULL), line);
}

/* Three slots, of which the last two tie for the best; ann has a job in each of two clusters. */
static struct story begin(struct mock_pool *pool) {
    mock_pool_start(pool, "NEGOTIATOR_PRE_JOB_RANK = MY.Speed");
    mock_add_slot(pool, "slow", "Speed = 1");
    mock_add_slot(pool, "fast1", "Speed = 2");
    mock_add_slot(pool, "fast2", "Speed = 2");
    mock_add_jobs(pool, 0, 1, "");
    mock_add_jobs(pool, 0, 1, "");
    struct story story = {pool, {.arena = &pool->arena}};
    tell(&story, "---------- Started Negotiation Cycle ----------");
    tell(&story, "  Sorting 4 ads ...");
    tell(&story, "Public ads include 1 submitter, 3 startd");
    tell(&story, "  Negotiating with ann@pool at <127.0.0.1:%d>", pool->schedds[0].peer.port);
    return story;
}

static void match(struct story *story, int cluster, const char *slot) {
    tell(story, "    Request %05d.00000: autocluster %d (request count 1 of 1)", cluster, cluster);
    tell(story, "      Matched %d.0 ann@pool <127.0.0.1:%d> preempting none <127.0.0.1:1> %s",
         cluster, story->pool->schedds[0].peer.port, slot);
}

static void finish(struct story *story, bool rotates, unsigned ties, unsigned changes,
                   unsigned faults) {
    struct mock_pool *pool = story->pool;
    tell(story, "---------- Finished Negotiation Cycle ----------");
    assert_true(mock_shadow_cycle(pool, buffer_text(&story->log).data, rotates));
    assert_holds(
        LOGGED(pool),
        text_format(&pool->arena, "ties %u, changes %u, faults %u\n", ties, changes, faults).data);
    assert_int_equal(pool->report.faults, faults);
}

static void it_agrees_and_only_reads(void **state) {
    struct mock_pool *pool = *state;
    struct story story = begin(pool);
    match(&story, 1, "fast1");
    match(&story, 2, "fast2");
    finish(&story, true, 0, 0, 0);
    assert_holds(LOGGED(pool), "would match: job 1 of request 2.0 of ann@pool: fast2\n");
    assert_int_equal(pool->report.stock_matches, 2);
    assert_int_equal(occurrences(HEARD(pool->collectors[0]), "command "), 1);
    assert_holds(HEARD(pool->collectors[0]), "command 53\n");
    assert_holds(HEARD(pool->collectors[0]), "SendPrivateAttributes = false\n");
    assert_int_equal(occurrences(HEARD(pool->schedds[0].peer), "command 516\n"), 1);
    assert_int_equal(pool->schedds[0].peer.connections, 0);
    assert_null(fopen(mock_path(pool, "Accountantnew.log"), "re"));
}

static void the_other_of_two_equal_slots_is_a_tie(void **state) {
    struct story story = begin(*state);
    match(&story, 1, "fast2");
    match(&story, 2, "fast1");
    finish(&story, false, 2, 0, 0);
}

static void a_worse_slot_is_a_fault(void **state) {
    struct story story = begin(*state);
    match(&story, 1, "fast1");
    match(&story, 2, "slow");
    finish(&story, false, 0, 0, 1);
    assert_holds(LOGGED(story.pool),
                 "FAULT: job 1 of request 2.0 of ann@pool: HTCondor slow, haggle fast2\n");
}

static void unless_the_better_one_has_just_changed(void **state) {
    struct story story = begin(*state);
    story.pool->slots.items[2].attributes = "Speed = 2\nLastHeardFrom = time() + 1";
    match(&story, 1, "fast1");
    match(&story, 2, "slow");
    finish(&story, false, 0, 1, 0);
}

static void a_change_elsewhere_excuses_nothing(void **state) {
    struct story story = begin(*state);
    story.pool->slots.items[1].attributes = "Speed = 2\nLastHeardFrom = time() + 1";
    match(&story, 1, "fast1");
    match(&story, 2, "slow");
    finish(&story, false, 0, 0, 1);
}

static void nor_does_a_change_that_both_saw(void **state) {
    struct story story = begin(*state);
    story.pool->slots.items[0].attributes = "Speed = 1\nLastHeardFrom = time() + 1";
    match(&story, 1, "fast1");
    match(&story, 2, "slow");
    finish(&story, false, 0, 0, 1);
}

static void a_job_that_has_left_is_a_change(void **state) {
    struct story story = begin(*state);
    match(&story, 9, "fast1");
    match(&story, 1, "fast2");
    match(&story, 2, "slow");
    finish(&story, false, 1, 2, 0);
}

static void a_slot_without_a_claim_is_no_disagreement(void **state) {
    struct story story = begin(*state);
    tell(&story, "      fast1 has no claim id");
    match(&story, 1, "fast2");
    match(&story, 2, "slow");
    finish(&story, false, 0, 0, 0);
}

static void stopping_short_of_the_share_is_a_fault(void **state) {
    struct story story = begin(*state);
    match(&story, 1, "fast1");
    tell(&story, "    Reached submitter resource limit: 1.000000 ... stopping");
    finish(&story, false, 0, 0, 1);
    assert_holds(LOGGED(story.pool), "request 2.0 of ann@pool: HTCondor no slot, haggle fast2\n");
}

static void a_job_that_the_schedd_held_back_is_not_offered(void **state) {
    struct story story = begin(*state);
    match(&story, 1, "fast1");
    finish(&story, false, 0, 0, 0);
}

static void an_aborted_cycle_is_not_compared(void **state) {
    struct story story = begin(*state);
    tell(&story, "Aborting negotiation cycle");
    assert_false(mock_shadow_cycle(story.pool, buffer_text(&story.log).data, false));
    assert_string_equal(story.pool->error.message, "HTCondor did not finish its cycle");
}

int run_shadow_cases(void) {
    const struct CMUnitTest tests[] = {
        POOL_TEST(it_agrees_and_only_reads),
        POOL_TEST(the_other_of_two_equal_slots_is_a_tie),
        POOL_TEST(a_worse_slot_is_a_fault),
        POOL_TEST(unless_the_better_one_has_just_changed),
        POOL_TEST(a_change_elsewhere_excuses_nothing),
        POOL_TEST(nor_does_a_change_that_both_saw),
        POOL_TEST(a_job_that_has_left_is_a_change),
        POOL_TEST(a_slot_without_a_claim_is_no_disagreement),
        POOL_TEST(stopping_short_of_the_share_is_a_fault),
        POOL_TEST(a_job_that_the_schedd_held_back_is_not_offered),
        POOL_TEST(an_aborted_cycle_is_not_compared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
