/* Who is served and who is refused, between a client and a server on loopback. */
#include "rig.h"

#include <openssl/evp.h>
#include <unistd.h>

#define TOKENS_ONLY STRONG "SEC_DEFAULT_AUTHENTICATION_METHODS = IDTOKENS\n"
#define SIGNING_KEY TEXT("the key of this pool")
#define CLAIMS(more)                                                                               \
    "{\"iss\":\"pool.example\",\"jti\":\"j1\",\"sub\":\"ann@pool.example\"" more "}"

static void without_security_commands_are_plain(void **state) {
    const char *off =
        "SEC_DEFAULT_NEGOTIATION = NEVER\nALLOW_READ = 127.0.0.1\nALLOW_WRITE = 10.*\n";
    struct rig *rig = rig_create(*state, off, off);
    assert_string_equal(rig_ask(rig, ASK_READ), "unauthenticated@unmapped by nothing in the clear");
    assert_contains(rig_ask(rig, ASK_WRITE), "failed");
    assert_contains(rig_ask(rig, 1234), "failed");
    assert_contains(rig_log(rig), "the command 1234 is not served");

    rig_configure(rig, rig->server, "ALLOW_READ = *\nSEC_READ_INTEGRITY = REQUIRED");
    assert_contains(rig_ask(rig, ASK_READ), "failed");
    assert_contains(rig_log(rig), "requires encryption or integrity");
    assert_int_equal(rig->served, 1);
}

static void a_user_without_the_right_is_refused(void **state) {
    struct rig *rig = rig_create(*state, STRONG "ALLOW_ADMINISTRATOR = boss@*", "");
    assert_string_equal(rig_ask(rig, ASK_WRITE), own_identity(*state));
    assert_contains(rig_ask(rig, ASK_ADMINISTRATOR), "the server denied the command");
    assert_contains(rig_log(rig), "PERMISSION DENIED to <127.0.0.1:");

    /* The session of the first command is resumed, and judged by the new lists. */
    rig_configure(rig, rig->server, STRONG "DENY_WRITE = *@pool.example");
    assert_string_equal(rig_ask(rig, ASK_READ), own_identity(*state));
    assert_contains(rig_ask(rig, ASK_WRITE), "hung up");
    assert_contains(rig_log(rig), "access level WRITE: the ALLOW and DENY lists");
    assert_int_equal(rig->server->security.sessions.count, 1);
    assert_int_equal(rig->served, 2);
}

static void the_two_policies_decide_together(void **state) {
    struct fixture *fixture = *state;
    struct rig *rig = rig_create(fixture, "", "");
    const char *nobody = "unauthenticated@unmapped by nothing", *self = own_identity(fixture);
    const struct {
        const char *server, *client, *expected;
    } cases[] = {
        {"OPTIONAL", "OPTIONAL", nobody},
        {"PREFERRED", "OPTIONAL", self},
        {"OPTIONAL", "REQUIRED", self},
        {"NEVER", "PREFERRED", nobody},
        {"NEVER", "REQUIRED", "failed"},
        {"REQUIRED", "NEVER\nSEC_CLIENT_NEGOTIATION = PREFERRED", "failed"},
        {"PREFERRED", "OPTIONAL\nSEC_CLIENT_AUTHENTICATION_METHODS = IDTOKENS", nobody},
        {"REQUIRED", "OPTIONAL\nSEC_CLIENT_AUTHENTICATION_METHODS = IDTOKENS",
         "accepts none of the methods"},
        {"REQUIRED\nSEC_READ_AUTHENTICATION_METHODS = FS ANONYMOUS",
         "OPTIONAL\nSEC_CLIENT_AUTHENTICATION_METHODS = IDTOKENS ANONYMOUS",
         "CONDOR_ANONYMOUS_USER by ANONYMOUS"},
        {"OPTIONAL", "OPTIONAL\nDENY_CLIENT = 127.*", "rule out the server"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rig_configure(rig, rig->server,
                      text_format(&fixture->arena, "ALLOW_WRITE = *\nSEC_READ_AUTHENTICATION = %s",
                                  cases[i].server)
                          .data);
        rig_configure(
            rig, rig->client,
            text_format(&fixture->arena, "SEC_CLIENT_AUTHENTICATION = %s", cases[i].client).data);
        assert_contains(rig_ask(rig, ASK_READ), cases[i].expected);
    }
    rig_configure(rig, rig->client, "");
    assert_string_equal(rig_ask(rig, ASK_WRITE), nobody);
    assert_string_equal(rig_ask(rig, ASK_WITH_IDENTITY), self);
}

/* A server that decides as it likes. If it authenticates, it names `fs_path`. */
struct lax_server {
    struct fixture *fixture;
    int listener;
    const char *fs_path;
};

static void decide_alone(void *argument) {
    const struct lax_server *server = argument;
    struct fixture *fixture = server->fixture;
    struct wire *wire =
        wire_open(fixture->loop, &fixture->wires, accept_one(fixture, server->listener));
    struct wire_ad ad = {.arena = &fixture->arena};
    int64_t number;
    receive_number(wire, &number);
    add_word(&ad, "Authentication", server->fs_path ? "YES" : "NO");
    add_word(&ad, "AuthMethodsList", "FS");
    wire_put_ad(wire, &ad);
    if (wire_send(wire) && receive_number(wire, &number) && send_number(wire, METHOD_FS)) {
        wire_put_string(wire, text_format(ad.arena, "%s/%s", fixture->folder, server->fs_path));
        assert_true(wire_send(wire) && receive_number(wire, &number) && number == -1);
        send_number(wire, -1);
    }
    wire_close(wire);
}

static void the_client_holds_the_server_to_its_own_policy(void **state) {
    struct fixture *fixture = *state;
    struct rig *rig = rig_create(fixture, "", "");
    static const char *const cases[][3] = {
        {"SEC_CLIENT_AUTHENTICATION = REQUIRED", NULL, "will not authenticate"},
        {"SEC_CLIENT_ENCRYPTION = REQUIRED", NULL, "offers no key"},
        {"SEC_CLIENT_INTEGRITY = REQUIRED", NULL, "offers no key"},
        {"", "any_folder_", "failed"},
        {"", "FS_127.0.0.1_9618_abc_127.0.0.1:9618", "failed"},
    };
    const char *address;
    struct lax_server server = {fixture, listen_on_loopback(fixture, &address), NULL};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        server.fs_path = cases[i][1];
        rig_configure(rig, rig->client, cases[i][0]);
        struct task *task = task_start(fixture->loop, decide_alone, &server);
        assert_contains(rig_call(rig, (struct call){ASK_READ, .address = text_of(address)}),
                        cases[i][2]);
        task_join(task);
    }
    close(server.listener);
}

