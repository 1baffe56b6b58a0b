/* An ad, as the evaluator sees it. Each way of storing ads embeds this struct and supplies it. */
#pragma once

#include "classad/expr.h"

struct ad;

typedef void attribute_visitor(void *context, const struct name *name, const struct expr *value);

struct ad_methods {
    /* NULL if the ad has no such attribute. */
    const struct expr *(*find)(const struct ad *ad, const struct name *name);
    /* Each attribute once, in any order. */
    void (*visit)(const struct ad *ad, attribute_visitor *visit, void *context);
};

struct ad {
    const struct ad_methods *methods;
};

static inline const struct expr *ad_find(const struct ad *ad, const struct name *name) {
    return ad->methods->find(ad, name);
}

struct attribute {
    struct name name;
    const struct expr *value;
};

/* A few attributes laid over another ad, or over nothing. A NULL value hides the one below. */
struct overlay_ad {
    struct ad ad;
    const struct ad *below;
    const struct attribute *attributes; /* borrowed; names are distinct */
    size_t count;
};

struct overlay_ad overlay_ad(const struct ad *below, const struct attribute *attributes,
                             size_t count);

/* An EXPR_RECORD as a top-level ad. */
struct record_ad {
    struct ad ad;
    const struct expr *record; /* borrowed */
};

struct record_ad record_ad(const struct expr *record);

/* An EXPR_RECORD that borrows the ad's names and values. */
const struct expr *ad_to_record(struct arena *arena, const struct ad *ad);
