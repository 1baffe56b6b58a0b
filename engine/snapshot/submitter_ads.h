/* What the negotiator takes from a Submitter ad. */
#pragma once

#include "policy/source.h"
#include "snapshot/file_ads.h"

enum submitter_verdict {
    SUBMITTER_TAKES_PART,
    SUBMITTER_STAYS_OUT, /* it has no jobs, or asks to be skipped */
    SUBMITTER_IS_MALFORMED,
};

/* Fills in all but the requests. Texts last as long as the file and `arena`. */
enum submitter_verdict submitter_of_ad(const struct ad_view *ad, struct evaluator *evaluator,
                                       struct arena *arena, struct submitter *submitter);

/* Both go by name and schedd. */
int submitter_compare(const struct submitter *a, const struct submitter *b);

static inline uint64_t submitter_hash(const struct submitter *submitter) {
    return hash_mix(text_hash(submitter->name), text_hash(submitter->schedd));
}
