/* The parser, the printer, and the identity of trees. */
#include "fixture.h"

#include <stdlib.h>

enum { RANDOM_TREES = 3000, RANDOM_DEPTH = 5 };

/* Writes a random expression twice: plainly, and with other spaces and other capitals. */
struct writer {
    uint64_t state;
    struct text_buffer plain, varied;
};

static size_t pick(struct writer *writer, size_t count) {
    writer->state++;
    return hash_mix(writer->state, writer->state * 31) % count;
}

#define PICK(writer, choices) (choices)[pick(writer, COUNT_OF(choices))]

static void write_token(struct writer *writer, const char *token) {
    static const char *const gaps[] = {" ", "  ", "\t", "\n", " /* c */ ", " // c\n"};
    buffer_format(&writer->plain, "%s ", token);
    const bool shouts = token[0] != '"' && pick(writer, 2);
    for (const char *c = token; *c; c++) {
        const bool is_small = *c >= 'a' && *c <= 'z';
        buffer_add_char(&writer->varied, (char)(shouts && is_small ? *c - ('a' - 'A') : *c));
    }
    buffer_add(&writer->varied, text_of(PICK(writer, gaps)));
}

/* In a shape `E` is an expression, `O` an operator, `N` a name and `V` a value. */
static void write_expression(struct writer *writer, int depth) {
    static const char *const values[] = {"0",
                                         "17",
                                         "-3",
                                         "2.5",
                                         "1e300",
                                         "-0.0",
                                         "true",
                                         "error",
                                         "undefined",
                                         "\"\"",
                                         "\"a \\\" b\"",
                                         "\"\xc3\xa9\t\"",
                                         "9223372036854775807",
                                         "relTime(\"1:30\")",
                                         "absTime(\"2026-07-01T12:00:00+02:00\")"};
    static const char *const names[] = {"a", "b", "memory", "my", "target", "parent", "_x1"};
    static const char *const operators[] = {
        "<", "<=", "==", "!=", ">=", ">",  "=?=", "isnt", "+",  "-", "*",
        "/", "%",  "&",  "|",  "^",  "<<", ">>",  ">>>",  "&&", "||"};
    static const char *const leaves[] = {"V", "N", "N.N", "(.N)"};
    static const char *const shapes[] = {"EOE",   "EOE",     "EOE",    "(E)",       "(!E)",  "(-N)",
                                         "(~E)",  "N[E]",    "N()",    "N(E,E)",    "{E,E}", "{}",
                                         "(E).N", "(E?E:E)", "N?:(E)", "[N=E;N=E]", "V"};
    for (const char *c = depth ? PICK(writer, shapes) : PICK(writer, leaves); *c; c++) {
        if (*c == 'E') {
            write_expression(writer, depth - 1);
        } else if (c[0] == '?' && c[1] == ':') {
            write_token(writer, "?:");
            c++;
        } else {
            write_token(writer, *c == 'O'   ? PICK(writer, operators)
                                : *c == 'N' ? PICK(writer, names)
                                : *c == 'V' ? PICK(writer, values)
                                            : (char[]){*c, '\0'});
        }
    }
}

static struct writer random_expression(struct fixture *fixture, uint64_t seed) {
    struct writer writer = {seed << 32, {.arena = &fixture->arena}, {.arena = &fixture->arena}};
    write_expression(&writer, (int)(seed % RANDOM_DEPTH) + 1);
    return writer;
}

static void printed_trees_read_back_the_same(void **state) {
    struct fixture *fixture = *state;
    for (uint64_t seed = 0; seed < RANDOM_TREES; seed++) {
        struct writer writer = random_expression(fixture, seed);
        const struct expr *expr = tree(fixture, buffer_text(&writer.plain).data);
        for (enum syntax syntax = SYNTAX_OLD; syntax <= SYNTAX_NEW; syntax++) {
            struct text_buffer out = {.arena = &fixture->arena};
            print_expr(&out, expr, syntax);
            const struct text text = buffer_text(&out);
            const struct expr *again = parse_expression(&fixture->arena, text, syntax, NULL);
            if (!again || !expr_equal(expr, again)) {
                fail_msg("seed %d: %s", (int)seed, text.data);
            }
        }
    }
}

static void equal_trees_hash_equally_and_others_do_not(void **state) {
    struct fixture *fixture = *state;
    const struct expr *previous = tree(fixture, "none");
    for (uint64_t seed = 0; seed < RANDOM_TREES; seed++) {
        struct writer writer = random_expression(fixture, seed);
        const struct expr *plain = tree(fixture, buffer_text(&writer.plain).data);
        const struct expr *varied = tree(fixture, buffer_text(&writer.varied).data);
        const bool repeats = strcmp(tree_text(fixture, plain), tree_text(fixture, previous)) == 0;
        if (!expr_equal(plain, varied) || plain->hash != varied->hash ||
            expr_equal(plain, previous) != repeats || (plain->hash == previous->hash) != repeats) {
            fail_msg("seed %d: %s", (int)seed, writer.varied.data);
        }
        previous = plain;
    }
}

static void trees_that_differ_slightly_are_not_equal(void **state) {
    static const char *const pairs[][2] = {
        {"\"a\"", "\"A\""},
        {"1", "1.0"},
        {"1", "true"},
        {"0.0", "-0.0"},
        {"a", ".a"},
        {"a - b", "b - a"},
        {"a", "(a)"},
        {"[a = 1]", "[b = 1]"},
        {"90.0", "relTime(\"1:30\")"},
        {"absTime(\"2026-07-01 12:00Z\")", "absTime(\"2026-07-01 14:00+02:00\")"},
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_false(expr_equal(tree(*state, pairs[i][0]), tree(*state, pairs[i][1])));
    }
    assert_true(expr_equal(tree(*state, "[a = 1; b = 2]"), tree(*state, "[B = 2; A = 1]")));
}

