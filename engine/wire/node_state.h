/* The insides of a node, for the files that call (call.c), listen (listen.c) and serve (server.c).
 */
#pragma once

#include "wire/security/handshake.h"
#include "wire/server.h"

enum { MAX_LISTENERS = 4, CCB_REQUEST = 68, CCB_REVERSE_CONNECT = 69 };

struct listener {
    struct node *node;
    int socket;
    struct task *task;
};

/* A peer that is being served. */
struct visit {
    struct visit *next, **link;
    struct node *node;
    struct task *task;
    int socket;
    bool is_relayed; /* the socket is from the shared port daemon, which passes on the peer's */
    bool is_admitted, is_evicted;
    struct handshake handshake;
    struct served_request request;
    const struct served_command *command; /* once it is known */
};

/* A call that waits for its peer to connect to us, at a broker's request. */
struct awaited_call {
    struct awaited_call *next;
    struct text secret;
    struct wire *wire;
    struct condition arrival;
};

struct node {
    struct arena arena;
    struct security security;
    struct loop *loop;
    struct wire *wires;

    int parent_pid;
    const char *parent_address;

    struct listener listeners[MAX_LISTENERS];
    size_t listener_count;
    bool is_listening;
    const char *shared_port_path, *shared_port_id; /* NULL without shared port */
    char address[SINFUL_MAX_SIZE];

    LIST(const struct served_command *) commands;
    struct visit *visits; /* the newest first */
    size_t visit_count;
    struct awaited_call *awaited;
    struct text instance_id;

    struct arena admin_arena;
    struct text admin_capability;
    double admin_reused_until, admin_expires;
};

/* Our address in parts. False if it is not known yet. */
bool node_sinful(const struct node *node, struct arena *arena, struct sinful *sinful);

/* From a file that a daemon has written: its first line, or the MyAddress of an ad. */
bool read_daemon_address(struct arena *arena, const char *path, struct sinful *sinful);

/* Takes the socket of a peer, or of the shared port daemon, and serves it in a task of its own. */
void start_visit(struct node *node, int socket, bool is_relayed);

/* Waits for the shared port daemon to pass a peer's socket over this one. -1 on failure. */
int receive_relayed_socket(struct loop *loop, int relay, double deadline);

/* For guarded(): the argument is the node. */
void serve_built_in_commands(void *argument);

/* The numbers of the commands that a session of this level may be resumed for, with commas between.
 */
struct text commands_of_level(const struct node *node, struct arena *arena, enum access_level level,
                              const struct session *session);

/* Opens `handshake->wire` to `handshake->server`, up to the point where the handshake begins. */
bool dial(struct node *node, struct handshake *handshake, double deadline, bool may_use_broker,
          haggle_error *error);

/* node_call(), for a broker too, which cannot itself lie behind one. */
struct wire *place_call(struct node *node, const struct call *call, bool may_use_broker,
                        haggle_error *error);

/* The handler of CCB_REVERSE_CONNECT, with the node for an argument. */
void take_reversed_connection(void *argument, struct served_request *request);

static inline struct visit *visit_of(struct served_request *request) {
    return (struct visit *)(void *)((char *)request - offsetof(struct visit, request));
}
