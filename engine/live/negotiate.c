/* One cycle: the source that hands the engine's decisions to the schedds, within time limits. */
#include "base/clock.h"
#include "base/error.h"
#include "live/accounting.h"
#include "live/claims.h"
#include "live/collectors.h"
#include "live/handover.h"
#include "live/offline.h"
#include "live/save.h"
#include "live/schedds.h"
#include "live/statistics.h"

/* How long deciding may keep the other tasks waiting, in seconds. */
static const double LONGEST_STRETCH = 0.05;

enum { GETTING_ADS, ACCOUNTING, SORTING, NEGOTIATING };

struct negotiation {
    struct pool pool; /* first, for the source's methods */
    struct claims claims;
    struct offline_matches offline;
    struct saved_cycle saved;
    const char *folder;
    struct live_report *report;
    haggle_error *error;
    bool succeeded;

    double start, turn_start, turn_deadline, next_yield;
    uint32_t turn;
    uint32_t *rejected_in; /* by autocluster, a turn */
};

static struct negotiation *negotiation_of(struct source *source) {
    return (struct negotiation *)source;
}

static bool out_of_time(const struct live *live, const struct queue *queue, const char *knob) {
    live_log(live, LIVE_ALWAYS, "  Negotiation with %.*s at %.*s skipped because of %s",
             TEXT_ARGS(queue->account), TEXT_ARGS(queue->schedd->name), knob);
    return false;
}

static bool set_deadline(struct negotiation *negotiation, struct queue *queue) {
    const struct live *live = negotiation->pool.live;
    const double now = negotiation->turn_start = clock_seconds();
    const double own = live_knob_value(live, TIME_PER_SUBMITTER) - queue->seconds,
                 of_schedd = live_knob_value(live, TIME_PER_SCHEDD) - queue->schedd->seconds,
                 of_cycle = live_knob_value(live, TIME_PER_CYCLE) - (now - negotiation->start);
    negotiation->turn_deadline =
        now + fmin(fmin(own, of_schedd), fmin(of_cycle, live_knob_value(live, TIME_PER_SPIN)));
    if (own <= 0) {
        queue->is_out_of_time = true;
        return out_of_time(live, queue, live_knob(TIME_PER_SUBMITTER));
    }
    if (of_schedd <= 0) {
        queue->schedd->is_out_of_time = true;
        return out_of_time(live, queue, live_knob(TIME_PER_SCHEDD));
    }
    return of_cycle > 0 || out_of_time(live, queue, live_knob(TIME_PER_CYCLE));
}

static bool begin_turn(struct source *source, const struct submitter *submitter) {
    struct negotiation *negotiation = negotiation_of(source);
    struct pool *pool = &negotiation->pool;
    struct queue *queue = queue_of(pool, submitter);
    if (task_cancelled(pool->live->options.loop) || !set_deadline(negotiation, queue)) {
        return false;
    }
    live_log(pool->live, LIVE_ALWAYS, "  Negotiating with %.*s at %.*s", TEXT_ARGS(queue->account),
             TEXT_ARGS(queue->schedd->address));
    negotiation->turn++;
    queue->is_active = queue->schedd->is_active = true;
    const bool is_open = turn_open(pool, queue, negotiation->turn_deadline);
    queue->has_failed |= !is_open;
    return is_open;
}

static enum turn_state check_turn(struct source *source, const struct submitter *submitter) {
    struct negotiation *negotiation = negotiation_of(source);
    struct pool *pool = &negotiation->pool;
    struct queue *queue = queue_of(pool, submitter);
    const double now = clock_seconds();
    if (now > negotiation->next_yield) {
        task_yield(pool->live->options.loop);
        negotiation->next_yield = clock_seconds() + LONGEST_STRETCH;
    }
    if (task_cancelled(pool->live->options.loop) || !schedd_is_well(pool, queue->schedd)) {
        return TURN_ABANDONED;
    }
    if (now < negotiation->turn_deadline) {
        return TURN_GOES_ON;
    }
    live_log(pool->live, LIVE_ALWAYS, "    Reached deadline for %.*s at %.*s after %.0f sec",
             TEXT_ARGS(queue->account), TEXT_ARGS(queue->schedd->name),
             now - negotiation->turn_start);
    return TURN_IS_OUT_OF_TIME;
}

