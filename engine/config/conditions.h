/* `if`, `elif`, `else` and `endif`. */
#pragma once

#include "config/store.h"

enum { MAX_IF_DEPTH = 63 };

/* Zeroed, it is outside any `if`. Each source has its own. */
struct conditions {
    size_t depth;
    struct branch {
        long line;    /* of the `if` */
        bool active;  /* the statements that follow count */
        bool settled; /* no later branch can be taken */
        bool in_else;
    } open[MAX_IF_DEPTH];
};

static inline bool conditions_hold(const struct conditions *conditions) {
    return conditions->depth == 0 || conditions->open[conditions->depth - 1].active;
}

/* Whether the statement starts with one of the four keywords. */
bool is_conditional(struct text statement);

bool conditions_read(struct config *config, struct conditions *conditions, struct text statement,
                     struct place place, haggle_error *error);

/* The truth of what follows an `if`. */
bool condition_test(struct config *config, struct text condition, struct place place, bool *truth,
                    haggle_error *error);
