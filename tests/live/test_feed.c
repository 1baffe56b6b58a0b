/* Ads off the wire, in pieces of any size, come out as they were sent. */
#include "effort.h"
#include "ingest/feed.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

struct fixture {
    struct arena arena;
    struct feed feed;
    uint64_t seed;
};

static bool is_hidden(struct text name) {
    return text_equal(name, TEXT("Secret"));
}

static int set_up(void **state) {
    struct fixture *fixture = *state = calloc(1, sizeof *fixture);
    feed_open(&fixture->feed, &(struct feed_options){"a test", 1, haggle_simd_best(), is_hidden});
    return 0;
}

static int tear_down(void **state) {
    struct fixture *fixture = *state;
    feed_close(&fixture->feed);
    arena_release(&fixture->arena);
    free(fixture);
    return 0;
}

static unsigned below(struct fixture *fixture, unsigned limit) {
    return (unsigned)(hash_mix(++fixture->seed, 1) % limit);
}

struct sender {
    bool has_lengths;
    struct text_buffer bytes, expected;
    size_t arrived;
};

static void put_integer(struct sender *sender, uint64_t integer) {
    for (int shift = 56; shift >= 0; shift -= 8) {
        buffer_add_char(&sender->bytes, (char)(integer >> shift));
    }
}

static void put_string(struct sender *sender, struct text string) {
    if (sender->has_lengths) {
        put_integer(sender, string.size + 1);
    }
    buffer_add(&sender->bytes, string);
    buffer_add_char(&sender->bytes, '\0');
}

static void put_line(struct fixture *fixture, struct sender *sender, unsigned number) {
    static const char *const values[] = {"1", "10", "\"a\nb\"", "A + \"x\\y\"", "{1, 2}"};
    const char *value = values[below(fixture, 6) ? number % 5 : below(fixture, 5)];
    const unsigned kind = below(fixture, 40);
    if (kind == 0) {
        put_string(sender, TEXT("ZKM"));
    }
    if (kind == 1 || number == 7) {
        put_string(sender, kind == 1 ? TEXT("prose") : TEXT("Secret = 1"));
        return;
    }
    put_string(sender,
               text_format(&fixture->arena, kind == 2 ? " A%u=%s " : "A%u = %s", number, value));
    buffer_format(&sender->expected, "A%u = %s;", number, value);
}

static void start_ad(struct fixture *fixture, struct sender *sender) {
    const unsigned count = below(fixture, 4) ? 30 : below(fixture, 31);
    sender->bytes = sender->expected = (struct text_buffer){.arena = &fixture->arena};
    sender->arrived = 0;
    put_integer(sender, count);
    for (unsigned i = 0; i < count; i++) {
        put_line(fixture, sender, i);
    }
    /* The two strings after the attributes are no part of the ad, however they look. */
    put_string(sender,
               below(fixture, 2) ? TEXT("") : text_format(&fixture->arena, "A%u = 1", count));
    put_string(sender, TEXT(""));
}

static enum feed_result feed_bytes(struct fixture *fixture, const struct sender *sender,
                                   struct stored_ad *ad, size_t *size) {
    char *copy = arena_array(&fixture->arena, sender->arrived + TEXT_PADDING, 1);
    memcpy(copy, sender->bytes.data, sender->arrived);
    return feed_take(&fixture->feed,
                     (struct feed_input){sender, {copy, sender->arrived}, sender->has_lengths}, ad,
                     size);
}

static const char *described(struct fixture *fixture, const struct stored_ad *ad) {
    struct text_buffer text = {.arena = &fixture->arena};
    for (uint32_t i = 0; i < ad->layout->count; i++) {
        if (ad->layout->names[i]) {
            buffer_format(&text, "%.*s = %.*s;", TEXT_ARGS(ad->layout->names[i]->text),
                          TEXT_ARGS(ad_file_value_text(fixture->feed.file, stored_ad_line(ad, i))));
        }
    }
    return buffer_text(&text).data;
}

