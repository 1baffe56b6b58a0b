/* Huge, deep and endless expressions end in an answer, within the stack and in bounded time. */
#include "fixture.h"

#include "classad/references.h"
#include "classad/simplify.h"

/* `count` times `before`, then `middle`, then `count` times `after`. */
static const char *nest(struct fixture *fixture, const char *before, const char *middle,
                        const char *after, int count) {
    struct text_buffer out = {.arena = &fixture->arena};
    for (int i = 0; i < count; i++) {
        buffer_add(&out, text_of(before));
    }
    buffer_add(&out, text_of(middle));
    for (int i = 0; i < count; i++) {
        buffer_add(&out, text_of(after));
    }
    return buffer_text(&out).data;
}

/* `a0 = RULE`, where `@` stands for `a1`, and so on up to `aCOUNT = last`. */
static const char *ladder(struct fixture *fixture, const char *rule, const char *last, int count) {
    struct text_buffer out = {.arena = &fixture->arena};
    for (int i = 0; i < count; i++) {
        buffer_format(&out, "a%d = ", i);
        for (const char *c = rule; *c; c++) {
            if (*c == '@') {
                buffer_format(&out, "a%d", i + 1);
            } else {
                buffer_add_char(&out, *c);
            }
        }
        buffer_add_char(&out, '\n');
    }
    buffer_format(&out, "a%d = %s", count, last);
    return buffer_text(&out).data;
}

static bool parses(struct fixture *fixture, const char *text) {
    return parse_expression(&fixture->arena, text_of(text), SYNTAX_OLD, NULL);
}

static bool aborts(struct fixture *fixture, const char *expr, const char *my) {
    const char *result = result_of(fixture, expr, my, "");
    return evaluator_aborted(fixture->evaluator) && strcmp(result, "error") == 0;
}

/* The edges are those of HTCondor 25.14. */
static void nesting_is_limited_as_in_htcondor(void **state) {
    assert_true(parses(*state, nest(*state, "(", "1", ")", 165)));
    assert_false(parses(*state, nest(*state, "(", "1", ")", 166)));
    assert_true(parses(*state, nest(*state, "!", "x", "", 497)));
    assert_false(parses(*state, nest(*state, "!", "x", "", 498)));
    static const char *const openers[] = {"{", "[a=", "f(", "a[", "a?:", "a?b:", "a?", "-"};
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        assert_false(parses(*state, nest(*state, openers[i], "x", "", 100000)));
    }
}

static void count_name(void *context, const struct name *name) {
    (void)name;
    ++*(int *)context;
}

static void count_reference(void *context, const struct name *name, enum reference_kind kind) {
    (void)kind;
    count_name(context, name);
}

static void every_walk_takes_the_longest_chain(void **state) {
    static const char *const links[] = {" || x", " - x", "[x]", ".x"};
    struct fixture *fixture = *state;
    const struct ad *ad = ad_of(fixture, "y = 1");
    for (size_t i = 0; i < COUNT_OF(links); i++) {
        assert_false(parses(fixture, nest(fixture, "", "x", links[i], MAX_EXPR_HEIGHT)));
        const char *text = nest(fixture, "", "x", links[i], MAX_EXPR_HEIGHT - 1);
        const struct expr *expr = tree(fixture, text);
        assert_string_equal(tree_text(fixture, expr), text);
        assert_true(expr_equal(expr, expr_copy(&fixture->arena, expr)));
        int count = 0;
        expr_visit_names(expr, count_reference, &count);
        assert_int_equal(count, MAX_EXPR_HEIGHT);
        assert_int_equal(evaluate(fixture->evaluator, expr, (struct ad_pair){.my = ad}).type,
                         VALUE_ERROR);

        count = 0;
        visit_external_names(fixture->evaluator, expr, ad, count_name, &count);
        const struct expr *simple = simplify(fixture->evaluator, &fixture->arena, expr, ad, false);
        if (links[i][0] == ' ') {
            assert_int_equal(count, MAX_EXPR_HEIGHT);
            assert_ptr_equal(simple, expr);
        }
    }
}

