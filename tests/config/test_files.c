/* Whole files as pools have them: everyday oddities, dumps, copies from other machines. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

/* Holds the configuration to the lines of a .expected file that follow the line `heading`, if there
 * is one, up to the next heading. */
static void check_everyday(const char *name, const struct config_options *options,
                           const char *heading, size_t knobs) {
    char path[128], line[256], knob[64], value[192];
    (void)snprintf(path, sizeof path, "everyday/%s.conf", name);
    struct config *config = from_file(path, options);
    (void)snprintf(path, sizeof path, "everyday/%s.expected", name);
    FILE *expected = fopen(path, "r");
    assert_non_null(expected);
    size_t checked = 0;
    for (bool wanted = !heading; fgets(line, sizeof line, expected);) {
        if (heading && strncmp(line, "# -", 3) == 0) {
            wanted = strcmp(line, heading) == 0;
        } else if (wanted && sscanf(line, "# %63s is not %191s", knob, value) == 2) {
            assert_string_equal(value_of(config, knob), "");
            checked++;
        } else if (wanted && sscanf(line, "%63[^# ] = %191[^\n]", knob, value) == 2) {
            assert_string_equal(value_of(config, knob), value);
            checked++;
        }
    }
    assert_int_equal(fclose(expected), 0);
    assert_int_equal(checked, knobs);
    config_destroy(config);
}

static void everyday_files(void **state) {
    (void)state;
    check_everyday("continuations", NULL, NULL, 8);
    check_everyday("worker-expressions", &(struct config_options){.subsystem = "STARTD"}, NULL, 8);
    check_everyday("two-negotiators", NULL, "# -subsystem NEGOTIATOR\n", 4);
    check_everyday("two-negotiators", &(struct config_options){.local_name = "NEG_GPU"},
                   "# -subsystem NEGOTIATOR -local-name NEG_GPU\n", 4);
}

static void check_one_warning(struct config *config, long line, const char *part) {
    size_t count;
    const struct config_warning *warnings = config_warnings(config, &count);
    assert_int_equal(count, 1);
    assert_int_equal(warnings[0].line, line);
    assert_contains(warnings[0].message, part);
    config_destroy(config);
}

static void warnings_have_their_line(void **state) {
    (void)state;
    check_one_warning(from_file("everyday/continuations.conf", NULL), 10, "PREEMPTION_RANK");
    check_one_warning(from_text("A = 1\nwarning : A is $(A)"), 2, "A is 1");
    check_one_warning(from_text("A = x, \\\n y, \\\n# the end\nB = 1"), 3, "last character (d)");
    check_one_warning(from_text("GROUP QUOTA = 1"), 1, "\"QUOTA\" is ignored");
    check_one_warning(from_text("if false\nelse if false\nendif"), 2, "elif");
    check_one_warning(from_contents("\nAUTO_USE_ROLE_Juggler = true", NULL), 2, "ROLE:Juggler");
}

static void files_from_windows(void **state) {
    (void)state;
    struct config *config =
        from_contents("\xEF\xBB\xBF"
                      "A = 1 \\\r\n  2\r\nB @=end\r\nx\r\ny\r\n@end\r\nUse Role : EXECUTE\r\n",
                      NULL);
    assert_string_equal(value_of(config, "a"), "1 2");
    assert_string_equal(value_of(config, "b"), "x\ny");
    assert_string_equal(value_of(config, "daemon_list"), "MASTER STARTD");

    char *path = write_file(TEXT("\xFF\xFE"
                                 "A\0=\0"));
    haggle_error error;
    assert_false(config_read_file(config, path, &error));
    assert_string_equal(error.file, path);
    assert_contains(error.message, "UTF-16");
    remove_file(path);

    path = write_file(TEXT("# A comment\rA = 1\r"));
    assert_false(config_read_file(config, path, &error));
    assert_contains(error.message, "CR alone");
    remove_file(path);
    config_destroy(config);
}

/* The tool's own subsystem is in a dump, and the local files and templates are in it already. */
static void a_dump_loads_as_it_is(void **state) {
    (void)state;
    static const char *const headings[] = {
        "# Configuration from machine: cm.example.org",
        "# Configuration from negotiator on cm.example.org <192.0.2.1:9618>",
        "# condor_config_val $CondorVersion: 25.14.1 2026-10-16 $",
    };
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        char dump[512];
        (void)snprintf(dump, sizeof dump,
                       "%s\n"
                       "AUTO_USE_ROLE_Execute = true\n"
                       "DAEMON_LIST = MASTER STARTD\n"
                       "FULL_HOSTNAME = cm.example.org\n"
                       "LOCAL_CONFIG_DIR = recorded/files/folder\n"
                       "LOCAL_CONFIG_FILE = /etc/condor/absent.local\n"
                       "ORDER = done\n"
                       "PATTERN = {{name}}\n"
                       "SUBSYSTEM = TOOL\n",
                       headings[i]);
        struct config *config = from_contents(dump, NULL);
        assert_string_equal(value_of(config, "DAEMON_LIST"), "MASTER STARTD");
        assert_string_equal(value_of(config, "UID_DOMAIN"), "cm.example.org");
        assert_string_equal(value_of(config, "ORDER"), "done");
        assert_string_equal(value_of(config, "SUBSYSTEM"), "NEGOTIATOR");
        config_destroy(config);
    }
}

