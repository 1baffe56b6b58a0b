/* The matcher's kernels. An iteration is one call, through the table as the matcher calls it. */
#include "match/kernels.h"
#include "random.h"
#include "suite.h"

/* Enough that branches on the data cannot be learnt, and few enough to stay in the second cache. */
enum { BATCHES = 256 };

struct operands {
    _Alignas(CACHE_LINE) union lane integers[LANES];
    union lane reals[LANES], out[LANES];
    uint64_t mask;
};

typedef void kernel_call(const struct kernels *kernels, struct operands *a,
                         const struct operands *b);

struct workload {
    const struct kernels *kernels;
    struct operands *batches;
};

/* Inlined into each benchmark, so that `call` costs nothing of its own. */
static inline bool repeat(kernel_call *call, const struct workload *work, uint64_t iterations,
                          struct tally *tally) {
    for (uint64_t i = 0; i < iterations; i++) {
        call(work->kernels, &work->batches[i % BATCHES], &work->batches[(i + 1) % BATCHES]);
    }
    tally->items = LANES;
    return true;
}

#define KERNEL(name, ...)                                                                          \
    static void call_##name(const struct kernels *kernels, struct operands *a,                     \
                            __attribute__((unused)) const struct operands *b) {                    \
        kernels->name(__VA_ARGS__);                                                                \
    }                                                                                              \
    static bool name(const void *work, uint64_t iterations, struct tally *tally) {                 \
        return repeat(call_##name, work, iterations, tally);                                       \
    }

KERNEL(compare_integers, OP_LESS_EQUAL, a->integers, b->integers)
KERNEL(compare_reals, OP_LESS_EQUAL, a->reals, b->reals)
KERNEL(combine_integers, OP_MULTIPLY, a->integers, b->integers, a->out)
KERNEL(combine_reals, OP_MULTIPLY, a->reals, b->reals, a->out)
KERNEL(to_reals, a->integers, a->mask, 0, a->out)
KERNEL(round_to_floats, a->reals)
KERNEL(fill, a->mask, b->integers[0], a->out)
KERNEL(blend, a->mask, b->integers, a->out)
KERNEL(greatest, a->mask, a->reals)

static struct operands *random_batches(struct arena *arena) {
    struct operands *batches = arena_aligned(arena, BATCHES * sizeof *batches);
    uint64_t random = 1;
    for (struct operands *batch = batches; batch < batches + BATCHES; batch++) {
        *batch = (struct operands){.mask = random_next(&random) | 1};
        for (unsigned lane = 0; lane < LANES; lane++) {
            batch->integers[lane].integer = random_below(&random, 1 << 20);
            batch->reals[lane].real = random_below(&random, 1 << 20) / 8.0;
        }
    }
    return batches;
}

void add_match_kernels(struct suite *suite, haggle_simd simd) {
    static const struct measurement all[] = {
        {"compare_integers", .run = compare_integers},
        {"compare_reals", .run = compare_reals},
        {"combine_integers", .run = combine_integers},
        {"combine_reals", .run = combine_reals},
        {"to_reals", .run = to_reals},
        {"round_to_floats", .run = round_to_floats},
        {"fill", .run = fill},
        {"blend", .run = blend},
        {"greatest", .run = greatest},
    };
    struct workload *work = ARENA_NEW(&suite->arena, struct workload);
    *work = (struct workload){kernels_for(simd), random_batches(&suite->arena)};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        suite_add(suite, "kernel", all[i].name, simd,
                  (struct measurement){.run = all[i].run, .argument = work});
    }
}
