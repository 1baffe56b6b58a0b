/* What opens a connection: the two sides resume a session, or agree on a policy, authenticate and
 * make a key. A step that gives false has failed the wire, unless it says otherwise. */
#pragma once

#include "wire/ads.h"
#include "wire/node.h"
#include "wire/packets.h"
#include "wire/security/sessions.h"
#include "wire/security/settings.h"
#include "wire/sinful.h"

enum { DC_AUTHENTICATE = 60010, MAX_HANDSHAKE_MESSAGE = 64 << 10, NONCE_SIZE = 33 };

/* What all of a node's handshakes share. */
struct security {
    struct node_options options;
    struct security_settings *settings;
    struct session_cache sessions;
    struct host_names names;
};

__attribute__((format(printf, 3, 4))) void security_log(const struct security *security,
                                                        bool notable, const char *format, ...);

struct handshake {
    struct security *security;
    struct security_settings *settings;
    struct arena arena;
    struct wire *wire;
    struct sinful server; /* the address that the client dialled, or the server's own */
    EVP_PKEY *pair;
    struct session session;      /* the one that is resumed or being made */
    struct text_buffer failures; /* why methods have failed */
};

/* Runs `task` with the handshake, then frees all that it holds, the wire too unless the task has
 * set that to NULL. False if it ran out of memory. */
bool handshake_run(struct handshake *handshake, struct security *security,
                   void (*task)(void *argument), void *argument);

/* Runs `task` as root. */
void handshake_as_root(struct handshake *handshake, void (*task)(void *argument), void *argument);

struct dns_question handshake_dns(const struct handshake *handshake, double deadline);

/* Whether the lists give the peer one of these LEVEL_BIT()s, and its token's scopes leave one. */
bool handshake_allows(struct handshake *handshake, unsigned levels);

void add_word(struct wire_ad *ad, const char *name, const char *word);
bool has_word(const struct wire_ad *ad, const char *name, const char *word);
void add_nonce(struct wire_ad *ad);

/* The shorter of ours and the peer's, for the session. */
void agree_on_lifetime(const struct level_settings *own, const struct wire_ad *peer,
                       int64_t *duration, int64_t *lease);
void add_lifetime(struct wire_ad *ad, int64_t duration, int64_t lease);

/* The client's side. */

enum resumption { RESUMED, SESSION_UNKNOWN, RESUMPTION_FAILED };

enum resumption client_resume(struct handshake *handshake, int command);
bool client_negotiate(struct handshake *handshake, int command);

/* The server's side, once it has read the client's ad. */

bool server_resume(struct handshake *handshake, const struct wire_ad *request);
bool server_negotiate(struct handshake *handshake, const struct wire_ad *request,
                      enum access_level level, bool needs_identity);

/* Tells the client the outcome, and keeps the session for `commands` if it is authorized. */
bool server_conclude(struct handshake *handshake, bool authorized, struct text commands);

/* Authentication. These give false, with `failures` added to, if the peer proves nothing; the wire
 * fails only if the dialogue cannot go on. Success fills in `session.peer`. */

bool authenticate_as_client(struct handshake *handshake, struct method_list methods,
                            const struct wire_ad *server);
bool authenticate_as_server(struct handshake *handshake, struct method_list methods);

bool fs_as_client(struct handshake *handshake);
bool fs_as_server(struct handshake *handshake);
bool token_as_client(struct handshake *handshake, const struct wire_ad *server);
bool token_as_server(struct handshake *handshake);

/* Returns false. */
__attribute__((format(printf, 3, 4))) bool
method_failed(struct handshake *handshake, enum auth_method method, const char *format, ...);

/* Sets the peer to the name that a method found, by way of the map file. */
void set_mapped_user(struct handshake *handshake, enum auth_method method, const char *name);

/* Messages of one number. */
bool send_number(struct wire *wire, int64_t number);
bool receive_number(struct wire *wire, int64_t *number);

/* A string, copied into the handshake's arena. */
struct text receive_string(struct handshake *handshake);
