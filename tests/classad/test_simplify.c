/* The trees that simplify() gives. They are HTCondor 25.14's, but for the spelling of TARGET and
 * the parentheses that its printer leaves out. */
#include "fixture.h"

#include "classad/simplify.h"

static const char job[] = "RequestMemory = 1024 * 2\n"
                          "Wanted = TARGET.Arch == \"X\" || TARGET.Any\n"
                          "Cap = 8\nFast = Capability > Cap\nLoop = Loop + 1\nGpu = [Id = 3]";

static const char *simplified(struct fixture *fixture, const char *text, const char *ad,
                              bool is_right) {
    const struct expr *expr = simplify(fixture->evaluator, &fixture->arena, tree(fixture, text),
                                       ad_of(fixture, ad), is_right);
    /* Overwrites the evaluator's scratch memory, on which the result must not depend. */
    result_of(fixture, "strcat(splitTime(0), splitTime(1))", "", NULL);
    return expr ? tree_text(fixture, expr) : "unchanged";
}

static void check(struct fixture *fixture, const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(simplified(fixture, cases[i][0], job, false), cases[i][1]);
    }
}

static void what_the_ad_defines_is_folded_in(void **state) {
    static const char *const cases[][2] = {
        {"TARGET.Memory >= RequestMemory && Cpus > MY.Cap", "TARGET.Memory >= 2048 && Cpus > 8"},
        {"Wanted && true && MY.Missing", "(TARGET.Arch == \"X\" || TARGET.Any) && MY.Missing"},
        {"Cap > 1 ? x : y", "x"},
        {"x + 1 + Cap", "9 + x"},
        {"x == toUpper(strcat(\"a\", Cap))", "x == \"A8\""},
        {"ifThenElse(true, x, Cap)", "ifThenElse(true,x,8)"},
        {"member(x, {Cap, Gpu})", "member(x,{ 8,Gpu })"},
        {"x < Gpu.Id + split(\"a b\")[2]", "x < error"},
        {"x > CurrentTime - time()", "x > 0"},
        {"eval(\"[a = x + 1]\").a", "1 + x"},
    };
    check(*state, cases, COUNT_OF(cases));
}

static void htcondors_faults_are_kept(void **state) {
    static const char *const cases[][2] = {
        {"x || true", "true"},
        {"true || \"x\"", "error"},
        {"true && x + 1", "x"},
        {"x + 1 + y * 2", "1 + (x + y)"},
        {"x =?= split(\"a\")", "undefined"},
        {"x ? split(\"a\") : 2", "x ?: 2"},
        {"x > relTime(1.5)", "x > relTime(\"01\")"},
    };
    check(*state, cases, COUNT_OF(cases));
}

static void it_gives_up_where_htcondor_does(void **state) {
    static const char *const cases[][2] = {
        {"x || Loop", "unchanged"},
        {"countMatches(Loop, 1)", "unchanged"},
        {"member(x, split(\"a b\"))", "unchanged"},
        {"x + random(0)", "unchanged"},
    };
    check(*state, cases, COUNT_OF(cases));
    assert_string_equal(simplified(*state, "1 + 1", "Other = 1", false), "unchanged");
}

static void target_is_pinned_where_the_scope_can_change(void **state) {
    static const char *const cases[][2] = {
        {"countMatches(Fast, TARGET.L) > TARGET.n",
         "countMatches(Capability > 8,TARGET.L) > TARGET.n"},
        {"countMatches(a > TARGET.b, TARGET.L)", "countMatches(a > .RIGHT.b,TARGET.L)"},
        {"TARGET.m + countMatches(TARGET.R, L) > TARGET.n",
         "TARGET.m + countMatches(.RIGHT.R,L) > .RIGHT.n"},
        {"string({TARGET.a}) == TARGET.b", "string({ .RIGHT.a }) == TARGET.b"},
    };
    check(*state, cases, COUNT_OF(cases));
    assert_string_equal(simplified(*state, "{other.a}", "", true), "{ .LEFT.a }");
}

static void an_orphan_is_adopted(void **state) {
    struct fixture *fixture = *state;
    const struct ad_pair pair = {ad_of(fixture, "A = 0 + {B}[0]"), ad_of(fixture, "B = 1"), false};
    const struct expr *expr =
        simplify(fixture->evaluator, &fixture->arena, tree(fixture, "A"), pair.my, false);
    assert_string_equal(value_text(fixture, evaluate(fixture->evaluator, expr, pair)), "1");
}

static void a_tree_without_constants_is_shared(void **state) {
    struct fixture *fixture = *state;
    const struct expr *expr =
        tree(fixture, "(TARGET.a == \"x\") && f < 2 && regexp(\"p\", TARGET.b)");
    assert_ptr_equal(
        simplify(fixture->evaluator, &fixture->arena, expr, ad_of(fixture, job), false), expr);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(what_the_ad_defines_is_folded_in),
        FIXTURE_TEST(htcondors_faults_are_kept),
        FIXTURE_TEST(it_gives_up_where_htcondor_does),
        FIXTURE_TEST(target_is_pinned_where_the_scope_can_change),
        FIXTURE_TEST(an_orphan_is_adopted),
        FIXTURE_TEST(a_tree_without_constants_is_shared),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
