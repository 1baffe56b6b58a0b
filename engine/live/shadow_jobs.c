/* Jobs for a shadow cycle, by the query that condor_q uses. A round of negotiation would not do: it
 * cancels the schedd's wish for a cycle, and moves its flocking along. */
#include "ingest/old_syntax.h"
#include "live/collectors.h"
#include "live/shadow.h"
#include "wire/ads.h"

typedef LIST(struct request_ad *) job_list;

static bool receive_jobs(struct pool *pool, int64_t limit, job_list *jobs) {
    struct wire *wire = pool->query;
    struct stored_ad stored;
    uint64_t bytes = 0;
    while (receive_ad(wire, &pool->jobs, &stored, &bytes) && wire_finish(wire)) {
        struct request_ad *job = request_ad_create(pool, &stored);
        if (!job) { /* the last ad is a summary */
            const struct ad_view last = ad_view(pool->jobs.file, 0, &stored);
            const struct text why =
                text_or(pool_string(pool, &last, NAME("ErrorString")), TEXT(""));
            return pool_integer(pool, &last, NAME("ErrorCode"), 0) == 0 ||
                   wire_fail(wire, "it refused the query: %.*s", TEXT_ARGS(why));
        }
        if ((int64_t)jobs->count == limit) {
            return wire_fail(wire, "it sent more jobs than were asked for");
        }
        /* It may be running by now. */
        const struct attribute idle = {NAME("JobStatus"),
                                       expr_literal(&pool->arena, value_integer(1))};
        job->ad = overlay_ad(&job->view.ad, arena_copy(&pool->arena, &idle, sizeof idle), 1);
        LIST_PUSH(&pool->arena, jobs, job);
    }
    return false;
}

static job_list query_jobs(struct shadow *shadow, struct schedd *schedd, struct text constraint,
                           int64_t limit) {
    struct pool *pool = &shadow->pool;
    struct wire_ad query = {.arena = &pool->arena};
    wire_ad_add(&query, "Requirements", constraint);
    wire_ad_add_integer(&query, "LimitResults", limit);
    wire_ad_add_boolean(&query, "SendServerTime", false);
    wire_ad_add_string(&query, "Projection",
                       text_format(&pool->arena,
                                   "ClusterId,ProcId,GlobalJobId,Owner,AutoClusterId,JobPrio,"
                                   "Requirements,Rank,ConcurrencyLimits,RequestCpus,RequestMemory,"
                                   "RequestDisk,%s",
                                   pool->significant.data));
    job_list jobs = {0};
    haggle_error error;
    if (pool_call(pool, QUERY_JOB_ADS, schedd->address, &error)) {
        wire_put_ad(pool->query, &query);
        wire_send(pool->query);
        receive_jobs(pool, limit, &jobs);
        if (pool_hang_up(pool, &error)) {
            return jobs;
        }
    }
    live_log(pool->live, LIVE_SHADOW, "Couldn't read jobs from the schedd %.*s at %.*s: %s",
             TEXT_ARGS(schedd->name), TEXT_ARGS(schedd->address), error.message);
    schedd->is_lost = shadow->pool_has_changed = true;
    return (job_list){0};
}

static const struct stock_queue *stock_queue_of(const struct shadow *shadow,
                                                const struct queue *queue) {
    return stock_queue_find(&shadow->stock, queue->account, queue->schedd->address);
}

static const struct stock_request *first_request(const struct shadow *shadow,
                                                 const struct queue *queue) {
    const struct stock_queue *stock = stock_queue_of(shadow, queue);
    return stock ? stock->requests : NULL;
}

static uint64_t key_of(int64_t cluster, int64_t proc) {
    return (uint64_t)cluster << 32 | (uint32_t)proc;
}

/* The wanted jobs are the names of a nested ad, which costs the schedd one look-up for each job. */
static struct map fetch_named_jobs(struct shadow *shadow, struct schedd *schedd) {
    struct map found = {.arena = &shadow->pool.arena};
    struct text_buffer wanted = {.arena = &shadow->pool.arena};
    int64_t count = 0;
    for (size_t i = 0; i < schedd->queues.count; i++) {
        for (const struct stock_request *request = first_request(shadow, schedd->queues.items[i]);
             request; request = request->next) {
            if (request->cluster >= 0 && request->proc >= 0) {
                buffer_format(&wanted, "%sj%lld_%lld = true", count++ ? "; " : "[",
                              (long long)request->cluster, (long long)request->proc);
            }
        }
    }
    buffer_add(&wanted, TEXT("][strcat(\"j\", ClusterId, \"_\", ProcId)] =?= true"));
    const job_list jobs =
        count ? query_jobs(shadow, schedd, buffer_text(&wanted), count) : (job_list){0};
    for (size_t i = 0; i < jobs.count; i++) {
        map_at(&found, key_of(jobs.items[i]->cluster, jobs.items[i]->proc))->pointer =
            jobs.items[i];
    }
    return found;
}

