#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int office_create(void **state) {
    struct office *office = *state = calloc(1, sizeof *office);
    char folder[] = "/tmp/haggle-usage-XXXXXX";
    assert_non_null(mkdtemp(folder));
    office->folder = text_copy(&office->arena, text_of(folder)).data;
    office->path = text_format(&office->arena, "%s/Accountantnew.log", folder).data;
    office->config = config_create();
    configure(office, text_format(&office->arena, "SPOOL = %s\n", folder).data);
    return 0;
}

/* The folder must be empty by then: no draft may be left. */
int office_destroy(void **state) {
    struct office *office = *state;
    unlink(office->path);
    const int status = rmdir(office->folder);
    books_destroy(office->books);
    config_destroy(office->config);
    arena_release(&office->arena);
    free(office);
    return status;
}

void configure(struct office *office, const char *knobs) {
    assert_true(config_read_text(office->config, text_of(knobs), "test.conf", NULL));
    assert_true(settings_read(&office->settings, office->config, NULL));
}

bool reopen(struct office *office, int64_t now) {
    books_destroy(office->books);
    office->books = books_create();
    return books_open(office->books, &office->settings, BOOKS_OWNED, now, &office->error);
}

struct text read_file(struct arena *arena, const char *path) {
    FILE *stream = fopen(path, "re");
    assert_non_null(stream);
    struct text_buffer contents = {.arena = arena};
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, stream));) {
        buffer_add(&contents, (struct text){block, size});
    }
    fclose(stream);
    return buffer_text(&contents);
}

void write_file(const char *path, struct text contents) {
    unlink(path);
    FILE *stream = fopen(path, "we");
    assert_non_null(stream);
    assert_int_equal(fwrite(contents.data, 1, contents.size, stream), contents.size);
    assert_int_equal(fclose(stream), 0);
}

const char *attribute(const struct report_ad *ad, const char *name) {
    const char *value = NULL;
    for (size_t i = 0; i < ad->attributes.count; i++) {
        if (text_equal_nocase(ad->attributes.items[i].name, text_of(name))) {
            assert_null(value);
            value = ad->attributes.items[i].value.data;
        }
    }
    return value;
}
