#include "replay/periods.h"

static haggle_pool_levels mean_levels(const struct pool_report *from,
                                      const struct pool_report *to) {
    const double length = to->time - from->time;
#define MEAN(level) .level = length > 0 ? (to->sum.level - from->sum.level) / length : to->now.level
    return (haggle_pool_levels){
        MEAN(hosts),         MEAN(cpus),          MEAN(cpus_used), MEAN(cpus_claimed_idle),
        MEAN(cpus_stranded), MEAN(cpus_draining), MEAN(cpus_free), MEAN(memory),
        MEAN(memory_used),   MEAN(gpus),          MEAN(gpus_used), MEAN(idle_jobs),
        MEAN(running_jobs),  MEAN(held_jobs),
    };
#undef MEAN
}

static haggle_pool_events events_between(const struct pool_counts *from,
                                         const struct pool_counts *to) {
    return (haggle_pool_events){
        .arrivals = to->arrived - from->arrived,
        .starts = to->started - from->started,
        .completions = to->completed - from->completed,
        .removals = to->removed - from->removed,
        .holds = to->holds - from->holds,
        .cycles = to->cycles - from->cycles,
        .matches = to->matches - from->matches,
        .claims = to->claims - from->claims,
        .claim_reuses = to->claim_reuses - from->claim_reuses,
        .drains = to->drains - from->drains,
        .rank_preemptions = to->rank_preemptions - from->rank_preemptions,
        .priority_preemptions = to->priority_preemptions - from->priority_preemptions,
        .policy_evictions = to->policy_evictions - from->policy_evictions,
        .drain_evictions = to->drain_evictions - from->drain_evictions,
        .departure_evictions = to->departure_evictions - from->departure_evictions,
    };
}

static void update_shares(struct periods *periods, const struct pool_report *pool,
                          struct arena *arena) {
    const double length = pool->time - periods->before.time;
    for (size_t i = 0; i < pool->submitter_count; i++) {
        const struct submitter_report *now = &pool->submitters[i];
        if (i == periods->shares.count) {
            LIST_PUSH(arena, &periods->submitters, (struct submitter_report){0});
            LIST_PUSH(arena, &periods->shares,
                      (haggle_share){.submitter = text_copy(arena, now->name).data,
                                     .group = text_copy(arena, now->group).data});
        }
        struct submitter_report *before = &periods->submitters.items[i];
        haggle_share *share = &periods->shares.items[i];
        share->priority = now->priority;
        share->promised = length > 0 ? (now->promised - before->promised) / length : 0;
        share->delivered = length > 0 ? (now->delivered - before->delivered) / length : 0;
        *before = *now;
    }
}

haggle_period periods_next(struct periods *periods, const struct pool_report *pool,
                           struct arena *arena) {
    const struct pool_report *before = &periods->before;
    update_shares(periods, pool, arena);
    const haggle_period period = {
        .start = before->time,
        .end = pool->time,
        .mean = mean_levels(before, pool),
        .events = events_between(&before->counts, &pool->counts),
        .cpu_seconds_lost = pool->counts.cpu_seconds_lost - before->counts.cpu_seconds_lost,
        .shares = periods->shares.items,
        .share_count = periods->shares.count,
    };
    periods->before = *pool;
    return period;
}
