/* Earlier ads, kept as text, against which to compare the one being read.
 *
 * Jobs resemble the ad before them, but a collector lists slots in no order, and two neighbours
 * from different sites share only half their lines. So a worker keeps a number of models. Each line
 * that the current model did not predict votes for a model that has it, and a few votes switch.
 * A wrong choice costs only time. */
#pragma once

#include "ingest/builder.h"

struct model {
    char *text;
    struct line_columns columns; /* `ends` is closed by NO_MORE_LINES */
    uint32_t size, count;
    const struct layout *layout; /* NULL while the model is empty */
    bool has_long_strings;       /* some that span lines */
    bool was_chosen;             /* since it was last considered for replacement */
    uint32_t size_capacity, count_capacity;
};

enum { MODEL_COUNT = 256, HINT_COUNT = 1 << 16 };

struct predictor {
    struct model *model; /* the current one */
    struct arena *arena;
    unsigned next_victim;
    uint32_t last_hash;
    bool switched;                  /* within this ad */
    uint32_t misses, misses_before; /* in this ad, and in the last */
    uint8_t votes[MODEL_COUNT];
    struct model models[MODEL_COUNT];
    struct hint {
        uint8_t tag, model;
    } hints[HINT_COUNT]; /* by the hash of a line */
};

struct predictor *predictor_create(struct arena *arena);

static inline uint8_t hint_tag(uint32_t hash) {
    return (uint8_t)(hash >> 16) | 1; /* never that of an unused hint */
}

bool predictor_vote(struct predictor *predictor, unsigned model);

/* Notes a line that was not predicted. Returns true if that changed the current model. Each line
 * votes one call late, by when its hint has reached the cache. */
static inline bool predictor_missed(struct predictor *predictor, uint32_t hash) {
    predictor->misses++;
    __builtin_prefetch(&predictor->hints[hash % HINT_COUNT]);
    const uint32_t voter = predictor->last_hash;
    predictor->last_hash = hash;
    const struct hint hint = predictor->hints[voter % HINT_COUNT];
    return hint.tag == hint_tag(voter) && predictor_vote(predictor, hint.model);
}

/* Takes note of the ad that `builder` has just finished. `new_lines` of its pending lines had never
 * been seen before. */
void predictor_learn(struct predictor *predictor, const struct builder *builder, const char *text,
                     size_t new_lines, bool has_long_strings);