/* The text is exactly as long as its memory, so the sanitizers see any read beyond it. */
static void truncated_text_is_refused_or_parsed_within_bounds(void **state) {
    struct fixture *fixture = *state;
    for (uint64_t seed = 0; seed < RANDOM_TREES / 10; seed++) {
        const struct writer writer = random_expression(fixture, seed);
        for (size_t size = 0; size < writer.varied.size; size++) {
            const struct arena_mark mark = arena_mark(&fixture->arena);
            char *prefix = malloc(size + 1);
            memcpy(prefix + 1, writer.varied.data, size);
            struct parse_error error = {.offset = SIZE_MAX};
            if (!parse_expression(&fixture->arena, (struct text){prefix + 1, size},
                                  (enum syntax)(seed % 2), &error)) {
                assert_true(error.offset <= size && error.message[0]);
            }
            free(prefix);
            arena_rewind(&fixture->arena, mark);
        }
    }
}

static void a_copy_outlives_its_original(void **state) {
    struct fixture *fixture = *state;
    const char *text = "f(a.b,\"s\",[ key = { 1 } ])";
    struct arena original = {0};
    const struct expr *copy =
        expr_copy(&fixture->arena, parse_expression(&original, text_of(text), SYNTAX_OLD, NULL));
    arena_release(&original);
    assert_string_equal(tree_text(fixture, copy), text);
}

static void errors_say_where_and_why(void **state) {
    static const struct {
        const char *text;
        size_t offset;
        const char *message;
    } cases[] = {
        {"1 +", 3, "expected an expression, but the text ends"},
        {"Memory = 4", 7, "expected an operator, but found `=`"},
        {"f(1 2)", 4, "expected `,` or `)`, but found `2`"},
        {"x == \"abc", 5, "the closing quote is missing"},
        {"1 + 010", 4, "integers are decimal, without leading zeros"},
        {"a /* b", 2, "the comment does not end"},
        {"[a 1]", 3, "expected `=`, but found `1`"},
    };
    struct fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct parse_error error;
        assert_null(parse_expression(&fixture->arena, text_of(cases[i].text), SYNTAX_OLD, &error));
        assert_string_equal(error.message, cases[i].message);
        assert_int_equal(error.offset, cases[i].offset);
    }
}

static void the_new_syntax_has_escapes_and_joins_strings(void **state) {
    struct fixture *fixture = *state;
    const struct expr *expr = parse_expression(
        &fixture->arena, TEXT("\"a\\n\\\\\\\"\" \"\\303\\251\\477\\q\""), SYNTAX_NEW, NULL);
    assert_true(text_equal(expr->literal.string, TEXT("a\n\\\"\xc3\xa9'7q")));
    assert_null(parse_expression(&fixture->arena, TEXT("\"a\\0\""), SYNTAX_NEW, NULL));
}

static void the_shortcut_agrees_with_the_parser(void **state) {
    static const char *const simple[] = {"0",    "-0",    "42",        "-7",   "999999999999999999",
                                         "true", "FALSE", "Undefined", "\"\"", "\"a b # c\""};
    static const char *const others[] = {
        "",     "-",     "010",   "1.5",     "1 2",
        "4 GB", "error", "truth", "\"",      "\"a\" + \"b\"",
        "\"a",  "{1}",   " 1",    "\"a\\\"", "99999999999999999999"};
    struct fixture *fixture = *state;
    struct value value;
    for (size_t i = 0; i < COUNT_OF(simple); i++) {
        assert_true(parse_simple_value(text_of(simple[i]), &value));
        assert_true(expr_equal(expr_literal(&fixture->arena, value), tree(fixture, simple[i])));
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        assert_false(parse_simple_value(text_of(others[i]), &value));
    }
}

static void an_overlay_adds_replaces_and_hides(void **state) {
    struct fixture *fixture = *state;
    const struct attribute changes[] = {
        {NAME("b"), tree(fixture, "20")}, {NAME("C"), NULL}, {NAME("D"), tree(fixture, "4")}};
    const struct overlay_ad overlay =
        overlay_ad(ad_of(fixture, "A = 1\nB = 2\nC = 3"), changes, COUNT_OF(changes));
    assert_string_equal(tree_text(fixture, ad_to_record(&fixture->arena, &overlay.ad)),
                        "[ A = 1; b = 20; D = 4 ]");
    assert_non_null(ad_find(&overlay.ad, &(struct name[]){NAME("a")}[0]));
    assert_null(ad_find(&overlay.ad, &changes[1].name));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(printed_trees_read_back_the_same),
        FIXTURE_TEST(equal_trees_hash_equally_and_others_do_not),
        FIXTURE_TEST(trees_that_differ_slightly_are_not_equal),
        FIXTURE_TEST(truncated_text_is_refused_or_parsed_within_bounds),
        FIXTURE_TEST(a_copy_outlives_its_original),
        FIXTURE_TEST(errors_say_where_and_why),
        FIXTURE_TEST(the_new_syntax_has_escapes_and_joins_strings),
        FIXTURE_TEST(the_shortcut_agrees_with_the_parser),
        FIXTURE_TEST(an_overlay_adds_replaces_and_hides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
