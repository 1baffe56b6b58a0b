#include "diff/decisions.h"

#include "base/sort.h"

#include <stdlib.h>

static int compare_integers(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

int decision_compare(const void *a, const void *b) {
    const struct decision *first = a, *second = b;
    int order = text_compare(first->schedd, second->schedd);
    order = order ? order : compare_integers(first->cluster, second->cluster);
    return order ? order : compare_integers(first->proc, second->proc);
}

void decisions_sort(decision_list *decisions, struct arena *arena) {
    sort_stably(arena, decisions->items, decisions->count, sizeof(struct decision),
                decision_compare);
}

const struct decision *decisions_find(const decision_list *decisions, const struct decision *job) {
    return decisions->count
               ? bsearch(job, decisions->items, decisions->count, sizeof *job, decision_compare)
               : NULL;
}
