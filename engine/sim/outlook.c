/* Policies compare ages with limits, so values are followed as straight lines in time. Whatever is
 * not straight is taken to change every second. */
#include "sim/outlook.h"

enum { BUDGET = 512, MINUTE = 60 };

/* Until then, a value stays within `slack` of the line that starts from it now. Without slope or
 * slack it does not change, and need not be a number. */
struct trend {
    double slope, slack;
    ticks until;
};

struct forecast {
    struct meeting *meeting;
    unsigned budget;
};

static struct trend trend_of(struct forecast *forecast, const struct expr *tree, enum party party);

static bool is_level(struct trend trend) {
    return trend.slope == 0 && trend.slack == 0;
}

static ticks in_seconds(const struct forecast *forecast, double seconds) {
    const ticks now = forecast->meeting->sim->now;
    return earlier(now - now % SECOND + ticks_of(seconds >= 1 ? floor(seconds) : 1), NEVER);
}

static struct trend erratic(const struct forecast *forecast) {
    return (struct trend){.until = in_seconds(forecast, 1)};
}

static ticks level_until(struct forecast *forecast, const struct expr *tree, enum party party) {
    const struct trend trend = trend_of(forecast, tree, party);
    return is_level(trend) ? trend.until : in_seconds(forecast, 1);
}

static struct trend of_literal(const struct forecast *forecast, unsigned read) {
    const struct simulation *sim = forecast->meeting->sim;
    if (read & READ_UNFORESEEABLE) {
        return erratic(forecast);
    }
    if (read & READ_MINUTES) {
        return (struct trend){
            .until = in_seconds(forecast, (double)(MINUTE - unix_time(sim, sim->now) % MINUTE))};
    }
    return (struct trend){.slope = read & READ_SECONDS ? 1 : 0, .until = NEVER};
}

static struct trend of_reference(struct forecast *forecast, const struct expr *reference,
                                 enum party party) {
    struct meeting *meeting = forecast->meeting;
    meeting->read = 0;
    const struct expr *tree = meeting_follow(meeting, reference, &party);
    if (!tree || (tree->kind != EXPR_LITERAL && meeting->read & (READ_TIME & ~READ_CLOCK))) {
        return erratic(forecast);
    }
    return tree->kind == EXPR_LITERAL ? of_literal(forecast, meeting->read)
                                      : trend_of(forecast, tree, party);
}

static struct trend of_comparison(const struct forecast *forecast, double gap, struct trend trend) {
    const double margin = fabs(gap) - trend.slack;
    if (margin <= 0) {
        return erratic(forecast);
    }
    const bool closes = gap * trend.slope < 0;
    return (struct trend){
        .until = earlier(trend.until,
                         closes ? in_seconds(forecast, margin / fabs(trend.slope)) : NEVER)};
}

static struct trend scaled(struct trend trend, double factor, ticks until) {
    return (struct trend){trend.slope * factor, trend.slack * fabs(factor), until};
}

static struct trend of_arithmetic(struct forecast *forecast, const struct expr *tree,
                                  enum party party) {
    const struct trend a = trend_of(forecast, tree->children[0], party),
                       b = trend_of(forecast, tree->children[1], party);
    const ticks until = earlier(a.until, b.until);
    const struct value left = meeting_value(forecast->meeting, tree->children[0], party),
                       right = meeting_value(forecast->meeting, tree->children[1], party);
    if ((is_level(a) && is_level(b)) || left.type <= VALUE_ERROR || right.type <= VALUE_ERROR) {
        return (struct trend){.until = until};
    }
    const double x = number_or(left, NAN), y = number_or(right, NAN);
    const struct trend difference = {a.slope - b.slope, a.slack + b.slack, until};
    if (isnan(x) || isnan(y)) {
        return erratic(forecast);
    }
    if (is_comparison(tree)) {
        return is_level(difference) ? difference : of_comparison(forecast, x - y, difference);
    }
    if (tree->op == OP_ADD || tree->op == OP_SUBTRACT) {
        return tree->op == OP_ADD ? (struct trend){a.slope + b.slope, difference.slack, until}
                                  : difference;
    }
    if (tree->op == OP_MULTIPLY && (is_level(a) || is_level(b))) {
        return is_level(a) ? scaled(b, x, until) : scaled(a, y, until);
    }
    if (tree->op == OP_DIVIDE && is_level(b) && y != 0) {
        struct trend quotient = scaled(a, 1 / y, until);
        /* Truncation, now and later, towards zero from either side. */
        quotient.slack += left.type == VALUE_REAL || right.type == VALUE_REAL ? 0 : 2;
        return quotient;
    }
    return erratic(forecast);
}

/* The first child decides which other, if any, is evaluated. */
static struct trend of_decision(struct forecast *forecast, const struct expr *tree,
                                enum party party) {
    const ticks until = level_until(forecast, tree->children[0], party);
    bool truth;
    const bool is_truth =
        value_as_truth(meeting_value(forecast->meeting, tree->children[0], party), &truth);
    struct trend rest = {.until = NEVER};
    if (is_choice(tree)) {
        rest = is_truth ? trend_of(forecast, tree->children[truth ? 1 : 2], party) : rest;
    } else if (!is_truth || truth == (tree->op == OP_AND)) {
        rest.until = level_until(forecast, tree->children[1], party);
    }
    rest.until = earlier(rest.until, until);
    return rest;
}

static bool is_clock(const struct expr *tree) {
    return tree->count == 0 && tree->traits & TRAIT_CLOCK &&
           (tree->kind == EXPR_NAME ||
            (tree->kind == EXPR_CALL && text_equal_nocase(tree->name.text, TEXT("time"))));
}

/* A call or an operator that reads nothing but its children. */
static struct trend of_function(struct forecast *forecast, const struct expr *tree,
                                enum party party) {
    const uint8_t own_traits =
        TRAIT_CLOCK | TRAIT_RANDOM | TRAIT_ACCOUNTANT | TRAIT_HIDDEN_NAMES | TRAIT_RESCOPES;
    if (tree->kind != EXPR_OPERATOR && (tree->kind != EXPR_CALL || tree->traits & own_traits)) {
        return erratic(forecast);
    }
    struct trend trend = {.until = NEVER};
    for (uint32_t i = 0; i < tree->count; i++) {
        trend.until = earlier(trend.until, level_until(forecast, tree->children[i], party));
    }
    return trend;
}

static struct trend trend_of(struct forecast *forecast, const struct expr *tree, enum party party) {
    struct meeting *meeting = forecast->meeting;
    meeting->read = 0;
    meeting_value(meeting, tree, party);
    if (!(meeting->read & READ_TIME)) {
        return (struct trend){.until = NEVER};
    }
    if (!forecast->budget || !--forecast->budget) {
        return erratic(forecast);
    }
    if (is_clock(tree)) {
        return (struct trend){.slope = 1, .until = NEVER};
    }
    if (expr_reference_kind(tree) != REFERENCE_NONE) {
        return of_reference(forecast, tree, party);
    }
    if (is_operation(tree, OP_PARENTHESES)) {
        return trend_of(forecast, tree->children[0], party);
    }
    if (is_operation(tree, OP_AND) || is_operation(tree, OP_OR) || is_choice(tree)) {
        return of_decision(forecast, tree, party);
    }
    if (tree->kind == EXPR_OPERATOR && tree->op <= OP_DIVIDE) {
        return of_arithmetic(forecast, tree, party);
    }
    return of_function(forecast, tree, party);
}

ticks outlook(struct meeting *meeting, const struct expr *tree, enum party party) {
    return level_until(&(struct forecast){meeting, BUDGET}, tree, party);
}