static void a_chain_aborts_where_htcondors_does(void **state) {
    const char *longest = nest(*state, "", "true", " || false", MAX_EVAL_DEPTH);
    const char *too_long = nest(*state, "", "true", " || false", MAX_EVAL_DEPTH + 1);
    assert_string_equal(result_of(*state, longest, "", NULL), "true");
    assert_true(aborts(*state, too_long, ""));
    assert_true(aborts(*state, nest(*state, "isError(", too_long, ")", 1), ""));
    assert_false(aborts(*state, "1 / 0", ""));
}

static void simplifying_rescues_a_long_chain_of_constants(void **state) {
    struct fixture *fixture = *state;
    const struct expr *sum = tree(fixture, nest(fixture, "", "x", " + y", 5000));
    const struct expr *simple =
        simplify(fixture->evaluator, &fixture->arena, sum, ad_of(fixture, "y = 2"), false);
    assert_string_equal(tree_text(fixture, simple), "10000 + x");
}

/* HTCondor overflows its stack on these. */
static void recursion_that_restarts_the_depth_ends(void **state) {
    assert_true(aborts(*state, "A", "A = MY[\"A\"] + MY[\"A\"]"));
    assert_true(aborts(*state, "A", "L = {[], []}\nA = countMatches(A, L)"));
    assert_true(aborts(*state, "A.x", "A = {A}"));
    assert_true(aborts(*state, "sum(A)", "A = {sum(A)}"));
    assert_true(
        aborts(*state, "a0", ladder(*state, nest(*state, "int(", "@", ")", 160), "1", 300)));
}

static void the_tallest_tree_prints_at_the_greatest_depth(void **state) {
    struct fixture *fixture = *state;
    const char *chain = nest(fixture, "", "x", "+x", MAX_EXPR_HEIGHT - 5);
    const char *last = text_format(&fixture->arena, "size(string({%s}))", chain).data;
    const char *ad = ladder(fixture, nest(fixture, "int(", "@", ")", 98), last, 20);
    assert_string_equal(result_of(fixture, "a0", ad, NULL), "39985");
}

static void exponential_work_runs_out_of_steps(void **state) {
    struct fixture *fixture = *state;
    assert_string_equal(result_of(fixture, "a0", ladder(fixture, "@ + @", "1", 16), NULL), "65536");
    assert_true(aborts(fixture, "{a0}[0] ?: 1", ladder(fixture, "@ + @", "1", 60)));
    assert_null(simplify(fixture->evaluator, &fixture->arena, tree(fixture, "a0"),
                         ad_of(fixture, ladder(fixture, "@ - @", "x", 60)), false));
}

static void exponential_strings_run_out_of_steps(void **state) {
    assert_true(
        aborts(*state, "a0", ladder(*state, "replaceAll(\".+\", @, \"\\0\\0\")", "\"x\"", 60)));
}

static void a_pattern_that_backtracks_without_end_is_an_error(void **state) {
    const char *subject = nest(*state, "a", "b\")", "", 60);
    const char *call = nest(*state, "regexp(\"^(a|aa)+$\", \"", subject, "", 1);
    assert_string_equal(result_of(*state, call, "", NULL), "error");
}

static void more_patterns_than_the_cache_holds_still_match(void **state) {
    struct fixture *fixture = *state;
    for (int i = 0; i < 1500; i++) {
        const struct text expr = text_format(
            &fixture->arena, "regexpMember(\"^%d$\", {regexps(\"x|%d\", \"x\", \"y\"), \"%d\"})", i,
            i, i);
        assert_string_equal(result_of(fixture, expr.data, "", NULL), "true");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(nesting_is_limited_as_in_htcondor),
        FIXTURE_TEST(every_walk_takes_the_longest_chain),
        FIXTURE_TEST(a_chain_aborts_where_htcondors_does),
        FIXTURE_TEST(simplifying_rescues_a_long_chain_of_constants),
        FIXTURE_TEST(recursion_that_restarts_the_depth_ends),
        FIXTURE_TEST(the_tallest_tree_prints_at_the_greatest_depth),
        FIXTURE_TEST(exponential_work_runs_out_of_steps),
        FIXTURE_TEST(exponential_strings_run_out_of_steps),
        FIXTURE_TEST(a_pattern_that_backtracks_without_end_is_an_error),
        FIXTURE_TEST(more_patterns_than_the_cache_holds_still_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
