/* haggle profile. Only counts are checked, and no time. */
#include "tiny_pool.h"

#include <string.h>

static json_t *row_named(json_t *profile, const char *view, const char *name) {
    size_t index;
    json_t *row;
    json_array_foreach(json_at(profile, view), index, row) {
        if (strcmp(json_string_value(json_at(row, "name")), name) == 0) {
            return row;
        }
    }
    fail_msg("no %s among the %s", name, view);
    return NULL;
}

static json_int_t scalar_evaluations(json_t *profile, const char *view, const char *name) {
    return json_integer_value(json_at(row_named(profile, view, name), "scalar_evaluations"));
}

/* Four slots at three sites: the regexp runs once for each site, and only in bob's turn. */
static void write_sites(void) {
    const char *slots = "";
    for (int i = 0; i < 4; i++) {
        slots = formatted("%s%s", slots,
                          slot_ad(formatted("s%d", i), formatted("Site = \"t%d\"\n", i % 3)));
    }
    write_pool("p", slots,
               formatted("%s%s", job_ad("ann", 1, 0, "Requirements = TARGET.Memory > 5000\n"),
                         job_ad("bob", 2, 0, "Requirements = regexp(\"\t2\",TARGET.Site)\n")));
}

static void a_scalar_part_is_charged_in_each_view(void **state) {
    (void)state;
    write_sites();
    const char *call = "regexp(\"\t2\",TARGET.Site)";
    json_t *profile = parse_json(output_of(HAGGLE("profile", "p", "--format", "json")));
    assert_int_equal(json_array_size(json_at(profile, "scalar_parts")), 1);
    assert_string_equal(json_string_value(json_at(profile, "scalar_parts.0.side")), "job");
    assert_int_equal(scalar_evaluations(profile, "scalar_parts", call), 3);
    assert_int_equal(scalar_evaluations(profile, "expressions", call), 3);
    assert_int_equal(scalar_evaluations(profile, "attributes", "Site"), 3);
    assert_int_equal(scalar_evaluations(profile, "submitters", "bob@x"), 3);
    assert_int_equal(scalar_evaluations(profile, "submitters", "ann@x"), 0);
    json_t *comparison = row_named(profile, "expressions", "TARGET.Memory > 5000");
    assert_int_equal(json_integer_value(json_at(comparison, "scalar_evaluations")), 0);
    assert_true(json_integer_value(json_at(comparison, "vector_evaluations")) >= 4);
}

static void an_expression_stays_in_its_cell(void **state) {
    (void)state;
    write_sites();
    assert_contains(output_of(HAGGLE("profile", "p", "--format", "tsv")),
                    "\t0\t3\tjob\tregexp(\"\\t2\",TARGET.Site)\n");
    assert_contains(output_of(HAGGLE("profile", "p")), "3  job: regexp(\"\\t2\",TARGET.Site)\n");
    assert_refused(HAGGLE("profile", "absent"), "absent: ");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_scalar_part_is_charged_in_each_view),
        CLI_TEST(an_expression_stays_in_its_cell),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
