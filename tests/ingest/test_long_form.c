/* The rules of the long form, case by case. */
#include "support.h"

#include <errno.h>
#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

static void expect_with(const char *path, const struct read_options *options,
                        const char *expected) {
    const char *actual = describe_reading(&test_arena, path, options);
    const bool is_error = expected[strspn(expected, "0123456789")] == '!';
    if (strncmp(actual, expected, strlen(expected) + !is_error) != 0) {
        print_error("expected:\n%s\nactual:\n%.2000s\n", expected, actual);
        fail();
    }
}

/* Of an error, `expected` is the start. */
static void expect(struct text contents, const char *expected) {
    const char *path = file_with(contents);
    struct read_options options;
    for (size_t i = 0; options_variant(i, &options); i++) {
        expect_with(path, &options, expected);
    }
}

#define EXPECT(contents, expected) expect(TEXT(contents), expected)
#define NOT_ATTRIBUTE "expected `Name = value`, but "
#define CUT "the file seems cut short"

static void files_without_ads(void **state) {
    (void)state;
    EXPECT("", "");
    EXPECT("\n \n# nothing", "");
    EXPECT("All queues are empty\n", "");
    EXPECT("\xef\xbb\xbf", "");
}

static void what_separates_ads(void **state) {
    (void)state;
    EXPECT("\n\nA = 1\n\n\n\nA = 2", "3: A = 1\n\n7: A = 2\n\n");
    EXPECT("A = 1\n \t \nA = 2\n", "1: A = 1\n\n3: A = 2\n\n");
    EXPECT("A = 1\n*** Offset = 0 ClusterId = 1\nA = 2\n*** Offset = 9\n",
           "1: A = 1\n\n3: A = 2\n\n");
    EXPECT("-- Schedd: a : <127.0.0.1:9618?x=1>\nA = 1\n-- Submitter: b\nA = 2\n",
           "2: A = 1\n\n4: A = 2\n\n");
}

static void spacing_and_comments(void **state) {
    (void)state;
    EXPECT("\xef\xbb\xbf"
           "A = 1\r\nB = \"x\\\"\r\n\r\nA = 2\r\n",
           "1: A = 1\n2: B = \"x\\\"\n\n4: A = 2\n\n");
    EXPECT("  A=1\n\tB  =\t2  \na.b-c = 3\n", "1: A = 1\n2: B = 2\n3: a.b-c = 3\n\n");
    EXPECT("# x\nA = 1\n  # B = \"\nC = \"# y\"\n", "2: A = 1\n4: C = \"# y\"\n\n");
    EXPECT("A = 1\n# B = 2\n\nA = 1\n# B = 3\n", "1: A = 1\n\n4: A = 1\n\n");
}

static void the_last_repeat_counts(void **state) {
    (void)state;
    EXPECT("Cpus = 1\nB = 2\nCPUS = 3\n", "2: B = 2\n3: CPUS = 3\n\n");
}

static void strings_that_span_lines(void **state) {
    (void)state;
    EXPECT("A = \"x\n\n*** y\n# z\"\nB = 1\n\nB = 2\n",
           "1: A = \"x\n\n*** y\n# z\"\n5: B = 1\n\n7: B = 2\n\n");
    EXPECT("A = \"x \r\n y\"\r\nB = 1\r\n", "1: A = \"x \n y\"\n3: B = 1\n\n");
    EXPECT("A = \"a = 1\nb = \\\"2\\\"\"", "1: A = \"a = 1\nb = \\\"2\\\"\"\n\n");
    EXPECT("A = { \"a\nb\",\"c\nd\" }\nB = 1\n", "1: A = { \"a\nb\",\"c\nd\" }\n4: B = 1\n\n");
}

static void quotes_that_open_nothing(void **state) {
    (void)state;
    EXPECT("A = \"dir\\\"\nB = \"x\"\n", "1: A = \"dir\\\"\n2: B = \"x\"\n\n");
    EXPECT("A = \"a\\\"b\"\nB = 1\n", "1: A = \"a\\\"b\"\n2: B = 1\n\n");
    EXPECT("A = 5 /* 5\" */\nB = 1\n", "1: A = 5 /* 5\" */\n2: B = 1\n\n");
}

static void unclosed_strings(void **state) {
    (void)state;
    const char *problem = "2! a string in the value of A is not closed";
    EXPECT("X = 1\nA = \"abc", problem);
    EXPECT("X = 1\nA = \"abc\nB = 1\n\nB = 2\n", problem);
    EXPECT("X = 1\nA = \"abc\nB = \"x\"\n\nB = \"y\"\n", problem);
    EXPECT("X = 1\nA = \"abc\nB = \"def\nC = 1\n", problem);
    EXPECT("X = 1\nA = \"abc\nB = \"a\\\"b\"\nC = 1\n", problem);
    EXPECT("X = 1\nA = size(\"dir\\\")\nB = 1\n", problem);
}

