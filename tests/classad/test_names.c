/* What a tree depends on: its traits, the names that it reads, and those that it needs of others.
 */
#include "fixture.h"

#include "classad/references.h"

static void traits_are_sound_and_tight(void **state) {
    enum { REFERS = TRAIT_REFERS, HIDDEN = TRAIT_REFERS | TRAIT_HIDDEN_NAMES };
    static const struct {
        const char *text;
        unsigned traits;
    } cases[] = {
        {"1 + size({2, [a = 3]})", 0},
        {"noSuchFunction(1)", 0},
        {"MY.x + TARGET.y + z + .LEFT.w + MY.TARGET.v + N.a + parent.b", REFERS},
        {"split(TARGET.x)[1]", REFERS},
        {"N[key]", REFERS},
        {"countMatches(MY.R, TARGET.L)", REFERS | TRAIT_RESCOPES},
        {"evalInEachContext(e, L)", REFERS | TRAIT_RESCOPES},
        {"countMatches(Cap > 7, L)", REFERS},
        {"TARGET[s]", HIDDEN},
        {"size(MY)", HIDDEN},
        {"TARGET.MY", HIDDEN},
        {"(c ? MY : TARGET).x", HIDDEN},
        {"symmetricMatch", HIDDEN},
        {"unparse(x)", HIDDEN},
        {"unresolved(x)", HIDDEN | TRAIT_RESCOPES},
        {"eval(s)", HIDDEN | TRAIT_CLOCK | TRAIT_RANDOM | TRAIT_ACCOUNTANT | TRAIT_RESCOPES},
        {"CurrentTime", REFERS | TRAIT_CLOCK},
        {"TARGET.currenttime", REFERS | TRAIT_CLOCK},
        {"{[a = time()]}", TRAIT_CLOCK},
        {"dayTime()", TRAIT_CLOCK},
        {"currentTime()", TRAIT_CLOCK},
        {"timeZoneOffset()", TRAIT_CLOCK},
        {"absTime()", TRAIT_CLOCK},
        {"formatTime()", TRAIT_CLOCK},
        {"formatTime(absTime(5))", 0},
        {"1 + random(5)", TRAIT_RANDOM},
        {"ResourcesInUseByUser(\"a\")", TRAIT_ACCOUNTANT},
        {"ResourcesInUseByUsersGroup(\"a\")", TRAIT_ACCOUNTANT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const unsigned traits = tree(*state, cases[i].text)->traits;
        if (traits != cases[i].traits) {
            fail_msg("%s has traits %#x, not %#x", cases[i].text, traits, cases[i].traits);
        }
    }
}

static void new_children_bring_their_own_traits(void **state) {
    struct fixture *fixture = *state;
    const struct expr *children[] = {tree(fixture, "random()"), tree(fixture, "2")};
    const struct expr *changed =
        expr_with_children(&fixture->arena, tree(fixture, "time() + x"), children);
    assert_int_equal(changed->traits, TRAIT_RANDOM);
    assert_true(expr_equal(changed, tree(fixture, "random() + 2")));
}

static void references_are_classified(void **state) {
    static const struct {
        const char *text;
        enum reference_kind kind;
    } cases[] = {
        {"x", REFERENCE_BARE},          {"my.x", REFERENCE_MY},
        {"Target.x", REFERENCE_TARGET}, {"OTHER.x", REFERENCE_TARGET},
        {"a.b", REFERENCE_NONE},        {".x", REFERENCE_NONE},
        {"TARGET", REFERENCE_NONE},     {"CurrentTime", REFERENCE_NONE},
        {"MY.TARGET", REFERENCE_NONE},  {"f(x)", REFERENCE_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(expr_reference_kind(tree(*state, cases[i].text)), cases[i].kind);
    }
    const struct name names[] = {NAME("ROOT"), NAME("leftRankValue"), NAME("Rank")};
    assert_true(name_is_reserved(&names[0]) && name_is_reserved(&names[1]));
    assert_false(name_is_reserved(&names[2]));
}

static void note_reference(void *context, const struct name *name, enum reference_kind kind) {
    static const char *const marks[] = {[REFERENCE_NONE] = "?",
                                        [REFERENCE_BARE] = "",
                                        [REFERENCE_MY] = "<",
                                        [REFERENCE_TARGET] = ">"};
    buffer_format(context, "%s%.*s ", marks[kind], TEXT_ARGS(name->text));
}

static void names_come_with_a_side_only_where_it_is_certain(void **state) {
    static const char *const cases[][2] = {
        {"a + MY.b * f(TARGET.c, other.d)", "a <b >c >d "},
        {"TARGET.Gpu.Memory", ">Gpu Memory "},
        {"CurrentTime", "<CurrentTime "},
        {"{MY.a} + [x = TARGET.b] + MY.c", "a b <c "},
        {"countMatches(TARGET.a > 1, TARGET.L) + MY.b", "a >L <b "},
        {"MY.a + countMatches(TARGET.R, MY.L) + TARGET.b", "<a R L b "},
        {"1 + time()", ""},
    };
    struct fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct text_buffer seen = {.arena = &fixture->arena};
        expr_visit_names(tree(fixture, cases[i][0]), note_reference, &seen);
        assert_string_equal(buffer_text(&seen).data, cases[i][1]);
    }
}

static void note_name(void *context, const struct name *name) {
    buffer_format(context, "%.*s ", TEXT_ARGS(name->text));
}

/* The sets are those of HTCondor 25.14's GetExternalReferences and TrimReferenceNames. */
static void external_names_are_htcondors(void **state) {
    static const char *const cases[][2] = {
        {"Start && Cpus > RequestCpus", "Owner JobPrio RequestCpus "},
        {"MY.Missing + other.a + .RIGHT.b + .c + CurrentTime", "Missing a b c "},
        {"TARGET.Gpu.Memory + List[0].Memory", "Gpu List "},
        {"TARGET.Cpus", "Cpus "},
        {"Gpu.Fast", "Floor "},
        {"Gpu", "Cap Floor "},
        {"Before + Loop + After", "Before "},
        {"Before + Cpus.x + After", "Before "},
    };
    struct fixture *fixture = *state;
    const struct ad *slot = ad_of(fixture, "Start = TARGET.Owner == \"a\" && MY.Keen\n"
                                           "Keen = JobPrio > Cpus\nCpus = 4\nLoop = Loop\n"
                                           "Gpu = [Cap = 8; Fast = Cap > Floor]");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct text_buffer seen = {.arena = &fixture->arena};
        visit_external_names(fixture->evaluator, tree(fixture, cases[i][0]), slot, note_name,
                             &seen);
        assert_string_equal(buffer_text(&seen).data, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(traits_are_sound_and_tight),
        FIXTURE_TEST(new_children_bring_their_own_traits),
        FIXTURE_TEST(references_are_classified),
        FIXTURE_TEST(names_come_with_a_side_only_where_it_is_certain),
        FIXTURE_TEST(external_names_are_htcondors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
