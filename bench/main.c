#include "program.h"
#include "run.h"

static const struct command commands[] = {
    {"run", "time the kernels, ingest and a cycle, or one snapshot's cycle", run_command},
};

int main(int argc, char **argv) {
    static const struct program program = {"haggle-bench", "Measures haggle.", commands,
                                           sizeof commands / sizeof *commands};
    return run_program(&program, argc, argv);
}
