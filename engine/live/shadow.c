/* Deciding a cycle beside HTCondor's negotiator, from what it saw. */
#include "live/shadow.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/guard.h"
#include "live/accounting.h"
#include "live/collectors.h"
#include "live/statistics.h"
#include "snapshot/ledger.h"
#include "usage/books.h"

/* Between two looks at the log, in seconds. */
static const double PAUSE_BETWEEN_CYCLES = 0.02, PAUSE_IN_CYCLE = 0.005;

static void read_ads(void *argument) {
    struct shadow *shadow = argument;
    struct live_time clock = live_clock();
    shadow->has_ads = collectors_query(&shadow->pool, VIEW_OF_READER, &shadow->reader_error);
    shadow->window = clock_seconds() - shadow->start;
    shadow->has_ads = shadow->has_ads && pool_sort_ads(&shadow->pool, &shadow->reader_error);
    live_lap(&shadow->report->cycle.phases[0], &clock);
}

/* The log's own time is the earlier if we were kept waiting. */
static void note_start(struct shadow *shadow) {
    enum { LONGEST_DELAY = 600 }; /* beyond it, the log is in another time zone */
    const int64_t now = time(NULL), delay = now - shadow->stock.start_time;
    const bool trusts_log = delay >= 0 && delay < LONGEST_DELAY;
    shadow->report->cycle.start_time = trusts_log ? now - delay : now - 1;
    shadow->start = clock_seconds() - (trusts_log && delay > 1 ? (double)delay : 0);
    pool_open(&shadow->pool, shadow->report->cycle.start_time);
}

static void take_line(struct shadow *shadow, const char *line) {
    const enum stock_stage before = shadow->stock.stage;
    stock_cycle_read(&shadow->stock, line);
    if (before == STOCK_WAITS && shadow->stock.stage != before) {
        note_start(shadow);
    } else if (shadow->stock.stage == STOCK_HAS_ADS && !shadow->reader) {
        shadow->reader = task_start(shadow->pool.live->options.loop, read_ads, shadow);
    }
}

static bool follow_stock(struct shadow *shadow) {
    struct loop *loop = shadow->pool.live->options.loop;
    if (!tail_open(&shadow->tail, shadow->error)) {
        return false;
    }
    while (shadow->stock.stage < STOCK_FINISHED) {
        const char *line = tail_next(&shadow->tail);
        const double pause =
            shadow->stock.stage == STOCK_WAITS ? PAUSE_BETWEEN_CYCLES : PAUSE_IN_CYCLE;
        if (line) {
            take_line(shadow, line);
        } else if (!task_sleep_until(loop, clock_seconds() + pause)) {
            return fail(shadow->error, NULL, 0, "the cycle was cancelled");
        }
    }
    shadow->report->stock_seconds = clock_seconds() - shadow->start;
    return (shadow->stock.stage == STOCK_FINISHED && shadow->reader) ||
           fail(shadow->error, shadow->tail.path, 0, "HTCondor did not finish its cycle");
}

/* HTCondor aged the priorities as its cycle began, and leaves them so until its next. */
static bool read_standings(struct shadow *shadow) {
    struct pool *pool = &shadow->pool;
    if (!(shadow->books = books_create())) {
        out_of_memory();
    }
    if (!books_open(shadow->books, pool->live->setup.settings, BOOKS_READ_ONLY, pool->start_time,
                    shadow->error)) {
        return false;
    }
    pool_take_standings(pool, shadow->books);
    struct stock_cycle next = {.arena = &shadow->stock_arena};
    for (const char *line; next.stage == STOCK_WAITS && (line = tail_next(&shadow->tail));) {
        stock_cycle_read(&next, line);
    }
    shadow->pool_has_changed |= next.stage != STOCK_WAITS;
    return true;
}

static bool wait_for_ads(struct shadow *shadow) {
    const bool had_memory = task_join(shadow->reader);
    shadow->reader = NULL;
    if (!had_memory) {
        out_of_memory();
    }
    if (!shadow->has_ads && shadow->error) {
        *shadow->error = shadow->reader_error;
    }
    return shadow->has_ads;
}

