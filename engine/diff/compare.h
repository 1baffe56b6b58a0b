/* From the decisions of two cycles to a report. */
#pragma once

#include "diff/decisions.h"
#include "haggle/diff.h"

/* Each is sorted. */
struct sides {
    decision_list old, new;
    decision_list replayed; /* the old cycle, with its ties broken as the new one chose */
};

/* Fills in all but the log's numbers. The report borrows from `arena` alone. */
void compare_sides(const struct sides *sides, struct arena *arena, haggle_diff_report *report);