static void add_request(struct pool *pool, struct queue *queue, struct request_ad *job,
                        uint32_t jobs) {
    const bool has_priority = pool->live->setup.settings->global_job_priorities;
    queue_add_request(pool, queue, job, jobs,
                      has_priority ? (int32_t)pool_integer(pool, &job->view, NAME("JobPrio"), 0)
                                   : 0);
}

static void fill_queue(struct shadow *shadow, struct queue *queue, const struct map *jobs) {
    struct pool *pool = &shadow->pool;
    const struct stock_queue *stock = stock_queue_of(shadow, queue);
    /* The ads' times have moved on, so submitters that tie go in the order that HTCondor chose. */
    queue->submitter.tie_break = stock ? stock->place : (uint32_t)shadow->stock.queues.count;
    queue->is_partial = queue->has_more = !stock || !stock->is_whole;
    for (struct stock_request *request = stock ? stock->requests : NULL; request;
         request = request->next) {
        struct request_ad *job = map_get(jobs, key_of(request->cluster, request->proc)).pointer;
        if (!job) {
            shadow->pool_has_changed = true;
            continue;
        }
        job->autocluster = request->autocluster;
        map_at(&shadow->stock_requests, pool->request_count)->pointer = request;
        map_at(&shadow->found_requests, (uintptr_t)request)->number = true;
        add_request(pool, queue, job, request->jobs);
    }
}

void shadow_fetch_requests(struct shadow *shadow) {
    struct pool *pool = &shadow->pool;
    shadow->stock_requests.arena = shadow->found_requests.arena = &pool->arena;
    for (size_t i = 0; i < pool->schedds.count; i++) {
        struct schedd *schedd = pool->schedds.items[i];
        const struct map jobs = fetch_named_jobs(shadow, schedd);
        for (size_t k = 0; k < schedd->queues.count; k++) {
            fill_queue(shadow, schedd->queues.items[k], &jobs);
        }
    }
}

/* Idle jobs of the submitter that were there as the cycle began, and are unlike those it saw. */
static struct text later_jobs(struct shadow *shadow, const struct queue *queue) {
    const struct text name = queue->submitter.name;
    const char *at = memrchr(name.data, '@', name.size);
    struct text_buffer text = {.arena = &shadow->pool.arena};
    buffer_format(&text,
                  "JobStatus == 1 && !member(JobUniverse, {7, 9, 12}) && QDate < %lld && "
                  "(AccountingGroup ?: Owner) =?= ",
                  (long long)shadow->pool.start_time);
    write_string(&text, (struct text){name.data, at ? (size_t)(at - name.data) : name.size});
    buffer_add(&text, TEXT(" && !member(AutoClusterId ?: -1, {-2"));
    for (const struct stock_request *request = first_request(shadow, queue); request;
         request = request->next) {
        buffer_format(&text, ", %lld", (long long)request->autocluster);
    }
    buffer_add(&text, TEXT("})"));
    return buffer_text(&text);
}

/* Indices rise by one within the requests that HTCondor saw, and within the later ones. */
static size_t place_of(const struct queue *queue, const struct request *request) {
    const struct request *all = queue->requests.items;
    const size_t last = queue->requests.count - 1, place = request->index - all[0].index;
    return place <= last && all[place].index == request->index
               ? place
               : last - (all[last].index - request->index);
}

const struct request *shadow_next_request(struct source *source, const struct submitter *submitter,
                                          const struct request *after) {
    struct shadow *shadow = (struct shadow *)source;
    struct pool *pool = &shadow->pool;
    struct queue *queue = queue_of(pool, submitter);
    const size_t next = after ? place_of(queue, after) + 1 : 0;
    if (next == queue->requests.count && queue->has_more && !queue->schedd->is_lost) {
        queue->has_more = false;
        const job_list jobs =
            query_jobs(shadow, queue->schedd, later_jobs(shadow, queue), MAX_LATER_JOBS);
        for (size_t i = 0; i < jobs.count; i++) {
            add_request(pool, queue, jobs.items[i], 1);
        }
    }
    return next < queue->requests.count ? &queue->requests.items[next] : NULL;
}
