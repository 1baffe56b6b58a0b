#include "ingest/builder.h"

void builder_init(struct builder *builder, struct ad_file *file, unsigned worker,
                  const struct ingest_kernels *kernels, struct arena *scratch) {
    *builder = (struct builder){.kernels = kernels, .layouts = &file->layouts, .scratch = scratch};
    line_writer_init(&builder->writer, &file->store, &file->shares[worker].arena);
}

void builder_release(struct builder *builder) {
    line_writer_release(&builder->writer);
}

static void *enlarged(const struct builder *builder, const void *items, size_t kept, size_t size) {
    void *copy = arena_aligned(builder->scratch, (builder->capacity + ARRAY_PADDING) * size);
    return kept ? memcpy(copy, items, kept * size) : copy;
}

void builder_grow(struct builder *builder, uint32_t count) {
    struct line_columns *draft = &builder->draft;
    builder->capacity = count * 2;
    draft->ends = enlarged(builder, draft->ends, builder->count, sizeof *draft->ends);
    draft->names = enlarged(builder, draft->names, builder->count, sizeof *draft->names);
    draft->lines = enlarged(builder, draft->lines, builder->count, sizeof *draft->lines);
    builder->pending =
        enlarged(builder, builder->pending, builder->pending_count, sizeof *builder->pending);
    builder->changes = enlarged(builder, NULL, 0, sizeof *builder->changes);
    builder->last_lines = enlarged(builder, NULL, 0, sizeof *builder->last_lines);
    builder->last_layout = NULL;
}

void builder_add_copy(struct builder *builder, name_id name, struct text value) {
    builder->draft.lines[builder->count] =
        intern_line(&builder->writer, name, value, line_hash(name, value));
    builder->draft.names[builder->count++] = name;
}

struct moved_line {
    name_id name;
    line_id line;
};

/* Fills in where each line belongs, and in `moved` the line that belongs at each place. */
static bool find_places(const struct builder *builder, const struct layout *layout,
                        uint32_t *places, struct moved_line *moved) {
    for (uint32_t i = 0; i < builder->count; i++) {
        const name_id name = builder->draft.names[i];
        const int32_t place = name == NO_NAME
                                  ? NO_POSITION
                                  : layout_find(layout, store_name(builder->writer.store, name));
        if (place == NO_POSITION || moved[place].name != NO_NAME) {
            return false;
        }
        places[i] = (uint32_t)place;
        moved[place] = (struct moved_line){name, builder->draft.lines[i]};
    }
    return true;
}

bool builder_reorder(struct builder *builder, const struct layout *layout) {
    const uint32_t count = builder->count;
    if (layout->count != count || layout_has_names(layout, builder->draft.names, count)) {
        return false;
    }
    const struct arena_mark mark = arena_mark(builder->scratch);
    uint32_t *places = ARENA_ARRAY(builder->scratch, uint32_t, count);
    struct moved_line *moved = ARENA_ARRAY(builder->scratch, struct moved_line, count);
    const bool fits = find_places(builder, layout, places, moved);
    for (uint32_t i = 0; fits && i < count; i++) {
        builder->draft.names[i] = moved[i].name;
        builder->draft.lines[i] = moved[i].line;
    }
    for (uint32_t i = 0; fits && i < builder->pending_count; i++) {
        builder->pending[i].position = places[builder->pending[i].position];
    }
    arena_rewind(builder->scratch, mark);
    return fits;
}

static void intern_pending(struct builder *builder, const char *text) {
    for (uint32_t i = 0; i < builder->pending_count; i++) {
        prefetch_line(&builder->writer, builder->pending[i].hash);
    }
    for (uint32_t i = 0; i < builder->pending_count; i++) {
        const struct pending_line *line = &builder->pending[i];
        const struct text value = {text + line->value_offset, line->value_size};
        builder->draft.lines[line->position] =
            intern_line(&builder->writer, builder->draft.names[line->position], value, line->hash);
    }
}

static const struct layout *layout_of_draft(struct builder *builder) {
    const struct layout *last = builder->last_layout;
    if (last && layout_has_names(last, builder->draft.names, builder->count)) {
        return last;
    }
    return intern_layout(builder->layouts, &builder->writer, builder->draft.names, builder->count);
}

static const line_id **base_of_layout(struct builder *builder, const struct layout *layout) {
    while (builder->bases.count <= layout->index) {
        LIST_PUSH(builder->scratch, &builder->bases, NULL);
    }
    return &builder->bases.items[layout->index];
}

static uint32_t list_changes(struct builder *builder, const line_id *from) {
    return builder->kernels->find_changes(builder->changes, from, builder->draft.lines,
                                          builder->count);
}

/* The most changes with which the draft is still better off on its layout's base. A change takes
 * the room of two lines of a base. And an ad much closer to the last one than to the base begins a
 * run, such as the jobs of a cluster, all of which would carry the same changes. */
static uint32_t change_allowance(struct builder *builder, const struct layout *layout) {
    enum { SLACK = 2 };
    const uint32_t by_size = builder->count / 2;
    if (layout != builder->last_layout) {
        return by_size;
    }
    const uint32_t by_run = 2 * list_changes(builder, builder->last_lines) + SLACK;
    return by_run < by_size ? by_run : by_size;
}

static const line_id *new_base(struct builder *builder) {
    line_id *base =
        arena_alloc(builder->writer.arena, (builder->count + ARRAY_PADDING) * sizeof *base);
    return memcpy(base, builder->draft.lines, builder->count * sizeof *base);
}

struct stored_ad builder_finish(struct builder *builder, const char *text) {
    const struct layout *layout = layout_of_draft(builder);
    const line_id **base = base_of_layout(builder, layout);
    intern_pending(builder, text);

    const uint32_t allowance = change_allowance(builder, layout);
    uint32_t change_count = *base ? list_changes(builder, *base) : UINT32_MAX;
    if (change_count > allowance) {
        *base = new_base(builder);
        change_count = 0;
    }
    builder->last_layout = layout;
    memcpy(builder->last_lines, builder->draft.lines, builder->count * sizeof(line_id));
    return (struct stored_ad){
        .layout = layout,
        .base = *base,
        .changes = arena_copy(builder->writer.arena, builder->changes,
                              change_count * sizeof *builder->changes),
        .change_count = change_count,
    };
}
