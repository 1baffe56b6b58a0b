/* A node's life, and what it inherits from condor_master. */
#include "base/clock.h"
#include "base/error.h"
#include "base/guard.h"
#include "classad/number.h"
#include "config/words.h"
#include "wire/node_state.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

struct node *node_create(const struct node_options *options, haggle_error *error) {
    struct node *node = calloc(1, sizeof *node);
    if (node) {
        node->security.options = *options;
        node->loop = options->loop;
        if (guarded(serve_built_in_commands, node)) {
            return node;
        }
    }
    node_destroy(node);
    fail_system(error, NULL, "prepare for the network", ENOMEM);
    return NULL;
}

void node_destroy(struct node *node) {
    if (!node) {
        return;
    }
    for (size_t i = 0; i < node->listener_count; i++) {
        if (node->listeners[i].task) {
            task_cancel(node->listeners[i].task);
            task_join(node->listeners[i].task);
        }
        close(node->listeners[i].socket);
    }
    for (struct visit *visit = node->visits; visit; visit = visit->next) {
        task_cancel(visit->task);
    }
    while (node->visits) {
        task_yield(node->loop);
    }
    while (node->wires) {
        wire_close(node->wires);
    }
    sessions_drop(&node->security.sessions, (struct session_query){.kinds = ~0U});
    security_settings_release(node->security.settings);
    arena_release(&node->admin_arena);
    arena_release(&node->arena);
    free(node);
}

bool node_configure(struct node *node, struct config *config, haggle_error *error) {
    struct security *security = &node->security;
    struct security_settings *settings = security_settings_read(config, NULL, NULL, error);
    if (!settings) {
        return false;
    }
    security_settings_release(security->settings);
    security->settings = settings;
    memset(&security->names, 0, sizeof security->names);
    /* Our own sessions may be weaker than the new policy. Peers' are judged at each command. */
    unsigned stale = SESSION_OUTGOING | SESSION_STRANGER;
    if (!settings->remote_administration) {
        stale |= SESSION_ADMIN;
        node->admin_reused_until = 0;
    }
    sessions_drop(&security->sessions, (struct session_query){.kinds = stale});
    return true;
}

bool node_check_config(struct config *config, void (*remark)(void *context, const char *text),
                       void *context, haggle_error *error) {
    struct security_settings *settings = security_settings_read(config, remark, context, error);
    const bool is_supported = settings;
    security_settings_release(settings);
    return is_supported;
}

static bool fail_inherit(haggle_error *error) {
    return fail(error, NULL, 0, "CONDOR_INHERIT is malformed");
}

/* A socket is described as `descriptor*...`. */
static bool adopt_listener(struct node *node, struct text description, haggle_error *error) {
    const int64_t number = read_integer(description);
    if (number <= STDERR_FILENO || number > INT32_MAX || node->listener_count == MAX_LISTENERS) {
        return fail_inherit(error);
    }
    const int socket = (int)number;
    if (listen(socket, SOMAXCONN) != 0 || fcntl(socket, F_SETFL, O_NONBLOCK) != 0 ||
        fcntl(socket, F_SETFD, FD_CLOEXEC) != 0) {
        return fail_system(error, NULL, "use the socket that CONDOR_INHERIT names", errno);
    }
    node->listeners[node->listener_count++] = (struct listener){.node = node, .socket = socket};
    return true;
}

/* `folder/id*descriptor*...` */
static bool adopt_shared_port(struct node *node, struct text description, haggle_error *error) {
    struct text path, socket;
    if (!text_next_item(&description, "*", &path) || !text_next_item(&description, "*", &socket)) {
        return fail_inherit(error);
    }
    node->shared_port_path = text_copy(&node->arena, path).data;
    node->shared_port_id = basename(node->shared_port_path);
    return adopt_listener(node, socket, error);
}

/* The parent's id and address, other sockets up to a `0`, and the command sockets up to a `0`. Each
 * socket follows its kind: 1 for TCP, and 2 for UDP, which we tell peers not to use. */
