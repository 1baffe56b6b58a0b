/* Serving commands. Each connection has a task of its own, so handlers may wait and may overlap.
 * The no-op, ping, instance and session commands of HTCondor's DaemonCore are built in. */
#pragma once

#include "wire/node.h"

enum {
    SERVER_MAX_CONNECTIONS = 1024,
    SERVER_MAX_MESSAGE = 1 << 20,
    SERVER_TIMEOUT = 20,       /* seconds for the handshake, and for each later wait */
    SERVER_COMMAND_TIME = 300, /* seconds for all the waits of one command */
};

/* Lasts until the handler returns. */
struct served_request {
    int command;
    struct wire *wire;   /* at the payload, if the command has one; the server closes it */
    struct arena *arena; /* for the handler's use */
    const char *user;    /* `name@domain`; `unauthenticated@unmapped` if nobody is proven */
    const char *method;  /* FS, IDTOKENS, FAMILY, MATCH..., or empty */
    bool authenticated;
};

struct served_command {
    int command;
    const char *name;        /* for the log; borrowed */
    enum access_level level; /* whose SEC_* policy applies, and which grants the command */
    unsigned other_levels;   /* LEVEL_BIT()s of those that grant it too */
    bool needs_identity;     /* the peer must authenticate, whatever the policy */
    /* Called once the peer is authorized. A reply ends with wire_send(). If the wire has failed by
     * the time this returns, the server logs that. */
    void (*handle)(void *context, struct served_request *request);
    void *context;
};

/* Copies the entry. Runs under a guard. */
void node_serve(struct node *node, const struct served_command *command);

/* Whether the peer also has this level. May wait, to look up host names. */
bool request_allows(struct served_request *request, enum access_level level);

/* A value for _condor_PrivRemoteAdminCapability in our ad: whoever holds it is an administrator for
 * `seconds`. It is a secret. Empty if SEC_ENABLE_REMOTE_ADMINISTRATION is false. */
struct text node_admin_capability(struct node *node, struct arena *arena, int seconds);
