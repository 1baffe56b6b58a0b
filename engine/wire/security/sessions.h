/* The sessions that may be resumed. Times are those of clock_seconds(). */
#pragma once

#include "wire/crypto.h"
#include "wire/security/access.h"

enum { MAX_SESSIONS = 4096, REMEMBERED_NONCES = 16384 };

enum session_kind {
    SESSION_STRANGER = 1 << 0, /* not a session: `address` does not know the family's */
    SESSION_OUTGOING = 1 << 1,
    SESSION_INCOMING = 1 << 2,
    SESSION_ADMIN = 1 << 3,
    SESSION_FAMILY = 1 << 4,
    SESSION_PARENT = 1 << 5,
};

struct session {
    enum session_kind kind;
    const char *id;
    const char *address;  /* of the server; of an incoming session, the client's IP address */
    const char *commands; /* that an outgoing session is for, with commas between them */
    struct identity peer;
    bool has_key;
    struct key key;
    double expires;
    double lease; /* how long it may lie unused; 0 for no limit */
    double last_used;
};

/* Zeroed, it is empty. */
struct session_cache {
    struct session *sessions[MAX_SESSIONS];
    size_t count;
    uint64_t nonces[REMEMBERED_NONCES];
    size_t nonce_count;
};

/* Copies the session, whose NULL strings count as empty. When the cache is full another gives way:
 * one that is unauthenticated before one that is not, and then the longest unused. */
void sessions_add(struct session_cache *cache, const struct session *session, double now);

struct session_query {
    unsigned kinds;
    const char *id, *address; /* NULL for any */
    int command;              /* 0 for any */
};

/* Renews the lease, and gives a copy, since the session may be gone after a wait. */
bool sessions_find(struct session_cache *cache, struct session_query query, double now,
                   struct arena *arena, struct session *session);

void sessions_drop(struct session_cache *cache, struct session_query query);

/* False if the nonce is among the latest REMEMBERED_NONCES. */
bool sessions_accept_nonce(struct session_cache *cache, struct text nonce);

/* Fills in the id, key and end of a ready-made session from a claim. Returns a problem, or NULL. */
const char *session_from_claim(struct arena *arena, struct text text, struct session *session);
