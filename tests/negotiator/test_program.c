/* The daemon's life, as its master, its collector and HTCondor's tools see it. */
#include "mock_pool.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

/* From HTCondor's condor_commands.h. */
enum {
    UPDATE_NEGOTIATOR_AD = 49,
    QUERY_NEGOTIATOR_ADS = 50,
    INVALIDATE_NEGOTIATOR_ADS = 51,
    UPDATE_ACCOUNTING_AD = 77,
    QUERY_ACCOUNTING_ADS = 78,
    RESCHEDULE = 421,
    SET_PRIORITY = 449,
    GET_PRIORITY = 451,
    CONFIG_VAL = 457,
    RESET_USAGE = 458,
    SET_PRIORITYFACTOR = 459,
    RESET_ALL_USAGE = 460,
    DELETE_USER = 482,
    SET_ACCUMUSAGE = 494,
    SET_BEGINTIME = 495,
    SET_LASTTIME = 496,
    SET_CEILING = 525,
    SET_FLOOR = 530,
    MANAGE_CEILING = 532,
    DC_RAISESIGNAL = 60000,
    DC_OFF_GRACEFUL = 60005,
    DC_OFF_FAST = 60006,
    DC_CONFIG_VAL = 60007,
    DC_RECONFIG_FULL = 60012,
};

#define LOG "NegotiatorLog"
#define INTEGER(value) .integer = (&(const int64_t){value})
#define REAL(value) .real = (&(const double){value})
#define ASK(...) ask(pool, (struct question){.command = __VA_ARGS__})

static void start(struct pool *pool, const char *knobs) {
    configure_pool(pool, knobs);
    start_daemon(pool, false, ARGUMENTS("-f"));
    await_text(pool, LOG, "Finished Negotiation Cycle", 1);
}

static void stop(struct pool *pool) {
    signal_daemon(pool, SIGTERM);
    assert_int_equal(await_exit(pool), 0);
}

static const char *attribute(const struct wire_ad *ad, const char *name) {
    return formatted("%.*s", TEXT_ARGS(wire_ad_find(ad, name)));
}

static double figure(struct pool *pool, const char *customer, const char *name) {
    const char *reply =
        ASK(QUERY_ACCOUNTING_ADS, .reply = ADS,
            .ad = formatted("Requirements = Name == \"%s\"\nProjection = \"%s\"", customer, name));
    assert_non_null(reply);
    assert_contains(reply, formatted("%s = ", name));
    return strtod(strchr(reply, '=') + 1, NULL);
}

static void it_advertises_itself_until_it_stops(void **state) {
    struct pool *pool = *state;
    configure_pool(pool, "NEGOTIATOR_UPDATE_AFTER_CYCLE = true\nNEGOTIATOR_ATTRS = Site\n"
                         "Site = \"north\"\nHAGGLE_METRICS_FILE = metrics");
    start_daemon(pool, false, ARGUMENTS("-name", "gpu", "-pidfile", "pid"));
    const struct wire_ad *ad = await_update(pool, UPDATE_NEGOTIATOR_AD, "LastNegotiationCycleEnd0");
    assert_string_equal(attribute(ad, "Name"), "\"gpu@cm.test\"");
    assert_string_equal(attribute(ad, "Site"), "\"north\"");
    assert_contains(attribute(ad, "MyAddress"), "<127.0.0.1:");
    ad = await_update(pool, UPDATE_ACCOUNTING_AD, NULL);
    assert_string_equal(attribute(ad, "Name"), "\"<none>\"");
    assert_string_equal(attribute(ad, "NegotiatorName"), "\"gpu@cm.test\"");
    assert_contains(read_file("metrics"), "haggle_cycles_total{negotiator=\"gpu@cm.test\"} 1\n");
    assert_string_equal(read_file("pid"), formatted("%d\n", daemon_process(pool)));
    assert_null(ASK(QUERY_NEGOTIATOR_ADS, .ad = "Requirements = (", .reply = ADS));
    assert_null(ASK(QUERY_NEGOTIATOR_ADS, .ad = formatted("Projection = \"%70000s\"", "Name"),
                    .reply = ADS));
    stop(pool);
    ad = await_update(pool, INVALIDATE_NEGOTIATOR_ADS, NULL);
    assert_string_equal(attribute(ad, "Requirements"), "TARGET.Name == \"gpu@cm.test\"");
    assert_int_not_equal(access("address", F_OK), 0);
    assert_int_not_equal(access("pid", F_OK), 0);
}

