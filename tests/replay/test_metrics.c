/* The summary's arithmetic, on jobs and totals that are made up. */
#include "effort.h"
#include "replay/metrics.h"
#include "replay/periods.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>
#include <math.h>

static int ascending(const void *a, const void *b) {
    const double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static void check_percentile(double estimate, const double *sorted, size_t count, double percent) {
    const double exact = sorted[(size_t)ceil((double)count * percent / 100) - 1];
    if (estimate > exact || estimate < exact * 0.992 - 0.001) {
        fail_msg("percentile %g of %zu waits is %g, not %g", percent, count, exact, estimate);
    }
}

static void percentiles_are_close_below_those_of_a_sorted_list(void **state) {
    (void)state;
    static double all[2000];
    struct arena arena = {0};
    for (uint64_t seed = 1; seed <= CASES(100); seed++) {
        struct waits waits = {0};
        const size_t count = 1 + hash_mix(seed, 0) % COUNT_OF(all);
        for (size_t i = 0; i < count; i++) {
            const uint64_t bits = hash_mix(seed, i + 1);
            all[i] = bits % 8 ? ldexp((double)(bits >> 40), (int)(bits / 8 % 40) - 36) : 0;
            waits_add(&waits, &arena, all[i]);
        }
        qsort(all, count, sizeof *all, ascending);
        const haggle_waits described = waits_describe(&waits);
        check_percentile(described.median, all, count, 50);
        check_percentile(described.p90, all, count, 90);
        check_percentile(described.p95, all, count, 95);
        check_percentile(described.p99, all, count, 99);
        assert_true(described.longest == all[count - 1]);
        arena_release(&arena);
    }
}

static void short_whole_waits_are_exact(void **state) {
    (void)state;
    struct arena arena = {0};
    struct waits waits = {0};
    assert_true(waits_describe(&waits).mean == 0 && waits_describe(&waits).p99 == 0);
    for (int seconds = 200; seconds >= 1; seconds--) {
        waits_add(&waits, &arena, seconds);
    }
    const haggle_waits described = waits_describe(&waits);
    assert_int_equal(described.jobs, 200);
    assert_true(described.mean == 100.5 && described.median == 100 && described.p90 == 180);
    assert_true(described.p95 == 190 && described.p99 == 198 && described.longest == 200);
    arena_release(&arena);
}

static void more_jobs_take_no_more_memory(void **state) {
    (void)state;
    struct arena arena = {0};
    struct metrics metrics = {.arena = &arena};
    struct arena_mark settled = {0};
    char why[32];
    for (uint32_t i = 0; i < 40000; i++) {
        snprintf(why, sizeof why, "reason %u", i);
        metrics_add(&metrics, &(struct job_report){.submitter = i % 7,
                                                   .fate = i % 10 ? FATE_COMPLETED : FATE_REMOVED,
                                                   .why = why,
                                                   .request_cpus = 1 + i % 3,
                                                   .starts = 1,
                                                   .first_start = i % 100});
        settled = i == 10000 ? arena_mark(&arena) : settled;
    }
    assert_ptr_equal(arena_mark(&arena).next, settled.next);

    const struct submitter_report submitters[7] = {0};
    const struct simulation_result result = {
        .pool = {.time = 1, .submitters = submitters, .submitter_count = COUNT_OF(submitters)}};
    const haggle_simulation_summary summary = metrics_summarize(&metrics, &result, &arena);
    assert_int_equal(summary.outcomes[HAGGLE_OUTCOME_REMOVED], 4000);
    assert_int_equal(summary.unfinished_count, 101);
    assert_string_equal(summary.unfinished[0].why, "other reasons");
    assert_int_equal(summary.unfinished[0].count, 3900);
    assert_int_equal(summary.size_count, 3);
    assert_true(summary.size_waits[2].most_cpus == 4);
    assert_int_equal(summary.size_waits[2].waits.jobs, 13333);
    assert_int_equal(summary.submitter_waits[6].jobs, 5714);
    arena_release(&arena);
}

static void a_period_has_the_means_since_the_last(void **state) {
    (void)state;
    struct arena arena = {0};
    struct periods periods = {0};
    struct submitter_report submitters[] = {{.name = TEXT("a"), .promised = 40, .delivered = 20},
                                            {.name = TEXT("b"), .promised = 60}};
    struct pool_report pool = {.time = 10,
                               .sum.cpus_used = 20,
                               .counts.started = 3,
                               .submitters = submitters,
                               .submitter_count = 1};
    haggle_period period = periods_next(&periods, &pool, &arena);
    assert_true(period.mean.cpus_used == 2 && period.shares[0].promised == 4);

    pool.time = 30;
    pool.sum.cpus_used = submitters[0].delivered = 120;
    pool.counts.started = 4;
    pool.submitter_count = 2;
    period = periods_next(&periods, &pool, &arena);
    assert_true(period.start == 10 && period.end == 30 && period.mean.cpus_used == 5);
    assert_int_equal(period.events.starts, 1);
    assert_true(period.shares[0].promised == 0 && period.shares[0].delivered == 5);
    assert_string_equal(period.shares[1].submitter, "b");
    assert_true(period.shares[1].promised == 3);
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(percentiles_are_close_below_those_of_a_sorted_list),
        cmocka_unit_test(short_whole_waits_are_exact),
        cmocka_unit_test(more_jobs_take_no_more_memory),
        cmocka_unit_test(a_period_has_the_means_since_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
