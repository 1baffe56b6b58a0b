#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct arena test_arena;

static const unsigned team_sizes[] = {1, 2, 8};
static struct workers *teams[COUNT_OF(team_sizes)];
static char temporary_path[] = P_tmpdir "/haggle-test-XXXXXX";
static int temporary_file;

int start_support(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(teams); i++) {
        teams[i] = workers_create(team_sizes[i], NULL);
        assert_non_null(teams[i]);
    }
    temporary_file = mkstemp(temporary_path);
    return temporary_file < 0;
}

int end_support(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(teams); i++) {
        workers_destroy(teams[i]);
    }
    arena_release(&test_arena);
    return close(temporary_file) | unlink(temporary_path);
}

struct read_options options_with_workers(unsigned count) {
    return (struct read_options){.workers = teams[count < 8 ? count - 1 : 2],
                                 .simd = haggle_simd_best()};
}

static size_t take_digit(size_t *number, size_t base) {
    const size_t digit = *number % base;
    *number /= base;
    return digit;
}

bool options_variant(size_t index, struct read_options *options) {
    static const struct {
        size_t range, buffer;
    } sizes[] = {{0, 0}, {5, 3}, {211, 64}, {1500, 1000}};
    *options = (struct read_options){.workers = teams[take_digit(&index, COUNT_OF(teams))]};
    options->simd = (haggle_simd)(HAGGLE_SIMD_SCALAR + take_digit(&index, haggle_simd_best()));
    options->plain_reads = take_digit(&index, 2);
    const size_t size = take_digit(&index, COUNT_OF(sizes));
    options->range_size = sizes[size].range;
    options->buffer_size = sizes[size].buffer;
    return index == 0;
}

const char *file_with(struct text contents) {
    assert_int_equal(pwrite(temporary_file, contents.data, contents.size, 0), contents.size);
    assert_int_equal(ftruncate(temporary_file, (off_t)contents.size), 0);
    return temporary_path;
}

static void describe_ad(struct text_buffer *out, const struct ad_file *file,
                        const struct stored_ad *ad) {
    assert_true(ad->layout->index < ad_file_layout_limit(file));
    for (uint32_t position = 0; position < ad->layout->count; position++) {
        const struct name *name = ad->layout->names[position];
        if (name) {
            assert_int_equal(layout_find(ad->layout, name), position);
            const struct text value = ad_file_value_text(file, stored_ad_line(ad, position));
            buffer_format(out, "%ld: %.*s = %.*s\n", ad_file_line_number(file, ad, position),
                          TEXT_ARGS(name->text), TEXT_ARGS(value));
        }
    }
    buffer_add_char(out, '\n');
}

const char *describe_reading(struct arena *arena, const char *path,
                             const struct read_options *options) {
    haggle_error error;
    struct ad_file *file = ad_file_read(path, options, &error);
    if (!file) {
        assert_string_equal(error.file, path);
        return text_format(arena, "%ld! %s", error.line, error.message).data;
    }
    struct text_buffer out = {.arena = arena};
    for (size_t i = 0; i < ad_file_count(file); i++) {
        describe_ad(&out, file, &ad_file_ads(file)[i]);
    }
    ad_file_destroy(file);
    return buffer_text(&out).data;
}

uint32_t random_below(uint64_t *state, size_t limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*state >> 32) * limit) >> 32);
}
