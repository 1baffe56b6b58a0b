#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "capture/pseudonyms.h"

#include <cmocka.h>

static struct arena arena;
static struct pseudonyms names;

static int set_up(void **state) {
    (void)state;
    pseudonyms_init(&names, &arena);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    arena_release(&arena);
    return 0;
}

static struct text replaced(const char *text) {
    struct text_buffer out = {.arena = &arena};
    replace_words(&names, text_of(text), &out);
    return buffer_text(&out);
}

static int sign(int order) {
    return (order > 0) - (order < 0);
}

static void ordered_names_keep_their_order(void **state) {
    (void)state;
    static const char *const all[] = {
        "al@z",   "al2@z",   "al.b@z", "al_b@z",  "al-b@z", "alice@z",    "Bob@z", "CMS@z",
        "Cern@z", "u1@z",    "u10@z",  "u2@z",    "u1a@z",  "40417@z",    "5@z",   "zoe@a.z",
        "zoe@z",  "AL_AN@z", "ALAN@z", "Alice@z", "Zed@z",  "\xc3\xa5s@z"};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        pseudonyms_note(&names, text_of(all[i]), WORD_IDENTITY);
        pseudonyms_order(&names, text_of(all[i]), '\0', false);
    }
    pseudonyms_settle(&names);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        assert_string_not_equal(replaced(all[i]).data, all[i]);
        for (size_t j = 0; j < i; j++) {
            if (sign(text_compare(replaced(all[i]), replaced(all[j]))) !=
                sign(strcmp(all[i], all[j]))) {
                fail_msg("%s and %s changed places", all[i], all[j]);
            }
        }
    }
}

static void spellings_stay_equal_only_up_to_case(void **state) {
    (void)state;
    static const char *const all[] = {"mcadam", "McAdam", "Mcadam", "MCADAM", "mcAdam", "mCadam"};
    pseudonyms_settle(&names);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        for (size_t j = 0; j < i; j++) {
            assert_true(text_equal_nocase(replaced(all[i]), replaced(all[j])));
            assert_false(text_equal(replaced(all[i]), replaced(all[j])));
        }
    }
    assert_false(text_equal_nocase(replaced("mcadam"), replaced("mcadams")));
}

static void amounts_and_versions_stay(void **state) {
    (void)state;
    static const char *const all[] = {"25.14.1", "slot1_12", "x86_64-v3", "docker://",
                                      "<none>",  "0.5, 3",   "[a-z0-9]+", "\\d{2}"};
    pseudonyms_settle(&names);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        assert_string_equal(replaced(all[i]).data, all[i]);
    }
    assert_non_null(strstr(replaced("matlab:2").data, ":2"));
}

static void numbers_in_addresses_and_names_go(void **state) {
    (void)state;
    static const char *const all[] = {"<192.0.2.177:9618>", "ip-192-0-2-177", "2001::177",
                                      "node-177.lab",       "177.16.*",       "/home/41770"};
    pseudonyms_note(&names, TEXT("41770@lab"), WORD_IDENTITY);
    pseudonyms_settle(&names);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        assert_null(strstr(replaced(all[i]).data, "177"));
    }
}

static void a_technical_word_goes_if_it_is_also_a_name(void **state) {
    (void)state;
    pseudonyms_note(&names, TEXT("Rocky Debian"), WORD_TECHNICAL);
    pseudonyms_note(&names, TEXT("rocky@lab"), WORD_IDENTITY);
    pseudonyms_settle(&names);
    assert_string_equal(replaced("Debian").data, "Debian");
    assert_string_not_equal(replaced("Rocky").data, "Rocky");
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(ordered_names_keep_their_order),
        TEST(spellings_stay_equal_only_up_to_case),
        TEST(amounts_and_versions_stay),
        TEST(numbers_in_addresses_and_names_go),
        TEST(a_technical_word_goes_if_it_is_also_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
