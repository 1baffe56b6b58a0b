#include "support.h"

#include "classad/print.h"
#include "config/words.h"

#include <regex.h>
#include <stdio.h>
#include <stdlib.h>

void note_warning(void *context, const char *file, long line, const char *message) {
    struct warnings *warnings = context;
    const size_t size = strlen(warnings->text);
    (void)file;
    (void)snprintf(warnings->text + size, sizeof warnings->text - size, "%ld: %s\n", line, message);
}

int open_reading(void **state) {
    *state = calloc(1, sizeof(struct reading));
    reading_open(*state, NULL, NULL, 0);
    return 0;
}

int close_reading(void **state) {
    reading_release(*state);
    free(*state);
    return 0;
}

const char *tree_of(struct reading *reading, const struct ad *ad, const char *name) {
    const struct name key = name_of(text_of(name));
    const struct expr *expr = ad_find(ad, &key);
    struct text_buffer printed = {.arena = &reading->scratch};
    if (expr) {
        print_expr(&printed, expr, SYNTAX_OLD);
    }
    return expr ? buffer_text(&printed).data : "absent";
}

const char *value_text(struct reading *reading, const struct ad *ad, const char *expression) {
    const struct setting setting = {.name = "test", .text = text_of(expression)};
    struct text_buffer printed = {.arena = &reading->scratch};
    print_value(&printed, value_in(reading, ad, setting_expression(reading, setting)), SYNTAX_OLD);
    return buffer_text(&printed).data;
}

int count_differences(struct reading *reading, const struct ad *expected, const struct ad *actual,
                      const char *excused, const char *label) {
    const struct expr *record = ad_to_record(&reading->scratch, expected);
    int count = 0;
    for (uint32_t i = 0; i < record->count; i++) {
        const char *name = text_copy(&reading->scratch, record->keys[i].text).data;
        const char *wanted = tree_of(reading, expected, name),
                   *got = tree_of(reading, actual, name);
        /* The case of a name means nothing; that of a string does. */
        if (!strstr(excused, text_format(&reading->scratch, " %s ", name).data) &&
            (strchr(wanted, '"') ? strcmp : strcasecmp)(wanted, got) != 0) {
            print_error("%s: %s is\n    %s\n  and not\n    %s\n", label, name, got, wanted);
            count++;
        }
    }
    return count;
}

static void compile_patterns(struct arena *arena, const char *path, regex_t *any) {
    struct text_buffer all = {.arena = arena};
    FILE *file = fopen(path, "re");
    assert_non_null(file);
    for (char line[256]; fgets(line, sizeof line, file);) {
        struct text rest = text_of(line[0] == '#' ? "" : line);
        for (struct text pattern; text_next_item(&rest, BLANKS, &pattern);) {
            buffer_format(&all, "%s^%.*s$", all.size ? "|" : "", TEXT_ARGS(pattern));
        }
    }
    (void)fclose(file);
    assert_int_equal(regcomp(any, buffer_text(&all).data, REG_EXTENDED | REG_ICASE | REG_NOSUB), 0);
}

int count_extras(struct reading *reading, const struct ad *expected, const struct ad *actual,
                 const char *patterns_path, const char *label) {
    const struct expr *record = ad_to_record(&reading->scratch, actual);
    regex_t unrecorded;
    compile_patterns(&reading->scratch, patterns_path, &unrecorded);
    int count = 0;
    for (uint32_t i = 0; i < record->count; i++) {
        const char *name = text_copy(&reading->scratch, record->keys[i].text).data;
        if (!ad_find(expected, &record->keys[i]) && regexec(&unrecorded, name, 0, NULL, 0) != 0) {
            print_error("%s: HTCondor has no %s\n", label, name);
            count++;
        }
    }
    regfree(&unrecorded);
    return count;
}
