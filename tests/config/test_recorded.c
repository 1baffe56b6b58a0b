/* Holds the language to the answers of HTCondor 25.14.1; recorded/record describes their form. */
#include "support.h"

#include "config/words.h"

#include <stdio.h>
#include <unistd.h>

struct recorded_case {
    struct text title, configuration, answers;
};

static struct arena arena;

static struct text read_whole(const char *path) {
    FILE *stream = fopen(path, "r");
    assert_non_null(stream);
    struct text_buffer contents = {.arena = &arena};
    for (int c; (c = getc(stream)) != EOF;) {
        buffer_add_char(&contents, (char)c);
    }
    assert_int_equal(fclose(stream), 0);
    return buffer_text(&contents);
}

/* Takes the text up to the next line that starts with `mark`. */
static struct text take_until(struct text *rest, const char *mark) {
    const char *found = strstr(rest->data, text_format(&arena, "\n%s", mark).data);
    const struct text taken =
        text_before(*rest, found ? (size_t)(found + 1 - rest->data) : rest->size);
    *rest = text_from(*rest, taken.size);
    return text_copy(&arena, taken);
}

static bool next_case(struct text *rest, struct recorded_case *recorded) {
    if (!split_at(*rest, '\n', &recorded->title, rest)) {
        return false;
    }
    recorded->configuration = take_until(rest, "---");
    *rest = text_from(*rest, skip_until(*rest, 0, "\n"));
    recorded->answers = take_until(rest, "===");
    return true;
}

static struct config *config_for(struct text title) {
    static char site[] = "SITE=north", empty[] = "EMPTY=", knob[] = "_condor_FROM_VARIABLE= 7";
    static char *const environment[] = {site, empty, knob, NULL};
    struct text words, subsystem = {0}, local_name = {0};
    split_at(title, '|', &title, &words);
    text_next_item(&words, " ", &subsystem);
    text_next_item(&words, " ", &local_name);
    return config_create_with(&(struct config_options){
        .subsystem = text_copy(&arena, subsystem).data,
        .local_name = text_copy(&arena, local_name).data,
        .environment = environment,
        .allow_commands = true,
    });
}

/* The recording host's facts go in first, for conditions; and those that reading detects anew go
 * in again. */
static bool read_as_recorded(struct config *config, struct text configuration) {
    static const char detected_last[] = "HOSTNAME FULL_HOSTNAME IP_ADDRESS IP_ADDRESS_IS_IPV6 "
                                        "IPV4_ADDRESS IPV6_ADDRESS TILDE USERNAME REAL_UID "
                                        "REAL_GID DETECTED_CPUS ";
    struct text host = read_whole("host.conf");
    assert_true(config_read_text(config, host, "host.conf", NULL));
    char *path = write_file(configuration);
    const bool read = config_read_file(config, path, NULL);
    remove_file(path);
    for (struct text line; text_next_item(&host, "\n", &line);) {
        const struct text name = text_before(line, skip_until(line, 0, "="));
        if (strstr(detected_last, text_copy(&arena, name).data)) {
            assert_true(config_read_text(config, line, "host.conf", NULL));
        }
    }
    return read;
}

static struct text our_answer(struct config *config, struct text knob) {
    struct text_buffer answer = {.arena = &arena};
    buffer_add(&answer, knob);
    struct config_value value;
    if (!config_get(config, buffer_text(&answer).data, &value, NULL)) {
        buffer_add(&answer, TEXT(" refused"));
        return buffer_text(&answer);
    }
    buffer_add(&answer, TEXT(" = "));
    for (size_t i = 0; i < value.text.size; i++) {
        const struct text character = {value.text.data + i, 1};
        buffer_add(&answer, has_at(character, 0, "\n") ? TEXT("\\n") : character);
    }
    return text_trim(buffer_text(&answer));
}

static size_t count_wrong_answers(struct config *config, struct text answers) {
    size_t wrong = 0;
    for (struct text expected; text_next_item(&answers, "\n", &expected);) {
        const struct text ours =
            our_answer(config, text_before(expected, skip_until(expected, 0, " ")));
        if (!text_equal(ours, expected)) {
            print_error("HTCondor: %.*s\nhaggle:   %.*s\n", TEXT_ARGS(expected), TEXT_ARGS(ours));
            wrong++;
        }
    }
    return wrong;
}

/* A dump leaves out a knob that a prefixed one hides, and `record` leaves out the random ones. */
static bool should_be_listed(struct config *config, const struct config_setting *setting) {
    struct config_value value;
    config_get(config, setting->name, &value, NULL);
    return !setting->is_default && setting->line > 0 && value.line == setting->line &&
           strcmp(setting->file, "host.conf") != 0 && !strstr(setting->name, "PERIODIC_CHECKPOINT");
}

static size_t count_extra_settings(struct config *config, struct text answers) {
    size_t count, extra = 0;
    const struct config_setting *settings = config_settings(config, &count);
    for (size_t i = 0; i < count; i++) {
        if (should_be_listed(config, &settings[i]) &&
            !strcasestr(answers.data, text_format(&arena, "\n%s ", settings[i].name).data)) {
            print_error("only haggle sets %s\n", settings[i].name);
            extra++;
        }
    }
    return extra;
}

static bool agrees(const struct recorded_case *recorded) {
    struct config *config = config_for(recorded->title);
    const bool read = read_as_recorded(config, recorded->configuration);
    const bool refused = is_word(text_trim(recorded->answers), "refused");
    size_t faults = read == refused;
    if (read && !refused) {
        faults = count_wrong_answers(config, recorded->answers) +
                 count_extra_settings(config, recorded->answers);
    }
    config_destroy(config);
    return faults == 0;
}

static void check_cases(const char *path, size_t at_least) {
    struct text rest = read_whole(path);
    size_t cases = 0, failures = 0;
    for (struct recorded_case recorded; next_case(&rest, &recorded); cases++) {
        if (!agrees(&recorded)) {
            print_error("in %s, %.*s\n\n", path, TEXT_ARGS(recorded.title));
            failures++;
        }
    }
    arena_release(&arena);
    assert_int_equal(failures, 0);
    assert_true(cases >= at_least);
}

static void statements(void **state) {
    (void)state;
    check_cases("statements.cases", 50);
}

static void macros(void **state) {
    (void)state;
    check_cases("macros.cases", 9);
}

static void every_template(void **state) {
    (void)state;
    check_cases("templates.cases", 77);
}

static void debian_and_every_default(void **state) {
    (void)state;
    check_cases("debian.cases", 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statements),
        cmocka_unit_test(macros),
        cmocka_unit_test(every_template),
        cmocka_unit_test(debian_and_every_default),
    };
    return chdir("recorded") != 0 || cmocka_run_group_tests(tests, NULL, NULL) != 0;
}
