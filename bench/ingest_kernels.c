/* The reader's kernels. An iteration takes one ad, of the size of a real slot's. */
#include "ingest/kernels.h"
#include "random.h"
#include "suite.h"

enum { LINES = 256, MAX_NAME = 24, MAX_VALUE = 40, LINES_PER_CHANGE = 16 };
enum { MAX_TEXT = LINES * (MAX_NAME + MAX_VALUE + 4) };

struct workload {
    const struct ingest_kernels *kernels;
    char *text, *twin;
    uint32_t size;
    struct line_columns lines, copy;
    line_id *base;
    struct line_change *changes;
};

static bool common_prefix(const void *argument, uint64_t iterations, struct tally *tally) {
    const struct workload *work = argument;
    while (iterations--) {
        tally->bytes = work->kernels->common_prefix(work->text, work->twin, work->size);
    }
    return true;
}

static bool measure_line(const void *argument, uint64_t iterations, struct tally *tally) {
    const struct workload *work = argument;
    while (iterations--) {
        for (size_t at = 0; at < work->size;) {
            at += work->kernels->measure_line(work->text + at, work->size - at).size + 1;
        }
    }
    tally->bytes = work->size;
    return true;
}

static bool copy_lines(const void *argument, uint64_t iterations, struct tally *tally) {
    const struct workload *work = argument;
    while (iterations--) {
        tally->items = work->kernels->copy_lines(&work->copy, 0, &work->lines, 0, work->size, 1);
    }
    return true;
}

static bool find_changes(const void *argument, uint64_t iterations, struct tally *tally) {
    const struct workload *work = argument;
    while (iterations--) {
        work->kernels->find_changes(work->changes, work->base, work->lines.lines, LINES);
    }
    tally->items = LINES;
    return true;
}

static uint32_t *new_column(struct arena *arena) {
    return ARENA_ARRAY(arena, uint32_t, LINES + 1 + ARRAY_PADDING);
}

static struct line_columns new_columns(struct arena *arena) {
    return (struct line_columns){new_column(arena), new_column(arena), new_column(arena)};
}

static void write_ad(struct workload *work) {
    uint64_t random = 1;
    for (uint32_t line = 0; line < LINES; line++) {
        const int name = 1 + (int)random_below(&random, MAX_NAME - 1);
        const int value = 1 + (int)random_below(&random, MAX_VALUE);
        work->size +=
            (uint32_t)sprintf(work->text + work->size, "A%0*d = %0*d\n", name, 0, value, 1);
        work->lines.ends[line] = work->size;
        work->lines.names[line] = work->lines.lines[line] = line;
        work->base[line] = line + (random_below(&random, LINES_PER_CHANGE) == 0);
    }
    work->lines.ends[LINES] = NO_MORE_LINES;
    memcpy(work->twin, work->text, work->size);
}

void add_ingest_kernels(struct suite *suite, haggle_simd simd) {
    static const struct measurement all[] = {
        {"common_prefix", .run = common_prefix},
        {"measure_line", .run = measure_line},
        {"copy_lines", .run = copy_lines},
        {"find_changes", .run = find_changes},
    };
    struct arena *arena = &suite->arena;
    struct workload *work = ARENA_NEW(arena, struct workload);
    *work = (struct workload){
        .kernels = ingest_kernels(simd),
        .text = ARENA_ARRAY(arena, char, MAX_TEXT + TEXT_PADDING),
        .twin = ARENA_ARRAY(arena, char, MAX_TEXT + TEXT_PADDING),
        .lines = new_columns(arena),
        .copy = new_columns(arena),
        .base = new_column(arena),
        .changes = ARENA_ARRAY(arena, struct line_change, LINES + ARRAY_PADDING),
    };
    write_ad(work);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        suite_add(suite, "kernel", all[i].name, simd,
                  (struct measurement){.run = all[i].run, .argument = work});
    }
}
