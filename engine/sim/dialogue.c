#include "sim/dialogue.h"

#include "sim/jobs.h"
#include "sim/lines.h"
#include "sim/views.h"

static const char *const reasons[] = {
    [HAGGLE_REASON_NO_MATCH] = "no free slot matches it",
    [HAGGLE_REASON_BUSY] = "only claimed slots match it, and it may not preempt them",
    [HAGGLE_REASON_SHARE] = "it does not fit in its submitter's share or its group's quota",
    [HAGGLE_REASON_QUOTA] = "its group has no quota to spare",
    [HAGGLE_REASON_CEILING] = "its submitter has reached its ceiling",
    [HAGGLE_REASON_CONCURRENCY_LIMIT] = "a concurrency limit does not allow it",
    [HAGGLE_REASON_LEFTOVERS] = "the negotiator expects it to start in a slot's leftovers",
};

static const char over_request_budget[] =
    "the schedd does not offer it: the jobs ahead of it use up MAX_CONCURRENT_UPLOADS_PER_USER";
static const char over_running_limit[] =
    "the schedd does not offer it: MAX_JOBS_RUNNING leaves too little room";

static struct line *line_of(const struct request *request) {
    return OWNER_OF((uintptr_t)request, struct line, request);
}

/* ---- Requests: HTCondor's ScheddNegotiate ---- */

/* The first requests are fetched before any match is made. */
static void grant_budget(const struct dialogue *dialogue, struct conversation *conversation) {
    const struct knobs *knobs = &dialogue->sim->knobs;
    struct queue *queue = conversation->queue;
    const bool is_prefetched =
        dialogue->sim->settings.prefetch_requests && queue->last_turn != dialogue->cycle;
    const int64_t room = knobs->most_running - (is_prefetched ? queue->schedd->shadows_before_cycle
                                                              : queue->schedd->shadows);
    queue->last_turn = dialogue->cycle;
    conversation->budget = earlier(knobs->request_budget, room);
    conversation->is_tight = conversation->budget < queue->jobs_in_lines;
    if (conversation->is_tight) {
        queue->why = room < knobs->request_budget ? over_running_limit : over_request_budget;
    }
}

static void start_conversation(struct dialogue *dialogue, struct queue *queue) {
    struct conversation *conversation = &dialogue->conversation;
    *conversation = (struct conversation){.queue = queue, .lines = conversation->lines};
    for (size_t i = 0; i < queue->lines.count; i++) {
        struct line *line = queue->lines.items[i];
        line->next_offer = 0;
        line->is_rejected = false;
        conversation->lines[conversation->count] = line;
        conversation->count += !line->is_withheld;
    }
    grant_budget(dialogue, conversation);
}

static const struct place *next_of(const struct line *line) {
    return &line->places[line->next_offer];
}

static void put_back(struct conversation *conversation, struct line *line) {
    size_t at = --conversation->first;
    for (; at + 1 < conversation->count &&
           place_precedes(next_of(conversation->lines[at + 1]), next_of(line));
         at++) {
        conversation->lines[at] = conversation->lines[at + 1];
    }
    conversation->lines[at] = line;
}

/* The jobs of the first line that come before any other line's. */
static uint32_t take_run(struct conversation *conversation) {
    struct line *line = conversation->current = conversation->lines[conversation->first++];
    uint32_t jobs = (uint32_t)earlier(line->count - line->next_offer, conversation->budget);
    if (conversation->first < conversation->count) {
        jobs = 1 + places_before(next_of(line) + 1, jobs - 1,
                                 next_of(conversation->lines[conversation->first]));
    }
    line->next_match = line->next_offer;
    line->next_offer += jobs;
    conversation->budget -= jobs;
    return jobs;
}

static const struct request *as_request(struct dialogue *dialogue, struct line *line,
                                        uint32_t jobs) {
    struct autocluster *autocluster = line->autocluster;
    if (autocluster->cycle != dialogue->cycle) {
        autocluster->cycle = dialogue->cycle;
        autocluster->number = dialogue->autoclusters++;
        dialogue->read |= autocluster->read;
    }
    if (line->cycle != dialogue->cycle) {
        line->cycle = dialogue->cycle;
        line->matched = 0;
        line->request.index = dialogue->requests++;
        line->request.autocluster = autocluster->number;
    }
    line->request.jobs = line->matched + jobs;
    return &line->request;
}

/* The first list of requests is sent before the schedd hears of any rejection, so jobs that match
 * nothing use up the budget too. A full list is followed by a new conversation. */
static const struct request *next_request(struct source *source, const struct submitter *submitter,
                                          const struct request *after) {
    struct dialogue *dialogue = (struct dialogue *)source;
    struct conversation *conversation = &dialogue->conversation;
    const struct settings *settings = &dialogue->sim->settings;
    if (!after) {
        start_conversation(dialogue, dialogue->queues[submitter - source->submitters]);
    }
    for (;;) {
        struct line *last = conversation->current;
        if (last && last->next_offer < last->count &&
            !(last->is_rejected &&
              (!conversation->is_tight || conversation->sent >= settings->request_list_size))) {
            put_back(conversation, last);
        }
        conversation->current = NULL;
        if (conversation->sent++ == settings->request_list_size && settings->prefetch_requests) {
            grant_budget(dialogue, conversation);
        }
        if (conversation->first == conversation->count || conversation->budget <= 0) {
            return NULL;
        }
        const uint32_t jobs = take_run(conversation);
        if (!conversation->current->is_rejected) {
            return as_request(dialogue, conversation->current, jobs);
        }
    }
}

