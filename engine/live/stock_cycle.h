/* A cycle of HTCondor's negotiator, as its log tells it at the default level.
 *
 * The log names each request that a schedd offered. So it says what no query could: which idle jobs
 * the schedd held back, or had already matched, at that moment. */
#pragma once

#include "base/map.h"

struct stock_request {
    struct stock_request *next; /* in its submitter's order */
    int64_t cluster, proc, autocluster;
    uint32_t jobs, matched;
};

/* One submitter on one schedd. */
struct stock_queue {
    struct text account, address;
    uint32_t place; /* among the queues, by their first turns */
    struct stock_request *requests;
    bool is_whole; /* the schedd had no more */
};

struct stock_match {
    const struct stock_queue *queue;
    const struct stock_request *request;
    uint32_t job; /* how many of the request were matched before */
    struct text slot;
    bool was_free;
};

enum stock_stage {
    STOCK_WAITS,
    STOCK_READS_ADS,
    STOCK_HAS_ADS,
    STOCK_FINISHED,
    STOCK_GAVE_UP,
};

/* Start from zero, with the arena. */
struct stock_cycle {
    struct arena *arena;
    enum stock_stage stage;
    int64_t start_time; /* 0 if the log's format is unknown */
    int64_t submitters, slots;
    /* A queue changed between two turns, a schedd failed, or time ran out. */
    bool was_disturbed;
    LIST(struct stock_queue *) queues;
    LIST(struct stock_match) matches;
    LIST(struct text) claimless; /* slots that it found to have no claim id left */

    struct map queues_by_name;
    struct stock_queue *turn;
    struct stock_request *request; /* the last of this turn */
    int64_t cluster, proc;         /* as this turn names it */
    bool turn_was_cut;
};

/* Under a guard. Takes the log's next line; those after the cycle's end are ignored. */
void stock_cycle_read(struct stock_cycle *cycle, const char *line);

/* NULL if it had no turn. */
const struct stock_queue *stock_queue_find(const struct stock_cycle *cycle, struct text account,
                                           struct text address);
