/* The lazily ordered match list against a sorted array. */
#include "base/sort.h"
#include "match/match_list.h"
#include "random_ads.h"

#include <float.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { BATCHES = 5, ROWS = BATCHES * LANES, SEEDS = 200 };

struct model {
    struct candidate entries[ROWS];
    size_t count;
};

static int best_first(const void *first, const void *second) {
    const struct candidate *a = first, *b = second;
    for (unsigned key = 0; key < KEYS; key++) {
        if (a->keys[key] != b->keys[key]) {
            return a->keys[key] > b->keys[key] ? -1 : 1;
        }
    }
    return 0;
}

/* Few distinct values, so that most keys tie. */
static struct candidate random_candidate(struct dice *dice, uint32_t row,
                                         enum preemption_kind kind) {
    struct candidate candidate = {.row = row};
    for (unsigned key = 0; key < KEYS; key++) {
        candidate.keys[key] = (double)roll(dice, 3) - 1;
    }
    candidate.keys[KEY_PREEMPTION_KIND] = kind;
    candidate.keys[KEY_PREEMPTION] =
        kind == PREEMPT_NOTHING ? -FLT_MAX : candidate.keys[KEY_PREEMPTION];
    return candidate;
}

static void fill(struct match_list *list, struct model *model, struct dice *dice,
                 union lane keys[KEYS][ROWS]) {
    for (uint32_t batch = 0; batch < BATCHES; batch++) {
        struct candidate_batch found = {.batch = batch,
                                        .rows = roll_bits(dice) >> roll(dice, LANES)};
        for (uint64_t rest = found.rows; rest;) {
            const unsigned lane = take_lane(&rest);
            const enum preemption_kind kind = roll(dice, 3);
            const struct candidate candidate = model->entries[model->count++] =
                random_candidate(dice, batch * LANES + lane, kind);
            found.for_priority |= (uint64_t)(kind == PREEMPT_FOR_PRIORITY) << lane;
            found.for_rank |= (uint64_t)(kind == PREEMPT_FOR_RANK) << lane;
            for (unsigned key = 0; key < KEYS; key++) {
                keys[key][candidate.row].real = candidate.keys[key];
                found.keys[key] = &keys[key][batch * LANES];
            }
        }
        if (found.rows) {
            match_list_add(list, &found);
        }
    }
}

static void follows_a_sorted_array(void **state) {
    (void)state;
    static union lane keys[KEYS][ROWS];
    struct matcher matcher = {.table.batches = BATCHES};
    struct match_worker worker = {.matcher = &matcher};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct dice dice = {seed << 32};
        struct match_list list;
        struct model model = {.count = 0};
        matcher.kernels = kernels_for((haggle_simd)(1 + seed % haggle_simd_best()));
        match_list_init(&list, &worker);
        fill(&list, &model, &dice, keys);
        sort_stably(&worker.arena, model.entries, model.count, sizeof *model.entries, best_first);
        struct candidate taken;
        for (size_t head = 0; head < model.count;) {
            assert_true(match_list_pop(&list, &taken));
            assert_int_equal(taken.row, model.entries[head].row);
            assert_int_equal(best_first(&taken, &model.entries[head]), 0);
            if (roll(&dice, 3)) {
                head++;
                continue;
            }
            taken = random_candidate(&dice, taken.row, PREEMPT_NOTHING);
            match_list_put_back(&list, &taken);
            size_t at = head;
            for (; at + 1 < model.count && best_first(&taken, &model.entries[at + 1]) < 0; at++) {
                model.entries[at] = model.entries[at + 1];
            }
            model.entries[at] = taken;
        }
        assert_false(match_list_pop(&list, &taken));
    }
    arena_release(&worker.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(follows_a_sorted_array)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
