/* What a running daemon reads beyond the files, and what it asks of a long-lived configuration. */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

static const struct config_options daemon_options = {.is_daemon = true};

static void the_main_file_comes_from_the_environment(void **state) {
    (void)state;
    char named[] = "CONDOR_CONFIG=/some/file", none[] = "CONDOR_CONFIG=only_env";
    char *environment[] = {named, NULL};
    struct config *config =
        config_create_with(&(struct config_options){.environment = environment});
    const char *path;
    assert_true(config_find_main_file(config, &path, NULL));
    assert_string_equal(path, "/some/file");
    environment[0] = none;
    assert_true(config_find_main_file(config, &path, NULL));
    assert_null(path);
    config_destroy(config);
}

static void the_address_follows_network_interface(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"NETWORK_INTERFACE = 127.0.0.2", "127.0.0.2"},
        {"NETWORK_INTERFACE = LO", "127.0.0.1"},
        {"WHERE = no-such-card, 127.*\nNETWORK_INTERFACE = $(WHERE)", "127.0.0.1"},
        {"NETWORK_INTERFACE = 0:0::1", "::1"},
        {"NETWORK_INTERFACE = no-such-card", ""},
    };
    struct arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct config *config = from_contents(
            text_format(&arena, "NO_DNS = true\n%s\n", cases[i][0]).data, &daemon_options);
        assert_string_equal(value_of(config, "IP_ADDRESS"), cases[i][1]);
        config_destroy(config);
    }
    arena_release(&arena);
}

static void stored_settings_come_last(void **state) {
    (void)state;
    struct arena arena = {0};
    char *index = write_file(TEXT("RUNTIME_CONFIG_ADMIN = one\n"));
    char *part = write_file(TEXT("NEGOTIATOR_INTERVAL = 7\n"));
    const char *stored = text_format(&arena, "%s.one", index).data;
    assert_int_equal(rename(part, stored), 0);
    const char *contents = text_format(&arena,
                                       "NO_DNS = true\nENABLE_PERSISTENT_CONFIG = true\n"
                                       "NEGOTIATOR_CONFIG = %s\nNEGOTIATOR_INTERVAL = 5\n",
                                       index)
                               .data;
    struct config *running = from_contents(contents, &daemon_options);
    struct config *tool = from_contents(contents, NULL);
    assert_string_equal(value_of(running, "NEGOTIATOR_INTERVAL"), "7");
    assert_string_equal(value_of(tool, "NEGOTIATOR_INTERVAL"), "5");
    config_destroy(running);
    config_destroy(tool);
    assert_int_equal(rename(stored, part), 0);
    remove_file(part);
    remove_file(index);
    arena_release(&arena);
}

static void reading_again_gives_the_same_memory(void **state) {
    (void)state;
    struct config *config = from_text("N = 1\nRANKING = Cpus + $(N)");
    const struct expr *first, *again;
    assert_true(config_expression(config, "RANKING", &first, NULL));
    assert_true(config_expression(config, "RANKING", &again, NULL));
    assert_ptr_equal(first, again);
    assert_ptr_equal(value_of(config, "RANKING"), value_of(config, "RANKING"));
    assert_true(config_read_text(config, TEXT("N = 2"), "later", NULL));
    assert_string_equal(value_of(config, "RANKING"), "Cpus + 2");
    config_destroy(config);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_main_file_comes_from_the_environment),
        cmocka_unit_test(the_address_follows_network_interface),
        cmocka_unit_test(stored_settings_come_last),
        cmocka_unit_test(reading_again_gives_the_same_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