static void the_map_file_renames_a_user(void **state) {
    write_file(*state, "map", TEXT("FS .* boss\n"));
    struct rig *rig = rig_create(
        *state, STRONG "CERTIFICATE_MAPFILE = $(LOCAL_DIR)/map\nALLOW_ADMINISTRATOR = boss@*", "");
    own_identity(*state);
    assert_string_equal(rig_ask(rig, ASK_ADMINISTRATOR), "boss@pool.example by FS");
}

static struct rig *token_rig(struct fixture *fixture, const char *server_config, struct text key,
                             const char *claims) {
    write_key(fixture, "keys/site", SIGNING_KEY);
    write_file(fixture, "tokens/a",
               text_format(&fixture->arena, "# for the pool\r\nnonsense\r\n%s\r\n%s\r\n",
                           make_token(fixture, "unknown", key, claims).data,
                           make_token(fixture, "site", key, claims).data));
    return rig_create(fixture, server_config, "");
}

static void a_token_gives_its_subject_within_its_scopes(void **state) {
    struct rig *rig = token_rig(*state, TOKENS_ONLY "ALLOW_DAEMON = ann@*", SIGNING_KEY,
                                CLAIMS(",\"scope\":\"compute.read condor:/ADVERTISE_SCHEDD\""));
    assert_string_equal(rig_ask(rig, ASK_DAEMON), "ann@pool.example by IDTOKENS");
    assert_string_equal(rig_ask(rig, ASK_READ), "ann@pool.example by IDTOKENS");
    assert_contains(rig_ask(rig, ASK_WRITE), "failed");
    assert_contains(rig_log(rig), "the token's scopes leave out this level");
    assert_true(rig->root_moments > 0 && !rig->is_root);
}

static void a_daemon_with_the_key_mints_its_own_token(void **state) {
    write_key(*state, "keys/POOL", SIGNING_KEY);
    struct rig *rig = rig_create(*state, TOKENS_ONLY, "");
    assert_contains(rig_ask(rig, ASK_WRITE), "no token is of the trust domain \"pool.example\"");
    rig_configure(rig, rig->client, "");
    assert_string_equal(rig_ask(rig, ASK_WRITE), "condor@password by IDTOKENS");
}

