/* A cycle's result in each format. */
#pragma once

#include "haggle/match.h"

#include <jansson.h>

void print_summary(const haggle_snapshot *snapshot, const haggle_cycle *cycle);
void print_matches(const haggle_cycle *cycle);

/* The decisions, which are the same on every run; and what they cost, which is not. */
json_t *cycle_as_json(const haggle_snapshot *snapshot, const haggle_cycle *cycle);
json_t *statistics_as_json(const haggle_snapshot *snapshot, const haggle_cycle *cycle);
