#pragma once

#include "tiny_pool.h"

#define BENCH(...)                                                                                 \
    invoke((struct invocation){ARGUMENTS(BENCH_PROGRAM, __VA_ARGS__), .variable = "TMPDIR="        \
                                                                                  "scratch"})
