/* The daemon's parts that need no network: timing, logs, statistics, metrics and the check. */
#include "support.h"

#include "log.h"
#include "metrics.h"
#include "schedule.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

static void cycles_keep_htcondors_times(void **state) {
    (void)state;
    const struct timing usual = {.interval = 60, .min_interval = 5, .delay = 20};
    const struct timing eager = {.interval = 60, .min_interval = 5};
    const struct timing restless = {0};
    const struct {
        const struct timing *timing;
        double ended;
        bool completed, requested;
        double next;
    } cases[] = {
        {&usual, 1001, true, false, 1060},    /* the interval runs from start to start */
        {&usual, 1100, true, false, 1120},    /* a long cycle is followed by the delay */
        {&usual, 1001, true, true, 1021},     /* a request waits for the delay */
        {&eager, 1001, true, true, 1005},     /* and for the least interval */
        {&usual, 1001, false, false, 1060},   /* a failure is tried again at the usual time */
        {&usual, 1001, false, true, 1005},    /* or on request, with no delay */
        {&restless, 1000, true, false, 1000}, /* cycles may follow each other at once */
        {&restless, 1000, false, true, 1001}, /* but failures may not */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct schedule schedule = {.is_requested = true};
        assert_true(schedule_next(&schedule, cases[i].timing) == 0);
        schedule_begin(&schedule, 1000);
        schedule.is_requested |= cases[i].requested;
        schedule_end(&schedule, cases[i].ended, cases[i].completed);
        assert_int_equal(schedule_next(&schedule, cases[i].timing), cases[i].next);
    }
}

static void limits_take_htcondors_units(void **state) {
    (void)state;
    static const struct {
        const char *text;
        int64_t limit;
        bool by_time;
    } good[] = {
        {"1000", 1000, false},
        {"10 Mb", 10 << 20, false},
        {"2M", 2 << 20, false},
        {"3 MiB", 3 << 20, false},
        {"4kb", 4096, false},
        {"2m", 120, true},
        {"5 Minutes", 300, true},
        {"1 Day", 86400, true},
        {"2 weeks", 1209600, true},
        {"1 Tb", 1LL << 40, false},
        {"0", 0, false},
    };
    static const char *const bad[] = {"", "Mb", "-1", "1.5 Mb", "3 x", "9999999999 Tb"};
    struct rotation rotation;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(rotation_parse_limit(good[i].text, &rotation));
        assert_int_equal(rotation.limit, good[i].limit);
        assert_int_equal(rotation.by_time, good[i].by_time);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_false(rotation_parse_limit(bad[i], &rotation));
    }
}

static void add_now(struct rotating_file *file, const char *line, time_t now) {
    rotating_file_add(file, text_of(line), now);
    rotating_file_flush(file, now);
}

static void a_full_log_becomes_the_old_one(void **state) {
    (void)state;
    static struct rotating_file file;
    assert_true(
        rotating_file_open(&file, "Log", (struct rotation){.limit = 8, .kept = 1}, false, NULL));
    static const char *const lines[] = {"one\n", "two\n", "three\n", "four\n", "five\n"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        add_now(&file, lines[i], 1);
    }
    assert_string_equal(read_file("Log.old"), "three\nfour\n");
    assert_string_equal(read_file("Log"), "five\n");
    assert_int_equal(rename("Log", "Moved"), 0);
    add_now(&file, "six\n", 1);
    assert_string_equal(read_file("Log"), "six\n");
    rotating_file_close(&file);
}

static void several_old_logs_are_dated(void **state) {
    (void)state;
    static struct rotating_file file;
    const time_t day = 86400, first = time(NULL) / day * day + day;
    write_file("Log.keep", "");
    assert_true(rotating_file_open(&file, "Log", (struct rotation){day, true, 2}, false, NULL));
    for (int i = 0; i < 8; i++) {
        add_now(&file, formatted("%d", i), first + i * day / 2);
    }
    rotating_file_close(&file);
    glob_t found;
    assert_int_equal(glob("Log.*", 0, NULL, &found), 0);
    assert_int_equal(found.gl_pathc, 3);
    assert_string_equal(read_file(found.gl_pathv[0]), "23");
    assert_string_equal(read_file(found.gl_pathv[1]), "45");
    assert_string_equal(found.gl_pathv[2], "Log.keep");
    assert_string_equal(read_file("Log"), "67");
    globfree(&found);
}

