/* `haggle eval`, run in a process and a folder of its own. cases.jsonl is the one argument. */
#include "cli.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

static char *cases_path;
static char folder[] = "haggle-eval-XXXXXX";
static char output[4096], messages[4096];

static void write_file(const char *path, const char *text) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_true(fputs(text, file) >= 0);
    assert_int_equal(fclose(file), 0);
}

static void read_start(const char *path, char *text, size_t capacity) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    text[fread(text, 1, capacity - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
}

/* Standard input is the file `in`. Returns the exit status. */
static int run(const char *const *arguments) {
    fflush(NULL);
    const pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        static char *argv[16];
        int argc = 0;
        for (; arguments[argc]; argc++) {
            argv[argc] = strdup(arguments[argc]);
        }
        const bool ready =
            freopen("in", "r", stdin) && freopen("out", "w", stdout) && freopen("err", "w", stderr);
        exit(ready ? eval_command(argc, argv) : EXIT_FAILURE);
    }
    int status;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFEXITED(status));
    read_start("out", output, sizeof output);
    read_start("err", messages, sizeof messages);
    return WEXITSTATUS(status);
}

#define RUN(...) run((const char *[]){"eval", __VA_ARGS__, NULL})

static void check_output(int status, const char *expected) {
    assert_string_equal(messages, "");
    assert_string_equal(output, expected);
    assert_int_equal(status, 0);
}

static void check_refusal(int status, const char *message) {
    if (!strstr(messages, message)) {
        fail_msg("expected '%s' in '%s'", message, messages);
    }
    assert_int_equal(status, EXIT_BAD_INPUT);
}

static void a_batch_gives_htcondors_results(void **state) {
    (void)state;
    write_file("map", "* alice physics,chem\n* bob bio\n");
    assert_int_equal(RUN("--batch", cases_path, "--map", "Groups=map"), 0);
    FILE *cases = fopen(cases_path, "r");
    FILE *answers = fopen("out", "r");
    assert_true(cases && answers);
    int count = 0;
    for (json_t *record; (record = json_loadf(cases, JSON_DISABLE_EOF_CHECK, NULL)); count++) {
        json_t *expected = json_pack("{s:O,s:O*}", "type", json_object_get(record, "type"), "value",
                                     json_object_get(record, "value"));
        json_t *answer = json_loadf(answers, JSON_DISABLE_EOF_CHECK, NULL);
        if (!json_equal(answer, expected)) {
            fail_msg("line %d gave %s", count + 1, json_dumps(answer, 0));
        }
        json_decref(answer);
        json_decref(expected);
        json_decref(record);
    }
    assert_int_equal(count, 4230);
    assert_null(json_loadf(answers, JSON_DISABLE_EOF_CHECK, NULL));
    fclose(cases);
    fclose(answers);
}

static void a_batch_reads_standard_input_and_falls_back_on_the_options(void **state) {
    (void)state;
    write_file("ad", "A = 1\n");
    write_file("in", "\xef\xbb\xbf{\"expr\": \"A\"}\r\n\r\n{\"expr\": \"A\", \"my\": \"A = 2\"}");
    check_output(RUN("--batch", "-", "--my", "ad"), "{\"type\": \"integer\", \"value\": 1}\n"
                                                    "{\"type\": \"integer\", \"value\": 2}\n");
}

static void each_format_shows_the_value(void **state) {
    (void)state;
    check_output(RUN("\"a\tb\""), "\"a\\tb\"\n");
    check_output(RUN("\"a\tb\"", "--format", "tsv"), "type\tvalue\nstring\ta\\tb\n");
    check_output(RUN("--format=json", "0.5"),
                 "{\n  \"type\": \"real\",\n  \"value\": \"0.5\"\n}\n");
    check_output(RUN("1 / 0"), "error\n");
}

static void an_expression_may_start_with_a_minus(void **state) {
    (void)state;
    write_file("ad", "Memory = 4\n");
    check_output(RUN("-3 + 1"), "-2\n");
    check_output(RUN("--my", "ad", "-Memory", "--format", "table"), "-4\n");
    check_output(RUN("--my", "ad", "--", "--Memory"), "4\n");
}

