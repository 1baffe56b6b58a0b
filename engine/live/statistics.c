#include "live/statistics.h"

#include "base/sort.h"
#include "policy/groups.h"

typedef LIST(struct text) name_list;

static int by_text(const void *a, const void *b) {
    return text_compare(*(const struct text *)a, *(const struct text *)b);
}

/* Sorted, and each once. */
static struct text joined(struct pool *pool, name_list *names) {
    sort_stably(&pool->scratch, names->items, names->count, sizeof *names->items, by_text);
    struct text_buffer list = {.arena = &pool->live->report_arena};
    for (size_t i = 0; i < names->count; i++) {
        if (i == 0 || !text_equal(names->items[i - 1], names->items[i])) {
            buffer_format(&list, "%s%.*s", i ? ", " : "", TEXT_ARGS(names->items[i]));
        }
    }
    return buffer_text(&list);
}

static void add_if(struct pool *pool, bool applies, name_list *names, struct text name) {
    if (applies) {
        LIST_PUSH(&pool->arena, names, name);
    }
}

static void gather_submitters(struct pool *pool, struct live_report *report) {
    name_list failed = {0}, out_of_time = {0}, at_share = {0};
    struct map active = {.arena = &pool->arena};
    for (size_t i = 0; i < pool->queues.count; i++) {
        const struct queue *queue = &pool->queues.items[i];
        add_if(pool, queue->has_failed, &failed, queue->account);
        add_if(pool, queue->is_out_of_time, &out_of_time, queue->account);
        add_if(pool, queue->met_share, &at_share, queue->account);
        if (queue->is_active) {
            map_number(&active, text_hash(queue->account));
            report->idle_jobs += queue->submitter.idle_jobs;
        }
    }
    report->active_submitters = (uint32_t)active.count;
    report->submitters_failed = joined(pool, &failed);
    report->submitters_out_of_time = joined(pool, &out_of_time);
    report->submitters_share_limit = joined(pool, &at_share);
}

static void gather_schedds(struct pool *pool, struct live_report *report) {
    name_list out_of_time = {0};
    for (size_t i = 0; i < pool->schedds.count; i++) {
        const struct schedd *schedd = pool->schedds.items[i];
        add_if(pool, schedd->is_out_of_time, &out_of_time, schedd->name);
        report->schedds += schedd->is_active;
        report->failed_schedds += schedd->is_lost;
    }
    report->schedds_out_of_time = joined(pool, &out_of_time);
}

void statistics_gather(struct pool *pool, const struct cycle_report *cycle,
                       struct live_report *report) {
    arena_release(&pool->live->report_arena);
    gather_submitters(pool, report);
    gather_schedds(pool, report);
    report->total_slots = pool->slots.list.count;
    report->trimmed_slots = cycle->slots_on_offer;
    report->candidate_slots = groups_are_used(cycle_groups(pool->live->cycle))
                                  ? cycle->slots_in_pool_size
                                  : cycle->slots_on_offer;
    report->jobs_considered = cycle->requests_considered;
    report->pies = cycle->pies;
    report->pie_spins = cycle->spins;
    report->failed_collectors = pool->failed_collectors;
    report->collector_bytes = pool->collector_bytes;
}
