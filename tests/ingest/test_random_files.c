/* The reader against slow_reader.c, on seeded files of ads that are mutations of earlier ones. */
#include "../effort.h"
#include "slow_reader.h"
#include "support.h"

enum { MOST_LINES = 90, MOST_FAMILIES = 300 };

struct sample_ad {
    struct text lines[MOST_LINES];
    size_t count;
};

struct generator {
    struct arena *arena;
    uint64_t random;
    const char *newline;
    size_t family_count;
    struct sample_ad *families;
};

#define PICK(generator, array) ((array)[random_below(&(generator)->random, COUNT_OF(array))])

static bool one_in(struct generator *generator, size_t count) {
    return random_below(&generator->random, count) == 0;
}

static struct text random_value(struct generator *generator) {
    static const char *const awkward[] = {
        "\"dir\\\"",          "\"a\\\"b\"",
        "\"x\n\ny\"",         "\"\n\nA = 1\n\nB = 2\n\"",
        "\"p\n*** q\n \nr\"", "{ \"a\n\",\"\n\nb\" }",
        "x == \"=\"",         "1 /* \" */",
    };
    if (one_in(generator, 12)) {
        return text_of(PICK(generator, awkward));
    }
    const unsigned number = random_below(&generator->random, one_in(generator, 2) ? 4 : 100000);
    const int width = (int)random_below(&generator->random, 150);
    return one_in(generator, 4) ? text_format(generator->arena, "\"%0*u\"", width, number)
                                : text_format(generator->arena, "%u", number);
}

static struct text random_line(struct generator *generator) {
    static const char *const stems[] = {
        "A", "a", "Memory", "ANameThatIsSoLongThatItsEqualsSignIsOutOfTheReachOfKernels_000"};
    static const char *const signs[] = {" = ", " = ", " = ", " = ", "=", "  =\t", " =  "};
    if (one_in(generator, 40)) {
        return text_format(generator->arena, "# c = %u\"", random_below(&generator->random, 3));
    }
    const char *indent = one_in(generator, 20) ? "  " : "";
    const char *stem = PICK(generator, stems);
    const unsigned number = random_below(&generator->random, 40);
    const char *sign = PICK(generator, signs);
    const struct text value = random_value(generator);
    return text_format(generator->arena, "%s%s%u%s%.*s%s", indent, stem, number, sign,
                       TEXT_ARGS(value), one_in(generator, 20) ? " " : "");
}

static struct text with_new_value(struct generator *generator, struct text line) {
    const int kept = (int)strcspn(line.data, "=") + 1;
    if (line.data[0] == '#') {
        return random_line(generator);
    }
    const struct text value = random_value(generator);
    return text_format(generator->arena, "%.*s %.*s", kept, line.data, TEXT_ARGS(value));
}

static void mutate(struct generator *generator, struct sample_ad *ad) {
    const size_t at = random_below(&generator->random, ad->count);
    const size_t after = ad->count - at;
    if (ad->count == 0 || (ad->count < MOST_LINES && one_in(generator, 6))) {
        memmove(&ad->lines[at + 1], &ad->lines[at], after * sizeof *ad->lines);
        ad->lines[at] = random_line(generator);
        ad->count++;
    } else if (one_in(generator, 6)) {
        memmove(&ad->lines[at], &ad->lines[at + 1], (after - 1) * sizeof *ad->lines);
        ad->count--;
    } else {
        ad->lines[at] = with_new_value(generator, ad->lines[at]);
    }
}

static void write_line(const struct generator *generator, struct text_buffer *out,
                       struct text line) {
    for (size_t i = 0; i < line.size; i++) {
        buffer_add(out, line.data[i] == '\n' ? text_of(generator->newline)
                                             : (struct text){&line.data[i], 1});
    }
    buffer_add(out, text_of(generator->newline));
}

