/* The collector's and the schedd's side of the dialogues. */
#include "mock_pool.h"
#include "wire/server.h"

#include <stdlib.h>

#define STARTD "<127.0.0.1:1>"

static void put_lines(struct wire *wire, struct arena *arena, struct text lines) {
    struct wire_ad ad = {.arena = arena};
    for (struct text line; text_next_item(&lines, "\n", &line);) {
        LIST_PUSH(arena, &ad.lines, line);
    }
    wire_put_ad(wire, &ad);
}

static struct wire_ad hear_ad(struct mock_peer *peer, struct served_request *request) {
    struct wire_ad ad = {.arena = request->arena};
    wire_get_ad(request->wire, &ad);
    for (size_t i = 0; i < ad.lines.count; i++) {
        buffer_format(&peer->heard, "  %.*s\n", TEXT_ARGS(ad.lines.items[i]));
    }
    return ad;
}

static void hang(const struct mock_peer *peer) {
    task_sleep_until(peer->pool->loop, NO_DEADLINE);
}

static struct text submitter_ad(const struct mock_schedd *schedd, struct arena *arena) {
    int idle = 0;
    for (size_t i = 0; i < schedd->requests.count; i++) {
        idle += schedd->requests.items[i].jobs - schedd->requests.items[i].matched;
    }
    return text_format(arena,
                       "MyType = \"Submitter\"\nName = \"%s@pool\"\nScheddName = \"of-%s\"\n"
                       "ScheddIpAddr = \"<127.0.0.1:%d>\"\nSubmitterTag = \"\"\nIdleJobs = %d\n"
                       "RunningJobs = 0\nLastHeardFrom = 1\n%s",
                       schedd->user, schedd->user, schedd->peer.port, idle,
                       schedd->attributes ? schedd->attributes : "");
}

static struct text slot_ad(const struct mock_pool *pool, const struct mock_slot *slot,
                           bool is_private, struct arena *arena) {
    const char *identity =
        text_format(arena, "MyType = \"Machine\"\nName = \"%s\"\nMyAddress = \"" STARTD "\"",
                    slot->name)
            .data;
    if (is_private) {
        return slot->claims
                   ? text_format(arena, "%s\n%s", identity, slot->claims)
                   : text_format(arena, "%s\nClaimId = \"secret-%s\"", identity, slot->name);
    }
    return text_format(arena,
                       "%s\nStartdIpAddr = \"" STARTD "\"\nState = \"Unclaimed\"\nCpus = 1\n"
                       "Requirements = true\nLastHeardFrom = %lld\n"
                       "_condor_PrivRemoteAdminCapability = \"secret-of-startd\"\n%s",
                       identity, (long long)pool->heard_from, slot->attributes);
}

static void serve_query(void *context, struct served_request *request) {
    struct mock_peer *peer = context;
    const struct mock_pool *pool = peer->pool;
    struct wire *wire = request->wire;
    const bool is_private = request->command == 10, knows = peer->misbehaviour != KNOWS_NOTHING;
    buffer_format(&peer->heard, "command %d\n", request->command);
    hear_ad(peer, request);
    for (size_t i = 0; knows && !is_private && i < MOCK_SCHEDDS; i++) {
        wire_put_int(wire, 1);
        put_lines(wire, request->arena, submitter_ad(&pool->schedds[i], request->arena));
    }
    for (size_t i = 0; knows && i < pool->slots.count; i++) {
        wire_put_int(wire, 1);
        put_lines(wire, request->arena,
                  slot_ad(pool, &pool->slots.items[i], is_private, request->arena));
    }
    if (peer->misbehaviour == DIES_IN_REPLY && !is_private) {
        wire_put_int(wire, 1);
        wire_put_int(wire, 5);
        wire_put_string(wire, TEXT("Name = \"half\""));
    } else {
        wire_put_int(wire, peer->misbehaviour == GARBLES ? 77 : 0);
    }
}

static void serve_updates(void *context, struct served_request *request) {
    struct mock_peer *peer = context;
    int64_t command = request->command;
    do {
        buffer_format(&peer->heard, "command %d\n", (int)command);
        hear_ad(peer, request);
    } while (wire_finish(request->wire) && wire_get_int(request->wire, &command));
}

static struct text job_ad(const struct mock_request *request, int jobs, struct arena *arena) {
    return text_format(arena,
                       "ClusterId = %d\nProcId = %d\nAutoClusterId = %d\nRequirements = true\n"
                       "_condor_RESOURCE_COUNT = %d\nWantMatchDiagnostics = 3\n%s",
                       request->cluster, request->matched, request->autocluster, jobs,
                       request->attributes);
}

struct round {
    struct mock_schedd *schedd;
    struct served_request *request;
    size_t next;
    int room;          /* for jobs */
    uint64_t rejected; /* a bit for each autocluster */
    int64_t priority;  /* or INT64_MIN */
    bool has_match;
};

static bool offers(const struct round *round, const struct mock_request *request) {
    const char *priority = strstr(request->attributes, "JobPrio = ");
    return request->matched < request->jobs && !(round->rejected >> request->autocluster & 1) &&
           (round->priority == INT64_MIN ||
            round->priority == (priority ? strtol(priority + strlen("JobPrio = "), NULL, 10) : 0));
}

