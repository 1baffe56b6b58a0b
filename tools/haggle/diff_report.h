/* A comparison in each format. */
#pragma once

#include "cli.h"
#include "haggle/diff.h"

/* False if it could not be made. */
bool print_diff(const haggle_diff_report *report, enum format format);
