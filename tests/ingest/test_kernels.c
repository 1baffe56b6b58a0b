/* Each vector kernel against its portable twin, on seeded random input. */
#include "ingest/kernels.h"
#include "support.h"

enum { ROUNDS = 20000, MOST = 200, ROOM = MOST + TEXT_PADDING, UNTOUCHED = 0xab };

static const struct ingest_kernels *portable(void) {
    return ingest_kernels(HAGGLE_SIMD_SCALAR);
}

static void random_text(uint64_t *random, char *text) {
    static const char rare[] = {'\n', '\0', '"', '"', '"', '\\', '=', '\xa2'};
    const size_t spacing = 2 + random_below(random, 60);
    for (size_t i = 0; i < ROOM; i++) {
        text[i] = (char)(random_below(random, spacing) ? 'x' : rare[random_below(random, 8)]);
    }
}

static void check_common_prefix(const struct ingest_kernels *kernels, uint64_t *random) {
    char a[ROOM];
    char b[ROOM];
    random_text(random, a);
    memcpy(b, a, ROOM);
    const size_t differs = random_below(random, ROOM);
    b[differs] ^= 1;
    const size_t size = random_below(random, MOST + 1);
    const size_t expected = differs < size ? differs : size;
    assert_int_equal(portable()->common_prefix(a, b, size), expected);
    assert_int_equal(kernels->common_prefix(a, b, size), expected);
}

static void check_measure_line(const struct ingest_kernels *kernels, uint64_t *random) {
    char text[ROOM];
    random_text(random, text);
    const size_t size = random_below(random, MOST + 1);
    const struct line_extent expected = portable()->measure_line(text, size);
    const struct line_extent actual = kernels->measure_line(text, size);
    assert_int_equal(actual.size, expected.size);
    assert_int_equal(actual.equals, expected.equals);
    assert_int_equal(actual.may_be_open, expected.may_be_open);
}

struct test_columns {
    uint32_t arrays[3][ROOM];
};

static struct line_columns columns_of(struct test_columns *columns) {
    return (struct line_columns){columns->arrays[0], columns->arrays[1], columns->arrays[2]};
}

static void check_copy_lines(const struct ingest_kernels *kernels, uint64_t *random) {
    struct test_columns model;
    for (size_t i = 0; i < ROOM; i++) {
        model.arrays[0][i] = (uint32_t)i * 10 + 1 + random_below(random, 10);
        model.arrays[1][i] = random_below(random, UINT32_MAX);
        model.arrays[2][i] = random_below(random, UINT32_MAX);
    }
    const uint32_t count = random_below(random, MOST);
    model.arrays[0][count] = NO_MORE_LINES;
    model.arrays[0][count + 1] = 0; /* what follows the end means nothing */
    const uint32_t from = random_below(random, count + 1);
    const uint32_t to = random_below(random, 20);
    const uint32_t limit = random_below(random, MOST * 10);
    const uint32_t shift = random_below(random, 100) - 50;

    struct test_columns expected;
    struct test_columns actual;
    memset(&actual, UNTOUCHED, sizeof actual);
    expected = actual;
    const struct line_columns in = columns_of(&model);
    const struct line_columns out[] = {columns_of(&expected), columns_of(&actual)};
    const uint32_t copied = portable()->copy_lines(&out[0], to, &in, from, limit, shift);
    assert_int_equal(kernels->copy_lines(&out[1], to, &in, from, limit, shift), copied);
    for (size_t i = 0; i < 3; i++) {
        memcpy(&actual.arrays[i][to + copied], &expected.arrays[i][to + copied],
               ARRAY_PADDING * sizeof(uint32_t));
    }
    assert_memory_equal(&actual, &expected, sizeof actual);
}

static void check_find_changes(const struct ingest_kernels *kernels, uint64_t *random) {
    line_id base[ROOM];
    line_id lines[ROOM];
    const size_t spacing = 1 + random_below(random, 20);
    for (size_t i = 0; i < ROOM; i++) {
        base[i] = random_below(random, UINT32_MAX);
        lines[i] = random_below(random, spacing) ? base[i] : ~base[i];
    }
    const uint32_t count = random_below(random, MOST);
    struct line_change expected[ROOM];
    struct line_change actual[ROOM];
    memset(actual, UNTOUCHED, sizeof actual);
    const uint32_t found = portable()->find_changes(expected, base, lines, count);
    assert_int_equal(kernels->find_changes(actual, base, lines, count), found);
    assert_memory_equal(actual, expected, found * sizeof *actual);
    assert_int_equal(actual[found + ARRAY_PADDING].position, UNTOUCHED * 0x01010101U);
}

static void check_level(haggle_simd simd) {
    if (haggle_simd_best() < simd) {
        skip();
    }
    const struct ingest_kernels *kernels = ingest_kernels(simd);
    assert_ptr_not_equal(kernels, portable());
    uint64_t random = 1;
    for (int round = 0; round < ROUNDS; round++) {
        check_common_prefix(kernels, &random);
        check_measure_line(kernels, &random);
        check_copy_lines(kernels, &random);
        check_find_changes(kernels, &random);
    }
}

static void avx2(void **state) {
    (void)state;
    check_level(HAGGLE_SIMD_AVX2);
}

static void avx512(void **state) {
    (void)state;
    check_level(HAGGLE_SIMD_AVX512);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(avx2), cmocka_unit_test(avx512)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