static void a_token_signed_with_a_foreign_key_is_refused(void **state) {
    struct rig *rig = token_rig(*state, TOKENS_ONLY, TEXT("the key of another pool"), CLAIMS(""));
    assert_contains(rig_ask(rig, ASK_READ), "does not have the key that signed our token");
    assert_contains(rig_log(rig), "was signed with another key");
    assert_int_equal(rig->served, 0);

    rig_configure(rig, rig->server, STRONG "SEC_DEFAULT_AUTHENTICATION_METHODS = IDTOKENS, FS");
    assert_string_equal(rig_ask(rig, ASK_READ), own_identity(*state));
}

static void a_revocation_ends_the_tokens_sessions_too(void **state) {
    struct rig *rig = token_rig(*state, TOKENS_ONLY "SEC_TOKEN_REVOCATION_EXPR = jti == \"j2\"",
                                SIGNING_KEY, CLAIMS(""));
    assert_string_equal(rig_ask(rig, ASK_READ), "ann@pool.example by IDTOKENS");
    rig_configure(rig, rig->server, TOKENS_ONLY "SEC_TOKEN_REVOCATION_EXPR = jti == \"j1\"");
    assert_contains(rig_ask(rig, ASK_READ), "the server refused the token");
    assert_contains(rig_log(rig), "the token j1 of ann@pool.example is revoked");
    assert_int_equal(rig->served, 1);
}

/* Our own client would not offer a token that it knows to be bad, so this one is spelt out. It
 * shows a token and claims success, but does not know the signature. */
struct showing {
    struct rig *rig;
    struct text token;
    int64_t status;
};

static void put_counted(struct wire *wire, struct text text, bool is_string) {
    wire_put_int(wire, (int64_t)text.size);
    (is_string ? wire_put_string : wire_put_bytes)(wire, text);
}

static void show_token(void *argument) {
    struct showing *showing = argument;
    struct fixture *fixture = showing->rig->fixture;
    struct wire *wire = wire_open(fixture->loop, &fixture->wires,
                                  connect_to_address(fixture, showing->rig->address));
    struct wire_ad ad = {.arena = &fixture->arena};
    wire_ad_add_integer(&ad, "Command", ASK_READ);
    static const char *const words[][2] = {
        {"NewSession", "YES"},      {"Enact", "NO"},           {"Authentication", "REQUIRED"},
        {"Encryption", "REQUIRED"}, {"Integrity", "REQUIRED"}, {"AuthMethods", "TOKEN"},
        {"CryptoMethods", "AES"}};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        add_word(&ad, words[i][0], words[i][1]);
    }
    EVP_PKEY *pair = ecdh_create();
    wire_ad_add_string(&ad, "ECDHPublicKey", ecdh_point(ad.arena, pair));
    EVP_PKEY_free(pair);
    wire_put_int(wire, DC_AUTHENTICATE);
    wire_put_ad(wire, &ad);
    int64_t method;
    assert_true(wire_send(wire) && wire_get_ad(wire, &ad) && wire_finish(wire) &&
                send_number(wire, METHOD_TOKEN) && receive_number(wire, &method));

    wire_put_int(wire, 0);
    put_counted(wire, TEXT("ann@pool.example"), true);
    wire_put_string(wire, showing->token);
    put_counted(wire, random_bytes(ad.arena, 256), false);
    assert_true(wire_send(wire) && receive_number(wire, &showing->status));
    wire_put_int(wire, 0);
    put_counted(wire, TEXT("ann@pool.example"), true);
    put_counted(wire, random_bytes(ad.arena, 256), false);
    put_counted(wire, random_bytes(ad.arena, SHA1_SIZE), false);
    wire_queue(wire);
    send_number(wire, 0);
    wire_has_more(wire);
    wire_close(wire);
}

