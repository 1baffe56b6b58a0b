#include "fixture.h"

#include <stdlib.h>

int fixture_setup(void **state) {
    struct fixture *fixture = calloc(1, sizeof *fixture);
    if (!fixture) {
        return -1;
    }
    fixture->world.now = FIXTURE_NOW;
    fixture->evaluator = evaluator_create(&fixture->world);
    *state = fixture;
    return 0;
}

int fixture_teardown(void **state) {
    struct fixture *fixture = *state;
    evaluator_destroy(fixture->evaluator);
    arena_release(&fixture->arena);
    free(fixture);
    return 0;
}

const struct expr *tree(struct fixture *fixture, const char *text) {
    struct parse_error error;
    const struct expr *expr = parse_expression(&fixture->arena, text_of(text), SYNTAX_OLD, &error);
    if (!expr) {
        fail_msg("%.200s: %s", text, error.message);
    }
    return expr;
}

const struct ad *ad_of(struct fixture *fixture, const char *lines) {
    struct parse_error error;
    const struct expr *record = parse_ad(&fixture->arena, text_of(lines), &error);
    if (!record) {
        fail_msg("%.200s: %s", lines, error.message);
    }
    struct record_ad *ad = ARENA_NEW(&fixture->arena, struct record_ad);
    *ad = record_ad(record);
    return &ad->ad;
}

const char *tree_text(struct fixture *fixture, const struct expr *expr) {
    struct text_buffer out = {.arena = &fixture->arena};
    print_expr(&out, expr, SYNTAX_OLD);
    return buffer_text(&out).data;
}

const char *value_text(struct fixture *fixture, struct value value) {
    struct text_buffer out = {.arena = &fixture->arena};
    print_value(&out, value, SYNTAX_OLD);
    return buffer_text(&out).data;
}

const char *result_of(struct fixture *fixture, const char *expr, const char *my,
                      const char *target) {
    const struct ad_pair pair = {ad_of(fixture, my), target ? ad_of(fixture, target) : NULL, false};
    return value_text(fixture, evaluate(fixture->evaluator, tree(fixture, expr), pair));
}
