/* Writing slots' ads to schedds, in the text that they came in.
 *
 * Slots share most of their lines (ingest/ad_file.h), so those are encoded once and copied in runs.
 * Line by line, sending took a third of a cycle on the `empty` workload. */
#pragma once

#include "base/map.h"
#include "ingest/ad_file.h"
#include "wire/ads.h"

/* Start from zero. */
struct slot_sender {
    struct arena arena;
    struct map bases;
    size_t bytes;
};

/* What sets the ad that is sent apart from the stored one. */
struct slot_edits {
    LIST(uint32_t) dropped; /* positions, in any order */
    struct wire_ad added;
};

/* Sorts `edits->dropped`. */
void slot_sender_put(struct slot_sender *sender, struct wire *wire, const struct ad_view *slot,
                     struct slot_edits *edits);

void slot_sender_release(struct slot_sender *sender);