static void the_server_refuses_each_kind_of_bad_token(void **state) {
    struct fixture *fixture = *state;
    struct rig *rig = token_rig(fixture,
                                TOKENS_ONLY "SEC_TOKEN_MAX_AGE = 1000\n"
                                            "SEC_TOKEN_REVOCATION_EXPR = (level ?: 0) > 3",
                                SIGNING_KEY, CLAIMS(""));
    static const char *const cases[][3] = {
        {"site", CLAIMS(",\"exp\":9999999999"), "does not know the signature"},
        {"site", CLAIMS(",\"exp\":1000"), "has expired"},
        {"site", CLAIMS(",\"exp\":\"1000\""), "is malformed"},
        {"site", CLAIMS(",\"nbf\":9999999999"), "not valid yet"},
        {"site", CLAIMS(",\"iat\":1000"), "SEC_TOKEN_MAX_AGE"},
        {"site", CLAIMS(",\"level\":4"), "is revoked"},
        {"site", CLAIMS(",\"level\":\"x\""), "counts as revoked"},
        {"site", CLAIMS(",\"cap\":true"), "capability token"},
        {"site", CLAIMS(",\"scope\":[\"condor:/READ\"]"), "is malformed"},
        {"site", CLAIMS(",\"sub\":\"boss@pool.example\""), "is malformed"},
        {"site", "{\"iss\":\"far.example\",\"jti\":\"j\\n\",\"sub\":\"ann@pool.example\"}",
         "j? of ann@pool.example was issued by another TRUST_DOMAIN"},
        {"site", "{\"iss\":\"pool.example\",\"jti\":\"j\",\"sub\":\"boss@pool.example\"}",
         "does not fit"},
        {"site", "{\"iss\":\"pool.example\",\"sub\":\"ann@pool.example\"}", "lacks one of"},
        {"site", "[]", "is malformed"},
        {"unknown", CLAIMS(""), "keys/unknown: cannot read it"},
        {"../keys/site", CLAIMS(""), "no signing key of that name"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct showing showing = {rig, make_token(fixture, cases[i][0], SIGNING_KEY, cases[i][1]),
                                  1};
        showing.token.size = (size_t)(strrchr(showing.token.data, '.') - showing.token.data);
        assert_true(loop_run(fixture->loop, show_token, &showing));
        assert_int_equal(showing.status, i == 0 ? 0 : -1);
        assert_contains(rig_log(rig), cases[i][2]);
    }
    assert_int_equal(rig->server->security.sessions.count, 0);
}

static void inherited_sessions_need_no_list_and_give_way_to_a_new_one(void **state) {
    struct rig *rig = rig_create(*state, STRONG, "");
    assert_true(node_inherit(rig->client, NULL, FAMILY, NULL));
    assert_string_equal(rig_ask(rig, ASK_WRITE), own_identity(*state)); /* not of the family */

    assert_true(node_inherit(rig->server, NULL, "SessionKey:parent#[]key " FAMILY, NULL));
    rig_configure(rig, rig->client, "");
    assert_string_equal(rig_ask(rig, ASK_ADMINISTRATOR), "condor@family by FAMILY");

    const char *inherit = text_format(&rig->fixture->arena, "77 %s 0 0", rig->address).data;
    assert_true(node_inherit(rig->client, inherit, "SessionKey:parent#[]key", NULL));
    assert_int_equal(node_parent_pid(rig->client), 77);
    assert_string_equal(rig_ask(rig, ASK_DAEMON), "condor@parent by FAMILY");
}

static void a_capability_makes_an_administrator_and_stays_secret(void **state) {
    struct fixture *fixture = *state;
    struct rig *rig = rig_create(fixture, STRONG, "");
    struct call call = {ASK_ADMINISTRATOR,
                        .capability = node_admin_capability(rig->server, &fixture->arena, 60)};
    assert_string_equal(rig_call(rig, call), "collector-side@matchsession by MATCH");
    call.command = ASK_DAEMON;
    assert_contains(rig_call(rig, call), "failed");

    call.command = ASK_ADMINISTRATOR;
    call.capability.size--;
    const char *said = text_format(&fixture->arena, "%s", rig_call(rig, call)).data;
    const char *log = rig_log(rig), *key = strrchr(call.capability.data, ']') + 1;
    assert_contains(log, "fails its integrity check");
    key = text_format(&fixture->arena, "%.8s", key).data;
    assert_true(!strstr(said, key) && !strstr(log, key));

    call.capability.size++;
    rig_configure(rig, rig->server, STRONG "SEC_ENABLE_REMOTE_ADMINISTRATION = false");
    assert_contains(rig_call(rig, call), "does not know the session");
    assert_int_equal(node_admin_capability(rig->server, &fixture->arena, 60).size, 0);
    assert_int_equal(rig->served, 1);
}

int run_security_tests(void) {
    const struct CMUnitTest tests[] = {
        TEST(without_security_commands_are_plain),
        TEST_BOTH_WAYS(a_user_without_the_right_is_refused),
        TEST(the_two_policies_decide_together),
        TEST(the_client_holds_the_server_to_its_own_policy),
        TEST(the_map_file_renames_a_user),
        TEST_BOTH_WAYS(a_token_gives_its_subject_within_its_scopes),
        TEST(a_daemon_with_the_key_mints_its_own_token),
        TEST(a_token_signed_with_a_foreign_key_is_refused),
        TEST(a_revocation_ends_the_tokens_sessions_too),
        TEST(the_server_refuses_each_kind_of_bad_token),
        TEST(inherited_sessions_need_no_list_and_give_way_to_a_new_one),
        TEST(a_capability_makes_an_administrator_and_stays_secret),
    };
    return cmocka_run_group_tests_name("security", tests, NULL, NULL);
}
