/* Reads ads in the long form from a source into a builder. */
#pragma once

#include "ingest/predictor.h"
#include "ingest/source.h"
#include "ingest/stretch.h"

struct long_reader {
    struct source *source;
    struct builder *builder;
    struct predictor *predictor;
    struct arena *arena; /* for what a stretch points to */
    struct arena *trial; /* for parses whose trees are not kept; rewound */
};

/* Moves the source past at least one byte, to the next line that looks like the end of an ad. It is
 * a guess, as that line may be inside a string. False if there is none before `end`. */
bool long_form_find_boundary(struct source *source, uint64_t end);

/* Reads from the start of an ad, or from between two. Leaves the source at the first line at or
 * after `end` that ends an ad, or at the end of the file. */
void long_form_read(const struct long_reader *reader, uint64_t end, struct stretch *stretch);
