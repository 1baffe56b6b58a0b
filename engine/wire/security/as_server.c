/* The handshake as the server. */
#include "base/clock.h"
#include "wire/security/handshake.h"

enum { SESSION_ID_DIGITS = 48 };

static bool reply(struct wire *wire, const struct wire_ad *ad) {
    wire_put_ad(wire, ad);
    return wire_send(wire);
}

/* A session outlives its token, as in HTCondor, where daemons mint tokens that last a minute. It
 * does not outlive a revocation. */
static bool rests_on_revoked_token(struct handshake *handshake, const struct session *session) {
    struct token token;
    return *session->peer.token && handshake->settings->tokens.revocation &&
           (token_parse(&handshake->arena, text_of(session->peer.token), &token) ||
            token_check_revocation(&token, &handshake->settings->tokens, time(NULL)));
}

/* A command with no payload never shows that its sender has the key, and a session's id travels in
 * the clear. So a session that we made is good only from the address that it was made with,
 * and the family's only from this host. */
static bool may_come_from(const struct session *session, const struct ip *peer) {
    return session->kind == SESSION_INCOMING ? strcmp(session->address, ip_format(peer).text) == 0
                                             : session->kind != SESSION_FAMILY || ip_is_local(peer);
}

static bool find_session(struct handshake *handshake, const char *id) {
    struct session_cache *cache = &handshake->security->sessions;
    const struct session_query query = {
        .kinds = SESSION_INCOMING | SESSION_ADMIN | SESSION_FAMILY | SESSION_PARENT,
        .id = id,
    };
    struct session found;
    if (!sessions_find(cache, query, clock_seconds(), &handshake->arena, &found) ||
        !may_come_from(&found, &handshake->wire->peer)) {
        return false;
    }
    if (rests_on_revoked_token(handshake, &found)) {
        sessions_drop(cache, query);
        return false;
    }
    handshake->session = found;
    return true;
}

bool server_resume(struct handshake *handshake, const struct wire_ad *request) {
    struct wire *wire = handshake->wire;
    const struct session *session = &handshake->session;
    struct text id = TEXT(""), nonce, ciphers = TEXT("AES");
    bool wants_reply = false;
    wire_ad_string(request, "Sid", &id);
    wire_ad_string(request, "CryptoMethods", &ciphers);
    wire_ad_boolean(request, "ResumeResponse", &wants_reply);

    const bool is_known = find_session(handshake, id.data);
    /* Without our reply, only the client's nonce tells a connection from a recording of it. */
    if (is_known && (wire_ad_string(request, "Nonce", &nonce)
                         ? !sessions_accept_nonce(&handshake->security->sessions, nonce)
                         : !wants_reply)) {
        return wire_fail(wire, "the handshake is replayed, or has no nonce");
    }
    if (wants_reply) {
        struct wire_ad ad = {.arena = &handshake->arena};
        add_word(&ad, "ReturnCode", is_known ? "AUTHORIZED" : "SID_NOT_FOUND");
        add_word(&ad, "RemoteVersion", WIRE_CONDOR_VERSION);
        add_nonce(&ad);
        reply(wire, &ad);
    }
    if (!is_known) {
        return wire_fail(wire, "its session is unknown or has ended");
    }
    if (session->has_key && place_of_aes(ciphers) != 0) {
        return wire_fail(wire, "it wants the cipher %s, and only AES is supported", ciphers.data);
    }
    wire_end_handshake(wire, session->has_key ? &session->key : NULL);
    return !wire->failed;
}

struct agreement {
    bool authenticates, must_authenticate, encrypts, checks_integrity;
    struct method_list methods;
    struct text key_names;
    int64_t duration, lease;
};

static enum wish client_wish(const struct wire_ad *request, const char *feature) {
    struct text word = TEXT("");
    enum wish wish = WISH_NEVER;
    wire_ad_string(request, feature, &word);
    wish_parse(word, &wish);
    return wish;
}

static bool decide(struct wire *wire, const char *feature, enum wish ours, enum wish theirs) {
    if (ours != WISH_NEVER && theirs != WISH_NEVER) {
        return ours >= WISH_PREFERRED || theirs >= WISH_PREFERRED;
    }
    if (ours == WISH_REQUIRED || theirs == WISH_REQUIRED) {
        wire_fail(wire, "%s is %s here and %s for the client", feature, wish_name(ours),
                  wish_name(theirs));
    }
    return false;
}

struct key_listing {
    struct handshake *handshake;
    struct text *names;
};

static void list_keys(void *argument) {
    const struct key_listing *listing = argument;
    struct handshake *handshake = listing->handshake;
    *listing->names = signing_key_names(&handshake->arena, &handshake->settings->tokens);
}

static void agree_on_methods(struct handshake *handshake, const struct wire_ad *request,
                             const struct level_settings *own, struct agreement *agreement) {
    struct text names = TEXT("");
    wire_ad_string(request, "AuthMethods", &names);
    unsigned mask = methods_parse(names).mask;
    if (own->methods.mask & METHOD_TOKEN) {
        handshake_as_root(handshake, list_keys,
                          &(struct key_listing){handshake, &agreement->key_names});
        mask &= agreement->key_names.size ? ~0U : ~(unsigned)METHOD_TOKEN;
    }
    agreement->methods = methods_within(&own->methods, mask);
    if (!agreement->methods.count) {
        agreement->authenticates = agreement->must_authenticate;
        buffer_format(&handshake->failures, "none of its methods \"%.200s\" can be used here",
                      names.data);
    }
}

