#include "base/arena.h"
#include "base/guard.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static void allocations_are_aligned_and_apart(void **state) {
    (void)state;
    enum { COUNT = 250 };
    struct arena arena = {0};
    unsigned char *blocks[COUNT];
    for (size_t i = 0; i < COUNT; i++) { /* about 5 MB, over several chunks */
        blocks[i] = i % 2 ? arena_aligned(&arena, i * i + 1) : arena_alloc(&arena, i * i + 1);
        assert_int_equal((uintptr_t)blocks[i] % (i % 2 ? CACHE_LINE : ARENA_ALIGNMENT), 0);
        memset(blocks[i], (int)i, i * i + 1);
    }
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(blocks[i][0], i);
        assert_int_equal(blocks[i][i * i], i);
    }
    arena_release(&arena);
}

static void rewinding_keeps_what_came_before_and_reuses_the_rest(void **state) {
    (void)state;
    enum { LARGE = 1 << 20 };
    struct arena arena = {0};
    const char *kept = arena_copy(&arena, "kept", 5);
    const struct arena_mark mark = arena_mark(&arena);
    const void *small = memset(arena_alloc(&arena, 100), 1, 100);
    const void *large = memset(arena_alloc(&arena, LARGE), 1, LARGE);
    arena_rewind(&arena, mark);
    assert_ptr_equal(arena_alloc(&arena, 100), small);
    const char *zeroed = ARENA_ARRAY(&arena, char, LARGE);
    assert_ptr_equal(zeroed, large);
    assert_null(memchr(zeroed, 1, LARGE));
    assert_string_equal(kept, "kept");
    arena_release(&arena);
}

static void an_empty_arena_can_be_marked_and_a_released_one_used(void **state) {
    (void)state;
    struct arena arena = {0};
    const struct arena_mark mark = arena_mark(&arena);
    const void *first = arena_alloc(&arena, 8);
    arena_alloc(&arena, 1 << 20);
    arena_rewind(&arena, mark);
    assert_ptr_equal(arena_alloc(&arena, 8), first);
    arena_release(&arena);
    assert_string_equal(arena_copy(&arena, "again", 6), "again");
    arena_release(&arena);
}

static void lists_keep_their_items_as_they_grow(void **state) {
    (void)state;
    struct arena arena = {0};
    LIST(size_t) list = {0};
    for (size_t i = 0; i < 1000; i++) {
        LIST_PUSH(&arena, &list, i * 3);
    }
    assert_int_equal(list.count, 1000);
    for (size_t i = 0; i < list.count; i++) {
        assert_int_equal(list.items[i], i * 3);
    }
    arena_release(&arena);
}

static void ask_for_too_much(void *arena) {
    arena_alloc(arena, SIZE_MAX / 4);
}

static void ask_for_an_overflowing_array(void *arena) {
    arena_array(arena, SIZE_MAX / 2 + 2, 2);
}

static void survive_an_inner_failure(void *arena) {
    assert_false(guarded(ask_for_too_much, arena));
}

static void fail_after_an_inner_failure(void *arena) {
    survive_an_inner_failure(arena);
    ask_for_too_much(arena);
}

static void running_out_unwinds_to_the_nearest_guard(void **state) {
    (void)state;
    struct arena arena = {0};
    assert_false(guarded(ask_for_an_overflowing_array, &arena));
    assert_true(guarded(survive_an_inner_failure, &arena));
    assert_false(guarded(fail_after_an_inner_failure, &arena));
    assert_string_equal(arena_copy(&arena, "usable", 7), "usable");
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(allocations_are_aligned_and_apart),
        cmocka_unit_test(rewinding_keeps_what_came_before_and_reuses_the_rest),
        cmocka_unit_test(an_empty_arena_can_be_marked_and_a_released_one_used),
        cmocka_unit_test(lists_keep_their_items_as_they_grow),
        cmocka_unit_test(running_out_unwinds_to_the_nearest_guard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
