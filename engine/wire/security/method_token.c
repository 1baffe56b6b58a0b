/* IDTOKENS: each side proves that it knows the token's signature, by AKEP2, and nobody sends it.
 * All three messages flow even after a failure, with empty fields, so that the next method can
 * start in step. */
#include "wire/security/handshake.h"

#include <time.h>

enum { TOKEN_OK = 0, TOKEN_FAILED = -1, CHALLENGE_SIZE = 256 };

#define POOL_IDENTITY "condor@password"

struct exchange {
    struct handshake *handshake;
    struct text client, server; /* their names */
    struct text client_challenge, server_challenge;
    struct token token;
    struct text secret; /* the client's signature, or the server's signing key */
    struct key proof_key;
    struct token_request request;
    bool has_secret;
    haggle_error error;
};

static struct text unless_failed(bool ok, struct text field) {
    return ok ? field : TEXT("");
}

static void put_name(struct wire *wire, bool ok, struct text name) {
    wire_put_int(wire, ok ? (int64_t)name.size : 0);
    wire_put_string(wire, unless_failed(ok, name));
}

static void put_blob(struct wire *wire, bool ok, struct text blob) {
    wire_put_int(wire, ok ? (int64_t)blob.size : 0);
    wire_put_bytes(wire, unless_failed(ok, blob));
}

static bool get_status(struct wire *wire) {
    int64_t status;
    return wire_get_int(wire, &status) && status == TOKEN_OK;
}

static struct text get_name(struct handshake *handshake) {
    int64_t size;
    wire_get_int(handshake->wire, &size);
    return receive_string(handshake);
}

static struct text get_blob(struct handshake *handshake) {
    int64_t size;
    struct text blob = TEXT("");
    wire_get_int(handshake->wire, &size);
    if (size < 0 || size > CHALLENGE_SIZE) {
        wire_fail(handshake->wire, "the peer sent a malformed IDTOKENS message");
    } else {
        wire_get_bytes(handshake->wire, (size_t)size, &blob);
    }
    return text_copy(&handshake->arena, blob);
}

static struct text proof(struct exchange *exchange, bool of_server) {
    struct arena *arena = &exchange->handshake->arena;
    struct text_buffer message = {.arena = arena};
    buffer_add(&message, exchange->client);
    if (of_server) {
        buffer_add_char(&message, ' ');
        buffer_add(&message, exchange->server);
    }
    buffer_add_char(&message, '\0');
    buffer_add(&message, of_server ? exchange->client_challenge : TEXT(""));
    buffer_add(&message, exchange->server_challenge);
    return hmac_sha1(arena, key_text(&exchange->proof_key), buffer_text(&message));
}

static bool fail_with_file(struct exchange *exchange) {
    const haggle_error *error = &exchange->error;
    return method_failed(exchange->handshake, METHOD_TOKEN, "%s%s%s", error->file,
                         *error->file ? ": " : "", error->message);
}

static void fetch_token(void *argument) {
    struct exchange *exchange = argument;
    struct handshake *handshake = exchange->handshake;
    exchange->has_secret =
        find_token(&handshake->arena, &handshake->settings->tokens, &exchange->request,
                   &exchange->token, &exchange->secret, &exchange->error);
}

static struct token_request request_of(const struct wire_ad *server) {
    struct token_request request = {.issuer = TEXT(""), .key_names = TEXT(""), .now = time(NULL)};
    struct text version = TEXT("");
    wire_ad_string(server, "TrustDomain", &request.issuer);
    wire_ad_string(server, "IssuerKeys", &request.key_names);
    wire_ad_string(server, "RemoteVersion", &version);
    const bool is_old = version.size && strverscmp(version.data, "$CondorVersion: 23.9.0") < 0;
    request.minted_subject = is_old ? "condor_pool@" : POOL_IDENTITY;
    return request;
}

static bool check_server(struct exchange *exchange) {
    struct handshake *handshake = exchange->handshake;
    const bool accepted = get_status(handshake->wire);
    get_name(handshake); /* ours and our challenge come back, and the proof covers both */
    exchange->server = get_name(handshake);
    get_blob(handshake);
    exchange->server_challenge = get_blob(handshake);
    const struct text their_proof = get_blob(handshake);
    if (!wire_finish(handshake->wire) || !exchange->has_secret) {
        return false;
    }
    if (!accepted) {
        return method_failed(handshake, METHOD_TOKEN, "the server refused the token of %s",
                             exchange->client.data);
    }
    exchange->proof_key = token_proof_key(&handshake->arena, &exchange->token, exchange->secret);
    return (exchange->server_challenge.size == CHALLENGE_SIZE &&
            secrets_equal(their_proof, proof(exchange, true))) ||
           method_failed(handshake, METHOD_TOKEN,
                         "the server does not have the key that signed our token");
}