static void send_requests(struct round *round) {
    struct mock_schedd *schedd = round->schedd;
    struct wire *wire = round->request->wire;
    int64_t wanted;
    wire_get_int(wire, &wanted);
    buffer_format(&schedd->peer.heard, "ask\n");
    if (schedd->peer.misbehaviour == HANGS ||
        (schedd->peer.misbehaviour == HANGS_AFTER_MATCH && round->has_match)) {
        hang(&schedd->peer);
    }
    for (; wanted && round->room && round->next < schedd->requests.count; round->next++) {
        const struct mock_request *request = &schedd->requests.items[round->next];
        if (offers(round, request)) {
            const int left = request->jobs - request->matched,
                      jobs = left < round->room ? left : round->room;
            wire_put_int(wire, 419);
            put_lines(wire, round->request->arena,
                      schedd->peer.misbehaviour == GARBLES
                          ? TEXT("no job at all")
                          : job_ad(request, jobs, round->request->arena));
            wire_queue(wire);
            buffer_format(&schedd->peer.heard, "offer %d\n", request->cluster);
            round->room -= jobs;
            wanted--;
        }
    }
    if (wanted) {
        wire_put_int(wire, 418);
    }
    wire_send(wire);
}

static void hear_match(struct round *round) {
    struct mock_schedd *schedd = round->schedd;
    struct text claim;
    wire_get_string(round->request->wire, &claim);
    buffer_format(&schedd->peer.heard, "match %.*s\n", TEXT_ARGS(claim));
    const struct wire_ad slot = hear_ad(&schedd->peer, round->request);
    int64_t cluster = 0;
    wire_ad_integer(&slot, "_condor_RESOURCE_CLUSTER", &cluster);
    for (size_t i = 0; i < schedd->requests.count; i++) {
        schedd->requests.items[i].matched += schedd->requests.items[i].cluster == cluster;
    }
    round->has_match = true;
}

static void hear_rejection(struct round *round) {
    struct text reason;
    wire_get_string(round->request->wire, &reason);
    buffer_format(&round->schedd->peer.heard, "reject %.*s\n", TEXT_ARGS(reason));
    const char *bar = strchr(reason.data, '|');
    round->rejected |= bar ? (uint64_t)1 << strtol(bar + 1, NULL, 10) : 0;
    hear_ad(&round->schedd->peer, round->request);
}

static void serve_rounds(void *context, struct served_request *request) {
    struct mock_schedd *schedd = context;
    struct round round = {.schedd = schedd, .request = request};
    schedd->peer.connections++;
    int64_t message = request->command;
    do {
        if (message == 416) {
            round = (struct round){schedd, request, .priority = INT64_MIN,
                                   .room = schedd->most_jobs ? schedd->most_jobs : INT32_MAX};
            buffer_format(&schedd->peer.heard, "round\n");
            const struct wire_ad header = hear_ad(&schedd->peer, request);
            wire_ad_integer(&header, "JOBPRIO_MIN", &round.priority);
        } else if (message == 518) {
            send_requests(&round);
        } else if (message == 472) {
            hear_match(&round);
        } else if (message == 476) {
            hear_rejection(&round);
        } else {
            buffer_format(&schedd->peer.heard, "message %d\n", (int)message);
        }
        if (message == 518 && schedd->peer.misbehaviour == DIES_AFTER_PREFETCH) {
            schedd->peer.misbehaviour = DIES_IN_REPLY;
            return;
        }
    } while (schedd->peer.misbehaviour != DIES_IN_REPLY && wire_finish(request->wire) &&
             wire_get_int(request->wire, &message));
}

/* It knows two constraints: one that names jobs, and any other, which stands for "not those". */
static void serve_jobs(void *context, struct served_request *request) {
    struct mock_schedd *schedd = context;
    buffer_format(&schedd->peer.heard, "command %d\n", request->command);
    const struct wire_ad query = hear_ad(&schedd->peer, request);
    const char *constraint = text_copy(request->arena, wire_ad_find(&query, "Requirements")).data;
    for (size_t i = 0; i < schedd->requests.count; i++) {
        const struct mock_request *job = &schedd->requests.items[i];
        const char *name = text_format(request->arena, "j%d_0 ", job->cluster).data;
        const char *listed = text_format(request->arena, ", %d", job->autocluster).data;
        if (constraint[0] == '[' ? strstr(constraint, name) != NULL
                                 : !strstr(strstr(constraint, "{-2"), listed)) {
            put_lines(request->wire, request->arena, job_ad(job, 1, request->arena));
            wire_queue(request->wire);
        }
    }
    put_lines(request->wire, request->arena, TEXT("Owner = 0\nErrorCode = 0"));
}

static void start_peer(struct mock_peer *peer) {
    haggle_error error = {0};
    peer->node = node_create(&(struct node_options){.loop = peer->pool->loop}, &error);
    if (!peer->node || !node_configure(peer->node, peer->pool->config, &error) ||
        !node_listen(peer->node, peer->port, &error)) {
        fail_msg("%s", error.message);
    }
    peer->port = (int)strtol(strchr(node_address(peer->node), ':') + 1, NULL, 10);
    peer->heard.arena = &peer->pool->arena;
}

static void serve(struct mock_peer *peer, int command,
                  void (*handle)(void *context, struct served_request *request)) {
    node_serve(peer->node, &(struct served_command){.command = command,
                                                    .name = "a command",
                                                    .level = LEVEL_READ,
                                                    .handle = handle,
                                                    .context = peer});
}

void mock_collector_start(struct mock_peer *collector) {
    start_peer(collector);
    serve(collector, 10, serve_query);
    serve(collector, 53, serve_query);
    serve(collector, 54, serve_query);
    serve(collector, 73, serve_updates);
}

void mock_schedd_start(struct mock_schedd *schedd) {
    start_peer(&schedd->peer);
    serve(&schedd->peer, 416, serve_rounds);
    serve(&schedd->peer, 516, serve_jobs);
}

void mock_peer_stop(struct mock_peer *peer) {
    node_destroy(peer->node);
    peer->node = NULL;
}
