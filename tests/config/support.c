#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

char *write_file(struct text contents) {
    const char *folder = getenv("TMPDIR");
    char *path;
    assert_true(asprintf(&path, "%s/haggle-config-XXXXXX", folder ? folder : "/tmp") > 0);
    const int file = mkstemp(path);
    assert_int_equal(write(file, contents.data, contents.size), contents.size);
    assert_int_equal(close(file), 0);
    return path;
}

void remove_file(char *path) {
    assert_int_equal(unlink(path), 0);
    free(path);
}

static void require(bool succeeded, const haggle_error *error) {
    if (!succeeded) {
        fail_msg("%s:%ld: %s", error->file, error->line, error->message);
    }
}

struct config *from_text(const char *text) {
    struct config *config = config_create();
    haggle_error error;
    require(config_read_text(config, text_of(text), "test.conf", &error), &error);
    return config;
}

struct config *from_file(const char *path, const struct config_options *options) {
    struct config *config = options ? config_create_with(options) : config_create();
    haggle_error error;
    require(config_read_file(config, path, &error), &error);
    return config;
}

struct config *from_contents(const char *contents, const struct config_options *options) {
    char *path = write_file(text_of(contents));
    struct config *config = from_file(path, options);
    remove_file(path);
    return config;
}

const char *value_of(struct config *config, const char *knob) {
    struct config_value value;
    haggle_error error;
    require(config_get(config, knob, &value, &error), &error);
    return value.text.data;
}
