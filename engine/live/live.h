/* Negotiation cycles against a live pool. All but live_create() and live_destroy() run under a
 * guard, and those that talk to the pool run in a task and wait (wire/loop.h). One call at a time.
 *
 * To abandon a cycle, cancel its task. Other tasks may read and change the books meanwhile. */
#pragma once

#include "base/text.h"
#include "haggle/common.h"

struct books;
struct live;
struct loop;
struct node;
struct settings;

enum live_topic {
    LIVE_ALWAYS,    /* D_ALWAYS */
    LIVE_MATCHED,   /* D_ALWAYS and D_MATCH: for NegotiatorLog and MatchLog */
    LIVE_REJECTED,  /* D_MATCH */
    LIVE_FULLDEBUG, /* D_FULLDEBUG */
    LIVE_SHADOW,    /* shadow mode's report, for the log and the terminal */
};

struct live_options {
    struct loop *loop;
    struct node *node;
    struct books *books; /* NULL in shadow mode, which reads the accountant's file itself */
    /* One line, with no newline, control character or secret. It must not wait. */
    void (*log)(void *context, enum live_topic topic, const char *line);
    void *context;
};

/* NULL if there is no memory. Follow with live_configure(). */
struct live *live_create(const struct live_options *options);

/* Before node_destroy(). Accepts NULL. */
void live_destroy(struct live *live);

/* At the start, and between cycles after each reconfiguration. Borrows `settings` (with its user
 * maps read) until the next call that succeeds; `name` is the Name of the Negotiator ad. */
bool live_configure(struct live *live, const struct settings *settings, struct text name,
                    haggle_error *error);

/* The name of each knob that this folder reads, and then NULL. */
const char *live_knob(size_t index);

/* The phases are HTCondor's: getting ads, accounting, sorting submitters, negotiating. */
enum { LIVE_PHASES = 4 };

struct live_time {
    double wall, processor; /* in seconds */
};

/* For the LastNegotiationCycle* attributes and for metrics. Its texts last until the next cycle. */
struct live_report {
    int64_t start_time, end_time;
    struct live_time whole, phases[LIVE_PHASES], prefetch; /* prefetching is part of the last */
    uint32_t total_slots, trimmed_slots, candidate_slots;
    uint32_t schedds, active_submitters;
    uint64_t idle_jobs, jobs_considered;
    uint32_t matches, rejections;
    uint32_t pies, pie_spins, slot_share_iterations;
    /* Sorted names, joined by ", ". */
    struct text submitters_failed, submitters_out_of_time, submitters_share_limit;
    struct text schedds_out_of_time;
    uint32_t failed_schedds, failed_collectors;
    uint64_t collector_bytes;
};

/* Runs a cycle, books it, fills in each customer's `allotment` and calls books_save(). If
 * `snapshot_folder` is not NULL, the cycle's input is saved there; it must be absent or empty.
 * Trouble with a peer, the snapshot or the books' file is logged and costs no more than it must.
 * False if there was no cycle: no collector answered, a knob is malformed, or the task was
 * cancelled. Running out of memory unwinds; the object stays usable. */
bool live_negotiate(struct live *live, const char *snapshot_folder, struct live_report *report,
                    haggle_error *error);

struct shadow_report {
    struct live_report cycle; /* what we would have done */
    uint32_t stock_matches;
    double stock_seconds;
    uint32_t ties, changes, faults; /* jobs that HTCondor treated otherwise */
};

/* Waits for the next cycle that HTCondor's negotiator starts, follows it in NEGOTIATOR_LOG, decides
 * it too and reports under LIVE_SHADOW. It only sends queries that need READ access. False if the
 * cycle could not be compared; the call may be repeated, after a pause. */
bool live_shadow(struct live *live, const char *snapshot_folder, struct shadow_report *report,
                 haggle_error *error);
