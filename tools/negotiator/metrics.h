/* The daemon's figures in Prometheus's text format. */
#pragma once

#include "history.h"

struct metrics_subject {
    struct text name; /* the value of each sample's `negotiator` label */
    bool is_shadow;   /* names then start with `haggle_shadow_` */
    int64_t start_time;
};

struct text metrics_text(struct arena *arena, const struct history *history,
                         const struct metrics_subject *subject);
