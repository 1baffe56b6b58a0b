/* What is done with ads once they are read: layouts, bases, cells and views. */
#include "support.h"

static struct ad_file *read_text(struct text contents, unsigned workers) {
    struct read_options options = options_with_workers(workers);
    options.range_size = 1000;
    struct ad_file *file = ad_file_read(file_with(contents), &options, NULL);
    assert_non_null(file);
    return file;
}

static int32_t position_of(const struct stored_ad *ad, const char *spelling) {
    const struct name name = name_of(text_of(spelling));
    return layout_find(ad->layout, &name);
}

/* Jobs in clusters of 50 that differ in ProcId and GlobalJobId alone. */
static struct text queue(unsigned count) {
    struct text_buffer out = {.arena = &test_arena};
    for (unsigned job = 0; job < count; job++) {
        for (unsigned line = 0; line < 30; line++) {
            buffer_format(&out, "Line%u = %u\n", line, line % 3 ? 0 : job / 50);
        }
        buffer_format(&out, "ProcId = %u\nGlobalJobId = \"%u\"\n\n", job % 50, job);
    }
    return buffer_text(&out);
}

static void names_ignore_case(void **state) {
    (void)state;
    struct ad_file *file = read_text(TEXT("Cpus = 1\n# c\nMemory = 2\nCPUS = 3\n"), 1);
    const struct stored_ad *ad = ad_file_ads(file);
    assert_int_equal(position_of(ad, "cpus"), 3);
    assert_int_equal(position_of(ad, "MEMORY"), 2);
    assert_int_equal(position_of(ad, "Disk"), NO_POSITION);
    assert_null(ad->layout->names[0]);
    assert_null(ad->layout->names[1]);
    ad_file_destroy(file);
}

static void workers_share_layouts(void **state) {
    (void)state;
    struct ad_file *file = read_text(queue(500), 8);
    for (size_t i = 0; i < ad_file_count(file); i++) {
        assert_ptr_equal(ad_file_ads(file)[i].layout, ad_file_ads(file)[0].layout);
    }
    ad_file_destroy(file);
}

static void a_cluster_shares_a_base(void **state) {
    (void)state;
    struct ad_file *file = read_text(queue(1000), 1);
    const struct stored_ad *ads = ad_file_ads(file);
    for (size_t job = 0; job < 1000; job++) {
        if (job % 50 > 1) {
            assert_ptr_equal(ads[job].base, ads[job - 1].base);
            assert_int_equal(ads[job].change_count, 2);
        }
        assert_true(text_equal(ad_file_value_text(file, stored_ad_line(&ads[job], 31)),
                               text_format(&test_arena, "\"%zu\"", job)));
    }
    ad_file_destroy(file);
}

static void expect_may_refer(const char *value, bool expected) {
    struct ad_file *file = read_text(text_format(&test_arena, "A = %s\n", value), 1);
    if (line_may_refer(stored_ad_line(ad_file_ads(file), 0)) != expected) {
        print_error("wrong for %s\n", value);
        fail();
    }
    ad_file_destroy(file);
}

static void lone_values_are_flagged(void **state) {
    (void)state;
    const char *const lone[] = {"1",     "-2.5",      "1E+20",     "\"a\"",   "\"a\\\"b\"",
                                "\"\"",  "\"dir\\\"", "TRUE",      "false",   "undefined",
                                "{ 1 }", "{ {1},2 }", "{ \"}\" }", "\"a\nb\""};
    const char *const others[] = {"x",         "-x",    "1-e",          "1e3+x", "\"a\" == \"b\"",
                                  "true || x", "truer", "{1}[x] + {2}", "(1)",   "[ a = x ]"};
    for (size_t i = 0; i < COUNT_OF(lone); i++) {
        expect_may_refer(lone[i], false);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        expect_may_refer(others[i], true);
    }
}

static void equal_values_are_one_cell(void **state) {
    (void)state;
    struct ad_file *file = read_text(TEXT("A = x + 1\nB=x + 1\nC = 7\n"), 2);
    const struct stored_ad *ad = ad_file_ads(file);
    const struct cell *cell = ad_file_cell(file, 0, ad, 0);
    assert_int_equal(cell->expr->op, OP_ADD);
    assert_true(text_equal(cell->text, TEXT("x + 1")));
    assert_ptr_equal(ad_file_cell(file, 1, ad, 1), cell);
    assert_int_equal(ad_file_cell(file, 0, ad, 2)->expr->literal.integer, 7);
    ad_file_destroy(file);
}

