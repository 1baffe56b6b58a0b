/* haggle diff */
#include "diff_report.h"
#include "snapshot_options.h"

#include <stdlib.h>

struct diff_options {
    struct snapshot_options both;
    const char **new_sets;
    size_t new_set_count;
    const char *new_folder, *new_config, *log;
    size_t cycle;
    bool ignore_ties;
};

enum {
    OPTION_NEW_CONFIG = FIRST_OWN_OPTION,
    OPTION_NEW_SET,
    OPTION_MATCH_LOG,
    OPTION_CYCLE,
    OPTION_IGNORE_TIES,
};

static void print_help(void) {
    printf("Usage: haggle diff OLD NEW [OPTION...]\n"
           "       haggle diff SNAPSHOT --new-config FILE | --new-set 'KNOB = VALUE' [OPTION...]\n"
           "       haggle diff SNAPSHOT --match-log FILE [--cycle N] [OPTION...]\n"
           "Compares two cycles: who gains and loses, with ties told apart from disagreements.\n"
           "Exit status 1 if they differ.\n\n"
           "  --new-config FILE     the new side's configuration\n"
           "  --new-set 'KNOB = VALUE'  override a knob on the new side; may be repeated\n"
           "  --match-log FILE      the new side is a real negotiator's MatchLog or NegotiatorLog\n"
           "  --cycle N             of that log, counted from 1; default: the last\n"
           "  --ignore-ties         exit with status 0 if all differences are ties\n"
           "  --format FORMAT       table (a summary; the default), tsv (a row a job) or json\n\n"
           "For both sides:\n%s%s",
           snapshot_options_help, config_options_help);
}

static bool take_cycle(const char *command, size_t *cycle) {
    char *end;
    const long number = strtol(optarg, &end, 10);
    if (*end || number < 1) {
        report_usage(command, "--cycle takes a number from 1 up, not '%s'", optarg);
        return false;
    }
    *cycle = (size_t)number;
    return true;
}

static bool take_option(void *own, int option, const char *command) {
    struct diff_options *options = own;
    switch (option) {
    case OPTION_NEW_CONFIG:
        options->new_config = optarg;
        return true;
    case OPTION_NEW_SET:
        options->new_sets[options->new_set_count++] = optarg;
        return true;
    case OPTION_MATCH_LOG:
        options->log = optarg;
        return true;
    case OPTION_CYCLE:
        return take_cycle(command, &options->cycle);
    default:
        options->ignore_ties = true;
        return true;
    }
}

static int check_sides(const char *command, const struct diff_options *options) {
    const bool has_new = options->new_folder || options->new_config || options->new_set_count;
    if (snapshot_options_require(&options->both, command) != CONTINUE) {
        return EXIT_BAD_INPUT;
    }
    if (has_new == (options->log != NULL)) {
        return report_usage(command, "compare it either with a second snapshot or configuration "
                                     "(--new-config, --new-set), or with a --match-log");
    }
    return options->cycle && !options->log ? report_usage(command, "--cycle needs --match-log")
                                           : CONTINUE;
}

static int parse_options(int argc, char **argv, struct diff_options *options) {
    static const struct option known[] = {
        SNAPSHOT_OPTIONS,
        {"new-config", required_argument, NULL, OPTION_NEW_CONFIG},
        {"new-set", required_argument, NULL, OPTION_NEW_SET},
        {"match-log", required_argument, NULL, OPTION_MATCH_LOG},
        {"cycle", required_argument, NULL, OPTION_CYCLE},
        {"ignore-ties", no_argument, NULL, OPTION_IGNORE_TIES},
        {0},
    };
    const int status =
        snapshot_options_parse(&options->both, argc, argv,
                               &(struct command_line){known, print_help, take_option, options});
    if (status != CONTINUE) {
        return status;
    }
    if (argc - optind > 2) {
        return report_usage(argv[0], "two snapshots at most, but '%s' is a third",
                            argv[optind + 2]);
    }
    options->both.load.folder = argv[optind];
    options->new_folder = argv[optind] ? argv[optind + 1] : NULL;
    return check_sides(argv[0], options);
}

/* Its own overrides go after the shared ones, where the old side does not count them. */
static haggle_snapshot_options new_side(const struct diff_options *options) {
    haggle_snapshot_options load = options->both.load;
    load.folder = options->new_folder ? options->new_folder : load.folder;
    load.config.path = options->new_config ? options->new_config : load.config.path;
    for (size_t i = 0; i < options->new_set_count; i++) {
        options->both.overrides[load.config.override_count++] = options->new_sets[i];
    }
    return load;
}

static haggle_status compare(const struct diff_options *options, haggle_snapshot *old,
                             haggle_diff **diff, haggle_error *error) {
    if (options->log) {
        return haggle_diff_match_log(old, options->log, options->cycle, diff, error);
    }
    const haggle_snapshot_options load = new_side(options);
    haggle_snapshot *new;
    haggle_status status = haggle_snapshot_load(&load, &new, error);
    status = status == HAGGLE_OK ? haggle_diff_snapshots(old, new, diff, error) : status;
    haggle_snapshot_destroy(new);
    return status;
}

static int conclude(const struct diff_options *options, const haggle_diff_report *report) {
    if (!print_diff(report, options->both.format)) {
        return EXIT_BAD_INPUT;
    }
    return report->difference_count > (options->ignore_ties ? report->tie_count : 0)
               ? EXIT_CHECK_FAILED
               : 0;
}

static int run(const struct diff_options *options) {
    haggle_snapshot *old;
    haggle_diff *diff = NULL;
    haggle_error error;
    const bool compared = haggle_snapshot_load(&options->both.load, &old, &error) == HAGGLE_OK &&
                          compare(options, old, &diff, &error) == HAGGLE_OK;
    const int status =
        compared ? conclude(options, haggle_diff_describe(diff)) : report_error(&error);
    haggle_diff_destroy(diff);
    haggle_snapshot_destroy(old);
    return status;
}

int diff_command(int argc, char **argv) {
    struct diff_options options = {.new_sets = calloc((size_t)argc, sizeof(const char *))};
    if (!options.new_sets) {
        return report_system_error(NULL, "start");
    }
    int status = parse_options(argc, argv, &options);
    status = status == CONTINUE ? run(&options) : status;
    snapshot_options_release(&options.both);
    free(options.new_sets);
    return status;
}
