/* What has happened since the start, for the Negotiator ad and for the metrics. */
#pragma once

#include "live/live.h"
#include "wire/ads.h"

enum { MAX_CYCLES_KEPT = 100 };

struct totals {
    uint64_t cycles, failed_cycles, matches, rejections;
    double seconds, processor_seconds;
    uint64_t reconfigurations, refused_reconfigurations, failed_updates;
    uint64_t ties, changes, faults; /* in shadow mode */
};

/* Zeroed, it is empty. */
struct history {
    struct arena arenas[2];                     /* the texts move over with each cycle */
    struct live_report cycles[MAX_CYCLES_KEPT]; /* the newest first */
    size_t count;
    struct totals totals;
    bool is_configuration_stale; /* the last reconfiguration was refused */
    double stock_seconds;        /* of the last cycle, in shadow mode */
};

/* Keeps the newest `kept` cycles, and at least this one. Runs under a guard. */
void history_add(struct history *history, const struct live_report *cycle, size_t kept);
void history_release(struct history *history);

/* The LastNegotiationCycle* attributes of the newest `shown` cycles. */
void history_publish(const struct history *history, size_t shown, struct wire_ad *ad);