static void a_foreign_file_leaves_this_machine_alone(void **state) {
    (void)state;
    const struct config_options foreign = {.foreign = true};
    check_one_warning(from_contents("LOCAL_CONFIG_FILE = /etc/condor/absent.local", &foreign), 1,
                      "/etc/condor/absent.local is not read");
    check_one_warning(from_contents("\nLOCAL_CONFIG_DIR = /etc/condor/config.d", &foreign), 2,
                      "/etc/condor/config.d is not read");
    check_one_warning(from_contents("include : /etc/condor/condor_config", &foreign), 1,
                      "is not read");
    check_one_warning(from_contents("LOCAL_CONFIG_DIR = /etc/condor-ce/absent", &foreign), 1,
                      "is not on this machine");
}

static void a_relative_path_may_be_beside_its_file(void **state) {
    (void)state;
    struct config *config = config_create();
    assert_true(config_read_text(config, TEXT("include : first.conf"), "recorded/files/x", NULL));
    struct config_value value;
    assert_true(config_get(config, "INCLUDED", &value, NULL));
    assert_string_equal(value.file, "recorded/files/first.conf");
    assert_int_equal(value.line, 2);
    config_destroy(config);
}

static void variables_need_no_file(void **state) {
    (void)state;
    static char knob[] = "_CONDOR_DAEMON_LIST=$(DAEMON_LIST) X", other[] = "DAEMON_LIST=no";
    char *const environment[] = {other, knob, NULL};
    struct config *config = from_file(NULL, &(struct config_options){.environment = environment});
    struct config_value value;
    assert_true(config_get(config, "DAEMON_LIST", &value, NULL));
    assert_string_equal(value.text.data, "MASTER X");
    assert_string_equal(value.file, "$_CONDOR_DAEMON_LIST");
    config_destroy(config);
}

static void the_host_is_detected(void **state) {
    (void)state;
    struct config *config =
        from_contents("NETWORK_HOSTNAME = cm\nDEFAULT_DOMAIN_NAME = x.org", NULL);
    assert_string_equal(value_of(config, "HOSTNAME"), "cm");
    assert_string_equal(value_of(config, "UID_DOMAIN"), "cm.x.org");
    int64_t cpus, cores, memory;
    assert_true(config_integer(config, "DETECTED_CPUS", 0, &cpus, NULL));
    assert_true(config_integer(config, "DETECTED_PHYSICAL_CPUS", 0, &cores, NULL));
    assert_true(config_integer(config, "DETECTED_MEMORY", 0, &memory, NULL));
    assert_in_range(cores, 1, cpus);
    assert_in_range(memory, 64, 1 << 26); /* in MiB */
    config_destroy(config);
}

static void settings_are_listed_with_their_place(void **state) {
    (void)state;
    struct config *config = from_text("z = 1\n"
                                      "negotiator.Knob = a \\\n b\n"
                                      "HOUR = 3600\n"
                                      "use ROLE : Submit\n"
                                      "Z = 2\n"
                                      "SCHEDD.Knob = c\n");
    static const struct config_setting expected[] = {
        {"DAEMON_LIST", "DAEMON_LIST", "test.conf", 5, false},
        {"HOUR", "HOUR", "test.conf", 4, true},
        {"negotiator.Knob", "Knob", "test.conf", 2, false},
        {"SCHEDD.Knob", "SCHEDD.Knob", "test.conf", 7, false},
        {"z", "z", "test.conf", 6, false},
    };
    size_t count;
    const struct config_setting *settings = config_settings(config, &count);
    assert_int_equal(count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(settings[i].name, expected[i].name);
        assert_string_equal(settings[i].knob, expected[i].knob);
        assert_string_equal(settings[i].file, expected[i].file);
        assert_int_equal(settings[i].line, expected[i].line);
        assert_int_equal(settings[i].is_default, expected[i].is_default);
    }
    config_destroy(config);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyday_files),
        cmocka_unit_test(warnings_have_their_line),
        cmocka_unit_test(files_from_windows),
        cmocka_unit_test(a_dump_loads_as_it_is),
        cmocka_unit_test(a_foreign_file_leaves_this_machine_alone),
        cmocka_unit_test(a_relative_path_may_be_beside_its_file),
        cmocka_unit_test(variables_need_no_file),
        cmocka_unit_test(the_host_is_detected),
        cmocka_unit_test(settings_are_listed_with_their_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
