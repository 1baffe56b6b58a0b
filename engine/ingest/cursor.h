/* A reader's place in an ad, and in the model (predictor.h) with which it compares that ad. */
#pragma once

#include "ingest/predictor.h"

struct cursor {
    uint32_t at;       /* the offset of the next line in the ad's text */
    uint32_t expected; /* the position of the model's line that should come next */
};

static inline uint32_t model_line_start(const struct model *model, uint32_t position) {
    return position ? model->columns.ends[position - 1] : 0;
}

/* Takes the lines of `ad` that are as in the model. Returns how many bytes of the next one are too.
 */
static inline size_t cursor_take_predicted(struct cursor *cursor, const struct model *model,
                                           struct builder *builder, struct text ad) {
    const uint32_t from = model_line_start(model, cursor->expected);
    const size_t in_ad = ad.size - cursor->at;
    const size_t in_model = model->size - from;
    const size_t same = builder->kernels->common_prefix(ad.data + cursor->at, model->text + from,
                                                        in_ad < in_model ? in_ad : in_model);
    builder_reserve(builder, model->count + 1);
    const uint32_t count =
        builder->kernels->copy_lines(&builder->draft, builder->count, &model->columns,
                                     cursor->expected, from + (uint32_t)same, cursor->at - from);
    builder->count += count;
    cursor->expected += count;
    const uint32_t taken = model_line_start(model, cursor->expected) - from;
    cursor->at += taken;
    return same - taken;
}

/* Goes on in the model after its line of this name, if it has one. */
static inline void cursor_pass(struct cursor *cursor, const struct predictor *predictor,
                               const struct builder *builder, name_id name) {
    const struct model *model = predictor->model;
    if (cursor->expected < model->count && model->columns.names[cursor->expected] == name) {
        cursor->expected++;
    } else if (model->layout) {
        const int32_t position =
            layout_find(model->layout, store_name(builder->writer.store, name));
        cursor->expected = position == NO_POSITION ? cursor->expected : (uint32_t)position + 1;
    }
}

/* Notes a line that was not predicted, and follows the predictor if it then changes its model. */
static inline void cursor_missed(struct cursor *cursor, struct predictor *predictor,
                                 const struct builder *builder, name_id name, uint32_t hash) {
    if (predictor_missed(predictor, hash)) {
        cursor->expected = 0;
        cursor_pass(cursor, predictor, builder, name);
    }
}
