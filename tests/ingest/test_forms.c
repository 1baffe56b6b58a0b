/* The forms other than the long one, and compression. The files in forms/ are HTCondor 25.14.1's
 * dumps of the same three slots and three jobs. */
#include "classad/eval.h"
#include "classad/parse.h"
#include "support.h"

#include <unistd.h>
#include <zstd.h>

#define ZLIB_CONST
#include <zlib.h>

static void expect_with(const char *path, const struct read_options *options,
                        const char *expected) {
    const char *actual = describe_reading(&test_arena, path, options);
    const bool is_error = expected[strspn(expected, "0123456789")] == '!';
    if (strncmp(actual, expected, strlen(expected) + !is_error) != 0) {
        print_error("expected:\n%s\nactual:\n%.2000s\n", expected, actual);
        fail();
    }
}

/* Of an error, `expected` is the start. Small buffers cut the text at every byte. */
static void expect(struct text contents, const char *expected) {
    static const size_t sizes[] = {0, 1, 3, 64};
    struct read_options options = options_with_workers(2);
    options.strict = options.accepts_log = true;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        options.buffer_size = sizes[i];
        expect_with(file_with(contents), &options, expected);
    }
}

#define EXPECT(contents, expected) expect(TEXT(contents), expected)
#define CUT "the file seems cut short"
#define XML(value) "<c><a n=\"A\">" value "</a></c>"

static struct ad_file *read_path(const char *path) {
    const struct read_options options = options_with_workers(2);
    haggle_error error;
    struct ad_file *file = ad_file_read(path, &options, &error);
    if (!file) {
        fail_msg("%s:%ld: %s", path, error.line, error.message);
    }
    return file;
}

static const struct expr *value_in(struct ad_file *file, size_t index, const struct name *name) {
    const struct stored_ad *ad = &ad_file_ads(file)[index];
    const int32_t position = layout_find(ad->layout, name);
    if (position == NO_POSITION) {
        fail_msg("%s lacks %.*s", ad_file_path(file), TEXT_ARGS(name->text));
    }
    return ad_file_cell(file, 0, ad, (uint32_t)position)->expr;
}

/* These two moved between the dumps. */
static bool is_time_of_dump(const struct name *name) {
    return text_equal(name->text, TEXT("ServerTime")) ||
           text_equal(name->text, TEXT("LastJobLeaseRenewal"));
}

static void assert_includes(struct ad_file *whole, struct ad_file *part) {
    for (size_t i = 0; i < ad_file_count(part); i++) {
        const struct layout *layout = ad_file_ads(part)[i].layout;
        for (uint32_t position = 0; position < layout->count; position++) {
            const struct name *name = layout->names[position];
            if (name && !is_time_of_dump(name) &&
                !expr_equal(value_in(whole, i, name), value_in(part, i, name))) {
                fail_msg("%s differs in %.*s", ad_file_path(whole), TEXT_ARGS(name->text));
            }
        }
    }
    assert_true(ad_file_check(part, NULL));
}

static void assert_same_ads(const char *path, const char *other_path, size_t count) {
    struct ad_file *file = read_path(path), *other = read_path(other_path);
    assert_int_equal(ad_file_count(file), count);
    assert_int_equal(ad_file_count(other), count);
    assert_includes(other, file);
    assert_includes(file, other);
    ad_file_destroy(file);
    ad_file_destroy(other);
}

static void all_forms_hold_the_same_ads(void **state) {
    (void)state;
    static const char *const forms[] = {"new", "json", "jsonl", "xml"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_same_ads(TEST_DATA "/forms/slots.long",
                        text_format(&test_arena, TEST_DATA "/forms/slots.%s", forms[i]).data, 3);
        assert_same_ads(TEST_DATA "/forms/jobs.long",
                        text_format(&test_arena, TEST_DATA "/forms/jobs.%s", forms[i]).data, 3);
    }
    assert_same_ads(TEST_DATA "/broken-slot.ads", TEST_DATA "/broken-slot.json", 2);
    struct ad_file *history = read_path(TEST_DATA "/forms/jobs.history");
    assert_int_equal(ad_file_count(history), 3);
    ad_file_destroy(history);
    const struct read_options options = options_with_workers(1);
    expect_with(TEST_DATA "/forms/jobs.table", &options, "4! expected `Name = value`");
}

/* Whether `test`, in the new syntax, is true in the file's first ad. */
static void assert_holds(const char *path, const char *test) {
    struct ad_file *file = read_path(path);
    const struct eval_world world = {0};
    struct evaluator *evaluator = evaluator_create(&world);
    const struct ad_view view = ad_view(file, 0, ad_file_ads(file));
    const struct expr *expr = parse_expression(&test_arena, text_of(test), SYNTAX_NEW, NULL);
    assert_non_null(expr);
    if (!value_is_true(evaluate(evaluator, expr, (struct ad_pair){.my = &view.ad}))) {
        fail_msg("not true: %s", test);
    }
    evaluator_destroy(evaluator);
    ad_file_destroy(file);
}