static void the_key_for_administrators_needs_encryption(void **state) {
    struct pool *pool = *state;
    static const char key[] = "_condor_PrivRemoteAdminCapability";
    start(pool, "SEC_ENABLE_REMOTE_ADMINISTRATION = true");
    await_update(pool, UPDATE_NEGOTIATOR_AD, key);
    assert_lacks(ASK(QUERY_NEGOTIATOR_ADS, .ad = "", .reply = ADS), key);
    configure_pool(pool, "SEC_ENABLE_REMOTE_ADMINISTRATION = true\nNEGOTIATOR_ATTRS = Bare\n"
                         "Bare = 1\nSEC_DEFAULT_NEGOTIATION = NEVER\n"
                         "SEC_DEFAULT_AUTHENTICATION = NEVER\nSEC_DEFAULT_ENCRYPTION = NEVER\n"
                         "SEC_DEFAULT_INTEGRITY = NEVER");
    signal_daemon(pool, SIGHUP);
    assert_null(wire_ad_find(await_update(pool, UPDATE_NEGOTIATOR_AD, "Bare"), key).data);
    stop(pool);
}

static void a_collector_that_restarts_gets_the_ad_again(void **state) {
    struct pool *pool = *state;
    start(pool, "");
    await_update(pool, UPDATE_ACCOUNTING_AD, NULL);
    hang_up_on_daemon(pool);
    ASK(RESCHEDULE);
    await_update(pool, UPDATE_NEGOTIATOR_AD, "LastNegotiationCycleEnd1");
    stop(pool);
}

static void it_keeps_its_promise_to_the_master(void **state) {
    struct pool *pool = *state;
    configure_pool(pool, "");
    start_daemon(pool, true, ARGUMENTS("-f"));
    assert_int_equal(await_keep_alive(pool), 3600);
    configure_pool(pool, "NEGOTIATOR_NOT_RESPONDING_TIMEOUT = 500");
    signal_daemon(pool, SIGHUP);
    assert_int_equal(await_keep_alive(pool), 500);
    stop(pool);
}

static void a_bad_configuration_leaves_the_old_one(void **state) {
    struct pool *pool = *state;
    start(pool, "Colour = red\nHAGGLE_METRICS_FILE = metrics");
    static const char *const mistakes[] = {
        "PREEMPTION_RANK = (", "NEGOTIATOR_LOG = no/such/folder", "NEGOTIATOR_TIMEOUT = soon",
        "SEC_DEFAULT_AUTHENTICATION_METHODS = KERBEROS", "include : absent"};
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        configure_pool(pool, formatted("Colour = blue\n%s", mistakes[i]));
        signal_daemon(pool, SIGHUP);
        await_text(pool, LOG, "the new configuration is refused", (int)i + 1);
        assert_string_equal(ASK(CONFIG_VAL, "Colour", .reply = STRINGS), "red\n");
    }
    assert_contains(read_file("metrics"), "haggle_configuration_stale{negotiator=\"cm.test\"} 1\n");
    configure_pool(pool, "Colour = blue");
    ASK(DC_RECONFIG_FULL);
    await_text(pool, LOG, "The new configuration is in force", 1);
    assert_string_equal(ASK(CONFIG_VAL, "Colour", .reply = STRINGS), "blue\n");
    ASK(RESCHEDULE);
    await_text(pool, LOG, "Finished Negotiation Cycle", 2);
    stop(pool);
}

static void it_tells_its_configuration(void **state) {
    struct pool *pool = *state;
    start(pool, "Paint = red\nNEGOTIATOR.Paint = $(Tint) blue\nTint = dark");
    assert_string_equal(ASK(CONFIG_VAL, "Absent", .reply = STRINGS), "Not defined\n");
    assert_string_equal(ASK(DC_CONFIG_VAL, "Absent", .reply = STRINGS), "\xad\n");
    assert_contains(ASK(DC_CONFIG_VAL, "paint", .reply = STRINGS),
                    "dark blue\nNEGOTIATOR.PAINT = $(Tint) blue\nconfig, line ");
    assert_string_equal(ASK(DC_CONFIG_VAL, "?names:paint$", .reply = STRINGS),
                        "NEGOTIATOR.Paint\nPaint\n");
    assert_contains(ASK(DC_CONFIG_VAL, "?names:(", .reply = STRINGS), "!error:regex");
    stop(pool);
}

