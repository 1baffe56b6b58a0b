/* The counters here are not atomic, so that TSan sees any ordering that the workers fail to give.
 */
#include "base/guard.h"
#include "base/workers.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

enum { TEAM = 8 };

struct roll {
    struct workers *workers;
    unsigned calls[TEAM];
    pthread_t threads[TEAM];
    unsigned failing;
};

static void answer(void *argument, unsigned worker) {
    struct roll *roll = argument;
    roll->calls[worker]++;
    roll->threads[worker] = pthread_self();
}

static void each_worker_runs_each_task_on_its_own_thread(void **state) {
    (void)state;
    struct roll roll = {.workers = workers_create(TEAM, NULL)};
    assert_int_equal(workers_count(roll.workers), TEAM);
    for (unsigned round = 1; round <= 200; round++) {
        workers_run(roll.workers, answer, &roll);
        for (unsigned i = 0; i < TEAM; i++) {
            assert_int_equal(roll.calls[i], round);
            assert_int_equal(pthread_equal(roll.threads[i], pthread_self()) != 0, i == 0);
        }
    }
    workers_destroy(roll.workers);
}

static void visit(void *visits, unsigned worker, size_t item) {
    (void)worker;
    ((unsigned char *)visits)[item]++;
}

static void each_item_is_claimed_once(void **state) {
    (void)state;
    enum { MOST = 50000 };
    const size_t counts[] = {0, 1, 2, TEAM + 1, MOST};
    struct workers *workers = workers_create(TEAM, NULL);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        unsigned char visits[MOST + 1] = {0};
        workers_for_each(workers, counts[i], visit, visits);
        for (size_t item = 0; item <= MOST; item++) {
            assert_int_equal(visits[item], item < counts[i]);
        }
    }
    workers_destroy(workers);
}

static void answer_or_run_out(void *argument, unsigned worker) {
    const struct roll *roll = argument;
    answer(argument, worker);
    if (worker == roll->failing) {
        out_of_memory();
    }
}

static void call_the_roll(void *argument) {
    const struct roll *roll = argument;
    workers_run(roll->workers, answer_or_run_out, argument);
}

static void running_out_of_memory_reaches_the_caller_after_all_have_ended(void **state) {
    (void)state;
    struct roll roll = {.workers = workers_create(TEAM, NULL)};
    for (; roll.failing <= TEAM; roll.failing++) {
        assert_int_equal(guarded(call_the_roll, &roll), roll.failing == TEAM);
        for (unsigned i = 0; i < TEAM; i++) {
            assert_int_equal(roll.calls[i], roll.failing + 1);
        }
    }
    workers_destroy(roll.workers);
}

static void the_count_is_bounded(void **state) {
    (void)state;
    haggle_error error;
    assert_null(workers_create(MAX_WORKERS + 1, &error));
    assert_int_equal(error.status, HAGGLE_BAD_INPUT);
    struct workers *workers = workers_create(0, &error);
    assert_in_range(workers_count(workers), 1, MAX_WORKERS);
    workers_destroy(workers);
    workers_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_worker_runs_each_task_on_its_own_thread),
        cmocka_unit_test(each_item_is_claimed_once),
        cmocka_unit_test(running_out_of_memory_reaches_the_caller_after_all_have_ended),
        cmocka_unit_test(the_count_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