static void end_turn(struct source *source, const struct submitter *submitter, bool wants_more) {
    struct negotiation *negotiation = negotiation_of(source);
    struct queue *queue = queue_of(&negotiation->pool, submitter);
    queue->has_failed |= !turn_close(&negotiation->pool, queue);
    queue->met_share |= wants_more;
    const double seconds = clock_seconds() - negotiation->turn_start;
    queue->seconds += seconds;
    queue->schedd->seconds += seconds;
}

static const struct request *next_request(struct source *source, const struct submitter *submitter,
                                          const struct request *after) {
    struct pool *pool = &negotiation_of(source)->pool;
    return turn_next_request(pool, queue_of(pool, submitter), after);
}

static enum delivery hand_over(struct negotiation *negotiation, const struct match *match) {
    struct pool *pool = &negotiation->pool;
    ad_file_prefetch_changes(pool->slots.file, pool->slots.ads[match->slot]);
    const struct text claim_ids =
        match->needs_claim ? claims_for(&negotiation->claims, match, &pool->scratch) : TEXT("null");
    if (!claim_ids.size) {
        const struct ad_view slot = slot_ad(pool, match->slot);
        const struct text name = pool_string(pool, &slot, NAME("Name"));
        live_log(pool->live, LIVE_ALWAYS, "      %.*s has no claim id", TEXT_ARGS(name));
        return SLOT_IS_UNUSABLE;
    }
    if (queue_of(pool, match->submitter)->schedd->is_lost || !send_match(pool, match, claim_ids)) {
        return SUBMITTER_IS_LOST;
    }
    if (match->needs_claim) {
        claims_spend(&negotiation->claims, match->slot);
    } else {
        offline_note(&negotiation->offline, match);
    }
    log_match(pool, match);
    accounting_book(pool, match);
    saved_cycle_note(&negotiation->saved, match);
    negotiation->report->matches++;
    return DELIVERED;
}

static enum delivery deliver(struct source *source, const struct match *match) {
    struct arena *scratch = &negotiation_of(source)->pool.scratch;
    const struct arena_mark mark = arena_mark(scratch);
    const enum delivery delivery = hand_over(negotiation_of(source), match);
    arena_rewind(scratch, mark);
    return delivery;
}

/* The schedd hears once a turn of each autocluster, and nothing of jobs that are left to it. */
static void reject(struct source *source, const struct request *request, haggle_reason reason) {
    struct negotiation *negotiation = negotiation_of(source);
    struct pool *pool = &negotiation->pool;
    uint32_t *turn = &negotiation->rejected_in[request->autocluster];
    if (reason == HAGGLE_REASON_LEFTOVERS || *turn == negotiation->turn ||
        ad_of_request(request)->queue->schedd->is_lost) {
        return;
    }
    *turn = negotiation->turn;
    const struct arena_mark mark = arena_mark(&pool->scratch);
    send_rejection(pool, request, reason);
    arena_rewind(&pool->scratch, mark);
    negotiation->report->rejections++;
}

static bool get_ads(struct negotiation *negotiation) {
    struct pool *pool = &negotiation->pool;
    live_log(pool->live, LIVE_ALWAYS, "Phase 1:  Obtaining ads from collector ...");
    if (!collectors_query(pool, VIEW_OF_NEGOTIATOR, negotiation->error) ||
        !pool_sort_ads(pool, negotiation->error)) {
        return false;
    }
    claims_index(&negotiation->claims);
    live_log(pool->live, LIVE_ALWAYS, "Got ads: %zu public and %zu private",
             pool->public_ads.ads.count, pool->private_ads.ads.count);
    live_log(pool->live, LIVE_ALWAYS, "Public ads include %zu submitter, %u startd",
             pool->queues.count, pool->slots.list.count);
    live_log(pool->live, LIVE_FULLDEBUG, "Significant attributes: %s", pool->significant.data);
    return true;
}

