/* The ways to reach a server, and peers that are dead, slow or too many. */
#include "rig.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/un.h>
#include <unistd.h>

static const char *ask_at(struct rig *rig, const char *address) {
    return rig_call(rig, (struct call){ASK_READ, .address = text_of(address)});
}

static unsigned port_of(struct fixture *fixture, const char *address) {
    struct sinful sinful;
    assert_null(sinful_parse(&fixture->arena, text_of(address), &sinful));
    return sinful.primary.port;
}

static void a_server_is_found_by_name_by_file_or_in_its_private_network(void **state) {
    struct fixture *fixture = *state;
    struct arena *arena = &fixture->arena;
    struct rig *rig = rig_create(fixture, STRONG, "PRIVATE_NETWORK_NAME = lab");
    const unsigned port = port_of(fixture, rig->address);
    const char *closed;
    close(listen_on_loopback(fixture, &closed));
    const unsigned closed_port = port_of(fixture, closed);
    write_file(fixture, ".collector_address",
               text_format(arena, "%s\n$CondorVersion$\n", rig->address));
    const struct text addresses[] = {
        text_format(arena, "localhost:%u", port),
        TEXT("127.0.0.1:0"),
        text_format(arena, "<127.0.0.1:%u?addrs=127.0.0.1-%u+127.0.0.1-%u>", closed_port,
                    closed_port, port),
        text_format(arena,
                    "<127.0.0.1:%u?CCBID=127.0.0.1:%u#1&PrivNet=lab&PrivAddr=%%3c127.0.0.1:%u%%3e>",
                    closed_port, closed_port, port),
    };
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        assert_string_equal(ask_at(rig, addresses[i].data), own_identity(fixture));
    }
    rig_configure(rig, rig->client, text_format(arena, "COLLECTOR_PORT = %u", port).data);
    assert_string_equal(ask_at(rig, "127.0.0.1"), own_identity(fixture));
}

static void ipv6_works_unless_it_is_disabled(void **state) {
    struct ip loopback;
    if (!ip_parse(TEXT("::1"), &loopback) || !ip_is_local(&loopback)) {
        skip();
    }
    struct rig *rig =
        rig_create(*state, STRONG "NETWORK_INTERFACE = ::1\nALLOW_READ = ::1\nALLOW_WRITE =", "");
    assert_contains(rig->address, "addrs=[--1]-");
    assert_string_equal(rig_ask(rig, ASK_READ), own_identity(*state));
    rig_configure(rig, rig->client, "ENABLE_IPV6 = false");
    assert_contains(rig_ask(rig, ASK_READ), "no address of a protocol that is enabled");
}

static void a_dead_or_silent_server_is_named(void **state) {
    struct rig *rig = rig_create(*state, "", "");
    const char *address;
    const int listener = listen_on_loopback(*state, &address);
    const char *said = rig_call(rig, (struct call){ASK_READ, text_of(address), .timeout = 0.01});
    assert_contains(said, address);
    assert_contains(said, "timed out");
    close(listener);
    assert_contains(ask_at(rig, address), "cannot connect: Connection refused");
    assert_contains(ask_at(rig, "<a\n:1>"), "<a?:1>: that is not an address");
}

static void a_forgotten_session_is_replaced(void **state) {
    struct rig *rig = rig_create(*state, STRONG, "");
    assert_string_equal(rig_ask(rig, ASK_READ), own_identity(*state));
    sessions_drop(&rig->server->security.sessions, (struct session_query){.kinds = ~0U});
    assert_string_equal(rig_ask(rig, ASK_READ), own_identity(*state));
    assert_int_equal(rig->client->security.sessions.count, 1);
}

static void a_session_is_good_only_from_the_address_that_made_it(void **state) {
    struct rig *rig = rig_create(*state, STRONG, "");
    const struct session_cache *cache = &rig->server->security.sessions;
    assert_string_equal(rig_ask(rig, ASK_READ), own_identity(*state));
    cache->sessions[0]->address = "127.0.0.2";
    assert_string_equal(rig_ask(rig, ASK_READ), own_identity(*state));
    assert_contains(rig_log(rig), "its session is unknown");
    assert_int_equal(cache->count, 2);
}

static void anyone_may_end_our_outgoing_session_and_no_other(void **state) {
    enum { DC_INVALIDATE_KEY = 60014 };
    struct rig *rig = rig_create(*state, STRONG, "");
    struct session_cache *cache = &rig->server->security.sessions;
    sessions_add(cache, &(struct session){SESSION_OUTGOING, PAYLOAD, .expires = NO_DEADLINE}, 0);
    sessions_add(cache, &(struct session){SESSION_FAMILY, PAYLOAD, .expires = NO_DEADLINE}, 0);
    rig_configure(rig, rig->client, "SEC_DEFAULT_NEGOTIATION = NEVER");
    rig_ask(rig, DC_INVALIDATE_KEY);
    assert_true(cache->count == 1 && cache->sessions[0]->kind == SESSION_FAMILY);
}

