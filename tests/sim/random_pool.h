/* Seeded pools and workloads that mix every feature of the simulator. */
#pragma once

#include "trial.h"

struct dice {
    uint64_t state;
};

static inline unsigned roll(struct dice *dice, unsigned sides) {
    return (unsigned)(hash_mix(dice->state += 0x9e3779b97f4a7c15U, 1) % sides);
}

#define PICK(dice, ...)                                                                            \
    ((const char *const[]){                                                                        \
        __VA_ARGS__})[roll(dice, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))]

/* All that it points to is in `arena`. */
struct trial random_trial(struct arena *arena, uint64_t seed);
