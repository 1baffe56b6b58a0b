/* Matching takes no mutex, and allocates only to set itself up. */
#include "haggle/match.h"
#include "lock_counter.h"
#include "tiny_pool.h"

#include <pthread.h>

enum { THREADS = 4 };

static void the_counter_fires(void **state) {
    (void)state;
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    take_lock_counts();
    pthread_mutex_lock(&mutex);
    assert_int_not_equal(pthread_mutex_trylock(&mutex), 0);
    pthread_mutex_unlock(&mutex);
    json_decref(json_array()); /* allocates in another library */
    const struct lock_counts counts = take_lock_counts();
    assert_int_equal(counts.locks, 2);
    assert_true(counts.allocations > 0);
}

/* Each job is a request of its own, and gets a slot. */
static struct lock_counts counts_of_cycle(int size, const char *clause) {
    const char *slots = "", *jobs = "";
    for (int i = 0; i < size; i++) {
        slots = formatted("%s%s", slots, slot_ad(formatted("s%d", i), ""));
        const char *more = formatted("Requirements = TARGET.Memory > %d && %s\n", i, clause);
        jobs = formatted("%s%s", jobs, job_ad(i % 2 ? "ann" : "ben", i + 1, 0, more));
    }
    write_pool("p", slots, jobs);
    haggle_snapshot *snapshot;
    haggle_cycle *cycle;
    const haggle_snapshot_options options = {.folder = "p", .threads = THREADS};
    assert_int_equal(haggle_snapshot_load(&options, &snapshot, NULL), HAGGLE_OK);
    take_lock_counts();
    const haggle_status status = haggle_cycle_run(snapshot, &cycle, NULL);
    const struct lock_counts counts = take_lock_counts();
    assert_int_equal(status, HAGGLE_OK);
    size_t matches;
    haggle_cycle_matches(cycle, &matches);
    assert_int_equal(matches, size);
    haggle_cycle_destroy(cycle);
    haggle_snapshot_destroy(snapshot);
    return counts;
}

static void matching_takes_no_lock(void **state) {
    (void)state;
    static const char clause[] = "!stringListMember(toUpper(TARGET.Name), \"A,B\")";
    const struct lock_counts small = counts_of_cycle(2, clause),
                             large = counts_of_cycle(300, clause);
    assert_int_equal(small.locks + large.locks, 0);
    assert_int_equal(large.allocations, small.allocations);
}

static void patterns_take_no_lock(void **state) {
    (void)state;
    assert_int_equal(counts_of_cycle(300, "regexp(\"^s[0-9]+$\", TARGET.Name)").locks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(the_counter_fires),
        CLI_TEST(matching_takes_no_lock),
        CLI_TEST(patterns_take_no_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