static uint32_t slot_named(const struct shadow *shadow, struct text name) {
    return (uint32_t)map_get(&shadow->slots, text_hash(name)).number - 1;
}

static void list_stock_picks(struct shadow *shadow) {
    struct pool *pool = &shadow->pool;
    shadow->stock_uses = ARENA_ARRAY(&pool->arena, uint32_t, pool->slots.list.count);
    for (size_t i = 0; i < shadow->stock.matches.count; i++) {
        const struct stock_match *match = &shadow->stock.matches.items[i];
        const uint32_t slot = slot_named(shadow, match->slot);
        picks_add(
            &shadow->theirs, &pool->arena,
            (struct pick){match->request, match->job, slot, match->slot, match->queue->account,
                          match->request->cluster, match->request->proc,
                          !map_get(&shadow->found_requests, (uintptr_t)match->request).number});
        if (slot != NO_SLOT) {
            shadow->stock_uses[slot]++;
        }
    }
}

/* We never ask for claim ids, so we assume them unless HTCondor found otherwise. */
static void count_claims(struct shadow *shadow) {
    struct pool *pool = &shadow->pool;
    shadow->claims = ARENA_ARRAY(&pool->arena, uint32_t, pool->slots.list.count);
    for (uint32_t slot = 0; slot < pool->slots.list.count; slot++) {
        const struct ad_view ad = slot_ad(pool, slot);
        shadow->claims[slot] = claims_of_slot(&ad.ad, pool->evaluator);
    }
    for (size_t i = 0; i < shadow->stock.claimless.count; i++) {
        const uint32_t slot = slot_named(shadow, shadow->stock.claimless.items[i]);
        if (slot != NO_SLOT) {
            shadow->claims[slot] = shadow->stock_uses[slot];
        }
    }
}

static const void *identity_of(const struct shadow *shadow, const struct request *request) {
    const void *stock = map_get(&shadow->stock_requests, request->index).pointer;
    return stock ? stock : request->ad;
}

static uint32_t stocks_slot(struct source *source, const struct submitter *submitter,
                            const struct request *request, uint32_t job) {
    (void)submitter;
    const struct shadow *shadow = (struct shadow *)source;
    const struct pick *pick = picks_find(&shadow->theirs, identity_of(shadow, request), job);
    return pick && pick->slot != NO_SLOT ? pick->slot : NO_FAVOURITE;
}

static enum delivery note_match(struct source *source, const struct match *match) {
    struct shadow *shadow = (struct shadow *)source;
    struct pool *pool = &shadow->pool;
    const uint32_t slot = match->slot;
    if ((match->needs_claim && shadow->claims_spent[slot]++ >= shadow->claims[slot]) ||
        (shadow->trial == TRIAL_CHANGES && shadow->has_changed[slot] &&
         !shadow->stock_uses[slot])) {
        return SLOT_IS_UNUSABLE;
    }
    const struct request_ad *request = ad_of_request(match->request);
    const struct ad_view ad = slot_ad(pool, slot);
    picks_add(&shadow->ours[shadow->trial], &pool->arena,
              (struct pick){identity_of(shadow, match->request), match->job, slot,
                            pool_string(pool, &ad, NAME("Name")), request->queue->account,
                            request->cluster, request->proc, false});
    if (shadow->trial == TRIAL_OWN) {
        saved_cycle_note(&shadow->saved, match);
    }
    return DELIVERED;
}

static void note_rejection(struct source *source, const struct request *request,
                           haggle_reason reason) {
    (void)request;
    struct shadow *shadow = (struct shadow *)source;
    shadow->report->cycle.rejections +=
        shadow->trial == TRIAL_OWN && reason != HAGGLE_REASON_LEFTOVERS;
}

static bool note_turn(struct source *source, const struct submitter *submitter) {
    struct queue *queue = queue_of((struct pool *)source, submitter);
    queue->is_active = queue->schedd->is_active = true;
    return true;
}

static bool run_trial(struct shadow *shadow, enum trial trial, struct cycle_report *report) {
    struct pool *pool = &shadow->pool;
    shadow->trial = trial;
    shadow->claims_spent = ARENA_ARRAY(&pool->arena, uint32_t, pool->slots.list.count);
    pool->source.favourite = trial == TRIAL_OWN ? NULL : stocks_slot;
    pool->live->knows_quotas = true;
    return live_decide(pool->live, &pool->source, report, shadow->error);
}