#define HOLDS(contents, test) assert_holds(file_with(TEXT(contents)), test)

static void values_keep_their_meaning(void **state) {
    (void)state;
    HOLDS("{\"A\": [\"d\\\\\", \"x\"]}", "A[0] is \"d\\\\\" && A[1] is \"x\"");
    HOLDS("{\"A\": \"q\\\"\\n\\\\\\\"\\n\"}", "A is \"q\\\"\\n\\\\\\\"\\n\"");
    HOLDS("{\"A\": \"\\u00e9\xff\"}", "A is \"\\303\\251\\377\"");
    HOLDS("{\"A\": 9007199254740993, \"B\": 1E+20}", "A - 9007199254740992 is 1 && B is 1e20");
    HOLDS("{\"A\": {\"a b\": 1, \"true\": null}}", "A[\"a b\"] is 1 && size(A) is 2");
    HOLDS("{\"A\": \"/Expr(1)/\", \"B\": \"\\/Expr(error)\\/\"}", "isString(A) && isError(B)");
    HOLDS("{\"A\": \"/Expr(1 + 1)/\"}", "A is 2");
    HOLDS("[ A = size(\"d\\\\\") + size(\"a\" \"b\"); 'B' = 1 /* ; */ ]", "A is 4 && B is 1");
    HOLDS(XML("<s> \"\\\\\\n\\303&lt;</s>"), "A is \" \\\"\\\\\\n\\303<\"");
    HOLDS(XML("<l><r>2</r><r>-INF</r><er/><rt>1:00</rt></l>"),
          "A[0] is 2.0 && A[1] < -1e308 && isError(A[2]) && real(A[3]) is 60.0");
    assert_holds(TEST_DATA "/projected-queue.xml",
                 "ClusterId is 7 && MyType is undefined && WantFast is \"True\" && "
                 "Urgent is false && Fits is true");
}

static void documents_in_a_row_and_their_lines(void **state) {
    (void)state;
    EXPECT("\xef\xbb\xbf\r\n-- Schedd: a\r\n[\r\n{\"A\": [\r\n1],\r\n\"B\": \"\\/Expr(x)\\/\"}]\r\n"
           "-- Schedd: b\n[\n]\n{\"A\": 2, \"B\": 3}\n{\"A\": {}}",
           "4: A = { 1 }\n6: B = x\n\n10: A = 2\n10: B = 3\n\n11: A = [  ]\n\n");
    EXPECT("{\n[ A = x =?= 1; B = a <= b ]\n,\n[\nA = \";]\";\n\nB = 2; ]\n}\n{\n}\n[ C = 1 ]",
           "2: A = x =?= 1\n2: B = a <= b\n\n5: A = \";]\"\n7: B = 2\n\n11: C = 1\n\n");
    EXPECT("<?xml version=\"1.0\"?>\r\n<classads>\r\n<c><a n=\"A\"><un/></a></c>\r\n</classads>\n"
           "-- Schedd: b\n<classads/>\n<?xml version=\"1.0\"?>\n" XML("<i>2</i>"),
           "3: A = undefined\n\n8: A = 2\n\n");
}

static void bad_documents(void **state) {
    (void)state;
    EXPECT("[\n{\"A\": 1}\n,", "3! " CUT);
    EXPECT("[\n{\"A\": 1\n\"B\": 2}]", "3! the JSON is malformed");
    EXPECT("[{\"A\": 1},\n2]", "2! each item of the outer array must be an object");
    EXPECT("{\"A\": 1}\nA = 1\n", "2! expected more ads or the end of the file, but found `A = 1`");
    EXPECT("{\"A\": \"\\u0000\"}", "1! the value of A does not parse: it has a NUL");
    EXPECT("{\"A\": [\n1],\n\"B\": \"\\/Expr(4 GB)\\/\"}", "3! the value of B does not parse");
    EXPECT("{\n[ A = 1 ]\n", "3! " CUT);
    EXPECT("[ A = 1;\nB = \"x ]", "2! " CUT);
    EXPECT("[ A = 1\nB = 2 ]", "2! expected `;` or `]` after a value");
    EXPECT("<classads>\n<c>", "2! " CUT);
    EXPECT("<classads>\n<c></a>", "2! the XML is malformed");
    EXPECT("\n" XML("<x/>"), "2! <x> has no meaning here");
    EXPECT(XML("<un/><un/>"), "1! <un> has no meaning here");
    EXPECT(XML(""), "1! <a> has no value");
    EXPECT(XML("<i>x</i>"), "1! expected an integer");
    EXPECT("<!DOCTYPE c [<!ENTITY e \"x\">]>" XML("<s>&e;</s>"), "1! the XML defines or uses");
    EXPECT("<!DOCTYPE c SYSTEM \"c.dtd\">" XML("<s>&e;</s>"), "1! the XML defines or uses");
}

