/* Seeded numbers that are the same on every machine (SplitMix64). */
#pragma once

#include <stdint.h>

static inline uint64_t random_next(uint64_t *state) {
    uint64_t bits = *state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline unsigned random_below(uint64_t *state, unsigned limit) {
    return (unsigned)(random_next(state) % limit);
}