static void lines_that_are_no_attribute(void **state) {
    (void)state;
    EXPECT("A = 1\n\nError: no collector\n",
           "3! " NOT_ATTRIBUTE "the line has no `=`: Error: no collector");
    EXPECT("A = 1\n = 2\n", "2! " NOT_ATTRIBUTE "there is no name");
    EXPECT("A = 1\ntwo words = 2\n", "2! " NOT_ATTRIBUTE "what stands before `=` is not a name");
    EXPECT("A = 1\nA >= 2\n", "2! " NOT_ATTRIBUTE "what stands before `=` is not a name");
    EXPECT("A = 1\n\nA = \n", "3! " NOT_ATTRIBUTE "there is no value");
    EXPECT("A = 1\n\nA = \r\n", "3! " NOT_ATTRIBUTE "there is no value");
    EXPECT("A == 1\n", "1! " NOT_ATTRIBUTE "there is no value");
    EXPECT("A = \"x\n\ny\"\n\nfirst\n\nsecond\n", "5! " NOT_ATTRIBUTE);
}

static void files_cut_short(void **state) {
    (void)state;
    EXPECT("A = 1\nRequirem", "2! " CUT);
    EXPECT("A = 1\nB =", "2! " CUT);
    EXPECT("A = 1\nB = { 1,2", "2! " CUT " inside the value of B");
    EXPECT("A = 1\nB = (x &&", "2! " CUT " inside the value of B");
    EXPECT("A = 1\nB = x =?", "2! " CUT " inside the value of B");
    EXPECT("B = (x)\n\nB = (x", "3! " CUT " inside the value of B");
    EXPECT("A = 1\nB = (x && y)", "1: A = 1\n2: B = (x && y)\n\n");
}

static void other_forms(void **state) {
    (void)state;
    EXPECT("A = 1\nB = \"a\0b\"\n", "2! the line has a NUL byte");
    EXPECT("A = \"a\n\0b\"\n", "2! the line has a NUL byte");
    EXPECT("\xff\xfe"
           "A\0 \0",
           "0! the file is UTF-16");
    EXPECT("\0A\0 \0=", "0! the file is UTF-16");
    EXPECT("# c\rA = 1\r", "0! the file's lines end in CR alone");
    EXPECT("A = 1\rB = 2\r", "0! the file's lines end in CR alone");
    EXPECT("\xfd\x37zXZ\0", "0! the file is compressed with xz");
}

/* "A = 1", a blank line, and `count` times `piece`. */
static const char *file_repeating(struct text piece, size_t count) {
    const struct arena_mark mark = arena_mark(&test_arena);
    struct text_buffer contents = {.arena = &test_arena};
    buffer_add(&contents, TEXT("A = 1\n\n"));
    for (size_t i = 0; i < count; i++) {
        buffer_add(&contents, piece);
    }
    const char *path = file_with(buffer_text(&contents));
    arena_rewind(&test_arena, mark);
    return path;
}

static void limits(void **state) {
    (void)state;
    const struct read_options options = options_with_workers(2);
    expect_with(file_repeating(TEXT("B = 1234567890 +"), MAX_LINE_SIZE / 16 + 1), &options,
                "3! the line is longer than the limit");
    expect_with(file_repeating(TEXT("B = 2\n"), MAX_AD_LINES + 1), &options,
                "3! the ad that starts here is past the limit");
    expect_with(file_repeating(TEXT("B = 2\n"), MAX_AD_LINES), &options,
                "1: A = 1\n\n1000002: B = 2\n\n");
}

static void a_value_larger_than_buffers_and_ranges(void **state) {
    (void)state;
    const int width = 3 << 20;
    const struct text contents = text_format(&test_arena, "A = \"%*s\"\n\nB = 1\n", width, "");
    const struct read_options options = options_with_workers(2);
    expect_with(file_with(contents), &options,
                text_format(&test_arena, "1: A = \"%*s\"\n\n3: B = 1\n\n", width, "").data);
}

static void files_that_cannot_be_read(void **state) {
    (void)state;
    const struct read_options options = options_with_workers(2);
    haggle_error error;
    assert_null(ad_file_read(TEST_DATA "/absent.ads", &options, &error));
    assert_int_equal(error.status, HAGGLE_SYSTEM_ERROR);
    assert_non_null(strstr(error.message, strerror(ENOENT)));
    assert_null(ad_file_read(TEST_DATA, &options, &error));
    assert_non_null(strstr(error.message, strerror(EISDIR)));
}