static void ads_come_in_either_syntax_from_any_editor(void **state) {
    (void)state;
    write_file("ad",
               "\xef\xbb\xbf\r\n-- Schedd: a : <b>\r\n# c\r\nIwd = \"C:\\dir\\\"\r\n\r\nN = 1\r\n");
    write_file("in", "{\n[\n  Tab = \"\\t\"; N = 2\n]\n}\n");
    check_output(RUN("strcat(Iwd, size(Tab), N, TARGET.N)", "--my", "ad", "--target", "-"),
                 "\"C:\\dir\\112\"\n");
}

static void the_clock_comes_from_the_environment(void **state) {
    (void)state;
    check_output(RUN("time() > 1700000000"), "true\n");
    setenv("HAGGLE_NOW", "1234", 1);
    check_output(RUN("time()"), "1234\n");
    setenv("HAGGLE_NOW", "noon", 1);
    check_refusal(RUN("time()"), "HAGGLE_NOW is seconds since 1970, not 'noon'");
    unsetenv("HAGGLE_NOW");
}

static void an_aborted_evaluation_is_explained(void **state) {
    (void)state;
    assert_int_equal(RUN("isError(random(0))"), 0);
    assert_string_equal(output, "error\n");
    assert_non_null(strstr(messages, "warning: the evaluation was abandoned"));
}

static void bad_input_names_file_line_and_cause(void **state) {
    (void)state;
    check_refusal(RUN("1 +"), "expression:1: expected an expression, but the text ends (column 4)");
    write_file("ad", "A = 1\n\nB = \"x\n");
    check_refusal(RUN("A", "--my", "ad"), "ad:3: the closing quote is missing (column 5)");
    write_file("ad", "A = 1\n\nA = 2\n");
    check_refusal(RUN("A", "--target", "ad"), "ad:3: a second ad starts here");
    write_file("ad", "A = 1\nhello\n");
    check_refusal(RUN("A", "--my", "ad"), "ad:2: expected `Name = value`");
    write_file("ad", "{[A = 1], [A = 2]}");
    check_refusal(RUN("A", "--my", "ad"), "ad:1: expected just one ad");
    check_refusal(RUN("A", "--my", "absent"), "absent: cannot open: No such file");
    check_refusal(RUN("A", "--my", "."), ".: cannot read: Is a directory");
    write_file("map", "* a b\n* c\n");
    check_refusal(RUN("1", "--map", "M=map"), "map:2: expected a method, a key and a result");
    write_file("in", "{\"expr\": \"1\"}\n{\"expr\": 1}\n");
    check_refusal(RUN("--batch", "-"), "standard input:2: expected a JSON object");
}

static void bad_usage_is_refused(void **state) {
    (void)state;
    check_refusal(RUN("--format", "tsv"), "give either an expression or --batch");
    check_refusal(RUN("1", "--batch", "in"), "give either an expression or --batch");
    check_refusal(RUN("1", "+", "2"), "'+' is a second expression");
    check_refusal(RUN("1", "--mine"), "unknown option --mine");
    check_refusal(RUN("1", "--my"), "--my needs a value");
    check_refusal(RUN("1", "--map", "map"), "--map takes NAME=FILE");
    check_refusal(RUN("--batch", "in", "--format", "tsv"), "always writes JSON lines");
    assert_int_equal(RUN("--help"), 0);
    assert_non_null(strstr(output, "Usage: haggle eval EXPR"));
}

static int enter_folder(void **state) {
    (void)state;
    if (!cases_path || !mkdtemp(folder) || chdir(folder) != 0) {
        return -1;
    }
    write_file("in", "");
    return unsetenv("HAGGLE_NOW");
}

static int remove_folder(void **state) {
    (void)state;
    static const char *const files[] = {"in", "out", "err", "ad", "map"};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        unlink(files[i]);
    }
    free(cases_path);
    return chdir("..") == 0 ? rmdir(folder) : -1;
}

int main(int argc, char **argv) {
    cases_path = realpath(argc > 1 ? argv[1] : "cases.jsonl", NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_gives_htcondors_results),
        cmocka_unit_test(a_batch_reads_standard_input_and_falls_back_on_the_options),
        cmocka_unit_test(each_format_shows_the_value),
        cmocka_unit_test(an_expression_may_start_with_a_minus),
        cmocka_unit_test(ads_come_in_either_syntax_from_any_editor),
        cmocka_unit_test(the_clock_comes_from_the_environment),
        cmocka_unit_test(an_aborted_evaluation_is_explained),
        cmocka_unit_test(bad_input_names_file_line_and_cause),
        cmocka_unit_test(bad_usage_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
