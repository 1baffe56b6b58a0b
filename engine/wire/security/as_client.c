/* The handshake as the client. The server decides what the session has, and the client checks that
 * this is no less than its own policy requires. */
#include "base/clock.h"
#include "wire/security/handshake.h"

static struct wire_ad opening(struct handshake *handshake, int command) {
    struct wire_ad ad = {.arena = &handshake->arena};
    wire_ad_add_integer(&ad, "Command", command);
    add_word(&ad, "RemoteVersion", WIRE_CONDOR_VERSION);
    add_word(&ad, "Subsystem", "NEGOTIATOR");
    return ad;
}

static bool ask(struct wire *wire, const struct wire_ad *request, struct wire_ad *reply) {
    wire_begin_handshake(wire);
    wire_put_int(wire, DC_AUTHENTICATE);
    wire_put_ad(wire, request);
    return wire_send(wire) && wire_get_ad(wire, reply) && wire_finish(wire);
}

enum resumption client_resume(struct handshake *handshake, int command) {
    const struct session *session = &handshake->session;
    struct wire_ad request = opening(handshake, command), reply = {.arena = request.arena};
    add_word(&request, "UseSession", "YES");
    add_word(&request, "Sid", session->id);
    if (session->has_key) {
        add_word(&request, "CryptoMethods", "AES");
    }
    wire_ad_add_boolean(&request, "ResumeResponse", true);
    add_nonce(&request);
    if (!ask(handshake->wire, &request, &reply)) {
        return RESUMPTION_FAILED;
    }
    if (!has_word(&reply, "ReturnCode", "AUTHORIZED")) {
        wire_fail(handshake->wire, "the server does not know the session");
        return has_word(&reply, "ReturnCode", "SID_NOT_FOUND") ? SESSION_UNKNOWN
                                                               : RESUMPTION_FAILED;
    }
    wire_end_handshake(handshake->wire, session->has_key ? &session->key : NULL);
    return RESUMED;
}

static struct wire_ad proposal(struct handshake *handshake, int command,
                               const struct level_settings *own) {
    struct wire_ad ad = opening(handshake, command);
    add_word(&ad, "NewSession", "YES");
    wire_ad_add_boolean(&ad, "NegotiatedSession", true);
    add_word(&ad, "Enact", "NO");
    add_word(&ad, "OutgoingNegotiation", wish_name(own->negotiation));
    add_word(&ad, "Authentication", wish_name(own->old_authentication));
    add_word(&ad, "AuthenticationNew", wish_name(own->authentication));
    add_word(&ad, "Encryption", wish_name(own->encryption));
    add_word(&ad, "Integrity", wish_name(own->integrity));
    wire_ad_add_string(&ad, "AuthMethods", methods_format(ad.arena, &own->methods));
    add_word(&ad, "CryptoMethods", "AES");
    wire_ad_add_string(&ad, "ECDHPublicKey", ecdh_point(ad.arena, handshake->pair));
    add_lifetime(&ad, own->session_duration, own->session_lease);
    return ad;
}

static bool authenticate(struct handshake *handshake, const struct level_settings *own,
                         const struct wire_ad *decision) {
    struct wire *wire = handshake->wire;
    bool is_required = own->authentication == WISH_REQUIRED;
    if (!has_word(decision, "Authentication", "YES")) {
        return !is_required ||
               wire_fail(wire, "the server will not authenticate, and our policy requires it");
    }
    struct text names = TEXT("");
    wire_ad_string(decision, "AuthMethodsList", &names);
    const struct method_list common = methods_within(&own->methods, methods_parse(names).mask);
    if (!common.count) {
        return wire_fail(wire, "the server accepts none of the methods %s",
                         methods_format(&handshake->arena, &own->methods).data);
    }
    bool server_requires = true;
    wire_ad_boolean(decision, "AuthRequired", &server_requires);
    return authenticate_as_client(handshake, common, decision) ||
           !(is_required || server_requires) ||
           wire_fail(wire, "authentication failed (%s)", buffer_text(&handshake->failures).data);
}

static bool make_key(struct handshake *handshake, const struct level_settings *own,
                     const struct wire_ad *decision) {
    struct session *session = &handshake->session;
    struct text point, ciphers = TEXT("");
    if (!wire_ad_string(decision, "ECDHPublicKey", &point)) {
        return (own->encryption != WISH_REQUIRED && own->integrity != WISH_REQUIRED &&
                !has_word(decision, "Encryption", "YES") &&
                !has_word(decision, "Integrity", "YES")) ||
               wire_fail(handshake->wire, "the server offers no key, and the policy requires one");
    }
    wire_ad_string(decision, "CryptoMethods", &ciphers);
    if (place_of_aes(ciphers) != 0) {
        return wire_fail(handshake->wire, "the server does not accept AES");
    }
    session->has_key = ecdh_session_key(&handshake->arena, handshake->pair, point, &session->key);
    return session->has_key || wire_fail(handshake->wire, "the server's ECDH key is not valid");
}

static bool hear_outcome(struct handshake *handshake) {
    struct wire_ad outcome = {.arena = &handshake->arena};
    struct session *session = &handshake->session;
    if (!wire_get_ad(handshake->wire, &outcome) || !wire_finish(handshake->wire)) {
        return false;
    }
    struct text id = TEXT(""), commands = TEXT(""), user = TEXT(UNAUTHENTICATED_USER);
    wire_ad_string(&outcome, "Sid", &id);
    wire_ad_string(&outcome, "ValidCommands", &commands);
    wire_ad_string(&outcome, "User", &user);
    session->id = id.data;
    session->commands = id.size ? commands.data : "";
    return has_word(&outcome, "ReturnCode", "AUTHORIZED") ||
           wire_fail(handshake->wire, "the server denied the command to %s%s%s", user.data,
                     *session->peer.method ? ", authenticated by " : "", session->peer.method);
}

bool client_negotiate(struct handshake *handshake, int command) {
    const struct level_settings *own = &handshake->settings->levels[LEVEL_CLIENT];
    struct wire *wire = handshake->wire;
    struct session *session = &handshake->session;
    *session = (struct session){.kind = SESSION_OUTGOING, .peer = NO_IDENTITY};
    handshake->pair = ecdh_create();
    const struct wire_ad request = proposal(handshake, command, own);
    struct wire_ad decision = {.arena = &handshake->arena};
    if (!ask(wire, &request, &decision) || !make_key(handshake, own, &decision) ||
        !authenticate(handshake, own, &decision)) {
        return false;
    }
    wire_end_handshake(wire, session->has_key ? &session->key : NULL);
    int64_t duration, lease;
    agree_on_lifetime(own, &decision, &duration, &lease);
    session->expires = clock_seconds() + (double)duration;
    session->lease = (double)lease;
    return hear_outcome(handshake);
}