static uint32_t claims_at_start(void *shadow, uint32_t slot) {
    return ((const struct shadow *)shadow)->claims[slot];
}

static bool decide(struct shadow *shadow) {
    static const struct source_methods methods = {.identify = identify_nothing,
                                                  .deliver = note_match,
                                                  .reject = note_rejection,
                                                  .hold_back = ignore_hold_back,
                                                  .begin_turn = note_turn,
                                                  .next_request = shadow_next_request};
    struct pool *pool = &shadow->pool;
    struct live_report *report = &shadow->report->cycle;
    struct live_time clock = live_clock(), fetch_start = clock;
    shadow_fetch_requests(shadow);
    live_lap(&report->prefetch, &fetch_start);
    list_stock_picks(shadow);
    count_claims(shadow);
    pool_publish(pool, &methods, (uint32_t)pool->queues.count * MAX_LATER_JOBS);
    if (shadow->folder) {
        pool->live->knows_quotas = true;
        saved_cycle_begin(&shadow->saved, pool, claims_at_start, shadow);
    }
    struct cycle_report cycle;
    if (!run_trial(shadow, TRIAL_OWN, &cycle)) {
        return false;
    }
    statistics_gather(pool, &cycle, report);
    live_lap(&report->phases[LIVE_PHASES - 1], &clock);
    for (unsigned i = 0; i < LIVE_PHASES; i++) {
        report->whole.wall += report->phases[i].wall;
        report->whole.processor += report->phases[i].processor;
    }
    report->matches = (uint32_t)shadow->ours[TRIAL_OWN].in_order.count;
    report->end_time = time(NULL);
    for (enum trial trial = TRIAL_TIES; trial < TRIALS; trial++) {
        if (picks_agree(&shadow->ours[trial - 1], &shadow->theirs)) {
            shadow->ours[trial] = shadow->ours[trial - 1];
        } else if (!run_trial(shadow, trial, &cycle)) {
            return false;
        }
    }
    return true;
}

static void shadow_cycle(void *argument) {
    struct shadow *shadow = argument;
    struct shadow_report *report = shadow->report;
    *report = (struct shadow_report){0};
    shadow->stock.arena = &shadow->stock_arena;
    if (!follow_stock(shadow) || !read_standings(shadow) || !wait_for_ads(shadow)) {
        return;
    }
    shadow_find_changes(shadow);
    if (!decide(shadow)) {
        return;
    }
    if (task_cancelled(shadow->pool.live->options.loop)) {
        fail(shadow->error, NULL, 0, "the cycle was cancelled");
        return;
    }
    shadow_judge(shadow);
    report->stock_matches = (uint32_t)shadow->stock.matches.count;
    live_log(shadow->pool.live, LIVE_SHADOW,
             "HTCondor: %u matches in %.2f s; haggle: %u in %.2f s; ties %u, changes %u, faults %u",
             report->stock_matches, report->stock_seconds, report->cycle.matches,
             report->cycle.whole.wall, report->ties, report->changes, report->faults);
    if (shadow->folder) {
        saved_cycle_write(&shadow->saved, shadow->folder);
    }
    shadow->succeeded = true;
}

static void release(void *argument) {
    struct shadow *shadow = argument;
    if (shadow->reader) {
        task_cancel(shadow->reader);
        task_join(shadow->reader);
    }
    saved_cycle_release(&shadow->saved);
    pool_release(&shadow->pool);
    books_destroy(shadow->books);
    arena_release(&shadow->stock_arena);
    tail_close(&shadow->tail);
}

bool live_shadow(struct live *live, const char *snapshot_folder, struct shadow_report *report,
                 haggle_error *error) {
    struct shadow shadow = {.pool.live = live,
                            .tail.path = live->setup.stock_log,
                            .folder = snapshot_folder,
                            .report = report,
                            .error = error};
    live_guard(live, shadow_cycle, release, &shadow);
    return shadow.succeeded;
}
