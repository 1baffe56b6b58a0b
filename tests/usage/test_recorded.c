/* recorded/story.txt must give the answers that condor_negotiator gave (see `record`). */
#include "support.h"

#include <stdlib.h>

enum { SLOTS = 10, MOST_WORDS = 40 };

struct story {
    struct office *office;
    int release;
    int64_t now;
    struct slot_use slots[SLOTS]; /* by the digit that ends a name */
    struct text answers;
    size_t checked;
};

struct words {
    const char *items[MOST_WORDS];
    size_t count;
};

static struct words words_of(struct arena *arena, struct text line) {
    struct words words = {0};
    for (size_t i = 0; i < MOST_WORDS; i++) {
        words.items[i] = "";
    }
    for (struct text word; text_next_item(&line, " ", &word);) {
        assert_true(words.count < MOST_WORDS);
        words.items[words.count++] = text_copy(arena, word).data;
    }
    return words;
}

static bool is(const char *word, const char *expected) {
    return word && strcmp(word, expected) == 0;
}

static bool is_among(const char *word, const char *list) {
    struct text rest = text_of(list);
    for (struct text item; text_next_item(&rest, " ", &item);) {
        if (text_equal(item, text_of(word))) {
            return true;
        }
    }
    return false;
}

static void make_change(struct story *story, const struct words *step) {
    static const struct {
        const char *option;
        enum change_kind kind;
        enum figure figure;
    } options[] = {
        {"-setfactor", CHANGE_SET, FIGURE_FACTOR},
        {"-setprio", CHANGE_SET, FIGURE_PRIORITY},
        {"-setceiling", CHANGE_SET, FIGURE_CEILING},
        {"-setfloor", CHANGE_SET, FIGURE_FLOOR},
        {"-setaccum", CHANGE_SET, FIGURE_WEIGHTED_ACCUMULATED_USAGE},
        {"-setbegin", CHANGE_SET, FIGURE_BEGIN_USAGE_TIME},
        {"-setlast", CHANGE_SET, FIGURE_LAST_USAGE_TIME},
        {"-cancelfloorlease", CHANGE_CANCEL_LEASE, FIGURE_FLOOR},
        {"-resetusage", CHANGE_RESET_USAGE, 0},
        {"-resetall", CHANGE_RESET_ALL_USAGE, 0},
        {"-delete", CHANGE_DELETE, 0},
    };
    size_t i = 0;
    while (i + 1 < COUNT_OF(options) && !is(step->items[1], options[i].option)) {
        i++;
    }
    assert_string_equal(step->items[1], options[i].option);
    const struct change change = {
        .kind = step->count > 5 ? CHANGE_LEASE : options[i].kind,
        .customer = text_of(step->items[2]),
        .figure = options[i].figure,
        .value = strtod(step->items[3], NULL),
        .duration = strtol(step->items[5], NULL, 10),
    };
    assert_true(books_change(story->office->books, &change, story->now, NULL));
}

/* Our value for one attribute of one answer. */
static const char *ours(struct story *story, const struct words *answer, const char *name) {
    struct arena *arena = &story->office->arena;
    if (is(answer->items[1], "customers")) {
        const struct report_ads report = report_customers(story->office->books, arena);
        for (size_t i = 0; i < report.ads.count; i++) {
            if (is(attribute(&report.ads.items[i], "Name"), answer->items[2])) {
                return attribute(&report.ads.items[i], name);
            }
        }
        return NULL;
    }
    const struct report_ad ad =
        report_priorities(story->office->books, arena, is(answer->items[1], "rollup"));
    for (size_t number = 1; number <= ad.attributes.count; number++) {
        if (is(attribute(&ad, text_format(arena, "Name%zu", number).data), answer->items[2])) {
            return attribute(&ad, text_format(arena, "%s%zu", name, number).data);
        }
    }
    return NULL;
}

