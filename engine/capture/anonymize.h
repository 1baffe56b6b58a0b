/* Writes a copy of a snapshot that names nobody. */
#pragma once

#include "capture/capture.h"
#include "capture/knobs.h"

/* Start from zero. */
struct anonymizer {
    struct arena arena, scratch;
    struct pseudonyms pseudonyms;
    struct attributes attributes;
    struct knobs knobs;
};

/* `original` was loaded from the folder `from`; the copy goes into `to`. */
bool anonymize(struct anonymizer *anonymizer, struct capture *capture,
               const haggle_snapshot *original, const char *from, const char *to,
               haggle_error *error);

/* Afterwards: what became of a name. It lasts as long as the anonymizer. */
const char *anonymous_name(struct anonymizer *anonymizer, const char *name);

void anonymizer_release(struct anonymizer *anonymizer);
