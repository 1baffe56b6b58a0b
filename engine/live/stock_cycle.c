#include "live/stock_cycle.h"

#include "diff/log_line.h"

#include <stdlib.h>

/* What follows the words in the line, or NULL. */
static const char *after(const char *line, const char *words) {
    const char *found = line ? strstr(line, words) : NULL;
    return found ? found + strlen(words) : NULL;
}

static int64_t number_after(const char *line, const char *words) {
    const char *digits = after(line, words);
    return digits ? strtoll(digits, NULL, 10) : -1;
}

static uint64_t key_of(struct text account, struct text address) {
    return hash_mix(text_hash(account), text_hash(address));
}

const struct stock_queue *stock_queue_find(const struct stock_cycle *cycle, struct text account,
                                           struct text address) {
    return map_get(&cycle->queues_by_name, key_of(account, address)).pointer;
}

/* Where the requests that this turn has not reached begin. */
static struct stock_request **rest_of_turn(struct stock_cycle *cycle) {
    return cycle->request ? &cycle->request->next : &cycle->turn->requests;
}

/* Jobs that were waiting in an earlier turn, and are not offered in this one, have gone. */
static void pass_over(struct stock_cycle *cycle, const struct stock_request *end) {
    for (const struct stock_request *at = *rest_of_turn(cycle); at != end; at = at->next) {
        cycle->was_disturbed |= at->matched < at->jobs;
    }
}

static void end_turn(struct stock_cycle *cycle) {
    if (cycle->turn && !cycle->turn_was_cut) {
        cycle->turn->is_whole = true;
        pass_over(cycle, NULL);
    }
    cycle->turn = NULL;
    cycle->request = NULL;
    cycle->turn_was_cut = false;
}

/* `ACCOUNT at ADDRESS` */
static void begin_turn(struct stock_cycle *cycle, const char *text) {
    const char *separator = strstr(text, " at ");
    end_turn(cycle);
    if (!separator) {
        return;
    }
    const struct text account = {text, (size_t)(separator - text)},
                      address = text_trim(text_of(after(separator, " at ")));
    cycle->queues_by_name.arena = cycle->arena;
    union map_value *entry = map_at(&cycle->queues_by_name, key_of(account, address));
    if (!entry->pointer) {
        struct stock_queue *queue = entry->pointer = ARENA_NEW(cycle->arena, struct stock_queue);
        *queue = (struct stock_queue){.account = text_copy(cycle->arena, account),
                                      .address = text_copy(cycle->arena, address),
                                      .place = (uint32_t)cycle->queues.count};
        LIST_PUSH(cycle->arena, &cycle->queues, queue);
    }
    cycle->turn = entry->pointer;
}

/* In a later turn a request comes again under the name of its first job that is left. */
static struct stock_request *find_again(struct stock_cycle *cycle, int64_t autocluster) {
    struct stock_request *request = *rest_of_turn(cycle);
    while (request && (request->autocluster != autocluster || request->matched >= request->jobs)) {
        request = request->next;
    }
    return request;
}

/* `CLUSTER.PROC: autocluster N (request count K of JOBS)`, once for each of its jobs. */
static void read_request(struct stock_cycle *cycle, const char *text) {
    const int64_t cluster = strtoll(text, NULL, 10), proc = number_after(text, "."),
                  autocluster = number_after(text, "autocluster "),
                  count = number_after(text, " of ");
    if (count < 0 || (cycle->request && cluster == cycle->cluster && proc == cycle->proc)) {
        return;
    }
    const uint32_t jobs = count < 1 ? 1 : count < INT32_MAX ? (uint32_t)count : INT32_MAX;
    struct stock_request *request = find_again(cycle, autocluster);
    if (request) {
        pass_over(cycle, request);
        cycle->was_disturbed |= request->jobs != request->matched + jobs;
        request->jobs = request->matched + jobs;
    } else {
        cycle->was_disturbed |= cycle->turn->is_whole;
        struct stock_request **link = rest_of_turn(cycle);
        request = ARENA_NEW(cycle->arena, struct stock_request);
        *request = (struct stock_request){*link, cluster, proc, autocluster, jobs, 0};
        *link = request;
    }
    cycle->request = request;
    cycle->cluster = cluster;
    cycle->proc = proc;
}

static void read_match(struct stock_cycle *cycle, const char *text) {
    struct decision match;
    if (!cycle->request || !log_line_match(cycle->arena, text, &match)) {
        cycle->was_disturbed = true;
        return;
    }
    LIST_PUSH(cycle->arena, &cycle->matches,
              (struct stock_match){cycle->turn, cycle->request, cycle->request->matched, match.slot,
                                   strstr(text, "> preempting none ") != NULL});
    cycle->request->matched++;
}

static void read_claimless(struct stock_cycle *cycle, const char *line, const char *end) {
    const char *start = memrchr(line, ' ', (size_t)(end - line));
    start = start ? start + 1 : line;
    LIST_PUSH(cycle->arena, &cycle->claimless,
              text_copy(cycle->arena, (struct text){start, (size_t)(end - start)}));
}

static bool has_any(const char *line, const char *const *phrases) {
    while (*phrases && !strstr(line, *phrases)) {
        phrases++;
    }
    return *phrases;
}

static void read_turn(struct stock_cycle *cycle, const char *line) {
    static const char *const limits[] = {"Reached submitter resource limit",
                                         "has hit the ceiling",
                                         "Hit submitter limit",
                                         "skipped as pieLeft",
                                         "skipped because submitterCeiling",
                                         NULL};
    static const char *const mishaps[] = {"Error: Ignoring submitter", "Reached deadline",
                                          "skipped because of time limits",
                                          "skipped because MAX_TIME", NULL};
    const char *text;
    if ((text = after(line, "  Request "))) {
        read_request(cycle, text);
    } else if ((text = after(line, "  Matched "))) {
        read_match(cycle, text);
    } else if ((text = strstr(line, " has no claim id"))) {
        read_claimless(cycle, line, text);
    } else if (has_any(line, limits)) {
        cycle->turn_was_cut = true;
    } else if (has_any(line, mishaps)) {
        cycle->turn_was_cut = cycle->was_disturbed = true;
    }
}

void stock_cycle_read(struct stock_cycle *cycle, const char *line) {
    const bool starts = strstr(line, "-- Started Negotiation Cycle --");
    const char *text;
    if (cycle->stage == STOCK_WAITS && starts) {
        cycle->stage = STOCK_READS_ADS;
        cycle->start_time = log_line_time(line, &cycle->start_time) ? cycle->start_time : 0;
    } else if (cycle->stage == STOCK_WAITS || cycle->stage >= STOCK_FINISHED) {
        return;
    } else if (starts || strstr(line, "Aborting negotiation cycle")) {
        cycle->stage = STOCK_GAVE_UP;
    } else if (strstr(line, "-- Finished Negotiation Cycle --")) {
        end_turn(cycle);
        cycle->stage = STOCK_FINISHED;
    } else if (strstr(line, "  Sorting ") && cycle->stage == STOCK_READS_ADS) {
        cycle->stage = STOCK_HAS_ADS;
    } else if ((text = after(line, "Public ads include "))) {
        cycle->stage = STOCK_HAS_ADS;
        cycle->submitters = strtoll(text, NULL, 10);
        cycle->slots = number_after(text, "submitter, ");
    } else if ((text = after(line, "  Negotiating with ")) && !strstr(text, " skipped because")) {
        begin_turn(cycle, text);
    } else if (cycle->turn) {
        read_turn(cycle, line);
    }
}
