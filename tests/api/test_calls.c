/* The promises of the public headers. */
#include "haggle/diff.h"
#include "haggle/match.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void assert_same_matches(const haggle_cycle *first, const haggle_cycle *second) {
    size_t count, second_count;
    const haggle_match *a = haggle_cycle_matches(first, &count);
    const haggle_match *b = haggle_cycle_matches(second, &second_count);
    assert_int_equal(count, 9); /* as HTCondor's */
    assert_int_equal(second_count, count);
    for (size_t i = 0; i < count; i++) {
        assert_true(a[i].cluster == b[i].cluster && a[i].proc == b[i].proc);
        assert_true(a[i].kind == b[i].kind && a[i].weight == b[i].weight);
        assert_string_equal(a[i].schedd, b[i].schedd);
        assert_string_equal(a[i].submitter, b[i].submitter);
        assert_string_equal(a[i].slot, b[i].slot);
        assert_string_equal(a[i].preempts, b[i].preempts);
    }
}

/* The first cycle carves a slot, preempts a job and uses up a limit; none of that may stay. */
static void a_snapshot_is_left_as_it_was_and_cycles_outlive_it(void **state) {
    (void)state;
    haggle_snapshot *snapshot;
    haggle_cycle *first, *second;
    haggle_diff *diff;
    const haggle_snapshot_options options = {.folder = EXAMPLE_POOL};
    assert_int_equal(haggle_snapshot_load(&options, &snapshot, NULL), HAGGLE_OK);
    assert_int_equal(haggle_cycle_run(snapshot, &first, NULL), HAGGLE_OK);
    assert_int_equal(haggle_diff_snapshots(snapshot, snapshot, &diff, NULL), HAGGLE_OK);
    assert_int_equal(haggle_cycle_run(snapshot, &second, NULL), HAGGLE_OK);
    haggle_snapshot_destroy(snapshot);
    assert_same_matches(first, second);
    assert_int_equal(haggle_diff_describe(diff)->difference_count, 0);
    haggle_cycle_destroy(first);
    haggle_cycle_destroy(second);
    haggle_diff_destroy(diff);
}

static void a_failure_gives_a_status_and_null(void **state) {
    haggle_snapshot *snapshot = (haggle_snapshot *)state;
    assert_int_equal(haggle_snapshot_load(&(haggle_snapshot_options){0}, &snapshot, NULL),
                     HAGGLE_BAD_INPUT);
    assert_null(snapshot);
    haggle_snapshot_destroy(snapshot);

    haggle_error error;
    const haggle_snapshot_options absent = {.folder = EXAMPLE_POOL "/absent"};
    assert_int_equal(haggle_snapshot_load(&absent, &snapshot, &error), HAGGLE_SYSTEM_ERROR);
    assert_int_equal(error.status, HAGGLE_SYSTEM_ERROR);
    assert_string_equal(error.file, absent.folder);

    haggle_config *config = (haggle_config *)state;
    const char *const malformed = "no sign";
    const haggle_config_options options = {.overrides = &malformed, .override_count = 1};
    assert_int_equal(haggle_config_load(&options, NULL, NULL, &config, NULL), HAGGLE_BAD_INPUT);
    assert_null(config);
    haggle_config_destroy(config);
    haggle_cycle_destroy(NULL);
    haggle_diff_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_is_left_as_it_was_and_cycles_outlive_it),
        cmocka_unit_test(a_failure_gives_a_status_and_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
