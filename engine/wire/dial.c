/* Reaching a peer: directly, through its shared port daemon, or by asking its broker (CCB) to have
 * it connect to us. */
#include "base/clock.h"
#include "base/error.h"
#include "base/guard.h"
#include "wire/io.h"
#include "wire/node_state.h"

#include <errno.h>
#include <unistd.h>

enum { SHARED_PORT_CONNECT = 75, CONNECT_ID_DIGITS = 40 };

#define OWN_NAME "NEGOTIATOR" /* for the logs of those in between */

static int bind_own_address(int own, const struct network_settings *network,
                            const struct ip *peer) {
    for (size_t i = 0; !network->binds_all && !ip_is_loopback(peer) && i < network->addresses.count;
         i++) {
        if (ip_is_v4(&network->addresses.items[i]) == ip_is_v4(peer)) {
            const struct socket_address address =
                ip_to_socket_address(&network->addresses.items[i]);
            return bind(own, &address.any, address.size);
        }
    }
    return 0;
}

/* Gives a socket, or a negated error number. */
static int connect_to(struct loop *loop, const struct network_settings *network,
                      const struct ip *peer, double deadline) {
    const struct socket_address address = ip_to_socket_address(peer);
    const int own = socket(address.any.sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (own < 0) {
        return -errno;
    }
    int reason = 0;
    if (bind_own_address(own, network, peer) != 0 ||
        connect(own, &address.any, address.size) != 0) {
        reason = errno;
    }
    if (reason == EINPROGRESS && !(reason = -io_wait(loop, own, POLLOUT, deadline))) {
        getsockopt(own, SOL_SOCKET, SO_ERROR, &reason, &(socklen_t){sizeof reason});
    }
    if (reason) {
        close(own);
    }
    return reason ? -reason : own;
}

static bool connect_to_endpoint(struct node *node, struct handshake *handshake,
                                struct endpoint endpoint, double deadline, haggle_error *error) {
    const struct network_settings *network = &handshake->settings->network;
    const struct dns_question question = handshake_dns(handshake, deadline);
    const struct dns_answer answer = dns_addresses(&question, endpoint.host);
    if (!answer.count) {
        return fail(error, NULL, 0, "%s for %s",
                    answer.unsure ? "the name server gave no answer" : "there is no address",
                    endpoint.host);
    }
    for (unsigned i = 0; i < 2 * answer.count; i++) {
        const struct ip peer = {answer.addresses[i % answer.count].address, endpoint.port};
        const bool v4 = ip_is_v4(&peer), in_first_pass = i < answer.count;
        if (!(v4 ? network->v4 : network->v6) || (v4 == network->prefer_v4) != in_first_pass) {
            continue;
        }
        const int own = connect_to(node->loop, network, &peer, deadline);
        if (own >= 0) {
            handshake->wire = wire_open(node->loop, &node->wires, own);
            return true;
        }
        fail_system(error, NULL, "connect", -own);
    }
    return false;
}

static bool connect_directly(struct node *node, struct handshake *handshake, double deadline,
                             haggle_error *error) {
    const struct sinful *server = &handshake->server;
    const struct endpoint *endpoints =
        server->addresses.count ? server->addresses.items : &server->primary;
    fail(error, NULL, 0, "it has no address of a protocol that is enabled here");
    for (size_t i = 0; !connect_to_endpoint(node, handshake, endpoints[i], deadline, error);) {
        if (++i >= server->addresses.count) {
            return false;
        }
    }
    if (server->shared_port_id) {
        struct wire *wire = handshake->wire;
        wire_put_int(wire, SHARED_PORT_CONNECT);
        wire_put_string(wire, text_of(server->shared_port_id));
        wire_put_string(wire, TEXT(OWN_NAME));
        wire_put_int(wire, -1); /* no deadline */
        wire_put_int(wire, 0);  /* no further arguments */
        wire_queue(wire);
    }
    return true;
}

void take_reversed_connection(void *argument, struct served_request *request) {
    const struct node *node = argument;
    struct wire_ad ad = {.arena = request->arena};
    struct text secret = TEXT("");
    if (!wire_get_ad(request->wire, &ad) || !wire_finish(request->wire)) {
        return;
    }
    wire_ad_string(&ad, "ClaimId", &secret);
    for (struct awaited_call *call = node->awaited; call; call = call->next) {
        if (!call->wire && !request->wire->encrypted && secrets_equal(call->secret, secret)) {
            call->wire = request->wire;
            visit_of(request)->handshake.wire = NULL;
            condition_wake(&call->arrival);
            return;
        }
    }
    wire_fail(request->wire, "no call waits for this connection");
}

struct brokerage {
    struct node *node;
    struct arena *arena;
    struct text broker, id;
    double deadline;
    struct wire *wire; /* to the broker */
    struct awaited_call awaited;
    haggle_error *error;
};

static void ask_broker(void *argument) {
    struct brokerage *deal = argument;
    struct wire_ad request = {.arena = deal->arena}, reply = {.arena = deal->arena};
    const char *own_address = node_address(deal->node);
    if (!own_address) {
        fail(deal->error, NULL, 0, "our own address, which its broker needs, is not known yet");
        return;
    }
    wire_ad_add_string(&request, "CCBID", deal->id);
    wire_ad_add_string(&request, "ClaimId", deal->awaited.secret);
    add_word(&request, "Name", OWN_NAME);
    add_word(&request, "MyAddress", own_address);
    const struct call call = {CCB_REQUEST, deal->broker,
                              .timeout = deal->deadline - clock_seconds()};
    struct wire *wire = deal->wire = place_call(deal->node, &call, false, deal->error);
    if (!wire) {
        return;
    }
    wire_set_deadline(wire, deal->deadline);
    wire_limit_messages(wire, MAX_HANDSHAKE_MESSAGE);
    wire_put_ad(wire, &request);
    bool has_connected = false;
    struct text reason = TEXT("no reason given");
    if (wire_send(wire) && wire_get_ad(wire, &reply)) {
        wire_ad_boolean(&reply, "Result", &has_connected);
        wire_ad_string(&reply, "ErrorString", &reason);
    }
    fail(deal->error, NULL, 0, "the broker %.*s did not get it to connect: %s",
         TEXT_ARGS(deal->broker),
         has_connected  ? "timed out"
         : wire->failed ? wire->problem
                        : reason.data);
    if (has_connected && !deal->awaited.wire) {
        condition_wait(deal->node->loop, &deal->awaited.arrival, deal->deadline);
    }
}

/* A contact is `broker#id`. */
static bool connect_by_broker(struct node *node, struct handshake *handshake, struct text contact,
                              double deadline, haggle_error *error) {
    const char *mark = memchr(contact.data, '#', contact.size);
    if (!mark || mark != memrchr(contact.data, '#', contact.size)) {
        return fail(error, NULL, 0, "its CCBID is malformed, or leads through several brokers");
    }
    const size_t before = (size_t)(mark - contact.data);
    struct brokerage deal = {
        .node = node,
        .arena = &handshake->arena,
        .broker = {contact.data, before},
        .id = {mark + 1, contact.size - before - 1},
        .deadline = deadline,
        .awaited = {.next = node->awaited,
                    .secret = random_hex(&handshake->arena, CONNECT_ID_DIGITS)},
        .error = error,
    };
    node->awaited = &deal.awaited;
    const bool had_memory = guarded(ask_broker, &deal);
    struct awaited_call **link = &node->awaited;
    while (*link != &deal.awaited) {
        link = &(*link)->next;
    }
    *link = deal.awaited.next;
    wire_close(deal.wire);
    handshake->wire = deal.awaited.wire;
    if (!had_memory) {
        out_of_memory();
    }
    return handshake->wire;
}

/* Within the peer's private network, its private address serves and no broker is needed. */
static void choose_network(struct handshake *handshake) {
    struct sinful *server = &handshake->server, private;
    if (!server->private_network ||
        strcmp(server->private_network, handshake->settings->network.private_network) != 0) {
        return;
    }
    if (server->private_address &&
        !sinful_parse(&handshake->arena, text_of(server->private_address), &private)) {
        *server = private;
    }
    server->brokers = NULL;
}

/* Port 0 means a daemon of this host whose port was not known when the address was written. */
static bool find_port(struct handshake *handshake, haggle_error *error) {
    const struct network_settings *network = &handshake->settings->network;
    struct sinful *server = &handshake->server;
    if (server->lacks_port) {
        server->primary.port = network->collector_port;
    }
    if (server->primary.port) {
        return true;
    }
    const char *id = server->shared_port_id;
    const char *path = id ? network->shared_port_file : network->collector_file;
    if (!read_daemon_address(&handshake->arena, path, server)) {
        return fail(error, NULL, 0, "its port is 0, and \"%s\" has no address", path);
    }
    server->shared_port_id = id ? id : server->shared_port_id;
    return true;
}

bool dial(struct node *node, struct handshake *handshake, double deadline, bool may_use_broker,
          haggle_error *error) {
    if (!find_port(handshake, error)) {
        return false;
    }
    choose_network(handshake);
    if (!handshake->server.brokers || !may_use_broker) {
        return connect_directly(node, handshake, deadline, error);
    }
    fail(error, NULL, 0, "its CCBID is empty");
    struct text contacts = text_of(handshake->server.brokers), contact;
    while (text_next_item(&contacts, " ", &contact) && node_listen(node, 0, error)) {
        if (connect_by_broker(node, handshake, contact, deadline, error)) {
            return true;
        }
    }
    return false;
}