static void expect_repeated(const char *start, char c, size_t count, const char *expected) {
    struct text_buffer text = {.arena = &test_arena};
    buffer_add(&text, text_of(start));
    buffer_add(&text, (struct text){memset(arena_alloc(&test_arena, count), c, count), count});
    const struct read_options options = options_with_workers(1);
    expect_with(file_with(buffer_text(&text)), &options, expected);
}

static void limits(void **state) {
    (void)state;
    const size_t too_long = MAX_LINE_SIZE + (1 << 20);
    expect_repeated("{\"A\": ", '[', 200, "1! the value of A does not parse: it is nested past");
    expect_repeated("{\"A\": \"", 'x', too_long, "1! a value is longer than the limit");
    expect_repeated("<c><a n=\"A\"><s>", 'x', too_long, "1! a value is longer than the limit");
    expect_repeated("[ A = \"", 'x', too_long, "1! a value is not closed within the limit");
}

static void add_gzip(struct text_buffer *out, struct text text) {
    char packed[256];
    z_stream stream = {.next_in = (const Bytef *)text.data,
                       .avail_in = (uInt)text.size,
                       .next_out = (Bytef *)packed,
                       .avail_out = sizeof packed};
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, MAX_WBITS + 16, 8, 0), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    buffer_add(out, (struct text){packed, stream.total_out});
    deflateEnd(&stream);
}

static void add_zstd(struct text_buffer *out, struct text text) {
    char packed[256];
    const size_t size = ZSTD_compress(packed, sizeof packed, text.data, text.size, 3);
    assert_false(ZSTD_isError(size));
    buffer_add(out, (struct text){packed, size});
}

static void expect_from_pipe(struct text contents, const char *expected) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    assert_int_equal(write(ends[1], contents.data, contents.size), contents.size);
    assert_int_equal(dup2(ends[0], STDIN_FILENO), STDIN_FILENO);
    close(ends[0]);
    close(ends[1]);
    const struct read_options options = options_with_workers(2);
    expect_with("-", &options, expected);
}

static void check_compression(const char *name, void (*add)(struct text_buffer *, struct text)) {
    struct text_buffer json = {.arena = &test_arena}, lines = {.arena = &test_arena};
    add(&json, TEXT("\n{\"A\""));
    add(&json, TEXT(""));
    add(&json, TEXT(": 1}\n"));
    expect(buffer_text(&json), "2: A = 1\n\n");
    expect_from_pipe(buffer_text(&json), "2: A = 1\n\n");
    struct read_options options = options_with_workers(1);
    options.unpacked_limit = 8;
    expect_with(file_with(buffer_text(&json)), &options, "3! the file unpacks to more than");

    add(&lines, TEXT("\nA = 1\n"));
    expect(buffer_text(&lines), "2: A = 1\n\n");
    const size_t size = lines.size;
    add(&lines, TEXT("B = 2\n"));
    expect((struct text){lines.data, size + 5},
           text_format(&test_arena, "3! the %s data ends early", name).data);
    lines.data[size] = 'x';
    expect(buffer_text(&lines), text_format(&test_arena, "3! the %s data is followed", name).data);
}

static void compression(void **state) {
    (void)state;
    check_compression("gzip", add_gzip);
    check_compression("zstd", add_zstd);
    struct text_buffer damaged = {.arena = &test_arena};
    add_gzip(&damaged, TEXT("A = 1\n"));
    damaged.data[damaged.size - 8] ^= 1; /* the checksum */
    expect(buffer_text(&damaged), "2! the gzip data is damaged");
}

static void transaction_logs(void **state) {
    (void)state;
    EXPECT("107 1 CreationTimestamp 1\n101 a * *\n101 b * *\n103 a X 1\n103 a Y 1\n105\n103 a X 2\n"
           "104 a Y\n102 b\n106\n103 b X 3\n105\n103 a X 4\n103 a",
           "7: X = 2\n8: Y = undefined\n2: LogKey = \"a\"\n\n");
    EXPECT("101 a * *\n103 a X 1", "2! " CUT);
    EXPECT("101 a * *\n103 a X\n", "2! expected an entry of a transaction log");
    const struct read_options options = options_with_workers(1);
    expect_with(file_with(TEXT("101 a * *\n")), &options, "0! the file is a daemon's transaction");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_forms_hold_the_same_ads),
        cmocka_unit_test(values_keep_their_meaning),
        cmocka_unit_test(documents_in_a_row_and_their_lines),
        cmocka_unit_test(bad_documents),
        cmocka_unit_test(limits),
        cmocka_unit_test(compression),
        cmocka_unit_test(transaction_logs),
    };
    return cmocka_run_group_tests(tests, start_support, end_support);
}
