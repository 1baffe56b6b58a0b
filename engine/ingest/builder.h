/* Turns names and values into stored ads, whatever form they came in. One for each worker. */
#pragma once

#include "ingest/kernels.h"
#include "ingest/storage.h"

/* A line of the draft that is still to be interned. */
struct pending_line {
    uint32_t position, hash;
    uint32_t value_offset, value_size; /* in the ad's text */
};

struct builder {
    const struct ingest_kernels *kernels;
    struct layout_set *layouts;
    struct arena *scratch;
    struct line_writer writer;

    /* The ad being built. Its reader may append finished lines itself, and has the use of `ends`.
     */
    struct line_columns draft;
    uint32_t count, capacity;
    struct pending_line *pending;
    uint32_t pending_count;
    struct line_change *changes;

    const struct layout *last_layout;
    line_id *last_lines;
    LIST(const line_id *) bases; /* by the index of the layout */
};

/* `scratch` must last as long as the builder. */
void builder_init(struct builder *builder, struct ad_file *file, unsigned worker,
                  const struct ingest_kernels *kernels, struct arena *scratch);
void builder_release(struct builder *builder);

/* Starts an ad. Until then the draft of the last one can be looked at. */
static inline void builder_start(struct builder *builder) {
    builder->count = builder->pending_count = 0;
}

void builder_grow(struct builder *builder, uint32_t count);

/* Makes room for `more` lines. */
static inline void builder_reserve(struct builder *builder, uint32_t more) {
    if (builder->count + more > builder->capacity) {
        builder_grow(builder, builder->count + more);
    }
}

/* Appends a line whose value lies in the ad's `text`, and returns its hash. The line is interned
 * when the ad is finished, by when its slot has reached the cache. The text may move until then. */
static inline uint32_t builder_add(struct builder *builder, name_id name, const char *text,
                                   struct text value) {
    const uint32_t hash = line_hash(name, value);
    if (is_worth_looking_up(&builder->writer, name, hash)) {
        builder->pending[builder->pending_count++] = (struct pending_line){
            builder->count, hash, (uint32_t)(value.data - text), (uint32_t)value.size};
        prefetch_slot(&builder->writer, hash);
    } else {
        builder->draft.lines[builder->count] = add_line(&builder->writer, name, value);
    }
    builder->draft.names[builder->count++] = name;
    return hash;
}

/* Appends a line whose value need not outlast the call. */
void builder_add_copy(struct builder *builder, name_id name, struct text value);

/* Puts the draft's lines in the layout's order, after which `ends` mean nothing. False, with no
 * change, if they are in it already or do not have exactly its names. */
bool builder_reorder(struct builder *builder, const struct layout *layout);

/* Stores the draft, of 1 to MAX_AD_LINES lines. The caller fills in `first_line`. */
struct stored_ad builder_finish(struct builder *builder, const char *text);
