#include "rig.h"

#include "base/clock.h"
#include "wire/io.h"

#include <fcntl.h>
#include <pwd.h>
#include <unistd.h>

static void note_line(void *context, bool notable, const char *line) {
    struct rig *rig = context;
    if (notable) {
        buffer_format(&rig->log, "%s\n", line);
    }
}

static void note_root(void *context, bool root) {
    struct rig *rig = context;
    assert_true(root != rig->is_root);
    rig->is_root = root;
    rig->root_moments += root;
}

static void answer(void *context, struct served_request *request) {
    struct rig *rig = context;
    struct text payload;
    if (wire_get_string(request->wire, &payload) && text_equal(payload, TEXT(PAYLOAD)) &&
        wire_finish(request->wire)) {
        rig->served++;
        wire_put_string(request->wire,
                        text_format(request->arena, "%s by %s%s", request->user,
                                    request->authenticated ? request->method : "nothing",
                                    wire_is_encrypted(request->wire) ? "" : " in the clear"));
        wire_send(request->wire);
    }
}

void rig_configure(struct rig *rig, struct node *node, const char *text) {
    struct config *config = make_config(rig->fixture, text);
    haggle_error error;
    const bool ok = node_configure(node, config, &error);
    config_destroy(config);
    if (!ok) {
        fail_msg("%s", error.message);
    }
}

struct node *rig_node(struct rig *rig, const char *config) {
    const struct node_options options = {rig->fixture->loop, rig, note_line, note_root};
    struct node *node = node_create(&options, NULL);
    rig_configure(rig, node, config);
    static const struct served_command commands[] = {
        {ASK_READ, "ASK_READ", .level = LEVEL_READ},
        {ASK_WRITE, "ASK_WRITE", .level = LEVEL_WRITE},
        {ASK_ADMINISTRATOR, "ASK_ADMINISTRATOR", .level = LEVEL_ADMINISTRATOR},
        {ASK_DAEMON, "ASK_DAEMON", LEVEL_DAEMON, .other_levels = LEVEL_BIT(LEVEL_ADVERTISE_SCHEDD)},
        {ASK_WITH_IDENTITY, "ASK_WITH_IDENTITY", LEVEL_WRITE, .needs_identity = true},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        struct served_command command = commands[i];
        command.handle = answer;
        command.context = rig;
        node_serve(node, &command);
    }
    return node;
}

void rig_listen(struct rig *rig) {
    assert_true(node_listen(rig->server, 0, NULL));
    rig->address = text_copy(&rig->fixture->arena, text_of(node_address(rig->server))).data;
}

struct rig *rig_create(struct fixture *fixture, const char *server_config,
                       const char *client_config) {
    struct rig *rig = fixture->rig = ARENA_NEW(&fixture->arena, struct rig);
    rig->fixture = fixture;
    rig->log.arena = &fixture->arena;
    rig->server = rig_node(rig, server_config);
    rig->client =
        rig_node(rig, text_format(&fixture->arena, "SEC_PASSWORD_DIRECTORY = $(LOCAL_DIR)/none\n%s",
                                  client_config)
                          .data);
    rig_listen(rig);
    return rig;
}

void rig_destroy(struct rig *rig) {
    if (rig) {
        node_destroy(rig->third);
        node_destroy(rig->client);
        node_destroy(rig->server);
    }
}

struct asking {
    struct rig *rig;
    struct call call;
    struct text result;
};

static void ask(void *argument) {
    struct asking *asking = argument;
    struct arena *arena = &asking->rig->fixture->arena;
    haggle_error error;
    struct wire *wire = node_call(asking->rig->client, &asking->call, &error);
    if (!wire) {
        asking->result = text_format(arena, "failed: %s", error.message);
        return;
    }
    struct text reply;
    wire_put_string(wire, TEXT(PAYLOAD));
    asking->result = wire_send(wire) && wire_get_string(wire, &reply)
                         ? text_copy(arena, reply)
                         : text_format(arena, "failed: %s", wire_problem(wire));
    wire_close(wire);
}

const char *rig_call(struct rig *rig, struct call call) {
    call.address = call.address.size ? call.address : text_of(rig->address);
    call.timeout = call.timeout > 0 ? call.timeout : PATIENCE;
    struct asking asking = {.rig = rig, .call = call};
    assert_true(loop_run(rig->fixture->loop, ask, &asking));
    return asking.result.data;
}

const char *rig_ask(struct rig *rig, int command) {
    return rig_call(rig, (struct call){.command = command});
}

const char *rig_log(struct rig *rig) {
    while (rig->server->visits) {
        task_yield(rig->fixture->loop);
    }
    const struct text log = buffer_text(&rig->log);
    rig->log = (struct text_buffer){.arena = &rig->fixture->arena};
    return log.data;
}

int listen_on_loopback(struct fixture *fixture, const char **address) {
    struct ip ip;
    ip_parse(TEXT("127.0.0.1"), &ip);
    const struct socket_address any_port = ip_to_socket_address(&ip);
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    assert_true(listener >= 0 && bind(listener, &any_port.any, any_port.size) == 0 &&
                listen(listener, 8) == 0 && ip_of_socket(listener, &ip));
    *address = text_format(&fixture->arena, "<%s>", ip_format_with_port(&ip).text).data;
    return listener;
}

int accept_one(struct fixture *fixture, int listener) {
    assert_int_equal(io_wait(fixture->loop, listener, POLLIN, clock_seconds() + PATIENCE), 0);
    return accept4(listener, NULL, NULL, SOCK_NONBLOCK);
}

int connect_to_address(struct fixture *fixture, const char *address) {
    struct sinful sinful;
    struct ip ip;
    assert_null(sinful_parse(&fixture->arena, text_of(address), &sinful));
    assert_true(ip_parse(text_of(sinful.primary.host), &ip));
    ip.port = sinful.primary.port;
    const struct socket_address peer = ip_to_socket_address(&ip);
    const int own = socket(peer.any.sa_family, SOCK_STREAM, 0);
    assert_true(own >= 0 && connect(own, &peer.any, peer.size) == 0 &&
                fcntl(own, F_SETFL, O_NONBLOCK) == 0);
    return own;
}

const char *own_identity(struct fixture *fixture) {
    const struct passwd *user = getpwuid(geteuid());
    if (!user) {
        skip();
        return "";
    }
    return text_format(&fixture->arena, "%s@pool.example by FS", user->pw_name).data;
}
