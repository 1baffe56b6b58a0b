/* This process as a member of a pool: its security policy, its sessions, its address, and the
 * commands that it starts. All but node_create() run under a guard. */
#pragma once

#include "wire/level.h"
#include "wire/loop.h"
#include "wire/stream.h"

struct config;
struct node;

/* What peers are told, and what CondorVersion in our ads should say. They choose features by it. */
#define WIRE_CONDOR_RELEASE "25.14.1"
#define WIRE_CONDOR_VERSION "$CondorVersion: " WIRE_CONDOR_RELEASE " 2026-10-16 BuildID: haggle $"

/* Any callback may be NULL. None may wait. */
struct node_options {
    struct loop *loop;
    void *context;
    /* One line of printable ASCII, with no key or claim id in it. `notable` marks a refusal or a
     * failure; the rest is for D_SECURITY. */
    void (*log)(void *context, bool notable, const char *line);
    /* Called with true before a key or token file is read, and with false after it. No other task
     * runs in between. */
    void (*act_as_root)(void *context, bool root);
};

/* Follow with node_configure(). NULL on failure. */
struct node *node_create(const struct node_options *options, haggle_error *error);

/* Ends the node's own tasks and closes the wires that are left. No other task may be using it. Call
 * it before loop_destroy(), from a task or not. Accepts NULL. */
void node_destroy(struct node *node);

/* Reads SEC_*, ALLOW_*, DENY_* and the network's knobs, and keeps no pointer into `config`. A
 * policy that we cannot honour is a failure, and leaves the earlier one in force. */
bool node_configure(struct node *node, struct config *config, haggle_error *error);

/* The same test, with no node. `remark` (may be NULL) hears of what is passed over without making
 * anything weaker, such as a method that we lack in a list that has one that we know. */
bool node_check_config(struct config *config, void (*remark)(void *context, const char *text),
                       void *context, haggle_error *error);

/* Takes the sockets and sessions that condor_master hands down, from the values of CONDOR_INHERIT
 * and CONDOR_PRIVATE_INHERIT. Either may be NULL. Call it after node_configure(). */
bool node_inherit(struct node *node, const char *inherit, const char *private_inherit,
                  haggle_error *error);

/* The master's process id and sinful string; 0 and NULL without a master. */
int node_parent_pid(const struct node *node);
const char *node_parent_address(const struct node *node);

/* Starts to accept connections: on the inherited socket, else on a new one at NETWORK_INTERFACE
 * and `port` (0 for any). Commands are served as wire/server.h says. */
bool node_listen(struct node *node, int port, haggle_error *error);

/* The same without a master, but behind the shared port daemon as `id`: on a socket in
 * DAEMON_SOCKET_DIR, which replaces any of that name. */
bool node_listen_shared(struct node *node, const char *id, haggle_error *error);

/* Our sinful string, until the next wait. NULL before node_listen(), and while the shared port
 * daemon has not yet written its address. */
const char *node_address(struct node *node);

struct call {
    int command;
    /* A sinful string, or `host[:port][?sock=id]` as in COLLECTOR_HOST; the port defaults to
     * COLLECTOR_PORT, and port 0 stands for the address in COLLECTOR_ADDRESS_FILE.
     */
    struct text address;
    /* A submitter ad's Capability, or empty. Without one the call uses a session that it has with
     * that address, else an inherited one if the peer knows it, else a new one. */
    struct text capability;
    double timeout; /* in seconds: for the whole of this call, then as wire_set_timeout() */
};

/* Waits: connects, through shared port or CCB if need be, and does the handshake. Write the payload
 * next, then wire_send(), also if there is no payload. A later command on the same wire is its
 * number and its payload in one message. NULL on failure; the message names the peer. */
struct wire *node_call(struct node *node, const struct call *call, haggle_error *error);
