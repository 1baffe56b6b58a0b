#include "base/set.h"
#include "base/text.h"
#include "base/workers.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

struct entry {
    struct set_node node;
    size_t key;
};

static bool has_key(const void *entry, const void *key) {
    return ((const struct entry *)entry)->key == *(const size_t *)key;
}

static struct entry *add(struct set *set, struct arena *arena, uint64_t hash, size_t key) {
    struct entry *entry = ARENA_NEW(arena, struct entry);
    entry->key = key;
    return set_add(set, hash, has_key, &key, &entry->node);
}

static void check_with_hashes(uint64_t mask) {
    enum { COUNT = 500 };
    struct arena arena = {0};
    struct set set;
    struct entry *entries[COUNT];
    set_init(&set, &arena, 0);
    for (size_t key = 0; key < COUNT; key++) {
        assert_null(set_find(&set, hash_mix(key, 0) & mask, has_key, &key));
        entries[key] = add(&set, &arena, hash_mix(key, 0) & mask, key);
        assert_int_equal(entries[key]->key, key);
    }
    for (size_t key = 0; key < COUNT; key++) {
        assert_ptr_equal(set_find(&set, hash_mix(key, 0) & mask, has_key, &key), entries[key]);
        assert_ptr_equal(add(&set, &arena, hash_mix(key, 0) & mask, key), entries[key]);
    }
    arena_release(&arena);
}

static void it_holds_more_than_expected(void **state) {
    (void)state;
    check_with_hashes(UINT64_MAX);
}

static void it_tells_keys_of_one_hash_apart(void **state) {
    (void)state;
    check_with_hashes(1);
}

enum { RACERS = 8, RACED_KEYS = 20000 };

struct race {
    struct set set;
    struct arena arenas[RACERS];
    struct entry *winners[RACERS][RACED_KEYS];
};

/* Half go up and half down, so that they meet even if some start late. */
static void add_every_key(void *argument, unsigned worker) {
    struct race *race = argument;
    for (size_t i = 0; i < RACED_KEYS; i++) {
        const size_t key = worker % 2 ? i : RACED_KEYS - 1 - i;
        race->winners[worker][key] = add(&race->set, &race->arenas[worker], hash_mix(key, 0), key);
    }
}

static void racing_threads_get_one_entry_for_a_key(void **state) {
    (void)state;
    struct arena arena = {0};
    struct race *race = ARENA_NEW(&arena, struct race);
    set_init(&race->set, &arena, 4);
    struct workers *workers = workers_create(RACERS, NULL);
    workers_run(workers, add_every_key, race);
    workers_destroy(workers);
    for (size_t key = 0; key < RACED_KEYS; key++) {
        const struct entry *entry = set_find(&race->set, hash_mix(key, 0), has_key, &key);
        for (size_t worker = 0; worker < RACERS; worker++) {
            assert_ptr_equal(race->winners[worker][key], entry);
        }
    }
    for (size_t worker = 0; worker < RACERS; worker++) {
        arena_release(&race->arenas[worker]);
    }
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_more_than_expected),
        cmocka_unit_test(it_tells_keys_of_one_hash_apart),
        cmocka_unit_test(racing_threads_get_one_entry_for_a_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
