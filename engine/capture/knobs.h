/* The configuration of an anonymized snapshot: only the knobs that bear on matching, with their
 * macros expanded, so that nothing else need be understood to be safe. */
#pragma once

#include "capture/attributes.h"
#include "capture/staging.h"
#include "config/config.h"

struct kept_knob;

struct knobs {
    struct attributes *attributes;
    struct staging *staging;
    const char *folder; /* of the original, which may hold user maps */
    struct config *config;
    struct config *defaults; /* to tell what need not be written */
    LIST(struct kept_knob) kept;
};

/* Chooses the knobs, and notes what they name. Call it between attributes_survey() and
 * attributes_explore(). */
bool knobs_survey(struct knobs *knobs, haggle_error *error);

void add_anonymous_knobs(const struct knobs *knobs, struct text_buffer *out);