static void an_inherited_socket_is_served(void **state) {
    struct fixture *fixture = *state;
    struct rig *rig = rig_create(fixture, "", "");
    const char *address;
    const int listener = listen_on_loopback(fixture, &address);
    rig->third = rig_node(rig, STRONG);
    haggle_error error;
    assert_false(node_inherit(rig->third, "24 <127.0.0.1:1> 0 1", NULL, &error));
    assert_contains(error.message, "CONDOR_INHERIT");
    const struct text inherit =
        text_format(&fixture->arena, "24 <127.0.0.1:1> 0 1 %d*6*0* 2 99*2* 0", listener);
    assert_true(node_inherit(rig->third, inherit.data, NULL, NULL) &&
                node_listen(rig->third, 0, NULL));
    assert_int_equal(port_of(fixture, node_address(rig->third)), port_of(fixture, address));
    assert_string_equal(ask_at(rig, address), own_identity(fixture));
}

struct shared_port {
    struct fixture *fixture;
    int listener;
};

/* As condor_shared_port does: reads the preamble, and passes the socket to the one that it names.
 */
static void pass_on_connection(void *argument) {
    const struct shared_port *port = argument;
    struct fixture *fixture = port->fixture;
    const int peer = accept_one(fixture, port->listener);
    const struct text preamble = receive_packet(fixture, peer);
    assert_true(preamble.size > 13 && preamble.data[12] == 75);
    struct sockaddr_un name = {.sun_family = AF_UNIX};
    const struct text path =
        text_format(&fixture->arena, "%s/daemon_sock/%s", fixture->folder, preamble.data + 13);
    memcpy(name.sun_path, path.data, path.size);
    const int relay = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0);
    assert_true(relay >= 0 && connect(relay, (struct sockaddr *)&name, sizeof name) == 0);
    send_all(fixture->loop, relay, from_hex(fixture, "0100000008000000000000004c"));

    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof peer)];
    } control = {{CMSG_LEN(sizeof peer), SOL_SOCKET, SCM_RIGHTS}};
    memcpy(CMSG_DATA(&control.header), &peer, sizeof peer);
    const struct msghdr message = {
        .msg_iov = &(struct iovec){(char[]){0}, 1},
        .msg_iovlen = 1,
        .msg_control = &control,
        .msg_controllen = sizeof control,
    };
    assert_int_equal(sendmsg(relay, &message, 0), 1);
    close(relay);
    close(peer);
}

static void shared_port_works_both_ways(void **state) {
    struct fixture *fixture = *state;
    struct rig *rig = rig_create(fixture, "", "");
    const char *address;
    struct shared_port port = {fixture, listen_on_loopback(fixture, &address)};
    rig->third = rig_node(rig, STRONG);
    assert_true(node_listen_shared(rig->third, "negotiator_1", NULL));
    assert_null(node_address(rig->third));
    write_file(fixture, "shared_port_ad",
               text_format(&fixture->arena, "Forked = 0\nMyAddress = \"%s\"\n", address));
    address = text_copy(&fixture->arena, text_of(node_address(rig->third))).data;
    assert_contains(address, "?noUDP&sock=negotiator_1>");
    struct task *task = task_start(fixture->loop, pass_on_connection, &port);
    assert_string_equal(ask_at(rig, address), own_identity(fixture));
    task_join(task);
    close(port.listener);
}

/* As the broker and the server behind it do together. The server's id is 7; under 8 an impostor
 * connects. */
static void broker_connection(void *context, struct served_request *request) {
    struct rig *rig = context;
    struct fixture *fixture = rig->fixture;
    struct wire_ad ad = {.arena = request->arena}, reply = {.arena = request->arena};
    struct text address = TEXT("");
    assert_true(wire_get_ad(request->wire, &ad) && wire_ad_string(&ad, "MyAddress", &address));
    const bool is_known = has_word(&ad, "CCBID", "7"), is_impostor = has_word(&ad, "CCBID", "8");
    if (is_impostor) {
        add_word(&ad, "ClaimId", "a guess");
    }
    if (is_known || is_impostor) {
        const int own = connect_to_address(fixture, address.data);
        struct wire *wire = wire_open(fixture->loop, &fixture->wires, dup(own));
        wire_put_int(wire, CCB_REVERSE_CONNECT);
        wire_put_ad(wire, &ad);
        wire_send(wire);
        start_visit(rig->server, own, false);
        assert_false(is_impostor && wire_has_more(wire));
        wire_close(wire);
    }
    wire_ad_add_boolean(&reply, "Result", is_known);
    add_word(&reply, "ErrorString", "no such daemon");
    wire_put_ad(request->wire, &reply);
}

