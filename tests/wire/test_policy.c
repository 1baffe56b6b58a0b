/* The configuration of security, the access lists, keys, sessions and addresses. */
#include "support.h"
#include "wire/claim.h"

#include <sys/stat.h>

static void note_remark(void *buffer, const char *text) {
    buffer_format(buffer, "%s\n", text);
}

/* Gives the remarks, or `line N: ` and the error. */
static const char *check(struct fixture *fixture, const char *text) {
    struct config *config = make_config(fixture, text);
    struct text_buffer out = {.arena = &fixture->arena};
    haggle_error error;
    if (!node_check_config(config, note_remark, &out, &error)) {
        buffer_format(&out, "line %ld: %s", error.line, error.message);
    }
    config_destroy(config);
    return buffer_text(&out).data;
}

static void a_policy_that_cannot_be_honoured_is_an_error(void **state) {
    write_file(*state, "map", TEXT("# users\nFS \"(\" x\n"));
    static const char *const cases[][2] = {
        {"\nSEC_DEFAULT_AUTHENTICATION_METHODS = SSL, KERBEROS",
         "line 2: SEC_DEFAULT_AUTHENTICATION_METHODS"},
        {"SEC_CLIENT_AUTHENTICATION_METHODS = PASSWORD", "neither FS nor IDTOKENS"},
        {"SEC_DAEMON_AUTHENTICATION_METHODS = SSL, ANONYMOUS", "neither FS nor IDTOKENS"},
        {"SEC_WRITE_CRYPTO_METHODS = 3DES",
         "line 1: SEC_WRITE_CRYPTO_METHODS = 3DES: it lacks AES"},
        {"SEC_READ_ENCRYPTION = maybe", "must be REQUIRED, PREFERRED"},
        {"use security:strong\nSEC_DEFAULT_NEGOTIATION = NEVER", "line 2: SEC_DEFAULT_NEGOTIATION"},
        {"SEC_TOKEN_REVOCATION_EXPR = sub ==", "line 1:"},
        {"SEC_DEFAULT_SESSION_LEASE = -5", "number of seconds"},
        {"CERTIFICATE_MAPFILE = $(LOCAL_DIR)/absent", "cannot read it"},
        {"CERTIFICATE_MAPFILE = $(LOCAL_DIR)/map",
         "line 2: the key is not a valid regular expression"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_contains(check(*state, cases[i][0]), cases[i][1]);
    }
}

static void what_weakens_nothing_is_at_most_a_remark(void **state) {
    static const char *const cases[][2] = {
        {"", ""},
        {"use security:recommended", ""},
        {"use security:recommended_v9_0", ""},
        {"SEC_DEFAULT_NEGOTIATION = NEVER\nSEC_DEFAULT_AUTHENTICATION_METHODS = SSL", ""},
        {"SEC_DEFAULT_AUTHENTICATION_METHODS = ssl idtokens",
         "SEC_DEFAULT_AUTHENTICATION_METHODS: ssl cannot be used, so peers need one of the other "
         "methods\n"},
        {"ALLOW_WRITE = cm:9618",
         "ALLOW_WRITE: cm:9618 matches nobody: its host is not a name, an address or a network\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(check(*state, cases[i][0]), cases[i][1]);
    }
    const char *closed = check(*state, "SEC_ADVERTISE_STARTD_AUTHENTICATION_METHODS = SSL");
    assert_contains(closed, "no new session gets the ADVERTISE_STARTD level");
    assert_null(strstr(closed, "line "));
}

static struct security_settings *read_settings(struct fixture *fixture, const char *text) {
    struct config *config = make_config(fixture, text);
    struct security_settings *settings = security_settings_read(config, NULL, NULL, NULL);
    config_destroy(config);
    assert_non_null(settings);
    return settings;
}

/* The levels as letters: Read, Write, Negotiator, Administrator, Config, Daemon, advertise Schedd.
 * Names are those of NO_DNS, so that no name server is asked. */
static void assert_levels(struct fixture *fixture, const char *lists, const char *user,
                          const char *address, const char *expected) {
    struct security_settings *settings = read_settings(fixture, lists);
    struct access_question question = {
        .peer = &(struct identity){.user = user},
        .dns.made_up_domain = "cs.example",
        .names = ARENA_NEW(&fixture->arena, struct host_names),
    };
    assert_true(ip_parse(text_of(address), &question.address));
    struct text_buffer levels = {.arena = &fixture->arena};
    for (enum access_level level = LEVEL_READ; level <= LEVEL_ADVERTISE_SCHEDD; level++) {
        if (level != LEVEL_ADVERTISE_STARTD &&
            access_is_allowed(&settings->lists, level, &question)) {
            buffer_add_char(&levels, " RWNACD S"[level]);
        }
    }
    security_settings_release(settings);
    if (strcmp(buffer_text(&levels).data, expected) != 0) {
        fail_msg("%s gives %s at %s \"%s\", not \"%s\"", lists, user, address, levels.data,
                 expected);
    }
}

static void levels_imply_and_fall_back_as_in_htcondor(void **state) {
    static const char *const cases[][2] = {
        {"", ""},
        {"ALLOW_READ = *", "R"},
        {"ALLOW_ADMINISTRATOR = ann@*", "RWA"},
        {"ALLOW_DAEMON = ann@*", "RWDS"},
        {"ALLOW_NEGOTIATOR = ann@*", "RN"},
        {"ALLOW_DEFAULT = ann@*\nALLOW_CONFIG = bob@*", "RWNADS"},
        {"ALLOW_DAEMON = ann@*\nALLOW_ADVERTISE_SCHEDD = bob@*", "RWD"},
        {"ALLOW_WRITE = *\nALLOW_WRITE_NEGOTIATOR = bob@*", ""},
        {"ALLOW_WRITE = *\nALLOW_WRITE_SCHEDD = bob@*", "RW"},
        {"ALLOW_WRITE = *\nLEGACY_ALLOW_SEMANTICS = true", "RWDS"},
        {"ALLOW_ADMINISTRATOR = *\nDENY_WRITE = ann@*", "A"},
        {"ALLOW_ADMINISTRATOR = *\nDENY_ADMINISTRATOR = 10.*", ""},
        {"ALLOW_WRITE = *\nDENY_READ = *.cs.example", "W"},
        {"ALLOW_DEFAULT = *\nDENY_DEFAULT = *", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_levels(*state, cases[i][0], "ann@cs.example", "10.1.2.3", cases[i][1]);
    }
}

static void entries_match_users_hosts_and_networks(void **state) {
    struct fixture *fixture = *state;
    static const struct {
        const char *entry, *user, *address;
        bool matches;
    } cases[] = {
        {"ANN@CS.example", "ann@cs.example", "10.1.2.3", true},
        {"ann@cs.example", "ann@cs.example.org", "10.1.2.3", false},
        {"*@cs.example", "ann@cs.example", "10.1.2.3", true},
        {"a*n@*", "ann@cs.example", "10.1.2.3", true},
        {"an*nn@cs.example", "ann@cs.example", "10.1.2.3", false},
        {"*@*.example", "ann@cs.example", "10.1.2.3", false},
        {"condor_pool@*", "condor@password", "10.1.2.3", true},
        {"ann@*/10.1.*", "ann@cs.example", "10.1.2.3", true},
        {"ann@*/10.1.*", "ann@cs.example", "10.11.2.3", false},
        {"ann@*/10.1.0.0/22", "ann@cs.example", "10.1.3.255", true},
        {"10.1.0.0/22", "ann@cs.example", "10.1.4.0", false},
        {"10.1.0.0/255.255.252.0", "ann@cs.example", "10.1.2.3", true},
        {"10.1.0.0/255.0.255.0", "ann@cs.example", "10.1.0.0", false},
        {"0.0.0.0/0", "ann@cs.example", "2001:db8::1", false},
        {"2001:db8::/32", "ann@cs.example", "2001:db8:5::1", true},
        {"2001:db8:*", "ann@cs.example", "2001:db9::1", false},
        {"*/[::1]", "ann@cs.example", "::1", true},
        {"10-1-2-3.cs.example", "ann@cs.example", "10.1.2.3", true},
        {"10-1-2-3.cs.example", "ann@cs.example", "10.1.2.4", false},
        {"*/*.CS.example", "ann@cs.example", "10.1.2.3", true},
        {"*.physics.example", "ann@cs.example", "10.1.2.3", false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_levels(fixture, text_format(&fixture->arena, "ALLOW_READ = %s", cases[i].entry).data,
                      cases[i].user, cases[i].address, cases[i].matches ? "R" : "");
    }
}

static void the_map_file_renames_by_its_first_fitting_line(void **state) {
    struct fixture *fixture = *state;
    write_file(
        fixture, "map",
        TEXT("SSL \"(\" unread\r\nFS \"^a(.*)/?$\" b\\1@x\r\n@include more\r\nfs . last\r\n"));
    write_file(fixture, "more/1", TEXT("FS /^c/ slashes\nFS ^c included"));
    write_file(fixture, "more/0~", TEXT("FS . excluded"));
    static const char *const cases[][3] = {
        {"false", "ann", "bnn@x"}, {"false", "carl", "included"}, {"false", "dan", "last"},
        {"true", "ann", "ann"},    {"true", "carl", "slashes"},   {"true", ".", "last"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct security_settings *settings = read_settings(
            fixture,
            text_format(
                &fixture->arena,
                "CERTIFICATE_MAPFILE = $(LOCAL_DIR)/map\nCERTIFICATE_MAPFILE_ASSUME_HASH_KEYS = %s",
                cases[i][0])
                .data);
        assert_string_equal(map_file_apply(&settings->map, &fixture->arena, &settings->regexps,
                                           "FS", text_of(cases[i][1]))
                                .data,
                            cases[i][2]);
        security_settings_release(settings);
    }
}

static void keys_must_be_private_and_within_their_folder(void **state) {
    struct fixture *fixture = *state;
    write_key(fixture, "keys/good", TEXT("secret"));
    write_key(fixture, "outside", TEXT("secret"));
    chmod(write_file(fixture, "keys/open", TEXT("secret")), 0640);
    write_file(fixture, "keys/empty", TEXT(""));
    struct security_settings *settings = read_settings(fixture, "");
    struct text key;
    haggle_error error;
    assert_true(read_signing_key(&fixture->arena, &settings->tokens, TEXT("good"), &key, &error));
    assert_true(text_equal(key, TEXT("secret")));
    static const char *const cases[][2] = {{"open", "others have access"},
                                           {"empty", "empty"},
                                           {"../outside", "no signing key"},
                                           {"POOL", "cannot read"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(read_signing_key(&fixture->arena, &settings->tokens, text_of(cases[i][0]),
                                      &key, &error));
        assert_contains(error.message, cases[i][1]);
    }
    security_settings_release(settings);
}

static bool has_session(struct fixture *fixture, struct session_cache *cache, const char *id,
                        double now) {
    struct session session;
    return sessions_find(cache, (struct session_query){~0U, .id = id}, now, &fixture->arena,
                         &session);
}

static void sessions_end_by_age_or_by_disuse(void **state) {
    struct fixture *fixture = *state;
    struct session_cache *cache = ARENA_NEW(&fixture->arena, struct session_cache);
    sessions_add(cache, &(struct session){SESSION_OUTGOING, "used", .expires = 100, .lease = 40},
                 0);
    sessions_add(cache, &(struct session){SESSION_OUTGOING, "idle", .expires = 100, .lease = 40},
                 0);
    assert_true(has_session(fixture, cache, "used", 39) && has_session(fixture, cache, "used", 78));
    assert_false(has_session(fixture, cache, "idle", 78));
    assert_false(has_session(fixture, cache, "used", 100));
    assert_int_equal(cache->count, 0);
}

static void strangers_cannot_push_out_the_sessions_that_matter(void **state) {
    struct fixture *fixture = *state;
    struct session_cache *cache = ARENA_NEW(&fixture->arena, struct session_cache);
    sessions_add(cache, &(struct session){SESSION_FAMILY, "family", .expires = NO_DEADLINE}, 0);
    sessions_add(
        cache, &(struct session){SESSION_INCOMING, "ann", .peer.user = "ann@x", .expires = 1e9}, 0);
    for (int i = 0; i < MAX_SESSIONS; i++) {
        const char *id = text_format(&fixture->arena, "%d", i).data;
        sessions_add(cache,
                     &(struct session){SESSION_INCOMING, id, .peer = NO_IDENTITY, .expires = 1e9},
                     1 + i);
    }
    assert_int_equal(cache->count, MAX_SESSIONS);
    assert_true(has_session(fixture, cache, "family", 1e4) &&
                has_session(fixture, cache, "ann", 1e4));
    assert_true(!has_session(fixture, cache, "1", 1e4) && has_session(fixture, cache, "2", 1e4));
    sessions_drop(cache, (struct session_query){.kinds = ~0U});
}

static void a_ready_made_session_needs_aes_and_time_left(void **state) {
    struct arena *arena = &((struct fixture *)*state)->arena;
    struct session session;
    assert_null(session_from_claim(
        arena, TEXT("<a:1>#1#2#[CryptoMethods=\"BLOWFISH\";CryptoMethodsList=\"AES.BLOWFISH\";]k"),
        &session));
    assert_string_equal(session.id, "<a:1>#1#2");
    assert_contains(session_from_claim(arena, TEXT("a#[CryptoMethods=\"BLOWFISH\";]k"), &session),
                    "AES");
    assert_contains(session_from_claim(arena, TEXT("a#[SessionExpires=1000;]k"), &session),
                    "expired");
    assert_contains(session_from_claim(arena, TEXT("a#[Integrity=\"YES\";]"), &session),
                    "malformed");
}

static void sinful_strings_are_read_and_written(void **state) {
    struct arena *arena = &((struct fixture *)*state)->arena;
    const char *whole =
        "<[2001:db8::1]:9618?CCBID=10.0.0.1:9618%3fsock%3dcollector#12%2010.0.0.2:9618#4"
        "&PrivAddr=%3c192.168.0.9:77%3e&PrivNet=lab&addrs=[2001-db8--1]-9618+192.0.2.7-9619"
        "&alias=ap.example&noUDP&sock=schedd_24_5ac4>";
    struct sinful sinful;
    assert_null(sinful_parse(arena, text_of(whole), &sinful));
    assert_string_equal(sinful.primary.host, "2001:db8::1");
    assert_string_equal(sinful.addresses.items[0].host, "2001:db8::1");
    assert_int_equal(sinful.addresses.items[1].port, 9619);
    assert_string_equal(sinful.brokers, "10.0.0.1:9618?sock=collector#12 10.0.0.2:9618#4");
    assert_string_equal(sinful.private_address, "<192.168.0.9:77>");
    assert_string_equal(sinful_format(arena, &sinful).data, whole);

    static const char *const short_forms[][2] = {
        {"cm-1.example", "<cm-1.example:9618?noUDP>"},
        {" cm:9620?sock=collector ", "<cm:9620?noUDP&sock=collector>"},
        {"::1", "<[::1]:9618?noUDP>"},
        {"[::1]:5?future=1", "<[::1]:5?noUDP>"},
    };
    for (size_t i = 0; i < COUNT_OF(short_forms); i++) {
        assert_null(sinful_parse(arena, text_of(short_forms[i][0]), &sinful));
        assert_string_equal(sinful_format(arena, &sinful).data, short_forms[i][1]);
    }
    static const char *const bad[] = {
        "",
        "<",
        "<>",
        "<a:1",
        "<a>",
        "a:65536",
        "a:-1",
        "a:1x",
        "[::1",
        "a b:1",
        "<a:1?sock=../x>",
        "<a:1?alias=%2>",
        "<a:1?alias=%00>",
        "<a:1?addrs=b>",
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_non_null(sinful_parse(arena, text_of(bad[i]), &sinful));
    }
}

static void only_the_id_of_a_claim_is_public(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"<a:1?CCBID=b#7>#17#3#[CryptoMethods=\"AES\";]key", "<a:1?CCBID=b#7>#17#3"},
        {"<a:1>#17#3#key <a:1>#17#4#other", "<a:1>#17#3"},
        {"key", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(text_equal(claim_public_part(text_of(cases[i][0])), text_of(cases[i][1])));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_policy_that_cannot_be_honoured_is_an_error),
        TEST(what_weakens_nothing_is_at_most_a_remark),
        TEST(levels_imply_and_fall_back_as_in_htcondor),
        TEST(entries_match_users_hosts_and_networks),
        TEST(the_map_file_renames_by_its_first_fitting_line),
        TEST(keys_must_be_private_and_within_their_folder),
        TEST(sessions_end_by_age_or_by_disuse),
        TEST(strangers_cannot_push_out_the_sessions_that_matter),
        TEST(sinful_strings_are_read_and_written),
        TEST(only_the_id_of_a_claim_is_public),
        TEST(a_ready_made_session_needs_aes_and_time_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