/* One line of each topic, under these knobs. */
static void write_logs(const char *knobs, struct arguments arguments) {
    struct arena arena = {0};
    struct config *config =
        config_create_with(&(struct config_options){.local_name = arguments.local_name});
    struct log_settings settings;
    const char *text = formatted("LOG = .\nDEBUG_TIME_FORMAT = \"when \"\n%s", knobs);
    assert_true(config_read_text(config, text_of(text), "knobs", NULL));
    assert_true(log_settings_read(&settings, &arena, config, &arguments, NULL));
    struct log *log = log_open(&settings, true, NULL);
    assert_non_null(log);
    log_line(log, TOPIC_ALWAYS, "al%cways", '\n');
    log_line(log, TOPIC_SECURITY, "security");
    log_line(log, TOPIC_DETAIL, "detail");
    log_line(log, TOPIC_MATCH, "match");
    log_close(log);
    config_destroy(config);
    arena_release(&arena);
}

static void debug_flags_choose_the_lines(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "when match\n"},
        {"NEGOTIATOR_DEBUG = d_fulldebug", "when detail\n"},
        {"NEGOTIATOR_DEBUG = D_ALWAYS:2|D_SECURITY:2", "when security\nwhen detail\n"},
        {"ALL_DEBUG = D_ANY\nNEGOTIATOR_DEBUG = -D_MATCH, D_LOAD", "when security\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_logs(formatted("TRUNC_NEGOTIATOR_LOG_ON_OPEN = true\n%s", cases[i][0]),
                   (struct arguments){0});
        assert_string_equal(read_file("NegotiatorLog"),
                            formatted("when al\\x0aways\n%s", cases[i][1]));
    }
    assert_string_equal(read_file("MatchLog"), "when match\nwhen match\nwhen match\nwhen match\n");
    write_logs("NEGOTIATOR_DEBUG = D_PID D_CAT", (struct arguments){.log_suffix = "x"});
    assert_contains(read_file("NegotiatorLog.x"), formatted("(pid:%d) (D_ALWAYS) al", getpid()));
}

static void a_second_daemon_has_its_own_log(void **state) {
    (void)state;
    write_logs("HAGGLE_SHADOW_LOG = Shadow", (struct arguments){.mode = MODE_SHADOW});
    assert_contains(read_file("Shadow"), "ways");
    assert_int_not_equal(access("MatchLog", F_OK), 0);
    write_logs("", (struct arguments){.local_name = "GPU_NEGOTIATOR"});
    assert_contains(read_file("GpuNegotiatorLog"), "ways");
    assert_int_not_equal(access("NegotiatorLog", F_OK), 0);
}

static void fill(struct history *history) {
    for (uint32_t i = 1; i <= 5; i++) {
        char failed[] = {(char)('a' + i), '\0'};
        history_add(history,
                    &(struct live_report){.start_time = 100 * i,
                                          .end_time = 100 * i + i,
                                          .whole = {.wall = 0.5},
                                          .matches = 101 * i,
                                          .submitters_failed = text_of(failed)},
                    3);
    }
}

static void the_ad_shows_the_newest_cycles(void **state) {
    (void)state;
    static struct history history;
    struct arena arena = {0};
    struct wire_ad ad = {.arena = &arena};
    fill(&history);
    history_publish(&history, 3, &ad);
    static const char *const expected[][2] = {
        {"Matches0", "505"},
        {"Matches2", "303"},
        {"Duration1", "4"},
        {"Period0", "101"},
        {"Period2", "0"},
        {"SubmittersFailed2", "\"d\""},
        {"SubmittersOutOfTime0", "\"\""},
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const char *name = formatted("LastNegotiationCycle%s", expected[i][0]);
        assert_true(text_equal(wire_ad_find(&ad, name), text_of(expected[i][1])));
    }
    double rate;
    assert_true(wire_ad_real(&ad, "LastNegotiationCycleMatchRateSustained0", &rate) && rate == 5);
    assert_null(wire_ad_find(&ad, "LastNegotiationCycleMatches3").data);
    assert_int_equal(ad.lines.count, 3 * 33); /* as many as HTCondor has */
    history_release(&history);
    arena_release(&arena);
}

static void metrics_are_in_prometheus_format(void **state) {
    (void)state;
    static struct history history;
    struct arena arena = {0};
    fill(&history);
    const char *text =
        metrics_text(&arena, &history, &(struct metrics_subject){.name = TEXT("a\"\\\n\xff")}).data;
    assert_contains(text, "# TYPE haggle_matches_total counter\n"
                          "haggle_matches_total{negotiator=\"a\\\"\\\\\\\\x0a\\\\xff\"} 1515\n");
    assert_contains(text, "# TYPE haggle_last_cycle_seconds gauge\n");
    assert_lacks(text, "faults");
    history.totals.faults = 2;
    text = metrics_text(&arena, &history, &(struct metrics_subject){TEXT("n"), true, 7}).data;
    assert_contains(text, "\nhaggle_shadow_faults_total{negotiator=\"n\"} 2\n");
    assert_contains(text, "\nhaggle_shadow_cycle_seconds_total{negotiator=\"n\"} 2.5\n");
    history_release(&history);
    arena_release(&arena);
}