enum { RACED_ADS = 2000 };

struct race {
    struct ad_file *file;
    const struct cell *cells[8][RACED_ADS];
};

static void read_each_id(void *argument, unsigned worker) {
    struct race *race = argument;
    for (size_t i = 0; i < RACED_ADS; i++) {
        race->cells[worker][i] = ad_file_cell(race->file, worker, &ad_file_ads(race->file)[i], 31);
    }
}

static void workers_agree_on_cells(void **state) {
    (void)state;
    struct race *race = ARENA_NEW(&test_arena, struct race);
    race->file = read_text(queue(RACED_ADS), 8);
    workers_run(options_with_workers(8).workers, read_each_id, race);
    for (size_t worker = 1; worker < 8; worker++) {
        assert_memory_equal(race->cells[worker], race->cells[0], sizeof race->cells[0]);
    }
    assert_true(text_equal(race->cells[0][1234]->expr->literal.string, TEXT("1234")));
    ad_file_destroy(race->file);
}

#define BAD_VALUES TEXT("A = \"x\ny\"\nB = 1 +\n\nA = 1\nB = 1 +\nC = (\n")

static void bad_values_count_once_read(void **state) {
    (void)state;
    struct ad_file *file = read_text(BAD_VALUES, 2);
    const struct stored_ad *ads = ad_file_ads(file);
    haggle_error error;
    ad_file_cell(file, 0, &ads[0], 0);
    assert_true(ad_file_check(file, &error));

    assert_int_equal(ad_file_cell(file, 0, &ads[1], 2)->expr->literal.type, VALUE_ERROR);
    ad_file_cell(file, 0, &ads[1], 1);
    assert_false(ad_file_check(file, &error));
    assert_int_equal(error.line, 6);

    ad_file_cell(file, 1, &ads[0], 1);
    assert_false(ad_file_check(file, &error));
    assert_int_equal(error.line, 3);
    assert_non_null(strstr(error.message, "the value of B does not parse: "));
    ad_file_destroy(file);
}

static void strict_reading_finds_the_first_bad_value(void **state) {
    (void)state;
    const struct text good = queue(600);
    const char *path = file_with(text_format(&test_arena, "%s%s\n%s%s", good.data, BAD_VALUES.data,
                                             good.data, BAD_VALUES.data));
    struct read_options options = options_with_workers(8);
    options.strict = true;
    haggle_error error;
    assert_null(ad_file_read(path, &options, &error));
    assert_int_equal(error.line, 600 * 33 + 3);

    assert_string_equal(describe_reading(&test_arena, file_with(TEXT("A = 1\n# (\n")), &options),
                        "1: A = 1\n\n");
    assert_null(ad_file_read(file_with(TEXT("A = (\nA = 1\n")), &options, &error));
    assert_int_equal(error.line, 1);
}

static void add_up(void *total, const struct name *name, const struct expr *value) {
    (void)name;
    *(int64_t *)total += value->literal.integer;
}

static void a_view_is_an_ad(void **state) {
    (void)state;
    struct ad_file *file = read_text(TEXT("A = 1\n# c\nB = 20\na = 300\n"), 1);
    const struct ad_view view = ad_view(file, 0, ad_file_ads(file));
    const struct name present = NAME("A");
    const struct name absent = NAME("C");
    assert_int_equal(ad_find(&view.ad, &present)->literal.integer, 300);
    assert_null(ad_find(&view.ad, &absent));
    int64_t total = 0;
    view.ad.methods->visit(&view.ad, add_up, &total);
    assert_int_equal(total, 320);
    ad_file_destroy(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_ignore_case),
        cmocka_unit_test(workers_share_layouts),
        cmocka_unit_test(a_cluster_shares_a_base),
        cmocka_unit_test(lone_values_are_flagged),
        cmocka_unit_test(equal_values_are_one_cell),
        cmocka_unit_test(workers_agree_on_cells),
        cmocka_unit_test(bad_values_count_once_read),
        cmocka_unit_test(strict_reading_finds_the_first_bad_value),
        cmocka_unit_test(a_view_is_an_ad),
    };
    return cmocka_run_group_tests(tests, start_support, end_support);
}
