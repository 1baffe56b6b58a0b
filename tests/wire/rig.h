/* A server and a client on loopback, in one loop. */
#pragma once

#include "support.h"

/* Each takes a string, and replies with the peer's user and method. */
enum { ASK_READ = 9001, ASK_WRITE, ASK_ADMINISTRATOR, ASK_DAEMON, ASK_WITH_IDENTITY };

#define PAYLOAD "the payload"

struct rig {
    struct fixture *fixture;
    struct node *server, *client;
    struct node *third; /* may be NULL */
    const char *address;
    struct text_buffer log; /* the server's */
    unsigned served;        /* commands whose payload the handler has read */
    unsigned root_moments;
    bool is_root;
};

/* The fixture owns it. The client has no signing keys unless its configuration says so. */
struct rig *rig_create(struct fixture *fixture, const char *server_config,
                       const char *client_config);
void rig_destroy(struct rig *rig);

struct node *rig_node(struct rig *rig, const char *config);
void rig_configure(struct rig *rig, struct node *node, const char *text);
void rig_listen(struct rig *rig);

/* Gives the reply, or `failed: ` and the reason. Not from a task. */
const char *rig_ask(struct rig *rig, int command);
const char *rig_call(struct rig *rig, struct call call);

/* Runs the loop until the server has no visitor left, and gives its log since the last call. */
const char *rig_log(struct rig *rig);

/* A non-blocking socket that listens on loopback, and its sinful string. */
int listen_on_loopback(struct fixture *fixture, const char **address);
int accept_one(struct fixture *fixture, int listener);
int connect_to_address(struct fixture *fixture, const char *address);

#define STRONG "use security:strong\nALLOW_READ = *\nALLOW_WRITE = *\n"
#define FAMILY "FamilySessionKey:family:12#[CryptoMethodsList=\"AES.BLOWFISH\";]" FAMILY_KEY
#define FAMILY_KEY "0123456789abcdef"

/* What a command replies to this process after FS. */
const char *own_identity(struct fixture *fixture);

/* The parts of test_dialogues. Each gives the number of its failures. */
int run_security_tests(void);
int run_tampering_tests(void);
int run_routes_tests(void);
