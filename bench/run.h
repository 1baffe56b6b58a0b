/* The options of `haggle-bench run`. */
#pragma once

#include "harness.h"
#include "simulator.h"
#include "snapshot_options.h"

enum { MAX_REPETITIONS = 1000 };

/* What is 0 or NULL was not given. */
struct run_options {
    struct snapshot_options snapshot;
    struct harness_options harness;
    const char *out, *filter, *sweep, *kind, *against, *against_out;
    uint32_t hosts;
    struct simulator_size simulator;
};

/* Runs this program and `options->against` in turn, and writes the results of both. */
int run_against(const struct run_options *options);