static void *trickle(void *descriptor) {
    for (const char *byte = "A = \"x\n\ny\"\n\nA = 2"; *byte; byte++) {
        if (write(*(int *)descriptor, byte, 1) != 1) {
            break;
        }
    }
    close(*(int *)descriptor);
    return NULL;
}

static void standard_input_from_a_pipe(void **state) {
    (void)state;
    const char *const paths[] = {"-", "/dev/stdin"};
    const struct read_options options = options_with_workers(2);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        int ends[2];
        pthread_t writer;
        assert_int_equal(pipe(ends), 0);
        assert_int_equal(dup2(ends[0], STDIN_FILENO), STDIN_FILENO);
        close(ends[0]);
        assert_int_equal(pthread_create(&writer, NULL, trickle, &ends[1]), 0);
        expect_with(paths[i], &options, "1: A = \"x\n\ny\"\n\n5: A = 2\n\n");
        pthread_join(writer, NULL);
    }
}

static struct read_statistics statistics_of(const char *path, const struct read_options *options) {
    struct ad_file *file = ad_file_read(path, options, NULL);
    assert_non_null(file);
    const struct read_statistics statistics = ad_file_statistics(file);
    ad_file_destroy(file);
    return statistics;
}

static void statistics(void **state) {
    (void)state;
    const struct text contents = TEXT("# c\nA = \"x\n\ny\"\n\n\nA = 2");
    struct read_options options;
    for (size_t i = 0; options_variant(i, &options); i++) {
        const struct read_statistics found = statistics_of(file_with(contents), &options);
        assert_int_equal(found.bytes, contents.size);
        assert_int_equal(found.lines, 7);
        assert_false(options.plain_reads && found.used_io_uring);
    }
}

/* With a descriptor left for the file but none for a ring, the kernel refuses io_uring. */
static void plain_reads_stand_in_for_io_uring(void **state) {
    (void)state;
    const struct read_options options = options_with_workers(1);
    const char *path = file_with(TEXT("A = 1\n"));
    if (!statistics_of(path, &options).used_io_uring) {
        skip();
    }
    struct rlimit usual;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &usual), 0);
    const int lowest_free = dup(STDERR_FILENO);
    close(lowest_free);
    assert_int_equal(
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){(rlim_t)lowest_free + 1, usual.rlim_max}), 0);
    const struct read_statistics found = statistics_of(path, &options);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &usual), 0);
    assert_false(found.used_io_uring);
    assert_int_equal(found.bytes, 6);
}

static void dumps_of_everyday_pools(void **state) {
    (void)state;
    const struct read_options options = options_with_workers(2);
    const char *broken = describe_reading(&test_arena, TEST_DATA "/broken-slot.ads", &options);
    assert_non_null(strstr(broken, "6: SlotBrokenReason = \"\tWanted: 8 cores\n\tFound: 0 cores\"\n"
                                   "8: State = \"Unclaimed\"\n9: TotalSlotCpus = 8\n\n11: Cpus"));
    struct ad_file *any = ad_file_read(TEST_DATA "/any-dump.ads", &options, NULL);
    assert_non_null(any);
    assert_int_equal(ad_file_count(any), 5);
    const struct stored_ad *ads = ad_file_ads(any);
    assert_ptr_equal(ads[2].layout, ads[3].layout);
    assert_int_equal(ads[4].first_line, 35);
    assert_int_equal(ads[4].layout->count, 3);
    ad_file_destroy(any);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_without_ads),
        cmocka_unit_test(what_separates_ads),
        cmocka_unit_test(spacing_and_comments),
        cmocka_unit_test(the_last_repeat_counts),
        cmocka_unit_test(strings_that_span_lines),
        cmocka_unit_test(quotes_that_open_nothing),
        cmocka_unit_test(unclosed_strings),
        cmocka_unit_test(lines_that_are_no_attribute),
        cmocka_unit_test(files_cut_short),
        cmocka_unit_test(other_forms),
        cmocka_unit_test(limits),
        cmocka_unit_test(a_value_larger_than_buffers_and_ranges),
        cmocka_unit_test(files_that_cannot_be_read),
        cmocka_unit_test(standard_input_from_a_pipe),
        cmocka_unit_test(statistics),
        cmocka_unit_test(plain_reads_stand_in_for_io_uring),
        cmocka_unit_test(dumps_of_everyday_pools),
    };
    return cmocka_run_group_tests(tests, start_support, end_support);
}
