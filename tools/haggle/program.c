#include "program.h"

#include "cli.h"

#include <string.h>

static void print_help(const struct program *program, FILE *stream) {
    fprintf(stream, "Usage: %s COMMAND [OPTION...]\n%s\n\n", program->name, program->purpose);
    for (size_t i = 0; i < program->command_count; i++) {
        fprintf(stream, "  %-10s%s\n", program->commands[i].name, program->commands[i].purpose);
    }
    fprintf(stream,
            "\n'%s COMMAND --help' describes a command; '%s --version' gives the release.\n"
            "Exit status: 0 done, 1 a check failed, 2 bad usage or input.\n",
            program->name, program->name);
}

static int dispatch(const struct program *program, int argc, char **argv) {
    if (argc < 2) {
        print_help(program, stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_help(program, stdout);
        return 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("%s %s\n", program->name, haggle_version());
        return 0;
    }
    for (size_t i = 0; i < program->command_count; i++) {
        if (strcmp(argv[1], program->commands[i].name) == 0) {
            return program->commands[i].run(argc - 1, argv + 1);
        }
    }
    return report_usage("", "unknown command '%s'", argv[1]);
}

int run_program(const struct program *program, int argc, char **argv) {
    const int status = dispatch(program, argc, argv);
    return fflush(stdout) == 0 && !ferror(stdout) ? status
                                                  : report_system_error(NULL, "write the result");
}
