/* Ads as daemons send them, stored as they arrive: a count, that many strings, and two more. They
 * are compared with earlier ads as those of a file are, so most lines cost no hash.
 *
 * Ads with the same names are stored in the order of the first, so that they share a layout. */
#pragma once

#include "base/map.h"
#include "ingest/cursor.h"

struct feed_options {
    const char *origin; /* stands for the file's path in messages */
    unsigned workers;   /* that will read values; only worker 0 feeds */
    haggle_simd simd;
    bool (*is_hidden)(struct text name); /* the values of such names are never stored */
};

/* Start from zero. */
struct feed {
    struct ad_file *file; /* of the values; it lists no ads */
    size_t malformed;     /* strings that were passed over, as they are no `Name = value` */
    const char *problem;  /* after FEED_GARBLED */

    bool (*is_hidden)(struct text name);
    struct map names;  /* those that are not hidden, by their spellings */
    struct map orders; /* by a set of names, the first ad that had it */
    struct arena arena;
    struct builder builder;
    struct predictor *predictor;
    uint32_t ads;
    const void *sender; /* whose ad is half read, or NULL */
    struct cursor next;
};

/* What one sender has sent and is not yet consumed, from the start of an ad. */
struct feed_input {
    const void *sender; /* any address that tells it from the others */
    struct text bytes;  /* followed by TEXT_PADDING readable bytes */
    bool has_lengths;   /* each string comes after its length, as on an encrypted connection */
};

enum feed_result { FEED_AD, FEED_NEEDS_MORE, FEED_GARBLED };

/* These two run under a guard. The feed must be closed even if this runs out of memory. */
void feed_open(struct feed *feed, const struct feed_options *options);

/* FEED_AD gives the ad, and the `size` of its bytes. After FEED_NEEDS_MORE, call again with the
 * same bytes and more, or else call feed_forget(). */
enum feed_result feed_take(struct feed *feed, struct feed_input input, struct stored_ad *ad,
                           size_t *size);

static inline void feed_forget(struct feed *feed) {
    feed->sender = NULL;
}

/* Frees what only feeding needs. The ads stay. */
void feed_end(struct feed *feed);

/* Frees the ads too, and leaves the feed zeroed. */
void feed_close(struct feed *feed);
