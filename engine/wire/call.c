/* Starting a command: which session to use, and what to do if the peer has forgotten it. */
#include "base/clock.h"
#include "base/error.h"
#include "base/guard.h"
#include "wire/node_state.h"

#include <stdio.h>

enum { STRANGER_LIFETIME = 3600 };

struct calling {
    struct node *node;
    const struct call *call;
    bool may_use_broker;
    const char *address;
    double deadline;
    struct handshake handshake;
    struct wire *result;
    haggle_error error;
};

static bool find(struct calling *calling, struct session_query query) {
    struct handshake *handshake = &calling->handshake;
    return sessions_find(&handshake->security->sessions, query, clock_seconds(), &handshake->arena,
                         &handshake->session);
}

/* As in HTCondor, a capability that has expired gives way to the other means. */
static bool use_capability(struct calling *calling) {
    struct handshake *handshake = &calling->handshake;
    if (!calling->call->capability.size || !handshake->settings->uses_capabilities) {
        return false;
    }
    handshake->session =
        (struct session){.peer = {.user = "submit-side@matchsession", .method = "MATCH"}};
    const char *problem =
        session_from_claim(&handshake->arena, calling->call->capability, &handshake->session);
    if (problem) {
        security_log(handshake->security, false, "not using the capability of %s: %s",
                     calling->address, problem);
    }
    return !problem;
}

/* Our master's other daemons are on this host, and behind our shared port daemon if there is one.
 */
static bool may_be_family(struct calling *calling) {
    const struct ip *peer = &calling->handshake.wire->peer;
    const struct sinful *server = &calling->handshake.server;
    struct sinful own;
    if (server->brokers || !ip_is_local(peer) ||
        find(calling, (struct session_query){SESSION_STRANGER, .address = calling->address})) {
        return false;
    }
    return !calling->node->shared_port_id ||
           !node_sinful(calling->node, &calling->handshake.arena, &own) ||
           own.primary.port == peer->port;
}

static bool choose_session(struct calling *calling) {
    const char *address = calling->address;
    return use_capability(calling) ||
           find(calling, (struct session_query){SESSION_PARENT, .address = address}) ||
           find(calling,
                (struct session_query){SESSION_OUTGOING, NULL, address, calling->call->command}) ||
           (may_be_family(calling) &&
            find(calling, (struct session_query){.kinds = SESSION_FAMILY}));
}

/* Whether another connection could do better. */
static bool forget_session(struct calling *calling) {
    struct session_cache *cache = &calling->handshake.security->sessions;
    const enum session_kind kind = calling->handshake.session.kind;
    if (kind == SESSION_OUTGOING) {
        sessions_drop(cache, (struct session_query){SESSION_OUTGOING, .address = calling->address});
    } else if (kind == SESSION_FAMILY) {
        const double now = clock_seconds();
        sessions_add(cache,
                     &(struct session){SESSION_STRANGER, .address = calling->address,
                                       .expires = now + STRANGER_LIFETIME},
                     now);
    }
    return kind == SESSION_OUTGOING || kind == SESSION_FAMILY;
}

static bool check_server(struct handshake *handshake) {
    return handshake_allows(handshake, LEVEL_BIT(LEVEL_CLIENT)) ||
           wire_fail(handshake->wire, "ALLOW_CLIENT and DENY_CLIENT rule out the server, %s",
                     handshake->session.peer.user);
}

/* Whether it is worth another connection. Success or failure is left in the wire. */
static bool open_command(struct calling *calling) {
    struct handshake *handshake = &calling->handshake;
    const int command = calling->call->command;
    if (choose_session(calling)) {
        const enum resumption outcome = client_resume(handshake, command);
        if (outcome == RESUMED) {
            check_server(handshake);
        }
        return outcome == SESSION_UNKNOWN && forget_session(calling);
    }
    handshake->session = (struct session){.peer = NO_IDENTITY};
    if (handshake->settings->levels[LEVEL_CLIENT].negotiation < WISH_PREFERRED) {
        check_server(handshake);
        wire_put_int(handshake->wire, command);
    } else if (client_negotiate(handshake, command) && check_server(handshake)) {
        handshake->session.address = calling->address;
        if (handshake->settings == handshake->security->settings) { /* not an earlier policy's */
            sessions_add(&handshake->security->sessions, &handshake->session, clock_seconds());
        }
        security_log(handshake->security, false, "new session with %s: authentication %s, %s",
                     calling->address,
                     *handshake->session.peer.method ? handshake->session.peer.method : "none",
                     handshake->wire->encrypted ? "AES" : "no encryption");
    }
    return false;
}

static void try_call(void *argument) {
    struct calling *calling = argument;
    struct handshake *handshake = &calling->handshake;
    calling->address = text_copy(&handshake->arena, calling->call->address).data;
    const char *problem =
        sinful_parse(&handshake->arena, calling->call->address, &handshake->server);
    if (problem) {
        fail(&calling->error, NULL, 0, "that is not an address: %s", problem);
        return;
    }
    do {
        wire_close(handshake->wire);
        handshake->wire = NULL;
        if (!dial(calling->node, handshake, calling->deadline, calling->may_use_broker,
                  &calling->error)) {
            return;
        }
        wire_set_timeout(handshake->wire, calling->call->timeout);
        wire_set_deadline(handshake->wire, calling->deadline);
        wire_limit_messages(handshake->wire, MAX_HANDSHAKE_MESSAGE);
    } while (open_command(calling));

    struct wire *wire = handshake->wire;
    if (wire->failed) {
        fail(&calling->error, NULL, 0, "%s", wire->problem);
        return;
    }
    wire_set_deadline(wire, NO_DEADLINE);
    wire_limit_messages(wire, WIRE_MAX_MESSAGE);
    snprintf(wire->peer_name, sizeof wire->peer_name, "%s", calling->address);
    make_printable(wire->peer_name);
    calling->result = wire;
    handshake->wire = NULL;
}

struct wire *place_call(struct node *node, const struct call *call, bool may_use_broker,
                        haggle_error *error) {
    enum { SHOWN_ADDRESS = 160 };
    struct calling calling = {
        .node = node,
        .call = call,
        .may_use_broker = may_use_broker,
        .deadline = clock_seconds() + call->timeout,
    };
    if (!handshake_run(&calling.handshake, &node->security, try_call, &calling)) {
        out_of_memory();
    }
    if (!calling.result && error) {
        const struct text address = call->address;
        fail(error, NULL, 0, "command %d to %.*s: %s", call->command,
             address.size < SHOWN_ADDRESS ? (int)address.size : SHOWN_ADDRESS,
             address.size ? address.data : "", calling.error.message);
        make_printable(error->message);
        error->status = HAGGLE_SYSTEM_ERROR;
    }
    return calling.result;
}

struct wire *node_call(struct node *node, const struct call *call, haggle_error *error) {
    return place_call(node, call, true, error);
}