static bool inherit_sockets(struct node *node, struct text rest, haggle_error *error) {
    struct text pid, address, word, socket;
    if (!text_next_item(&rest, " ", &pid) || !text_next_item(&rest, " ", &address) ||
        read_integer(pid) <= 0 || read_integer(pid) > INT32_MAX) {
        return fail_inherit(error);
    }
    node->parent_pid = (int)read_integer(pid);
    node->parent_address = text_copy(&node->arena, address).data;
    bool ok = true;
    for (int zeros = 0; ok && zeros < 2 && text_next_item(&rest, " ", &word);) {
        if (text_equal(word, TEXT("0"))) {
            zeros++;
        } else if (take_prefix(&word, "SharedPort:")) {
            ok = adopt_shared_port(node, word, error);
        } else if (!text_next_item(&rest, " ", &socket)) {
            ok = fail_inherit(error);
        } else if (zeros == 1 && text_equal(word, TEXT("1")) && !node->shared_port_id) {
            ok = adopt_listener(node, socket, error);
        }
    }
    return ok;
}

static bool inherit_session(struct node *node, struct text claim, bool is_family,
                            haggle_error *error) {
    const unsigned parent_levels = levels_implied(LEVEL_ADMINISTRATOR) |
                                   levels_implied(LEVEL_DAEMON) | LEVEL_BIT(LEVEL_CLIENT);
    const unsigned family_levels = ~LEVEL_BIT(LEVEL_CONFIG);
    struct session session = {
        .kind = is_family ? SESSION_FAMILY : SESSION_PARENT,
        .address = node->parent_address,
        .peer = {.user = is_family ? "condor@family" : "condor@parent",
                 .method = "FAMILY",
                 .granted = is_family ? family_levels : parent_levels},
    };
    const char *problem = session_from_claim(&node->arena, claim, &session);
    if (problem) {
        return fail(error, NULL, 0, "cannot use a session from condor_master: %s", problem);
    }
    sessions_add(&node->security.sessions, &session, clock_seconds());
    return true;
}

bool node_inherit(struct node *node, const char *inherit, const char *private_inherit,
                  haggle_error *error) {
    bool ok = !inherit || !*inherit || inherit_sockets(node, text_of(inherit), error);
    struct text rest = text_of(private_inherit ? private_inherit : ""), word;
    while (ok && text_next_item(&rest, " ", &word)) {
        if (take_prefix(&word, "SessionKey:")) {
            ok = inherit_session(node, word, false, error);
        } else if (take_prefix(&word, "FamilySessionKey:") &&
                   node->security.settings->uses_family) {
            ok = inherit_session(node, word, true, error);
        }
    }
    return ok;
}

int node_parent_pid(const struct node *node) {
    return node->parent_pid;
}

const char *node_parent_address(const struct node *node) {
    return node->parent_address;
}

/* A daemon may publish its ad many times a minute, and each capability is a session. */
struct text node_admin_capability(struct node *node, struct arena *arena, int seconds) {
    enum { REUSE_SECONDS = 30, ID_DIGITS = 32, KEY_DIGITS = 64 };
    const double now = clock_seconds();
    if (!node->security.settings->remote_administration) {
        return TEXT("");
    }
    if (now >= node->admin_reused_until || now + seconds > node->admin_expires) {
        node->admin_reused_until = 0;
        arena_release(&node->admin_arena);
        struct session session = {
            .kind = SESSION_ADMIN,
            .has_key = true,
            .peer = {.user = "collector-side@matchsession",
                     .method = "MATCH",
                     .granted = levels_implied(LEVEL_ADMINISTRATOR)},
        };
        node->admin_capability =
            text_format(&node->admin_arena,
                        "admin_%s#[Encryption=\"YES\";Integrity=\"YES\";CryptoMethods=\"AES\";"
                        "ShortVersion=\"" WIRE_CONDOR_RELEASE "\";ValidCommands=\"%s\";]%s",
                        random_hex(arena, ID_DIGITS).data,
                        commands_of_level(node, arena, LEVEL_ADMINISTRATOR, &session).data,
                        random_hex(arena, KEY_DIGITS).data);
        session_from_claim(arena, node->admin_capability, &session);
        node->admin_expires = session.expires = now + seconds + REUSE_SECONDS;
        sessions_add(&node->security.sessions, &session, now);
        node->admin_reused_until = now + REUSE_SECONDS;
    }
    return text_copy(arena, node->admin_capability);
}
