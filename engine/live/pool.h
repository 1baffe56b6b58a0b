/* The pool as one cycle sees it: slots, submitters, their schedds and their requests. */
#pragma once

#include "ingest/feed.h"
#include "live/slot_sender.h"
#include "live/state.h"
#include "snapshot/file_ads.h"

/* What a collector answered to one query. */
struct reply {
    struct feed feed;
    LIST(struct stored_ad) ads;
};

struct queue;

struct schedd {
    struct text name, address, capability;
    LIST(struct queue *) queues;
    struct wire *wire; /* NULL until it is needed */
    bool is_in_round;
    bool is_lost; /* for the rest of the cycle */
    bool is_active, is_out_of_time;
    uint32_t requests;
    double seconds;
};

/* One submitter on one schedd. */
struct queue {
    struct submitter submitter; /* first, so that a list of queues sorts as its submitters do */
    struct ad_view ad;
    struct schedd *schedd;
    struct text account;           /* its name as the accountant and the logs have it */
    LIST(struct request) requests; /* all of them, or the last batch if the submitter is partial */
    bool is_partial;               /* see schedds.h */
    bool has_more;                 /* the schedd has requests after those */
    bool is_fresh;                 /* they are the top of the queue, and no turn has used them */
    bool is_active, has_failed, is_out_of_time, met_share;
    double seconds;
};

/* The ad of a request, with what the protocol needs of it. */
struct request_ad {
    struct overlay_ad ad;
    struct ad_view view;
    struct stored_ad stored;
    struct queue *queue;
    int64_t cluster, proc, autocluster, diagnostics;
};

/* Start from zero, with `live`. */
struct pool {
    struct source source; /* first, so that its methods find the pool */
    struct live *live;
    struct arena arena, scratch;
    int64_t start_time; /* by the real clock */
    struct eval_world world;
    struct evaluator *evaluator;
    struct wire *query; /* the connection of the query that is under way */
    struct reply public_ads, private_ads;
    uint64_t collector_bytes;
    uint32_t failed_collectors;
    struct feed jobs;
    struct slot_sender sender;

    struct file_ads slots;
    LIST(struct queue) queues; /* in the order of the source's submitters */
    LIST(struct schedd *) schedds;
    struct text significant; /* the names, with commas between them */
    struct map autoclusters;
    uint32_t request_count;
};

void pool_open(struct pool *pool, int64_t start_time);
void pool_release(struct pool *pool);

/* In place of what the feed held. */
void pool_open_feed(struct pool *pool, struct feed *feed, const char *origin,
                    bool (*is_hidden)(struct text name));

/* Reads one ad of the present message. */
bool receive_ad(struct wire *wire, struct feed *feed, struct stored_ad *ad, uint64_t *bytes);

/* Makes slots, queues, schedds and significant attributes of the public ads. */
bool pool_sort_ads(struct pool *pool, haggle_error *error);

/* Puts the queues, with the requests that they have by now, in the source. `spare` more may come.
 */
void pool_publish(struct pool *pool, const struct source_methods *methods, uint32_t spare);

/* Reads the ad's values. NULL if it does not name a job. */
struct request_ad *request_ad_create(struct pool *pool, const struct stored_ad *stored);

void queue_add_request(struct pool *pool, struct queue *queue, struct request_ad *ad, uint32_t jobs,
                       int32_t priority);

static inline const struct request_ad *ad_of_request(const struct request *request) {
    return (const struct request_ad *)request->ad;
}

static inline struct queue *queue_of(const struct pool *pool, const struct submitter *submitter) {
    return &pool->queues.items[submitter - pool->source.submitters];
}

static inline struct ad_view slot_ad(const struct pool *pool, uint32_t slot) {
    return ad_view(pool->slots.file, 0, pool->slots.ads[slot]);
}

/* It lasts as long as the pool. Its data is NULL if the attribute is no string. */
static inline struct text pool_string(struct pool *pool, const struct ad_view *ad,
                                      struct name name) {
    return view_string(ad, pool->evaluator, &pool->arena, &name);
}

int64_t pool_integer(struct pool *pool, const struct ad_view *ad, struct name name,
                     int64_t otherwise);

/* For "%.*s". */
static inline struct text text_or(struct text text, struct text otherwise) {
    return text.data ? text : otherwise;
}

/* For the methods of a source: a request's ad names its job, and nobody is told of a wait. */
const struct expr *identify_nothing(const struct source *source, unsigned worker,
                                    const struct request *request, uint32_t job,
                                    const struct name *name);
void ignore_hold_back(struct source *source, const struct submitter *submitter,
                      haggle_reason reason);
