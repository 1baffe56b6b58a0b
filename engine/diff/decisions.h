/* A cycle's matches by name, so that those of different snapshots, or of a log, can be compared. */
#pragma once

#include "base/text.h"

struct decision {
    struct text schedd;
    int64_t cluster, proc;
    struct text submitter, slot;
};

typedef LIST(struct decision) decision_list;

/* Orders two decisions by their jobs. */
int decision_compare(const void *a, const void *b);
void decisions_sort(decision_list *decisions, struct arena *arena);

/* In a sorted list, the decision for the same job as `job`, or NULL. */
const struct decision *decisions_find(const decision_list *decisions, const struct decision *job);