static void warn_of_bad_values(const struct live *live, const struct feed *feed) {
    haggle_error error;
    if (!ad_file_check(feed->file, &error)) {
        live_log(live, LIVE_ALWAYS, "WARNING: in %s, %s; it counts as error", error.file,
                 error.message);
    }
    if (feed->malformed) {
        live_log(live, LIVE_ALWAYS, "WARNING: in %s, %zu lines are not `Name = value`",
                 ad_file_path(feed->file), feed->malformed);
    }
}

static uint32_t count_claims(void *claims, uint32_t slot) {
    return claims_left(claims, slot);
}

static bool decide(struct negotiation *negotiation, struct live_time *clock) {
    static const struct source_methods methods = {.identify = identify_nothing,
                                                  .deliver = deliver,
                                                  .reject = reject,
                                                  .hold_back = ignore_hold_back,
                                                  .begin_turn = begin_turn,
                                                  .check_turn = check_turn,
                                                  .end_turn = end_turn,
                                                  .next_request = next_request};
    struct pool *pool = &negotiation->pool;
    struct live_time prefetch_start = *clock;
    schedds_take_connections(pool);
    schedds_prefetch(pool, negotiation->folder);
    live_lap(&negotiation->report->prefetch, &prefetch_start);
    pool_publish(pool, &methods, schedds_spare_requests(pool));
    negotiation->rejected_in = ARENA_ARRAY(&pool->arena, uint32_t, pool->source.autocluster_count);
    if (negotiation->folder) {
        saved_cycle_begin(&negotiation->saved, pool, count_claims, &negotiation->claims);
    }
    struct cycle_report cycle;
    if (!live_decide(pool->live, &pool->source, &cycle, negotiation->error)) {
        return false;
    }
    schedds_leave_connections(pool);
    offline_report(&negotiation->offline);
    statistics_gather(pool, &cycle, negotiation->report);
    live_lap(&negotiation->report->phases[NEGOTIATING], clock);
    return true;
}

static void negotiate(void *argument) {
    struct negotiation *negotiation = argument;
    struct pool *pool = &negotiation->pool;
    struct live_report *report = negotiation->report;
    struct live_time start = live_clock(), clock = start;
    *report = (struct live_report){.start_time = time(NULL)};
    negotiation->start = start.wall;
    negotiation->claims.pool = negotiation->offline.pool = pool;
    pool_open(pool, report->start_time);
    if (!get_ads(negotiation)) {
        return;
    }
    live_lap(&report->phases[GETTING_ADS], &clock);
    live_log(pool->live, LIVE_ALWAYS, "Phase 2:  Performing accounting ...");
    accounting_begin(pool);
    live_lap(&report->phases[ACCOUNTING], &clock);
    if (!decide(negotiation, &clock)) {
        return;
    }
    accounting_end(pool);
    live_lap(&report->phases[ACCOUNTING], &clock);
    warn_of_bad_values(pool->live, &pool->public_ads.feed);
    warn_of_bad_values(pool->live, &pool->jobs);
    live_lap(&report->whole, &start);
    report->end_time = time(NULL);
    if (task_cancelled(pool->live->options.loop)) {
        fail(negotiation->error, NULL, 0, "the cycle was cancelled");
        return;
    }
    if (negotiation->folder) {
        saved_cycle_write(&negotiation->saved, negotiation->folder);
    }
    negotiation->succeeded = true;
}

static void release(void *argument) {
    struct negotiation *negotiation = argument;
    saved_cycle_release(&negotiation->saved);
    pool_release(&negotiation->pool);
}

bool live_negotiate(struct live *live, const char *snapshot_folder, struct live_report *report,
                    haggle_error *error) {
    struct negotiation negotiation = {
        .pool.live = live, .folder = snapshot_folder, .report = report, .error = error};
    live_log(live, LIVE_ALWAYS, "---------- Started Negotiation Cycle ----------");
    live_guard(live, negotiate, release, &negotiation);
    if (negotiation.succeeded) {
        live_log(live, LIVE_ALWAYS, "---------- Finished Negotiation Cycle ----------");
    }
    return negotiation.succeeded;
}
