#include "commands.h"
#include "program.h"

static const struct command commands[] = {
    {"generate", "write a seeded pool of any size, or scale a snapshot", generate_command},
    {"run", "time the suite, or one snapshot's cycle", run_command},
    {"compare", "fail if decisions, work, memory or time got worse", compare_command},
    {"wire", "measure any negotiator on a snapshot, with stand-in peers", wire_command},
};

int main(int argc, char **argv) {
    static const struct program program = {"haggle-bench", "Measures matchmaking.", commands,
                                           sizeof commands / sizeof *commands};
    return run_program(&program, argc, argv);
}