#define NEGOTIATOR(...)                                                                            \
    invoke((struct invocation){.arguments = ARGUMENTS(NEGOTIATOR_PROGRAM, __VA_ARGS__),            \
                               .variable = "CONDOR_CONFIG=config"})

static void write_config(const char *knobs) {
    write_file("config",
               formatted("%s\nLOG = .\nSPOOL = .\nNO_DNS = true\nCONDOR_HOST = 127.0.0.1\n"
                         "NETWORK_INTERFACE = 127.0.0.1\nCONDOR_IDS = %u.%u\n",
                         knobs, getuid(), getgid()));
}

static void the_check_names_what_is_not_supported(void **state) {
    (void)state;
    static const struct {
        const char *knobs;
        int status;
        const char *says;
    } cases[] = {
        {"use security:recommended\nNEGOTIATOR_INTERVAL = 7\nNEGOTIATOR_MAX_TIME_PER_CYCLE = 9", 0,
         "config: fully supported"},
        {"NEGOTIATOR_INFORM_STARTD = true", 1, "unsupported: config:1: NEGOTIATOR_INFORM_STARTD"},
        {"CLASSAD_USER_LIBS = /a.so\nNEGOTIATOR.CLASSAD_USER_LIBS =", 0, "config: fully"},
        {"SCHEDD.CLASSAD_USER_LIBS = /a.so", 0, "config: fully"},
        {"SEC_DEFAULT_AUTHENTICATION = REQUIRED\nSEC_DEFAULT_AUTHENTICATION_METHODS = KERBEROS", 1,
         "KERBEROS"},
        {"NEGOTIATOR_ATTRS = Site\nSite = two words", 0, "note: config:2: Site does not parse"},
        {"HAGGLE_NOW = 1700000000", 0, "note: config:1: HAGGLE_NOW"},
        {"\nPREEMPTION_RANK = (", 2, "config:2: PREEMPTION_RANK"},
        {"NEGOTIATOR_INTERVAL = -1", 2, "config:1: NEGOTIATOR_INTERVAL must be from 0"},
        {"MAX_NEGOTIATOR_LOG = large", 2, "config:1: MAX_NEGOTIATOR_LOG"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_config(cases[i].knobs);
        const struct result result = NEGOTIATOR("--check");
        assert_contains(cases[i].status == 2 ? result.err : result.out, cases[i].says);
        assert_int_equal(result.status, cases[i].status);
    }
    assert_int_not_equal(access("NegotiatorLog", F_OK), 0);
    assert_int_not_equal(access("Accountantnew.log", F_OK), 0);
}

static void the_check_reads_the_accountants_file(void **state) {
    (void)state;
    write_config("");
    write_file("Accountantnew.log", "107 1 CreationTimestamp 1\n105 \nnonsense\n106 \n");
    const struct result result = NEGOTIATOR("--check");
    assert_contains(result.out, "Accountantnew.log:3");
    assert_int_equal(result.status, 1);
}

static void a_bad_start_says_why(void **state) {
    (void)state;
    assert_refused(NEGOTIATOR("-f"), "config: cannot open");
    assert_refused(NEGOTIATOR("-p", "http"), "the port must be a number");
    assert_refused(NEGOTIATOR("-f", "-local-name"), "-local-name needs a value");
    assert_refused(NEGOTIATOR("-z"), "-z is not supported");
    assert_refused(NEGOTIATOR("--check", "--shadow"), "only one of");
    assert_refused(NEGOTIATOR("-f", "now"), "unexpected argument \"now\"");
    write_config("NEGOTIATOR_PRE_JOB_RANK = (");
    assert_refused(NEGOTIATOR("-f"), "config:1: NEGOTIATOR_PRE_JOB_RANK");
    assert_contains(read_file("NegotiatorLog"), "ERROR: config:1: NEGOTIATOR_PRE_JOB_RANK");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cycles_keep_htcondors_times),
        cmocka_unit_test(limits_take_htcondors_units),
        CLI_TEST(a_full_log_becomes_the_old_one),
        CLI_TEST(several_old_logs_are_dated),
        CLI_TEST(debug_flags_choose_the_lines),
        CLI_TEST(a_second_daemon_has_its_own_log),
        CLI_TEST(the_ad_shows_the_newest_cycles),
        CLI_TEST(metrics_are_in_prometheus_format),
        CLI_TEST(the_check_names_what_is_not_supported),
        CLI_TEST(the_check_reads_the_accountants_file),
        CLI_TEST(a_bad_start_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
