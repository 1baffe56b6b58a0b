/* Packets that are changed, replayed or garbled on their way to the server. */
#include "effort.h"
#include "rig.h"

#include <stdlib.h>
#include <unistd.h>

/* Stands between the two. Of a resumed session the client sends the handshake, then the payload. */
struct relay {
    struct rig *rig;
    int listener, client, server;
    const char *address;
    int changed_packet;  /* -1 for none */
    size_t changed_byte; /* counted from the packet's end */
    struct text packets[2];
};

static void relay_replies(void *argument) {
    const struct relay *relay = argument;
    struct fixture *fixture = relay->rig->fixture;
    for (struct text packet; (packet = receive_packet(fixture, relay->server)).size;) {
        send_all(fixture->loop, relay->client, packet);
    }
    shutdown(relay->client, SHUT_WR);
}

static void relay_connection(void *argument) {
    struct relay *relay = argument;
    struct fixture *fixture = relay->rig->fixture;
    relay->client = accept_one(fixture, relay->listener);
    relay->server = connect_to_address(fixture, relay->rig->address);
    struct task *replies = task_start(fixture->loop, relay_replies, relay);
    struct text packet;
    for (int i = 0; (packet = receive_packet(fixture, relay->client)).size; i++) {
        char *bytes = arena_copy(&fixture->arena, packet.data, packet.size);
        if (i == relay->changed_packet) {
            bytes[packet.size - 1 - relay->changed_byte] ^= 1;
        }
        relay->packets[i % 2] = packet;
        send_all(fixture->loop, relay->server, (struct text){bytes, packet.size});
    }
    shutdown(relay->server, SHUT_WR);
    task_join(replies);
    close(relay->client);
    close(relay->server);
}

static const char *ask_through(struct relay *relay) {
    struct fixture *fixture = relay->rig->fixture;
    relay->listener = listen_on_loopback(fixture, &relay->address);
    struct task *task = task_start(fixture->loop, relay_connection, relay);
    const char *reply =
        rig_call(relay->rig, (struct call){ASK_WRITE, .address = text_of(relay->address)});
    task_join(task);
    close(relay->listener);
    return reply;
}

static struct rig *family_rig(struct fixture *fixture) {
    struct rig *rig = rig_create(fixture, STRONG, "");
    assert_true(node_inherit(rig->server, NULL, FAMILY, NULL) &&
                node_inherit(rig->client, NULL, FAMILY, NULL));
    return rig;
}

static void a_changed_packet_is_refused(void **state) {
    struct rig *rig = family_rig(*state);
    const size_t body = 8 + sizeof PAYLOAD;
    struct relay relays[] = {
        {rig, .changed_packet = 1, .changed_byte = 0},                   /* tag */
        {rig, .changed_packet = 1, .changed_byte = GCM_TAG_SIZE + 2},    /* text */
        {rig, .changed_packet = 1, .changed_byte = GCM_TAG_SIZE + body}, /* IV */
        {rig, .changed_packet = 1,
         .changed_byte = GCM_TAG_SIZE + body + GCM_IV_SIZE + 4}, /* flag */
        {rig, .changed_packet = 0, .changed_byte = 8},           /* the nonce, in the clear */
    };
    for (size_t i = 0; i < COUNT_OF(relays); i++) {
        assert_contains(ask_through(&relays[i]), "failed");
        assert_contains(rig_log(rig), "fails its integrity check");
    }
    assert_int_equal(rig->served, 0);
}

struct sending {
    struct rig *rig;
    struct text bytes[2];
};

static void send_and_drain(void *argument) {
    const struct sending *sending = argument;
    struct fixture *fixture = sending->rig->fixture;
    const int own = connect_to_address(fixture, sending->rig->address);
    send_all(fixture->loop, own, sending->bytes[0]);
    send_all(fixture->loop, own, sending->bytes[1]);
    shutdown(own, SHUT_WR);
    while (receive_packet(fixture, own).size) {
    }
    close(own);
}

