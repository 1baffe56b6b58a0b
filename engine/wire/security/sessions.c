/* A plain array: a search is cheap beside the connection that asks for it. */
#include "wire/security/sessions.h"

#include "base/clock.h"
#include "base/guard.h"
#include "classad/number.h"
#include "wire/ads.h"
#include "wire/claim.h"
#include "wire/security/settings.h"

#include <openssl/crypto.h>
#include <stdlib.h>

enum { SESSION_STRINGS = 6 };

struct string_places {
    const char **at[SESSION_STRINGS];
};

static struct string_places strings_of(struct session *session) {
    return (struct string_places){{&session->id, &session->address, &session->commands,
                                   &session->peer.user, &session->peer.method,
                                   &session->peer.token}};
}

static size_t size_of(struct session session) {
    const struct string_places strings = strings_of(&session);
    size_t size = sizeof session;
    for (size_t i = 0; i < SESSION_STRINGS; i++) {
        size += (*strings.at[i] ? strlen(*strings.at[i]) : 0) + 1;
    }
    return size;
}

/* The strings follow the struct, in `memory` of size_of(). */
static struct session *copy_to(void *memory, const struct session *session) {
    struct session *copy = memcpy(memory, session, sizeof *session);
    const struct string_places strings = strings_of(copy);
    char *next = (char *)(copy + 1);
    for (size_t i = 0; i < SESSION_STRINGS; i++) {
        const char *string = *strings.at[i] ? *strings.at[i] : "";
        *strings.at[i] = next;
        next = stpcpy(next, string) + 1;
    }
    return copy;
}

static void remove_at(struct session_cache *cache, size_t index) {
    OPENSSL_cleanse(&cache->sessions[index]->key, sizeof(struct key));
    free(cache->sessions[index]);
    cache->sessions[index] = cache->sessions[--cache->count];
}

static void remove_expired(struct session_cache *cache, double now) {
    for (size_t i = cache->count; i--;) {
        const struct session *session = cache->sessions[i];
        if (session->expires <= now ||
            (session->lease > 0 && session->last_used + session->lease <= now)) {
            remove_at(cache, i);
        }
    }
}

/* Peers can make incoming sessions at will, and must not push out the others. */
static unsigned worth(const struct session *session) {
    return session->kind == SESSION_INCOMING ? identity_is_mapped(&session->peer)
                                             : 1 + session->kind;
}

static void evict(struct session_cache *cache) {
    size_t victim = 0;
    for (size_t i = 1; i < cache->count; i++) {
        const struct session *a = cache->sessions[i], *b = cache->sessions[victim];
        if (worth(a) != worth(b) ? worth(a) < worth(b) : a->last_used < b->last_used) {
            victim = i;
        }
    }
    remove_at(cache, victim);
}

void sessions_add(struct session_cache *cache, const struct session *session, double now) {
    void *memory = malloc(size_of(*session));
    if (!memory) {
        out_of_memory();
    }
    if (cache->count == MAX_SESSIONS) {
        remove_expired(cache, now);
    }
    if (cache->count == MAX_SESSIONS) {
        evict(cache);
    }
    struct session *copy = cache->sessions[cache->count++] = copy_to(memory, session);
    copy->last_used = now;
}

static bool lists_command(const char *commands, int command) {
    struct text rest = text_of(commands), item;
    while (text_next_item(&rest, ", ", &item)) {
        if (read_integer(item) == command) {
            return true;
        }
    }
    return false;
}

static bool answers(const struct session *session, struct session_query query) {
    return (session->kind & query.kinds) && (!query.id || strcmp(session->id, query.id) == 0) &&
           (!query.address || strcmp(session->address, query.address) == 0) &&
           (!query.command || lists_command(session->commands, query.command));
}

bool sessions_find(struct session_cache *cache, struct session_query query, double now,
                   struct arena *arena, struct session *session) {
    remove_expired(cache, now);
    for (size_t i = 0; i < cache->count; i++) {
        struct session *found = cache->sessions[i];
        if (answers(found, query)) {
            found->last_used = now;
            *session = *copy_to(arena_alloc(arena, size_of(*found)), found);
            return true;
        }
    }
    return false;
}

void sessions_drop(struct session_cache *cache, struct session_query query) {
    for (size_t i = cache->count; i--;) {
        if (answers(cache->sessions[i], query)) {
            remove_at(cache, i);
        }
    }
}

bool sessions_accept_nonce(struct session_cache *cache, struct text nonce) {
    const uint64_t hash = text_hash(nonce);
    for (size_t i = 0; i < cache->nonce_count && i < REMEMBERED_NONCES; i++) {
        if (cache->nonces[i] == hash) {
            return false;
        }
    }
    cache->nonces[cache->nonce_count++ % REMEMBERED_NONCES] = hash;
    return true;
}

/* A claim that names no cipher leaves the choice to the two sides' configurations. */
static bool allows_aes(const struct wire_ad *policy) {
    struct text ciphers = TEXT("AES");
    if (!wire_ad_string(policy, "CryptoMethodsList", &ciphers)) {
        wire_ad_string(policy, "CryptoMethods", &ciphers);
    }
    return place_of_aes(ciphers) >= 0;
}

const char *session_from_claim(struct arena *arena, struct text text, struct session *session) {
    struct claim claim;
    if (!claim_parse(text, &claim) || !claim.id.size || !claim.key.size) {
        return "it is malformed";
    }
    struct wire_ad policy = {.arena = arena};
    for (struct text line; text_next_item(&claim.policy, ";", &line);) {
        LIST_PUSH(arena, &policy.lines, line);
    }
    if (!allows_aes(&policy)) {
        return "it does not allow AES, the only cipher that is supported";
    }
    int64_t end = 0;
    wire_ad_integer(&policy, "SessionExpires", &end);
    const double left = end ? (double)end - (double)time(NULL) : NO_DEADLINE;
    session->id = text_copy(arena, claim.id).data;
    session->has_key = true;
    session->key = session_key(claim.key);
    session->expires = clock_seconds() + left;
    return left > 0 ? NULL : "it has expired";
}
