#include "base/set.h"

void set_init(struct set *set, struct arena *arena, size_t expected) {
    size_t roots = 1;
    while (roots < expected) {
        roots *= 2;
    }
    set->roots = arena_array(arena, roots, sizeof *set->roots);
    set->root_mask = roots - 1;
}

void *set_add(struct set *set, uint64_t hash, set_matches *matches, const void *key,
              struct set_node *entry) {
    entry->hash = hash;
    atomic_init(&entry->children[0], NULL);
    atomic_init(&entry->children[1], NULL);
    _Atomic(struct set_node *) *link = &set->roots[hash & set->root_mask];
    for (uint64_t path = hash;; path <<= 1) {
        /* acquire, here and on failure: as in set_find(). release: publishes the entry's fields */
        struct set_node *node = atomic_load_explicit(link, memory_order_acquire);
        if (!node && atomic_compare_exchange_strong_explicit(
                         link, &node, entry, memory_order_acq_rel, memory_order_acquire)) {
            return entry;
        }
        if (node->hash == hash && matches(node, key)) {
            return node;
        }
        link = &node->children[path >> 63];
    }
}
