#include "ingest/predictor.h"

enum {
    VOTES_TO_SWITCH = 3,
    POOR_SHARE = 5,          /* a model is poor if it misses one known line in so many */
    LARGE_MODEL = 128 << 10, /* larger ads all take the first place, which bounds the memory */
};

static void make_room(struct model *model, struct arena *arena, uint32_t size, uint32_t count) {
    if (size >= model->size_capacity) {
        model->size_capacity = size + size / 4 + 1;
        model->text = arena_aligned(arena, model->size_capacity + TEXT_PADDING);
    }
    if (count >= model->count_capacity) {
        model->count_capacity = count + count / 4 + 1;
        const size_t bytes = (model->count_capacity + ARRAY_PADDING) * sizeof(uint32_t);
        model->columns.ends = arena_alloc(arena, bytes);
        model->columns.names = arena_alloc(arena, bytes);
        model->columns.lines = arena_alloc(arena, bytes);
    }
}

struct predictor *predictor_create(struct arena *arena) {
    struct predictor *predictor = ARENA_NEW(arena, struct predictor);
    predictor->arena = arena;
    predictor->model = &predictor->models[0];
    make_room(predictor->model, arena, 0, 0);
    predictor->model->columns.ends[0] = NO_MORE_LINES;
    return predictor;
}

bool predictor_vote(struct predictor *predictor, unsigned model) {
    if (&predictor->models[model] == predictor->model ||
        ++predictor->votes[model] < VOTES_TO_SWITCH) {
        return false;
    }
    memset(predictor->votes, 0, sizeof predictor->votes);
    predictor->model = &predictor->models[model];
    predictor->model->was_chosen = predictor->switched = true;
    return true;
}

static void copy_ad(struct model *model, struct arena *arena, const struct builder *builder,
                    struct text text) {
    make_room(model, arena, (uint32_t)text.size, builder->count);
    model->size = (uint32_t)text.size;
    model->count = builder->count;
    model->layout = builder->last_layout;
    const size_t bytes = builder->count * sizeof(uint32_t);
    memcpy(model->text, text.data, text.size);
    memcpy(model->columns.ends, builder->draft.ends, bytes);
    memcpy(model->columns.names, builder->draft.names, bytes);
    memcpy(model->columns.lines, builder->draft.lines, bytes);
    model->columns.ends[model->count] = NO_MORE_LINES;
}

/* The clock algorithm: models that keep being chosen outlive a flood of odd ads. */
static unsigned choose_victim(struct predictor *predictor) {
    for (;;) {
        const unsigned index = predictor->next_victim++ % MODEL_COUNT;
        if (!predictor->models[index].was_chosen) {
            return index;
        }
        predictor->models[index].was_chosen = false;
    }
}

/* The lines that no model predicted are those that set the new one apart. */
static void start_model(struct predictor *predictor, const struct builder *builder) {
    const unsigned index = choose_victim(predictor);
    predictor->model = &predictor->models[index];
    for (uint32_t i = 0; i < builder->pending_count; i++) {
        const uint32_t hash = builder->pending[i].hash;
        predictor->hints[hash % HINT_COUNT] = (struct hint){hint_tag(hash), (uint8_t)index};
    }
}

/* Whether the current model is drifting away from a run of similar ads. After a switch there is no
 * such run. */
static bool is_getting_worse(const struct predictor *predictor) {
    return !predictor->switched && predictor->misses > predictor->misses_before;
}

void predictor_learn(struct predictor *predictor, const struct builder *builder, const char *text,
                     size_t new_lines, bool has_long_strings) {
    const struct text ad = {text, builder->draft.ends[builder->count - 1]};
    const bool is_poor = builder->pending_count > new_lines + builder->count / POOR_SHARE;
    if (is_poor || is_getting_worse(predictor)) {
        if (ad.size > LARGE_MODEL) {
            predictor->model = &predictor->models[0];
        } else if (is_poor) {
            start_model(predictor, builder);
        }
        copy_ad(predictor->model, predictor->arena, builder, ad);
        predictor->model->has_long_strings = has_long_strings;
    }
    predictor->misses_before = predictor->switched ? 0 : predictor->misses;
    predictor->misses = 0;
    predictor->switched = false;
    memset(predictor->votes, 0, sizeof predictor->votes);
}
