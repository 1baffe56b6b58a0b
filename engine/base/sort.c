#include "base/sort.h"

struct order {
    size_t size;
    int (*compare)(const void *a, const void *b);
    char *spare;
};

/* Halves that are already in order cost one comparison, so nearly sorted input is linear. */
static void merge_sort(const struct order *order, char *items, size_t count) {
    if (count < 2) {
        return;
    }
    const size_t size = order->size, half = count / 2;
    char *right = items + half * size;
    const char *const end = items + count * size;
    merge_sort(order, items, half);
    merge_sort(order, right, count - half);
    if (order->compare(right - size, right) <= 0) {
        return;
    }
    char *left = memcpy(order->spare, items, half * size);
    for (char *out = items; out < right; out += size) {
        char **from = right < end && order->compare(right, left) < 0 ? &right : &left;
        memcpy(out, *from, size);
        *from += size;
    }
}

void sort_stably(struct arena *scratch, void *items, size_t count, size_t size,
                 int (*compare)(const void *a, const void *b)) {
    const struct arena_mark mark = arena_mark(scratch);
    merge_sort(&(struct order){size, compare, arena_alloc(scratch, count / 2 * size)}, items,
               count);
    arena_rewind(scratch, mark);
}