static void changes_outlast_a_kill(void **state) {
    struct pool *pool = *state;
    start(pool, "");
    ASK(SET_PRIORITY, "gone@test", REAL(2));
    ASK(DELETE_USER, "gone@test");
    ASK(SET_ACCUMUSAGE, "bob@test", REAL(64));
    ASK(RESET_USAGE, "bob@test");
    ASK(SET_ACCUMUSAGE, "ann@test", REAL(4096));
    ASK(SET_BEGINTIME, "ann@test", INTEGER(1000));
    ASK(SET_LASTTIME, "ann@test", INTEGER(2000));
    ASK(SET_CEILING, "ann@test", INTEGER(30));
    ASK(SET_FLOOR, "ann@test", INTEGER(3));
    assert_contains(
        ASK(MANAGE_CEILING, .reply = AD,
            .ad = "Submitter = \"bob@test\"\nAction = \"set\"\nCeiling = 9\nDuration = 99"),
        "Success = true");
    assert_contains(ASK(MANAGE_CEILING, .reply = AD, .ad = "Submitter = \"b\"\nAction = \"set\""),
                    "Success = false");
    assert_string_equal(ASK(SET_PRIORITYFACTOR, "ann@test", REAL(16), .reply = AD),
                        "ErrorCode = 0\n");
    signal_daemon(pool, SIGKILL);
    await_exit(pool);
    start(pool, "");
    static const struct {
        const char *customer, *name;
        double value;
    } expected[] = {
        {"ann@test", "PriorityFactor", 16},   {"ann@test", "WeightedAccumulatedUsage", 4096},
        {"ann@test", "BeginUsageTime", 1000}, {"ann@test", "LastUsageTime", 2000},
        {"ann@test", "Ceiling", 30},          {"ann@test", "Floor", 3},
        {"bob@test", "Ceiling", 9},           {"bob@test", "WeightedAccumulatedUsage", 0},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_float_equal(figure(pool, expected[i].customer, expected[i].name), expected[i].value,
                           1e-4);
    }
    const char *all = ASK(GET_PRIORITY, .reply = BARE_AD);
    assert_contains(all, "\"ann@test\"");
    assert_lacks(all, "gone@test");
    stop(pool);
}

static void a_change_that_cannot_be_stored_is_refused(void **state) {
    struct pool *pool = *state;
    start(pool, "");
    ASK(SET_PRIORITYFACTOR, "ann@test", REAL(16), .reply = AD);
    assert_int_equal(prlimit(daemon_process(pool), RLIMIT_FSIZE, &(struct rlimit){1, 1}, NULL), 0);
    assert_contains(ASK(SET_PRIORITYFACTOR, "ann@test", REAL(32), .reply = AD), "ErrorCode = 5");
    assert_float_equal(figure(pool, "ann@test", "PriorityFactor"), 16, 1e-4);
    stop(pool);
}

static void commands_need_their_levels(void **state) {
    struct pool *pool = *state;
    start(pool, "ALLOW_ADMINISTRATOR = boss@test\nALLOW_DAEMON = boss@test\n"
                "NEGOTIATOR_CLASSAD_USER_MAP_NAMES = PRIORITY_FACTOR_AUTHORIZATION\n"
                "CLASSAD_USER_MAPDATA_PRIORITY_FACTOR_AUTHORIZATION = * /@test$/ chem.,bio.");
    assert_string_equal(ASK(SET_PRIORITYFACTOR, "bio.ann@test", REAL(4), .reply = AD),
                        "ErrorCode = 0\n");
    assert_contains(ASK(SET_PRIORITYFACTOR, "bob@test", REAL(4), .reply = AD), "ErrorCode = 4");
    const char *before = read_file("Accountantnew.log");
    static const int forbidden[] = {
        SET_PRIORITY, SET_ACCUMUSAGE, SET_BEGINTIME,   SET_LASTTIME,     SET_CEILING,
        SET_FLOOR,    RESET_USAGE,    RESET_ALL_USAGE, DELETE_USER,      MANAGE_CEILING,
        RESCHEDULE,   DC_OFF_FAST,    DC_OFF_GRACEFUL, DC_RECONFIG_FULL, DC_RAISESIGNAL,
    };
    for (size_t i = 0; i < COUNT_OF(forbidden); i++) {
        ASK(forbidden[i], "bio.ann@test", REAL(7));
        await_text(pool, LOG, "DENIED", (int)i + 1);
    }
    assert_string_equal(read_file("Accountantnew.log"), before);
    configure_pool(pool, "DENY_READ = *");
    signal_daemon(pool, SIGHUP);
    await_text(pool, LOG, "The new configuration is in force", 1);
    assert_null(ASK(GET_PRIORITY, .reply = BARE_AD));
    assert_null(ASK(CONFIG_VAL, "LOG", .reply = STRINGS));
    stop(pool);
}

