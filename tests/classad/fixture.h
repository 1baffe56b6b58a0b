/* What the tests of the language share: an arena, an evaluator, and text in and out. */
#pragma once

#include "classad/ad_text.h"
#include "classad/eval.h"
#include "classad/print.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { FIXTURE_NOW = 1700000000 };

struct fixture {
    struct arena arena;
    struct eval_world world;
    struct evaluator *evaluator;
};

int fixture_setup(void **state);
int fixture_teardown(void **state);

#define FIXTURE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)

/* These two fail the test if the text, in the old syntax, does not parse. */
const struct expr *tree(struct fixture *fixture, const char *text);
const struct ad *ad_of(struct fixture *fixture, const char *lines);

/* In the old syntax. */
const char *tree_text(struct fixture *fixture, const struct expr *expr);
const char *value_text(struct fixture *fixture, struct value value);

/* The text of the value of `expr`. `target` may be NULL. */
const char *result_of(struct fixture *fixture, const char *expr, const char *my,
                      const char *target);
