/* The stand-in schedds. They offer idle jobs in a real schedd's order, start one job for each
 * match, and claim no leftovers. */
#include "base/clock.h"
#include "base/error.h"
#include "snapshot/jobs.h"
#include "stand_ins/stage.h"

#include <stdlib.h>

struct schedd {
    struct stage *stage;
    struct text name;
};

/* One submitter's turn. */
struct round {
    struct stage *stage;
    struct wire *wire;
    struct arena *arena;
    const struct submitter *submitter;
    size_t offered; /* requests */
    bool *rejected; /* by autocluster */
    int64_t lowest_priority, highest_priority;
};

/* Each release of HTCondor has its own idea of the significant attributes. */
static bool group_jobs(struct stage *stage, struct text names) {
    static const char of_schedd[] = "Requirements,Rank,ConcurrencyLimits";
    haggle_snapshot *snapshot = stage->snapshot;
    const double start = clock_seconds();
    struct text rest = text_format(&stage->arena, "%s,%.*s", of_schedd, TEXT_ARGS(names));
    snapshot->significant = (struct name_set){.seen.arena = &snapshot->arena};
    for (struct text item; text_next_item(&rest, LIST_SEPARATORS, &item);) {
        const struct name name = name_of(item);
        name_set_add(&snapshot->significant, &name);
    }
    snapshot->source.submitter_count = snapshot->source.autocluster_count = 0;
    if (!build_queues(snapshot, &stage->fault)) {
        return false;
    }
    stage->matched = ARENA_ARRAY(&stage->arena, uint32_t, snapshot->source.request_count);
    stage->preparing_seconds += clock_seconds() - start;
    return true;
}

static bool begin_round(const struct schedd *schedd, struct round *round) {
    struct stage *stage = schedd->stage;
    const struct source *source = &stage->snapshot->source;
    struct wire_ad ad = {.arena = round->arena};
    struct text owner = TEXT(""), names = TEXT("");
    stage_mark(stage, MATCHING_BEGAN);
    if (!wire_get_ad(round->wire, &ad)) {
        return false;
    }
    wire_ad_string(&ad, "Owner", &owner);
    wire_ad_string(&ad, "AutoClusterAttrs", &names);
    if (!stage->matched && !group_jobs(stage, names)) {
        return false;
    }
    *round = (struct round){stage,
                            round->wire,
                            round->arena,
                            .rejected = ARENA_ARRAY(round->arena, bool, source->autocluster_count),
                            .lowest_priority = INT64_MIN,
                            .highest_priority = INT64_MAX};
    wire_ad_integer(&ad, "JOBPRIO_MIN", &round->lowest_priority);
    wire_ad_integer(&ad, "JOBPRIO_MAX", &round->highest_priority);
    for (size_t i = 0; i < source->submitter_count; i++) {
        if (text_equal(source->submitters[i].name, owner) &&
            text_equal(source->submitters[i].schedd, schedd->name)) {
            round->submitter = &source->submitters[i];
            return true;
        }
    }
    return fail(&stage->fault, NULL, 0, "the negotiator asked for the unknown submitter '%.*s'",
                TEXT_ARGS(owner));
}

static void offer(const struct round *round, const struct request *request) {
    static const char *const identity[] = {"Owner", "ClusterId", "ProcId", "GlobalJobId"};
    const haggle_snapshot *snapshot = round->stage->snapshot;
    const uint32_t matched = round->stage->matched[request->index];
    const struct job *job = &snapshot->jobs_of_request[request->index][matched];
    const struct stored_ad *stored = &ad_file_ads(snapshot->job_file)[job->ad];
    const struct overlay_ad *significant = &job->kind->autocluster->attributes;
    struct wire_ad ad = {.arena = round->arena};
    add_stored_lines(&ad, snapshot->job_file, stored, significant->attributes, significant->count);
    for (size_t i = 0; i < COUNT_OF(identity); i++) {
        const struct attribute attribute = {.name = name_of(text_of(identity[i]))};
        add_stored_lines(&ad, snapshot->job_file, stored, &attribute,
                         !ad_find(&significant->ad, &attribute.name));
    }
    wire_ad_add_integer(&ad, "AutoClusterId", (int64_t)request->autocluster + 1);
    wire_ad_add_integer(&ad, "_condor_RESOURCE_COUNT", request->jobs - matched);
    wire_ad_add_integer(&ad, "WantMatchDiagnostics", 2);
    wire_ad_add_boolean(&ad, "WantPslotPreemption", true);
    wire_put_int(round->wire, JOB_INFO);
    wire_put_ad(round->wire, &ad);
    wire_queue(round->wire);
}