static void write_ad(struct generator *generator, struct text_buffer *out, struct sample_ad *ad) {
    static const char *const separators[] = {"",   "",           "",        "\n",
                                             "  ", "*** Id = 1", "\n# x\n", "-- Schedd: s"};
    if (ad->count == 0) {
        for (size_t count = random_below(&generator->random, MOST_LINES); ad->count < count;) {
            ad->lines[ad->count++] = random_line(generator);
        }
    }
    for (size_t changes = random_below(&generator->random, 6); changes > 0; changes--) {
        mutate(generator, ad);
    }
    for (size_t i = 0; i < ad->count; i++) {
        write_line(generator, out, ad->lines[i]);
    }
    write_line(generator, out, text_of(PICK(generator, separators)));
}

static struct text_buffer random_file(struct generator *generator, size_t ad_count) {
    generator->newline = one_in(generator, 4) ? "\r\n" : "\n";
    generator->families = ARENA_ARRAY(generator->arena, struct sample_ad, generator->family_count);
    struct text_buffer out = {.arena = generator->arena};
    buffer_add(&out, TEXT("# so that damage cannot make the file look like another form\n"));
    size_t family = 0;
    for (size_t i = 0; i < ad_count; i++) {
        if (one_in(generator, 3)) {
            family = random_below(&generator->random, generator->family_count);
        }
        write_ad(generator, &out, &generator->families[family]);
    }
    return out;
}

static void damage(struct generator *generator, struct text_buffer *file) {
    static const char bytes[] = {'"', '\n', '=', ' ', '\\', '#', 'x', '\r'};
    for (int i = 0; i < 3; i++) {
        const size_t at = 1 + random_below(&generator->random, file->size - 2);
        file->data[at] = PICK(generator, bytes);
    }
}

/* Tries each `stride`th variant of the options, from one that depends on the seed. */
static bool compare(struct arena *arena, struct text contents, uint64_t seed, size_t stride) {
    const char *expected = describe_slowly(arena, contents);
    const size_t size = strlen(expected);
    const bool is_error = size && expected[size - 1] == '!';
    const char *path = file_with(contents);
    struct read_options options;
    for (size_t i = seed % stride; options_variant(i, &options); i += stride) {
        options.range_size *= 9; /* for time; the smallest are still as short as a line */
        const char *actual = describe_reading(arena, path, &options);
        if (strncmp(actual, expected, is_error ? size : size + 1) != 0) {
            print_error("seed %lu, variant %zu:\n%.300s\n", (unsigned long)seed, i, actual);
            fail();
        }
    }
    return !is_error;
}

static void small_files(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < CASES(18); seed++) {
        struct arena arena = {0};
        struct generator generator = {.arena = &arena, .random = seed, .family_count = 4};
        struct text_buffer file = random_file(&generator, 20);
        assert_true(compare(&arena, buffer_text(&file), seed, 17));
        arena_release(&arena);
    }
}

static void damaged_files(void **state) {
    (void)state;
    enum { SEEDS = CASES(80) };
    size_t accepted = 0;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct arena arena = {0};
        struct generator generator = {.arena = &arena, .random = seed, .family_count = 2};
        struct text_buffer file = random_file(&generator, 8);
        damage(&generator, &file);
        accepted += compare(&arena, buffer_text(&file), seed, 29);
        arena_release(&arena);
    }
    assert_in_range(accepted, 1, SEEDS - 1);
}

/* Large enough for models to be replaced, and for tables and pages to grow. */
static void a_large_file(void **state) {
    (void)state;
    struct arena arena = {0};
    struct generator generator = {.arena = &arena, .random = 1, .family_count = MOST_FAMILIES};
    struct text_buffer file = random_file(&generator, 3000);
    const char *expected = describe_slowly(&arena, buffer_text(&file));
    const char *path = file_with(buffer_text(&file));
    for (unsigned workers = 1; workers <= 2; workers++) {
        const struct read_options options = options_with_workers(workers);
        assert_true(strcmp(describe_reading(&arena, path, &options), expected) == 0);
    }
    arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_files),
        cmocka_unit_test(damaged_files),
        cmocka_unit_test(a_large_file),
    };
    return cmocka_run_group_tests(tests, start_support, end_support);
}
