#include "base/error.h"
#include "base/name.h"

#include <errno.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

static void order_is_that_of_the_c_library(void **state) {
    (void)state;
    const char *const words[] = {"", "a", "A", "ab", "aB", "b", "_", "Z", "\xe9", "@", "`"};
    for (size_t i = 0; i < COUNT_OF(words) * COUNT_OF(words); i++) {
        const char *a = words[i / COUNT_OF(words)];
        const char *b = words[i % COUNT_OF(words)];
        assert_int_equal(text_compare(text_of(a), text_of(b)) < 0, strcmp(a, b) < 0);
        assert_int_equal(text_equal(text_of(a), text_of(b)), strcmp(a, b) == 0);
        assert_int_equal(text_compare_nocase(text_of(a), text_of(b)) < 0, strcasecmp(a, b) < 0);
        assert_int_equal(text_equal_nocase(text_of(a), text_of(b)), strcasecmp(a, b) == 0);
    }
}

static void trimming_and_splitting(void **state) {
    (void)state;
    assert_true(text_equal(text_trim(TEXT(" \t a b\r\n")), TEXT("a b")));
    assert_int_equal(text_trim(TEXT(" \n")).size, 0);

    struct text rest = TEXT(", a,,b\0c ,");
    struct text item;
    assert_true(text_next_item(&rest, ", ", &item) && text_equal(item, TEXT("a")));
    assert_true(text_next_item(&rest, ", ", &item) && text_equal(item, TEXT("b\0c")));
    assert_false(text_next_item(&rest, ", ", &item));
}

static void names_ignore_case_and_nothing_else(void **state) {
    (void)state;
    const char lower[] = "requestmemory_of_a_job";
    const char upper[] = "REQUESTMEMORY_OF_A_JOB";
    for (size_t size = 1; size < sizeof lower; size++) {
        const struct name name = name_of((struct text){lower, size});
        const struct name same = name_of((struct text){upper, size});
        const struct name shorter = name_of((struct text){lower, size - 1});
        assert_true(name_equal(&name, &same));
        assert_int_not_equal(name.hash, shorter.hash);
    }
    const struct name at = NAME("a@"); /* these two differ in the bit that case does */
    const struct name backquote = NAME("a`");
    assert_false(name_equal(&at, &backquote));
}

static void buffers_grow_and_end_with_a_nul(void **state) {
    (void)state;
    struct arena arena = {0};
    struct text_buffer buffer = {.arena = &arena};
    assert_string_equal(buffer_text(&buffer).data, "");
    for (int i = 0; i < 1000; i++) {
        buffer_format(&buffer, "%03d", i);
        buffer_add_char(&buffer, ',');
        buffer_add(&buffer, TEXT(" "));
    }
    assert_int_equal(strlen(buffer_text(&buffer).data), 5000);
    assert_memory_equal(buffer.data, "000, 001, ", 10);
    assert_string_equal(buffer.data + 4990, "998, 999, ");
    assert_string_equal(text_format(&arena, "%s-%d", "a", 1).data, "a-1");
    assert_string_equal(text_copy(&arena, (struct text){"abc", 2}).data, "ab");
    arena_release(&arena);
}

static void errors_carry_place_and_cause(void **state) {
    (void)state;
    haggle_error error;
    assert_false((fail)(&error, "f", 7, "%d bad", 2)); /* not cmocka's macro */
    assert_int_equal(error.status, HAGGLE_BAD_INPUT);
    assert_int_equal(error.line, 7);
    assert_string_equal(error.file, "f");
    assert_string_equal(error.message, "2 bad");

    assert_false(fail_system(&error, NULL, "open it", ENOENT));
    assert_int_equal(error.status, HAGGLE_SYSTEM_ERROR);
    assert_string_equal(error.file, "");
    assert_string_equal(error.message, "cannot open it: No such file or directory");
    assert_false(fail_system(&error, NULL, "grow", ENOMEM));
    assert_int_equal(error.status, HAGGLE_NO_MEMORY);
    assert_false(fail_system(NULL, NULL, "report", EIO));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(order_is_that_of_the_c_library),
        cmocka_unit_test(trimming_and_splitting),
        cmocka_unit_test(names_ignore_case_and_nothing_else),
        cmocka_unit_test(buffers_grow_and_end_with_a_nul),
        cmocka_unit_test(errors_carry_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