static bool offer_requests(struct round *round, int64_t wanted) {
    const struct submitter *submitter = round->submitter;
    while (wanted > 0 && round->offered < submitter->request_count) {
        const struct request *request = &submitter->requests[round->offered++];
        if (round->stage->matched[request->index] < request->jobs &&
            !round->rejected[request->autocluster] && request->priority >= round->lowest_priority &&
            request->priority <= round->highest_priority) {
            offer(round, request);
            wanted--;
        }
    }
    if (wanted > 0) {
        wire_put_int(round->wire, NO_MORE_JOBS);
    }
    return wire_send(round->wire);
}

/* A request goes by the id of the job that was first when it was offered. */
static const struct request *request_named(const struct round *round, int64_t cluster,
                                           int64_t proc) {
    for (size_t i = 0; i < round->submitter->request_count; i++) {
        const struct request *request = &round->submitter->requests[i];
        const struct job *jobs = round->stage->snapshot->jobs_of_request[request->index];
        const uint32_t matched = round->stage->matched[request->index];
        for (uint32_t job = 0; matched < request->jobs && job <= matched; job++) {
            if (jobs[job].proc == proc && jobs[job].kind->cluster == cluster) {
                return request;
            }
        }
    }
    return NULL;
}

static bool take_match(const struct round *round) {
    struct stage *stage = round->stage;
    struct wire_ad ad = {.arena = round->arena};
    struct text claim, slot = TEXT("");
    int64_t cluster = -1, proc = -1;
    if (!wire_get_string(round->wire, &claim) || !wire_get_ad(round->wire, &ad)) {
        return false;
    }
    wire_ad_string(&ad, "Name", &slot);
    wire_ad_integer(&ad, "_condor_RESOURCE_CLUSTER", &cluster);
    wire_ad_integer(&ad, "_condor_RESOURCE_PROC", &proc);
    const struct request *request = request_named(round, cluster, proc);
    if (!request) {
        return fail(&stage->fault, NULL, 0,
                    "the negotiator sent more matches for %lld.%lld than were requested",
                    (long long)cluster, (long long)proc);
    }
    const struct job *jobs = stage->snapshot->jobs_of_request[request->index];
    LIST_PUSH(&stage->arena, &stage->handovers,
              (struct handover){round->submitter, &jobs[stage->matched[request->index]++],
                                text_copy(&stage->arena, slot)});
    return true;
}

/* The reason ends in `|autocluster|job|`. */
static bool take_rejection(const struct round *round) {
    struct text reason;
    if (!wire_get_string(round->wire, &reason)) {
        return false;
    }
    const char *bar = strchr(reason.data, '|');
    const unsigned long id = bar ? strtoul(bar + 1, NULL, 10) : 0;
    if (id >= 1 && id <= round->stage->snapshot->source.autocluster_count) {
        round->rejected[id - 1] = true;
    }
    return true;
}

static bool take_step(struct round *round, int64_t command) {
    int64_t wanted = 1;
    switch (command) {
    case SEND_RESOURCE_REQUEST_LIST:
        return wire_get_int(round->wire, &wanted) && offer_requests(round, wanted);
    case SEND_JOB_INFO:
        return offer_requests(round, wanted);
    case PERMISSION_AND_AD:
        return take_match(round);
    case REJECTED_WITH_REASON:
        return take_rejection(round);
    case REJECTED:
    case END_NEGOTIATE:
        return true;
    default:
        return fail(&round->stage->fault, NULL, 0,
                    "the negotiator sent a schedd the unknown command %lld", (long long)command);
    }
}

static void serve(void *context, struct served_request *request) {
    struct round round = {.wire = request->wire, .arena = request->arena};
    const struct arena_mark before_round = arena_mark(round.arena);
    int64_t command = NEGOTIATE;
    bool goes_on = true;
    wire_set_timeout(round.wire, PATIENCE);
    do {
        if (command == NEGOTIATE) {
            arena_rewind(round.arena, before_round);
            goes_on = begin_round(context, &round);
        } else {
            const struct arena_mark before_step = arena_mark(round.arena);
            goes_on = take_step(&round, command);
            arena_rewind(round.arena, before_step);
        }
    } while (goes_on && next_command(round.wire, &command));
}

bool open_schedds(struct stage *stage, haggle_error *error) {
    static const int commands[] = {NEGOTIATE, 0};
    const struct source *source = &stage->snapshot->source;
    struct map first_submitters = {.arena = &stage->arena}; /* of each schedd, plus one */
    const char **addresses = ARENA_ARRAY(&stage->arena, const char *, source->submitter_count);
    for (size_t i = 0; i < source->submitter_count; i++) {
        const struct text name = source->submitters[i].schedd;
        union map_value *first = map_at(&first_submitters, text_hash(name));
        if (!first->number) {
            struct schedd *schedd = ARENA_NEW(&stage->arena, struct schedd);
            *schedd = (struct schedd){stage, name};
            first->number = i + 1;
            addresses[i] = stage_listen(stage, commands, serve, schedd, error);
            if (!addresses[i]) {
                return false;
            }
        }
        addresses[i] = addresses[first->number - 1];
    }
    stage->schedd_addresses = addresses;
    return true;
}