static void a_replayed_packet_or_connection_is_refused(void **state) {
    struct fixture *fixture = *state;
    struct rig *rig = family_rig(fixture);
    struct relay relay = {rig, .changed_packet = -1};
    assert_string_equal(ask_through(&relay), "condor@family by FAMILY");
    assert_null(memmem(relay.packets[1].data, relay.packets[1].size, PAYLOAD, strlen(PAYLOAD)));

    struct sending replay = {rig, {relay.packets[0], relay.packets[1]}};
    loop_run(fixture->loop, send_and_drain, &replay);
    assert_contains(rig_log(rig), "the handshake is replayed");

    rig->server->security.sessions.nonce_count = 0; /* as if it were long ago */
    loop_run(fixture->loop, send_and_drain, &replay);
    assert_contains(rig_log(rig), "fails its integrity check");
    assert_int_equal(rig->served, 1);
}

static void repeat_a_packet(void *argument) {
    struct fixture *fixture = argument;
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    struct wire *sender = wire_open(fixture->loop, &fixture->wires, ends[0]);
    struct wire *receiver = wire_open(fixture->loop, &fixture->wires, ends[1]);
    wire_end_handshake(sender, &(struct key){{1}});
    wire_end_handshake(receiver, &(struct key){{1}});
    int64_t number;
    assert_true(send_number(sender, 1) && receive_number(receiver, &number) &&
                send_number(sender, 2));
    const struct text packet = receive_packet(fixture, ends[1]);
    send_all(fixture->loop, ends[0], packet);
    send_all(fixture->loop, ends[0], packet);
    assert_true(receive_number(receiver, &number) && number == 2);
    assert_false(receive_number(receiver, &number));
    assert_contains(wire_problem(receiver), "changed or replayed");
}

static void a_packet_opens_only_once_on_its_own_connection(void **state) {
    assert_true(loop_run(((struct fixture *)*state)->loop, repeat_a_packet, *state));
}

static void fs_cannot_be_passed_on_by_another_server(void **state) {
    struct relay relay = {rig_create(*state, STRONG, ""), .changed_packet = -1};
    assert_contains(ask_through(&relay), "did not accept our folder");
    assert_contains(rig_log(relay.rig), "meant to reach another server");
}

static void garbled_handshakes_cost_only_their_connection(void **state) {
    struct fixture *fixture = *state;
    struct rig *rig = rig_create(fixture, STRONG, "SEC_CLIENT_AUTHENTICATION_METHODS = IDTOKENS");
    struct relay relay = {rig, .changed_packet = -1};
    ask_through(&relay);
    const struct text opening = relay.packets[0];
    assert_non_null(memmem(opening.data, opening.size, "ECDH", 4));
    write_key(fixture, "keys/POOL", TEXT("key"));
    for (unsigned i = 0, seed = 1; i < CASES(120); i++) {
        char *bytes = arena_copy(&fixture->arena, opening.data, opening.size);
        for (unsigned changes = i % 4; changes; changes--) {
            bytes[(size_t)rand_r(&seed) % opening.size] = "\0\1\"=A9\xff"[rand_r(&seed) % 7];
        }
        struct sending sending = {
            rig, {{bytes, opening.size}, from_hex(fixture, "01000000080000000000000800")}};
        loop_run(fixture->loop, send_and_drain, &sending);
        assert_contains(rig_log(rig), "<127.0.0.1:");
    }
    rig_configure(rig, rig->client, "");
    assert_string_equal(rig_ask(rig, ASK_READ), own_identity(fixture));
    assert_int_equal(rig->served, 1);
}

int run_tampering_tests(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_changed_packet_is_refused),
        TEST(a_replayed_packet_or_connection_is_refused),
        TEST(a_packet_opens_only_once_on_its_own_connection),
        TEST(fs_cannot_be_passed_on_by_another_server),
        TEST(garbled_handshakes_cost_only_their_connection),
    };
    return cmocka_run_group_tests_name("tampering", tests, NULL, NULL);
}
