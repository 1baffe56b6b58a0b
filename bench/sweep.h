/* How a cycle's cost grows with hosts, jobs, autoclusters and threads, one at a time. */
#pragma once

#include "suite.h"

#include <jansson.h>

void add_sweeps(struct suite *suite, const haggle_snapshot_options *load, struct recipe base);

/* The charting library that the page embeds. NULL, after a message, if it is not installed. */
FILE *open_chart_library(void);

/* One page that works offline. False after a message. */
bool write_sweep_page(const char *path, FILE *chart_library, json_t *results);
