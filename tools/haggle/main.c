#include "cli.h"

#include <errno.h>
#include <string.h>

static const struct command {
    const char *name, *purpose;
    int (*run)(int argc, char **argv);
} commands[] = {
    {"match", "decide one negotiation cycle on a snapshot of a pool", match_command},
    //{"eval", "evaluate a ClassAd expression", eval_command},
};

enum { COMMANDS = sizeof commands / sizeof *commands };

static void print_help(FILE *stream) {
    fputs("Usage: haggle COMMAND [OPTION...]\n"
          "Makes the decisions of HTCondor's negotiator, fast.\n\n",
          stream);
    for (size_t i = 0; i < COMMANDS; i++) {
        fprintf(stream, "  %-10s%s\n", commands[i].name, commands[i].purpose);
    }
    fputs("\n'haggle COMMAND --help' describes a command; 'haggle --version' gives the release.\n"
          "Exit status: 0 done, 1 a check failed, 2 bad usage or input.\n",
          stream);
}

static int dispatch(int argc, char **argv) {
    if (argc < 2) {
        print_help(stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_help(stdout);
        return 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("haggle %s\n", haggle_version());
        return 0;
    }
    for (size_t i = 0; i < COMMANDS; i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            return commands[i].run(argc - 1, argv + 1);
        }
    }
    return report_usage("", "unknown command '%s'", argv[1]);
}

int main(int argc, char **argv) {
    const int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "haggle: cannot write the result: %s\n", strerror(errno));
        return EXIT_BAD_INPUT;
    }
    return status;
}