static void only_a_graceful_stop_lets_the_cycle_end(void **state) {
    struct pool *pool = *state;
    for (int fast = 0; fast <= 1; fast++) {
        start(pool, "TRUNC_NEGOTIATOR_LOG_ON_OPEN = true");
        stall_collector(pool, true);
        ASK(RESCHEDULE);
        await_text(pool, LOG, "Started Negotiation Cycle", 2);
        ASK(fast ? DC_OFF_FAST : DC_OFF_GRACEFUL);
        stall_collector(pool, fast);
        assert_int_equal(await_exit(pool), 0);
        const char *end = strstr(read_file(LOG), " shutdown: ");
        assert_non_null(end);
        assert_int_equal(strstr(end, "Finished Negotiation Cycle") == NULL, fast);
        await_update(pool, INVALIDATE_NEGOTIATOR_ADS, NULL);
    }
}

static void daemon_shutdown_asks_for_no_restart(void **state) {
    struct pool *pool = *state;
    start(pool, "NEGOTIATOR_UPDATE_AFTER_CYCLE = true\n"
                "DAEMON_SHUTDOWN = LastNegotiationCycleMatches1 == 0");
    ASK(RESCHEDULE);
    assert_int_equal(await_exit(pool), 99);
}

static void a_signal_saves_one_cycle(void **state) {
    struct pool *pool = *state;
    start(pool, "");
    signal_daemon(pool, SIGUSR1);
    await_text(pool, LOG, "Finished Negotiation Cycle", 2);
    ASK(RESCHEDULE);
    await_text(pool, LOG, "Finished Negotiation Cycle", 3);
    stop(pool);
    glob_t found;
    assert_int_equal(glob("snapshots/*/slots.ads", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 1);
    globfree(&found);
}

static void root_acts_as_the_user_of_condor_ids(void **state) {
    struct pool *pool = *state;
    enum { NOBODY = 65534 };
    if (getuid() != 0 || chown(".", NOBODY, NOBODY) != 0) {
        skip();
    }
    start(pool, "CONDOR_IDS = 65534.65534");
    assert_int_equal(chmod("config", 0600), 0);
    signal_daemon(pool, SIGHUP);
    await_text(pool, LOG, "The new configuration is in force", 1);
    await_text(pool, formatted("/proc/%d/status", daemon_process(pool)), "Uid:\t0\t65534\t", 1);
    struct stat status;
    assert_int_equal(stat("Accountantnew.log", &status), 0);
    assert_int_equal(status.st_uid, NOBODY);
    signal_daemon(pool, SIGKILL); /* LeakSanitizer cannot inspect a process that changed user */
    await_exit(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        POOL_TEST(it_advertises_itself_until_it_stops),
        POOL_TEST(the_key_for_administrators_needs_encryption),
        POOL_TEST(a_collector_that_restarts_gets_the_ad_again),
        POOL_TEST(it_keeps_its_promise_to_the_master),
        POOL_TEST(a_bad_configuration_leaves_the_old_one),
        POOL_TEST(it_tells_its_configuration),
        POOL_TEST(changes_outlast_a_kill),
        POOL_TEST(a_change_that_cannot_be_stored_is_refused),
        POOL_TEST(commands_need_their_levels),
        POOL_TEST(only_a_graceful_stop_lets_the_cycle_end),
        POOL_TEST(daemon_shutdown_asks_for_no_restart),
        POOL_TEST(a_signal_saves_one_cycle),
        POOL_TEST(root_acts_as_the_user_of_condor_ids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