static void a_broker_has_the_server_connect_to_us(void **state) {
    struct fixture *fixture = *state;
    write_key(fixture, "keys/POOL", TEXT("key"));
    struct rig *rig =
        rig_create(fixture, STRONG "SEC_DEFAULT_AUTHENTICATION_METHODS = IDTOKENS", "");
    rig_configure(rig, rig->client, "");
    rig->third = rig_node(rig, "ALLOW_READ = *");
    node_serve(rig->third, &(struct served_command){CCB_REQUEST, "CCB_REQUEST", LEVEL_READ,
                                                    .handle = broker_connection, .context = rig});
    assert_true(node_listen(rig->third, 0, NULL));
    const unsigned broker = port_of(fixture, node_address(rig->third));
    static const char *const cases[][2] = {
        {"7", "condor@password by IDTOKENS"}, {"9", "no such daemon"}, {"8", "no such daemon"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct text address = text_format(
            &fixture->arena, "<127.0.0.1:%u?CCBID=127.0.0.1:%u#6%%20127.0.0.1:%u#%s&PrivNet=far>",
            broker, broker, broker, cases[i][0]);
        assert_contains(ask_at(rig, address.data), cases[i][1]);
    }
    assert_contains(rig_log(rig), "no call waits for this connection");
}

static void idle_connections_give_way_to_a_newcomer(void **state) {
    enum { DESCRIPTORS = 96, LIMIT = DESCRIPTORS / 2 };
    struct fixture *fixture = *state;
    struct rig *rig = rig_create(fixture, STRONG, "");
    const char *self = own_identity(fixture);
    int idle[LIMIT + 5];
    for (size_t i = 0; i < COUNT_OF(idle); i++) { /* above the limit, so that they do not count */
        const int own = connect_to_address(fixture, rig->address);
        idle[i] = fcntl(own, F_DUPFD, DESCRIPTORS);
        close(own);
    }
    struct rlimit usual;
    getrlimit(RLIMIT_NOFILE, &usual);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){DESCRIPTORS, usual.rlim_max});
    const char *reply = rig_ask(rig, ASK_READ);
    setrlimit(RLIMIT_NOFILE, &usual);
    assert_string_equal(reply, self);
    assert_in_range(rig->server->visit_count, LIMIT - 1, LIMIT);
    assert_contains(buffer_text(&rig->log).data, "too many connections");
    char byte;
    assert_true(recv(idle[0], &byte, 1, 0) == 0 && recv(idle[LIMIT], &byte, 1, 0) < 0);
    for (size_t i = 0; i < COUNT_OF(idle); i++) {
        close(idle[i]);
    }
}

static void announce_long_handshake(void *argument) {
    struct rig *rig = argument;
    const int own = connect_to_address(rig->fixture, rig->address);
    send_all(rig->fixture->loop, own, from_hex(rig->fixture, "0100010001"));
    assert_int_equal(receive_packet(rig->fixture, own).size, 0);
    close(own);
}

static void a_long_handshake_is_refused_before_it_arrives(void **state) {
    struct rig *rig = rig_create(*state, STRONG, "");
    loop_run(rig->fixture->loop, announce_long_handshake, rig);
    assert_contains(rig_log(rig), "exceeds the limit of 65536 bytes");
}

int run_routes_tests(void) {
    const struct CMUnitTest tests[] = {
        TEST_BOTH_WAYS(a_server_is_found_by_name_by_file_or_in_its_private_network),
        TEST(ipv6_works_unless_it_is_disabled),
        TEST_BOTH_WAYS(a_dead_or_silent_server_is_named),
        TEST(a_forgotten_session_is_replaced),
        TEST(a_session_is_good_only_from_the_address_that_made_it),
        TEST(anyone_may_end_our_outgoing_session_and_no_other),
        TEST(an_inherited_socket_is_served),
        TEST_BOTH_WAYS(shared_port_works_both_ways),
        TEST_BOTH_WAYS(a_broker_has_the_server_connect_to_us),
        TEST_BOTH_WAYS(idle_connections_give_way_to_a_newcomer),
        TEST(a_long_handshake_is_refused_before_it_arrives),
    };
    return cmocka_run_group_tests_name("routes", tests, NULL, NULL);
}