static void check_answer(struct story *story, const struct words *answer) {
    struct arena *arena = &story->office->arena;
    bool has_last_use = false;
    for (size_t i = 3; i < answer->count; i++) {
        const struct arena_mark mark = arena_mark(arena);
        const char *word = answer->items[i], *expected = strchr(word, '=') + 1;
        const char *name =
            text_copy(arena, (struct text){word, (size_t)(expected - 1 - word)}).data;
        has_last_use |= is(name, "LastUsageTime");
        /* These come from the cycle. */
        if (!is_among(name, "EffectiveQuota SubtreeQuota GroupSortKey")) {
            const char *value = ours(story, answer, name);
            if (!is(value, expected)) {
                fail_msg("at %s, %s of %s in %s is %s, not %s", answer->items[0], name,
                         answer->items[2], answer->items[1], value ? value : "missing", expected);
            }
        }
        arena_rewind(arena, mark);
    }
    assert_true(has_last_use || !ours(story, answer, "LastUsageTime"));
    story->checked++;
}

static void check_answers(struct story *story, const char *time) {
    const size_t before = story->checked;
    struct text rest = story->answers;
    for (struct text line; text_next_item(&rest, "\n", &line); story->answers = rest) {
        const struct words answer = words_of(&story->office->arena, line);
        if (!is(answer.items[0], time)) {
            break;
        }
        check_answer(story, &answer);
    }
    assert_true(story->checked > before);
}

static void run_cycle(struct story *story) {
    struct books *books = story->office->books;
    books_begin_survey(books);
    for (size_t i = 0; i < SLOTS; i++) {
        if (story->slots[i].customer.size) {
            books_survey(books, &story->slots[i]);
        }
    }
    books_end_survey(books, story->now);
    assert_true(books_save(books, NULL));
}

static void take_step(struct story *story, const struct words *step) {
    const char *verb = step->items[0];
    if (is(verb, "claim") || is(verb, "free")) {
        const struct text name = text_of(step->items[1]);
        story->slots[name.data[name.size - 1] - '0'] =
            is(verb, "free") ? (struct slot_use){0}
                             : (struct slot_use){name,
                                                 TEXT("<127.0.0.1:9>"),
                                                 text_of(step->items[2]),
                                                 strtod(step->items[3], NULL),
                                                 {0}};
    } else if (is(verb, "cycle") || is(verb, "restart")) {
        story->now = EPOCH + strtol(step->items[1], NULL, 10);
        assert_true(is(verb, "cycle") || reopen(story->office, story->now));
        run_cycle(story);
        check_answers(story, step->items[1]);
    } else if (is(verb, "userprio") || story->release >= 25) {
        make_change(story, step);
    }
}

static struct text recorded(struct office *office, const char *name, int release, const char *end) {
    const char *path = text_format(&office->arena, "recorded/%s-%d.%s", name, release, end).data;
    return read_file(&office->arena, path);
}

static void play(struct office *office, int release) {
    struct story story = {.office = office, .release = release, .now = EPOCH};
    story.answers = recorded(office, "answers", release, "txt");
    configure(office, read_file(&office->arena, "recorded/pool.conf").data);
    assert_true(reopen(office, story.now));
    struct text rest = read_file(&office->arena, "recorded/story.txt"), last_answers = {0};
    struct words step = words_of(&office->arena, TEXT(""));
    for (struct text line; text_next_item(&rest, "\n", &line);) {
        step = words_of(&office->arena, line);
        last_answers = story.answers;
        take_step(&story, &step);
    }
    assert_int_equal(text_trim(story.answers).size, 0);

    /* HTCondor's own log gives the last answers too. */
    write_file(office->path, recorded(office, "Accountantnew", release, "log"));
    assert_true(reopen(office, story.now));
    story.answers = last_answers;
    check_answers(&story, step.items[1]);
}

static void as_release_25(void **state) {
    play(*state, 25);
}

static void as_release_23(void **state) {
    play(*state, 23);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(as_release_25, office_create, office_destroy),
        cmocka_unit_test_setup_teardown(as_release_23, office_create, office_destroy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
