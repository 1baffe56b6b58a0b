#include "snapshot/file_ads.h"

#include "classad/parse.h"

static struct ad_view view_of(const struct ad_list *list, unsigned worker, uint32_t index) {
    const struct file_ads *ads = (const struct file_ads *)list;
    return ad_view(ads->file, worker, ads->ads[index]);
}

static const struct expr *find(const struct ad_list *list, unsigned worker, uint32_t index,
                               const struct name *name) {
    const struct file_ads *ads = (const struct file_ads *)list;
    const struct stored_ad *ad = ads->ads[index];
    const int32_t position = layout_find(ad->layout, name);
    return position == NO_POSITION ? NULL
                                   : ad_file_cell(ads->file, worker, ad, (uint32_t)position)->expr;
}

static void visit(const struct ad_list *list, unsigned worker, uint32_t index,
                  attribute_visitor *visitor, void *context) {
    const struct ad_view view = view_of(list, worker, index);
    view.ad.methods->visit(&view.ad, visitor, context);
}

static bool may_define(const struct ad_list *list, const struct name *name) {
    const struct file_ads *ads = (const struct file_ads *)list;
    for (size_t i = 0; i < ads->layouts.count; i++) {
        if (layout_find(ads->layouts.items[i], name) != NO_POSITION) {
            return true;
        }
    }
    return false;
}

enum { GATHER_STEP = 64 };

/* Each look-up misses the cache a few times in a row. Stage by stage, the misses of different ads
 * overlap (the `ospool` workload). */
static void gather_some(const struct file_ads *ads, unsigned worker, const struct name *name,
                        const uint32_t *indices, size_t count, const struct expr **values) {
    const struct layout *layout = NULL;
    int32_t positions[GATHER_STEP];
    for (size_t i = 0; i < count; i++) {
        const struct stored_ad *ad = ads->ads[indices[i]];
        positions[i] = i && ad->layout == layout ? positions[i - 1] : layout_find(ad->layout, name);
        layout = ad->layout;
        if (positions[i] != NO_POSITION) {
            __builtin_prefetch(&ad->base[positions[i]]);
            for (uint32_t sixths = 1; sixths < 6; sixths += 2) {
                __builtin_prefetch(ad->changes + ad->change_count * sixths / 6);
            }
        }
    }
    line_id lines[GATHER_STEP];
    for (size_t i = 0; i < count; i++) {
        lines[i] = positions[i] == NO_POSITION
                       ? 0
                       : stored_ad_line(ads->ads[indices[i]], (uint32_t)positions[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (positions[i] == NO_POSITION) {
            values[i] = NULL;
        } else if (i && values[i - 1] && lines[i] == lines[i - 1]) {
            values[i] = values[i - 1];
        } else {
            values[i] =
                ad_file_cell(ads->file, worker, ads->ads[indices[i]], (uint32_t)positions[i])->expr;
        }
    }
}

static void gather(const struct ad_list *list, unsigned worker, const struct name *name,
                   const uint32_t *indices, size_t count, const struct expr **values) {
    for (size_t done = 0; done < count; done += GATHER_STEP) {
        gather_some((const struct file_ads *)list, worker, name, indices + done,
                    count - done < GATHER_STEP ? count - done : GATHER_STEP, values + done);
    }
}

void file_ads_init(struct file_ads *list, struct arena *arena, struct ad_file *file,
                   const struct stored_ad **ads, uint32_t count) {
    static const struct ad_list_methods methods = {find, visit, may_define, gather};
    *list = (struct file_ads){.list = {&methods, count}, .file = file, .ads = ads};
    bool *seen = ARENA_ARRAY(arena, bool, ad_file_layout_limit(file));
    for (uint32_t i = 0; i < count; i++) {
        if (!seen[ads[i]->layout->index]) {
            seen[ads[i]->layout->index] = true;
            LIST_PUSH(arena, &list->layouts, ads[i]->layout);
        }
    }
}

/* Values that differ from ad to ad, such as names, would cost a cell each. */
static bool read_simply(const struct ad_view *view, const struct name *name, struct value *value) {
    const int32_t position = layout_find(view->stored->layout, name);
    *value = value_undefined();
    return position == NO_POSITION ||
           parse_simple_value(
               ad_file_value_text(view->file, stored_ad_line(view->stored, (uint32_t)position)),
               value);
}

struct value view_value(const struct ad_view *view, struct evaluator *evaluator,
                        const struct name *name) {
    struct value value;
    return read_simply(view, name, &value)
               ? value
               : evaluate_attribute(evaluator, name, (struct ad_pair){.my = &view->ad});
}

struct text view_string(const struct ad_view *view, struct evaluator *evaluator,
                        struct arena *arena, const struct name *name) {
    struct value value;
    const bool lasts = read_simply(view, name, &value);
    value = lasts ? value : evaluate_attribute(evaluator, name, (struct ad_pair){.my = &view->ad});
    if (value.type != VALUE_STRING) {
        return (struct text){0};
    }
    return lasts ? value.string : text_copy(arena, value.string);
}
