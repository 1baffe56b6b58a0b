/* haggle match */
#include "cli.h"
#include "match_report.h"
#include "snapshot_options.h"

struct match_options {
    struct snapshot_options snapshot;
    enum format format;
    const char *statistics;
};

enum { CONTINUE = -1 };

static void print_help(void) {
    printf(
        "Usage: haggle match SNAPSHOT [OPTION...]\n"
        "Decides one negotiation cycle as HTCondor would. SNAPSHOT is a folder with slots.ads,\n"
        "jobs.ads and perhaps priorities.ads and pool.conf; options can name the files instead.\n\n"
        "  --format FORMAT       table (a summary; the default), tsv (a row a match) or json "
        "(both)\n"
        "  --stats FILE          write times and counts as JSON\n%s%s",
        snapshot_options_help, config_options_help);
}

static int parse_options(int argc, char **argv, struct match_options *options) {
    enum { OPTION_FORMAT = FIRST_OWN_OPTION, OPTION_STATS };
    static const struct option known[] = {
        SNAPSHOT_OPTIONS,
        {"format", required_argument, NULL, OPTION_FORMAT},
        {"stats", required_argument, NULL, OPTION_STATS},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    for (int option; (option = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        if (option == 'h') {
            print_help();
            return 0;
        }
        if (option == OPTION_STATS) {
            options->statistics = optarg;
        } else if (option == OPTION_FORMAT
                       ? !parse_format(argv[0], optarg, &options->format)
                       : !snapshot_options_take(&options->snapshot, option, argv)) {
            return EXIT_BAD_INPUT;
        }
    }
    haggle_snapshot_options *load = &options->snapshot.load;
    load->folder = argv[optind];
    if (argc - optind > 1) {
        return report_usage(argv[0], "one snapshot at a time, but '%s' is a second",
                            argv[optind + 1]);
    }
    if (!load->folder && !(load->slots && load->jobs)) {
        return report_usage(argv[0], "name a snapshot's folder, or both --slots and --jobs");
    }
    return CONTINUE;
}

static bool write_statistics(const char *path, const haggle_snapshot *snapshot,
                             const haggle_cycle *cycle) {
    FILE *file = fopen(path, "w");
    const bool written = file && print_json(file, statistics_as_json(snapshot, cycle));
    return close_output(file, path, "write the statistics") && written;
}

static int report(const struct match_options *options, const haggle_snapshot *snapshot,
                  const haggle_cycle *cycle) {
    if (options->statistics && !write_statistics(options->statistics, snapshot, cycle)) {
        return EXIT_BAD_INPUT;
    }
    if (options->format == FORMAT_JSON) {
        return print_json(stdout, cycle_as_json(snapshot, cycle)) ? 0 : EXIT_BAD_INPUT;
    }
    if (options->format == FORMAT_TSV) {
        print_matches(cycle);
    } else {
        print_summary(snapshot, cycle);
    }
    return 0;
}

static int run(const struct match_options *options) {
    haggle_snapshot *snapshot = NULL;
    haggle_cycle *cycle = NULL;
    haggle_error error;
    const bool decided =
        haggle_snapshot_load(&options->snapshot.load, &snapshot, &error) == HAGGLE_OK &&
        haggle_cycle_run(snapshot, &cycle, &error) == HAGGLE_OK;
    const int status = decided ? report(options, snapshot, cycle) : report_error(&error);
    haggle_cycle_destroy(cycle);
    haggle_snapshot_destroy(snapshot);
    return status;
}

int match_command(int argc, char **argv) {
    struct match_options options = {0};
    int status = snapshot_options_init(&options.snapshot, argc)
                     ? parse_options(argc, argv, &options)
                     : EXIT_BAD_INPUT;
    status = status == CONTINUE ? run(&options) : status;
    snapshot_options_release(&options.snapshot);
    return status;
}
