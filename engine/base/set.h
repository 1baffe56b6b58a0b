/* A lock-free set that only grows: the one structure behind all interning and memoising.
 *
 * It is a hash trie of intrusive nodes. An open-addressed table probes less, but must either
 * know its size beforehand or stop the other threads to grow. */
#pragma once

#include "base/arena.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* The first member of each entry. */
struct set_node {
    _Atomic(struct set_node *) children[2];
    uint64_t hash;
};

struct set {
    _Atomic(struct set_node *) *roots;
    uint64_t root_mask;
};

/* Whether `entry`, whose hash is the one sought, has this key. */
typedef bool set_matches(const void *entry, const void *key);

/* `expected` only tunes the speed: a set holds any number of entries. */
void set_init(struct set *set, struct arena *arena, size_t expected);

/* The entry with that key, or NULL. */
static inline void *set_find(const struct set *set, uint64_t hash, set_matches *matches,
                             const void *key) {
    _Atomic(struct set_node *) *link = &set->roots[hash & set->root_mask];
    for (uint64_t path = hash;; path <<= 1) {
        /* acquire: the entry's fields are complete; pairs with the release in set_add() */
        struct set_node *node = atomic_load_explicit(link, memory_order_acquire);
        if (!node || (node->hash == hash && matches(node, key))) {
            return node;
        }
        link = &node->children[path >> 63];
    }
}

/* Publishes the complete `entry` and returns it, or returns the entry that has its key already. */
__attribute__((returns_nonnull)) void *set_add(struct set *set, uint64_t hash, set_matches *matches,
                                               const void *key, struct set_node *entry);
