/* Looking at stored ads. read.c and feed.c make them, and cells.c parses their values. */
#include "ingest/storage.h"

void ad_file_create(struct ad_file **created, const char *path, unsigned workers) {
    struct arena arena = {0};
    struct ad_file *file = *created = ARENA_NEW(&arena, struct ad_file);
    file->arena = arena;
    file->path = text_copy(&file->arena, text_of(path)).data;
    const size_t size = workers * sizeof *file->shares;
    file->shares = memset(arena_aligned(&file->arena, size), 0, size);
    file->share_count = workers;
    line_store_init(&file->store, &file->arena);
    layout_set_init(&file->layouts, &file->arena);
}

void ad_file_destroy(struct ad_file *file) {
    if (!file) {
        return;
    }
    for (unsigned i = 0; i < file->share_count; i++) {
        arena_release(&file->shares[i].arena);
    }
    arena_release(&file->arena);
}

const char *ad_file_path(const struct ad_file *file) {
    return file->path;
}

bool ad_file_is_log(const struct ad_file *file) {
    return file->form == FORM_LOG;
}

struct read_statistics ad_file_statistics(const struct ad_file *file) {
    return file->statistics;
}

size_t ad_file_count(const struct ad_file *file) {
    return file->count;
}

const struct stored_ad *ad_file_ads(const struct ad_file *file) {
    return file->ads;
}

uint32_t ad_file_layout_limit(const struct ad_file *file) {
    /* relaxed: it last changed before ad_file_read() returned */
    return atomic_load_explicit(&file->layouts.index_limit, memory_order_relaxed);
}

line_id stored_ad_line(const struct stored_ad *ad, uint32_t position) {
    if (ad->change_count == 0) {
        return ad->base[position];
    }
    /* A binary search whose only branch depends on the count. */
    const struct line_change *change = ad->changes;
    for (uint32_t count = ad->change_count; count > 1; count -= count / 2) {
        change += change[count / 2].position <= position ? count / 2 : 0;
    }
    return change->position == position ? change->line : ad->base[position];
}

struct text ad_file_value_text(const struct ad_file *file, line_id line) {
    const struct line_record *record = store_line(&file->store, line);
    return (struct text){record->value, record->size};
}

void ad_file_prefetch_changes(const struct ad_file *file, const struct stored_ad *ad) {
    for (uint32_t i = 0; i < ad->change_count; i++) {
        __builtin_prefetch(&store_line(&file->store, ad->changes[i].line)->size);
    }
}

static long line_number_by_runs(const struct ad_file *file, const struct stored_ad *ad,
                                uint32_t position) {
    const struct text runs = ad_file_value_text(file, stored_ad_line(ad, ad->layout->count - 1));
    uint32_t number = ad->first_line, steps_left = position + 1;
    for (size_t at = 0; at < runs.size; at += sizeof(struct line_run)) {
        struct line_run run;
        memcpy(&run, runs.data + at, sizeof run);
        const uint32_t steps = run.count < steps_left ? run.count : steps_left;
        number += steps * run.step;
        steps_left -= steps;
    }
    return number;
}

long ad_file_line_number(const struct ad_file *file, const struct stored_ad *ad,
                         uint32_t position) {
    if (file->form != FORM_LONG) {
        return line_number_by_runs(file, ad, position);
    }
    long number = (long)ad->first_line + (long)position;
    for (uint32_t before = 0; before < position; before++) {
        const struct text value = ad_file_value_text(file, stored_ad_line(ad, before));
        for (size_t i = 0; i < value.size; i++) {
            number += value.data[i] == '\n';
        }
    }
    return number;
}

static const struct expr *view_value(const struct ad_view *view, uint32_t position) {
    return ad_file_cell(view->file, view->worker, view->stored, position)->expr;
}

static const struct expr *view_find(const struct ad *ad, const struct name *name) {
    const struct ad_view *view = (const struct ad_view *)ad;
    const int32_t position = layout_find(view->stored->layout, name);
    return position == NO_POSITION ? NULL : view_value(view, (uint32_t)position);
}

static void view_visit(const struct ad *ad, attribute_visitor *visit, void *context) {
    const struct ad_view *view = (const struct ad_view *)ad;
    const struct layout *layout = view->stored->layout;
    for (uint32_t position = 0; position < layout->count; position++) {
        if (layout->names[position]) {
            visit(context, layout->names[position], view_value(view, position));
        }
    }
}

struct ad_view ad_view(struct ad_file *file, unsigned worker, const struct stored_ad *stored) {
    static const struct ad_methods methods = {view_find, view_visit};
    return (struct ad_view){{&methods}, file, stored, worker};
}