static const struct expr *identify(const struct source *source, unsigned worker,
                                   const struct request *request, uint32_t job,
                                   const struct name *name) {
    (void)worker, (void)job;
    struct simulation *sim = ((const struct dialogue *)source)->sim;
    const struct line *line = line_of(request);
    const struct name *identities = sim->words->identities;
    for (size_t i = 0; i < COUNT_OF(sim->words->identities); i++) {
        if (name_equal(name, &identities[i]) && line->next_match < line->count) {
            unsigned read = 0;
            const struct job_view view = job_view(sim, line->places[line->next_match].job, &read);
            return ad_find(&view.ad, name);
        }
    }
    return NULL;
}

/* ---- Answers ---- */

/* The places are those of the Child* lists, which skip free ids. */
static struct slot **victims_of(struct simulation *sim, const struct slot *parent,
                                const struct match *match) {
    struct slot **children = ARENA_ARRAY(&sim->scratch, struct slot *, parent->children.count + 1);
    for (size_t i = 0, count = 0; i < parent->children.count; i++) {
        children[count] = parent->children.items[i];
        count += children[count] != NULL;
    }
    struct slot **victims = ARENA_ARRAY(&sim->scratch, struct slot *, match->child_count);
    for (size_t i = 0; i < match->child_count; i++) {
        victims[i] = children[match->children[i]];
    }
    return victims;
}

static enum delivery deliver(struct source *source, const struct match *match) {
    struct dialogue *dialogue = (struct dialogue *)source;
    struct simulation *sim = dialogue->sim;
    struct line *line = line_of(match->request);
    const struct queue *queue = line->queue;
    line->matched++;
    sim->report.counts.matches++;
    usage_book(sim->usage, queue->user->customer, match->weight, source->now);
    dialogue->turned_on_shares = true;
    if (!schedd_has_room(sim, queue->schedd)) { /* the match is charged, and goes unused */
        line->next_match++;
        line->why = over_running_limit;
        return DELIVERED;
    }
    struct slot *slot = sim->collector.listed.items[match->slot];
    struct job *job = line->places[line->next_match].job;
    line->next_offer--;
    line->why = NULL;
    job_set_state(sim, job, JOB_MATCHED);
    LIST_PUSH(&sim->scratch, &dialogue->grants,
              (struct grant){job, slot, match->child_count ? victims_of(sim, slot, match) : NULL,
                             match->child_count});
    return DELIVERED;
}

static void reject(struct source *source, const struct request *request, haggle_reason reason) {
    struct line *line = line_of(request);
    line->is_rejected = reason != HAGGLE_REASON_LEFTOVERS;
    line->why = reasons[reason];
    ((struct dialogue *)source)->turned_on_shares |= reason == HAGGLE_REASON_SHARE;
}

static void hold_back(struct source *source, const struct submitter *submitter,
                      haggle_reason reason) {
    struct dialogue *dialogue = (struct dialogue *)source;
    dialogue->queues[submitter - source->submitters]->why = reasons[reason];
    dialogue->turned_on_shares = true;
}

/* ---- The submitters ---- */

/* With USE_GLOBAL_JOB_PRIOS the cycle must know each JobPrio beforehand. */
static void list_priorities(struct simulation *sim, const struct queue *queue,
                            struct submitter *submitter) {
    struct request *requests = ARENA_ARRAY(&sim->scratch, struct request, queue->lines.count);
    for (size_t i = 0; i < queue->lines.count; i++) {
        requests[i] = queue->lines.items[i]->request;
    }
    submitter->requests = requests;
    submitter->request_count = queue->lines.count;
}

bool dialogue_open(struct dialogue *dialogue, struct simulation *sim, uint64_t cycle) {
    static const struct source_methods methods = {.identify = identify,
                                                  .deliver = deliver,
                                                  .reject = reject,
                                                  .hold_back = hold_back,
                                                  .next_request = next_request};
    struct submitter *submitters = ARENA_ARRAY(&sim->scratch, struct submitter, sim->queues.count);
    *dialogue = (struct dialogue){
        .source = {.methods = &methods,
                   .submitters = submitters,
                   .request_count = sim->line_count,
                   .autocluster_count =
                       (size_t)earlier((ticks)sim->line_count, (ticks)sim->autoclusters.all.count),
                   .now = sim->world.now},
        .sim = sim,
        .cycle = cycle,
        .queues = ARENA_ARRAY(&sim->scratch, struct queue *, sim->queues.count),
        .conversation.lines =
            (struct line **)arena_alloc(&sim->scratch, sim->line_count * sizeof(struct line *)),
    };
    bool any_is_idle = false;
    for (size_t i = 0; i < sim->queues.count; i++) {
        struct queue *queue = sim->queues.items[i];
        queue->schedd->shadows_before_cycle = queue->schedd->shadows;
        if (queue->ad.idle_jobs || queue->ad.running_jobs) {
            const size_t at = dialogue->source.submitter_count++;
            dialogue->queues[at] = queue;
            submitters[at] = queue->ad;
            if (sim->settings.global_job_priorities) {
                list_priorities(sim, queue, &submitters[at]);
            }
            any_is_idle |= queue->ad.idle_jobs && queue->lines.count;
            queue->why =
                sim->collector.listed.count ? reasons[HAGGLE_REASON_SHARE] : "no slot is free";
        }
    }
    return any_is_idle;
}
