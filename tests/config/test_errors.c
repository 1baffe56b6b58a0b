/* What is refused, and whether the message leads to the mistake. */
#include "support.h"

#include "config/expand.h"

/* Reads the text, then the knob A; one of the two must fail. */
static void check_refused(const char *text, long line, const char *cause) {
    struct config *config = config_create();
    struct config_value value;
    haggle_error error;
    if (config_read_text(config, text_of(text), "test.conf", &error) &&
        config_get(config, "A", &value, &error)) {
        fail_msg("accepted: %.200s", text);
    }
    assert_contains(error.message, cause);
    assert_string_equal(error.file, "test.conf");
    assert_int_equal(error.line, line);
    config_destroy(config);
}

static void statements(void **state) {
    (void)state;
    check_refused("A = 1 \\\n 2\n\nstray words", 4, "found \"stray words\"");
    check_refused("A-B = 1", 1, "\"A-B\" is not a valid name");
    check_refused("\nA @=end\nx\n@ned", 2, "never ends with @end");
    check_refused("if true\nif true\nendif\n", 1, "no `endif`");
    check_refused("N = 2\nif $(N) > 1\nendif", 2, "\"2 > 1\" is not a condition");
    check_refused("\nuse ROLE : Submit, Juggler", 2, "no template ROLE:Juggler");
    check_refused("\nuse POLICY : PREEMPT_IF", 2, "PREEMPT_IF needs an argument");
    check_refused("use FEATURE : GPUs(-extra", 1, "no closing bracket");
    check_refused("WHO = you\nerror : ask $(WHO)", 2, "ask you");
    check_refused("\ninclude : absent.conf", 2, "cannot open \"absent.conf\"");
    check_refused("include : recorded", 1, "cannot read \"recorded\"");
}

static void a_missing_main_file(void **state) {
    (void)state;
    struct config *config = config_create();
    haggle_error error;
    assert_false(config_read_file(config, "absent.conf", &error));
    assert_int_equal(error.status, HAGGLE_SYSTEM_ERROR);
    assert_string_equal(error.file, "absent.conf");
    config_destroy(config);
}

static void commands_need_permission(void **state) {
    (void)state;
    check_refused("include command : echo A = 1", 1, "\"echo A = 1\", which is not allowed");
    check_refused("include ifexist : echo A = 1 |", 1, "not allowed");
    check_refused("include command into absent.cache : echo A = 1", 1, "not allowed");

    struct config *config = from_text("include command into recorded/files/first.conf : false");
    assert_string_equal(value_of(config, "INCLUDED"), "yes");
    char *path = write_file(TEXT("LOCAL_CONFIG_FILE = echo A = 1 |"));
    haggle_error error;
    assert_false(config_read_file(config, path, &error));
    assert_contains(error.message, "not allowed");
    remove_file(path);
    config_destroy(config);
}

static void unrendered_templates(void **state) {
    (void)state;
    check_refused("\nCONDOR_HOST = <%= @manager %>", 2, "ERB");
    check_refused("<% if @gpu -%>\nA = 1\n<% end -%>", 1, "ERB");
    check_refused("CONDOR_HOST = {{ manager }}", 1, "Jinja");
    check_refused("CONDOR_HOST = {{hosts | join(', ')}}", 1, "Jinja");
    check_refused("{% for g in groups %}", 1, "Jinja");
    check_refused("{# generated #}", 1, "Jinja");
    check_refused("A @=end\n {{ body }}\n@end", 2, "Jinja");
    config_destroy(from_text("# {{ ansible_managed }}\n"
                             "LISTS = {{a, b}, {c}} =?= {{1}}\n"
                             "DOCKER = --format {{.Id}}\n"
                             "FORMAT = <%s> {%d}\n"));
}

static void macros_blame_their_definition(void **state) {
    (void)state;
    check_refused("A = $(B)\nB = $(C)\nC = x $(B)", 3, "without end: B -> C -> B");
    check_refused("A = $INT(A)", 1, "A -> A");
    check_refused("A = $(B)\n\nB = $INT(many)", 3, "B: in $INT(many), \"many\" is not an integer");
    check_refused("A = $(UID_DOMAIN)\nFULL_HOSTNAME = $(A)", 2, "UID_DOMAIN -> FULL_HOSTNAME -> A");
}

/* A = $(K1), then each K refers `copies` times to the next, and the last is `leaf`. */
static const char *ladder(struct arena *arena, int rungs, int copies, const char *leaf) {
    struct text_buffer text = {.arena = arena};
    buffer_add(&text, TEXT("A = $(K1)"));
    for (int rung = 1; rung < rungs; rung++) {
        buffer_format(&text, "\nK%d = ", rung);
        for (int copy = 0; copy < copies; copy++) {
            buffer_format(&text, "$(K%d)", rung + 1);
        }
    }
    buffer_format(&text, "\nK%d = %s", rungs, leaf);
    return buffer_text(&text).data;
}

static const char *repeated(struct arena *arena, const char *first, const char *next, int count) {
    struct text_buffer text = {.arena = arena};
    for (int i = 0; i <= count; i++) {
        buffer_add(&text, text_of(i ? next : first));
    }
    return buffer_text(&text).data;
}

static void limits(void **state) {
    (void)state;
    struct arena arena = {0};
    struct config *config = from_text(ladder(&arena, MAX_MACRO_DEPTH - 1, 1, "leaf"));
    assert_string_equal(value_of(config, "A"), "leaf");
    config_destroy(config);
    check_refused(ladder(&arena, MAX_MACRO_DEPTH, 1, "leaf"), MAX_MACRO_DEPTH, "100 deep");
    check_refused(ladder(&arena, 40, 2, ""), 1, "after 100001 substitutions");

    /* Line n doubles 2^(n - 2) bytes, and line 24 is the first to go past 2^22. */
    check_refused(repeated(&arena, "A = x\n", "A = $(A)$(A)\n", 40), 24, "of 8388608 bytes");
    check_refused(repeated(&arena, "", "if true\n", 64), 64, "63 deep");
    check_refused("use FEATURE : GPUs($(1) and so on)", 1, "grow past the limits");

    config = from_text(repeated(&arena, "A = x\n", "A = $(A), group\n", 2000));
    assert_int_equal(strlen(value_of(config, "A")), 1 + 2000 * strlen(", group"));
    config_destroy(config);
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statements),
        cmocka_unit_test(a_missing_main_file),
        cmocka_unit_test(commands_need_permission),
        cmocka_unit_test(unrendered_templates),
        cmocka_unit_test(macros_blame_their_definition),
        cmocka_unit_test(limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