bool token_as_client(struct handshake *handshake, const struct wire_ad *server) {
    struct wire *wire = handshake->wire;
    struct exchange exchange = {.handshake = handshake, .request = request_of(server)};
    handshake_as_root(handshake, fetch_token, &exchange);
    bool ok = exchange.has_secret || fail_with_file(&exchange);
    exchange.client = exchange.token.subject;
    exchange.client_challenge = random_bytes(&handshake->arena, CHALLENGE_SIZE);
    wire_put_int(wire, ok ? TOKEN_OK : TOKEN_FAILED);
    put_name(wire, ok, exchange.client);
    wire_put_string(wire, unless_failed(ok, exchange.token.text));
    put_blob(wire, ok, exchange.client_challenge);

    ok = wire_send(wire) && check_server(&exchange);
    wire_put_int(wire, ok ? TOKEN_OK : TOKEN_FAILED);
    put_name(wire, ok, exchange.client);
    put_blob(wire, ok, exchange.server_challenge);
    put_blob(wire, ok, ok ? proof(&exchange, false) : TEXT(""));
    if (!wire_send(wire) || !ok) {
        return false;
    }
    handshake->session.peer.user = exchange.server.data;
    return true;
}

static void fetch_key(void *argument) {
    struct exchange *exchange = argument;
    struct handshake *handshake = exchange->handshake;
    exchange->has_secret =
        read_signing_key(&handshake->arena, &handshake->settings->tokens, exchange->token.key_name,
                         &exchange->secret, &exchange->error);
}

static bool check_client(struct exchange *exchange) {
    struct handshake *handshake = exchange->handshake;
    struct token *token = &exchange->token;
    const bool has_token = get_status(handshake->wire);
    exchange->client = get_name(handshake);
    const struct text text = receive_string(handshake);
    exchange->client_challenge = get_blob(handshake);
    if (!wire_finish(handshake->wire) || !has_token) {
        return method_failed(handshake, METHOD_TOKEN, "the client has no token for this pool");
    }
    const char *problem = token_parse(&handshake->arena, text, token);
    if (problem) {
        return method_failed(handshake, METHOD_TOKEN, "the token %s", problem);
    }
    problem = token_check(token, &handshake->settings->tokens, time(NULL));
    if (!text_equal(exchange->client, token->subject) ||
        exchange->client_challenge.size != CHALLENGE_SIZE) {
        problem = "does not fit the rest of the client's message";
    }
    if (problem) {
        return method_failed(handshake, METHOD_TOKEN, "the token %.64s of %.128s %s",
                             token->id.data, token->subject.data, problem);
    }
    handshake_as_root(handshake, fetch_key, exchange);
    if (!exchange->has_secret) {
        return fail_with_file(exchange);
    }
    const struct key signature = token_signature(token, exchange->secret);
    exchange->proof_key = token_proof_key(&handshake->arena, token, key_text(&signature));
    return true;
}

bool token_as_server(struct handshake *handshake) {
    struct wire *wire = handshake->wire;
    struct exchange exchange = {
        .handshake = handshake,
        .server = TEXT(POOL_IDENTITY),
        .server_challenge = random_bytes(&handshake->arena, CHALLENGE_SIZE),
    };
    const bool ok = check_client(&exchange);
    wire_put_int(wire, ok ? TOKEN_OK : TOKEN_FAILED);
    put_name(wire, ok, exchange.client);
    put_name(wire, ok, exchange.server);
    put_blob(wire, ok, exchange.client_challenge);
    put_blob(wire, ok, exchange.server_challenge);
    put_blob(wire, ok, ok ? proof(&exchange, true) : TEXT(""));

    const bool is_convinced = wire_send(wire) && get_status(wire);
    get_name(handshake); /* the name and our challenge come back, and the proof covers both */
    get_blob(handshake);
    const struct text their_proof = get_blob(handshake);
    if (!wire_finish(wire) || !ok) {
        return false;
    }
    if (!is_convinced) {
        return method_failed(handshake, METHOD_TOKEN,
                             "the token of %.128s was signed with another key",
                             exchange.client.data);
    }
    if (!secrets_equal(their_proof, proof(&exchange, false))) {
        /* The client takes itself to be accepted, so no other method can follow. */
        return wire_fail(wire, "the client does not know the signature of its token");
    }
    handshake->session.peer.user = exchange.token.subject.data;
    handshake->session.peer.token = exchange.token.text.data;
    handshake->session.peer.withheld = token_withheld_levels(&exchange.token);
    return true;
}