static struct agreement agree(struct handshake *handshake, const struct wire_ad *request,
                              const struct level_settings *own, bool needs_identity) {
    struct wire *wire = handshake->wire;
    const bool is_new = wire_ad_find(request, "AuthenticationNew").data;
    const enum wish theirs = client_wish(request, is_new ? "AuthenticationNew" : "Authentication");
    const enum wish ours = needs_identity ? WISH_REQUIRED
                           : is_new       ? own->authentication
                                          : own->old_authentication;
    struct agreement agreement = {.must_authenticate =
                                      ours == WISH_REQUIRED || theirs == WISH_REQUIRED};
    agreement.authenticates = decide(wire, "authentication", ours, theirs);
    agreement.encrypts =
        decide(wire, "encryption", own->encryption, client_wish(request, "Encryption"));
    agreement.checks_integrity =
        decide(wire, "integrity", own->integrity, client_wish(request, "Integrity"));
    if (agreement.authenticates) {
        agree_on_methods(handshake, request, own, &agreement);
    }
    agree_on_lifetime(own, request, &agreement.duration, &agreement.lease);
    return agreement;
}

static bool make_key(struct handshake *handshake, const struct wire_ad *request,
                     const struct agreement *agreement) {
    struct session *session = &handshake->session;
    struct text point, ciphers = TEXT("");
    if (!wire_ad_string(request, "ECDHPublicKey", &point)) {
        return !(agreement->authenticates || agreement->encrypts || agreement->checks_integrity) ||
               wire_fail(handshake->wire, "it offers no ECDH key");
    }
    wire_ad_string(request, "CryptoMethods", &ciphers);
    if (place_of_aes(ciphers) < 0) {
        return wire_fail(handshake->wire, "it offers the ciphers \"%s\", and only AES is supported",
                         ciphers.data);
    }
    handshake->pair = ecdh_create();
    session->has_key = ecdh_session_key(&handshake->arena, handshake->pair, point, &session->key);
    return session->has_key || wire_fail(handshake->wire, "its ECDH key is not valid");
}

static const char *yes_or_no(bool yes) {
    return yes ? "YES" : "NO";
}

static bool announce(struct handshake *handshake, const struct agreement *agreement) {
    struct wire_ad ad = {.arena = &handshake->arena};
    add_word(&ad, "Enact", "YES");
    wire_ad_add_boolean(&ad, "NegotiatedSession", true);
    add_word(&ad, "RemoteVersion", WIRE_CONDOR_VERSION);
    add_word(&ad, "Authentication", yes_or_no(agreement->authenticates));
    wire_ad_add_boolean(&ad, "AuthRequired", agreement->must_authenticate);
    add_word(&ad, "Encryption", yes_or_no(agreement->encrypts || agreement->authenticates));
    add_word(&ad, "Integrity", yes_or_no(agreement->checks_integrity || agreement->authenticates));
    const struct text methods = methods_format(ad.arena, &agreement->methods);
    wire_ad_add_string(&ad, "AuthMethodsList", methods);
    wire_ad_add_string(&ad, "AuthMethods", (struct text){methods.data, strcspn(methods.data, ",")});
    add_word(&ad, "TrustDomain", handshake->settings->tokens.trust_domain);
    if (agreement->key_names.size) {
        wire_ad_add_string(&ad, "IssuerKeys", agreement->key_names);
    }
    if (handshake->pair) {
        add_word(&ad, "CryptoMethods", "AES");
        add_word(&ad, "CryptoMethodsList", "AES");
        wire_ad_add_string(&ad, "ECDHPublicKey", ecdh_point(ad.arena, handshake->pair));
    }
    add_lifetime(&ad, agreement->duration, agreement->lease);
    return reply(handshake->wire, &ad);
}

bool server_negotiate(struct handshake *handshake, const struct wire_ad *request,
                      enum access_level level, bool needs_identity) {
    const struct level_settings *own = &handshake->settings->levels[level];
    struct wire *wire = handshake->wire;
    struct session *session = &handshake->session;
    if (!has_word(request, "NewSession", "YES") || !has_word(request, "Enact", "NO")) {
        return wire_fail(wire, "it asks neither for a new session nor for an old one");
    }
    wire_set_deadline(wire, clock_seconds() + (double)own->timeout);
    const struct agreement agreement = agree(handshake, request, own, needs_identity);
    if (!make_key(handshake, request, &agreement) || !announce(handshake, &agreement)) {
        return false;
    }
    if (agreement.authenticates &&
        !(agreement.methods.count && authenticate_as_server(handshake, agreement.methods)) &&
        agreement.must_authenticate) {
        return wire_fail(wire, "authentication failed");
    }
    /* Ours lasts a little longer, so that a client does not resume one that is just ending. */
    const int64_t slop = handshake->settings->session_slop;
    session->kind = SESSION_INCOMING;
    session->id = random_hex(&handshake->arena, SESSION_ID_DIGITS).data;
    session->address = text_copy(&handshake->arena, text_of(ip_format(&wire->peer).text)).data;
    session->expires = clock_seconds() + (double)(agreement.duration + slop);
    session->lease = agreement.lease ? (double)(agreement.lease + slop) : 0;
    wire_end_handshake(wire, session->has_key ? &session->key : NULL);
    return !wire->failed;
}

bool server_conclude(struct handshake *handshake, bool authorized, struct text commands) {
    const struct session *session = &handshake->session;
    struct wire_ad ad = {.arena = &handshake->arena};
    add_word(&ad, "ReturnCode", authorized ? "AUTHORIZED" : "DENIED");
    add_word(&ad, "Sid", session->id);
    add_word(&ad, "User", session->peer.user);
    wire_ad_add_boolean(&ad, "TriedAuthentication", *session->peer.method);
    wire_ad_add_string(&ad, "ValidCommands", commands);
    if (authorized) {
        sessions_add(&handshake->security->sessions, session, clock_seconds());
    }
    return reply(handshake->wire, &ad);
}
