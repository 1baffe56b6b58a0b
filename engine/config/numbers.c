#include "config/numbers.h"

#include "classad/eval.h"
#include "classad/number.h"
#include "classad/parse.h"

#include <stdlib.h>

bool text_as_value(struct config *config, struct text text, struct value *value) {
    struct parse_error unused;
    const struct expr *expr = parse_expression(&config->scratch, text, SYNTAX_OLD, &unused);
    if (!expr) {
        return false;
    }
    if (!config->evaluator) {
        struct eval_world *world = ARENA_NEW(&config->arena, struct eval_world);
        world->now = config->options.now;
        config->evaluator = evaluator_create(world);
        evaluator_seed(config->evaluator, config->options.seed);
    }
    *value = evaluate(config->evaluator, expr, (struct ad_pair){.my = &config->empty_ad.ad});
    return true;
}

/* Whether strtod() or its kin, which stopped at `end`, read all of the text. */
static bool read_whole(struct text text, const char *end) {
    return end != text.data && text_trim(text_of(end)).size == 0;
}

bool text_as_boolean(struct config *config, struct text text, bool *boolean) {
    struct value value;
    return text_as_value(config, text, &value) && value_as_truth(value, boolean);
}

bool text_as_integer(struct config *config, struct text text, int64_t *integer) {
    char *end;
    struct value value;
    *integer = strtoll(text.data, &end, 10);
    return read_whole(text, end) ||
           (text_as_value(config, text, &value) && value_as_integer(value, integer));
}

bool text_as_real(struct config *config, struct text text, double *real) {
    char *end;
    struct value value;
    *real = strtod_l(text.data, &end, plain_locale());
    return read_whole(text, end) ||
           (text_as_value(config, text, &value) && value_as_real(value, real));
}