static void two_senders_in_random_pieces(void **state) {
    struct fixture *fixture = *state;
    struct sender senders[] = {{.has_lengths = false}, {.has_lengths = true}};
    start_ad(fixture, &senders[0]);
    start_ad(fixture, &senders[1]);
    for (unsigned ads = 0, turn = 0; ads < CASES(4000); turn += below(fixture, 20) == 0) {
        struct sender *sender = &senders[turn % 2];
        sender->arrived += below(fixture, 200);
        const bool is_whole = sender->arrived >= sender->bytes.size;
        sender->arrived = is_whole ? sender->bytes.size : sender->arrived;
        struct stored_ad ad;
        size_t size;
        assert_int_equal(feed_bytes(fixture, sender, &ad, &size),
                         is_whole ? FEED_AD : FEED_NEEDS_MORE);
        if (is_whole) {
            assert_int_equal(size, sender->bytes.size);
            assert_string_equal(described(fixture, &ad), buffer_text(&sender->expected).data);
            start_ad(fixture, sender);
            ads++;
        }
    }
}

static struct stored_ad feed_lines(struct fixture *fixture, const char *lines) {
    struct sender sender = {.bytes.arena = &fixture->arena};
    put_integer(&sender, 3);
    for (struct text rest = text_of(lines), line; text_next_item(&rest, ";", &line);) {
        put_string(&sender, line);
    }
    buffer_add(&sender.bytes, TEXT("\0\0"));
    sender.arrived = sender.bytes.size;
    struct stored_ad ad;
    size_t size;
    assert_int_equal(feed_bytes(fixture, &sender, &ad, &size), FEED_AD);
    return ad;
}

static void the_order_of_lines_counts_only_where_a_name_repeats(void **state) {
    const struct stored_ad first = feed_lines(*state, "A = 1;B = 2;C = 3"),
                           second = feed_lines(*state, "C = 4;A = 1;B = 5");
    assert_ptr_equal(first.layout, second.layout);
    assert_string_equal(described(*state, &second), "A = 1;B = 5;C = 4;");
    feed_lines(*state, "A = 1;A = 2;C = 3");
    const struct stored_ad repeating = feed_lines(*state, "A = 6;C = 3;A = 7");
    assert_string_equal(described(*state, &repeating), "C = 3;A = 7;");
}

static void check_refusal(struct fixture *fixture, uint64_t count, uint64_t length,
                          const char *why) {
    struct sender sender = {.has_lengths = true, .bytes.arena = &fixture->arena};
    put_integer(&sender, count);
    put_integer(&sender, length);
    buffer_add(&sender.bytes, TEXT("A = 1\0B = 2\0"));
    sender.arrived = sender.bytes.size;
    struct stored_ad ad;
    size_t size;
    assert_int_equal(feed_bytes(fixture, &sender, &ad, &size), FEED_GARBLED);
    assert_non_null(strstr(fixture->feed.problem, why));
}

static void bad_counts_and_lengths_are_refused_at_once(void **state) {
    check_refusal(*state, MAX_AD_LINES + 1, 6, "more attributes than the limit");
    check_refusal(*state, UINT64_MAX, 6, "more attributes than the limit");
    check_refusal(*state, 1, UINT64_MAX, "longer than the limit");
    check_refusal(*state, 1, 0, "does not end where its length says");
    check_refusal(*state, 1, 5, "does not end where its length says");
    check_refusal(*state, 1, 12, "does not end where its length says");
}

static void changed_bytes_never_read_past_the_end(void **state) {
    struct fixture *fixture = *state;
    for (unsigned i = 0; i < CASES(4000); i++) {
        struct sender sender = {.has_lengths = i % 2};
        start_ad(fixture, &sender);
        sender.arrived = sender.bytes.size;
        sender.bytes.data[below(fixture, (unsigned)sender.arrived)] = (char)below(fixture, 64);
        struct stored_ad ad;
        size_t size = 0;
        feed_bytes(fixture, &sender, &ad, &size);
        assert_in_range(size, 0, sender.arrived);
        feed_forget(&fixture->feed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(two_senders_in_random_pieces, set_up, tear_down),
        cmocka_unit_test_setup_teardown(bad_counts_and_lengths_are_refused_at_once, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(the_order_of_lines_counts_only_where_a_name_repeats, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(changed_bytes_never_read_past_the_end, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
