/* haggle snapshot */
#include "cli.h"
#include "haggle/capture.h"

#include <getopt.h>
#include <inttypes.h>

static void print_help(void) {
    fputs(
        "Usage: haggle snapshot FOLDER [OPTION...]\n"
        "Saves a running pool's slots, submitters, queues, priorities and configuration in a new\n"
        "folder, with HTCondor's own tools. Claim ids and other secrets are left out.\n\n"
        "  --pool HOST[:PORT]    the collector to ask; default: that of HTCondor's tools\n"
        "  --anonymize           replace people, hosts and addresses, and drop free text; list\n"
        "                        any match that this changes, with exit status 1\n"
        "  --from SNAPSHOT       anonymize that snapshot instead of a running pool\n",
        stdout);
}

static int parse_options(int argc, char **argv, haggle_capture_options *options) {
    enum { OPTION_POOL = 256, OPTION_ANONYMIZE, OPTION_FROM };
    static const struct option known[] = {
        {"pool", required_argument, NULL, OPTION_POOL},
        {"anonymize", no_argument, NULL, OPTION_ANONYMIZE},
        {"from", required_argument, NULL, OPTION_FROM},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    for (int option; (option = getopt_long(argc, argv, ":h", known, NULL)) != -1;) {
        switch (option) {
        case OPTION_POOL:
            options->pool = optarg;
            break;
        case OPTION_ANONYMIZE:
            options->anonymize = true;
            break;
        case OPTION_FROM:
            options->from = optarg;
            break;
        case 'h':
            print_help();
            return 0;
        default:
            return report_bad_option(argv[0], option, argv);
        }
    }
    if (argc - optind != 1) {
        return report_usage(argv[0], "name one folder for the snapshot");
    }
    if (options->from && (options->pool || !options->anonymize)) {
        return report_usage(argv[0], "--from goes with --anonymize, and not with --pool");
    }
    return CONTINUE;
}

static void print_change(void *context, const haggle_match *before, const haggle_match *after) {
    (void)context;
    const haggle_match *either = before ? before : after;
    print_text(stdout, either->schedd);
    printf("#%" PRId64 ".%" PRId64 " had ", either->cluster, either->proc);
    print_text(stdout, before ? before->slot : "no slot");
    fputs(" and now has ", stdout);
    print_text(stdout, after ? after->slot : "no slot");
    putchar('\n');
}

static const char *plural(size_t count, const char *ending) {
    return count == 1 ? "" : ending;
}

static void print_summary(const char *folder, bool is_anonymized,
                          const haggle_capture_summary *summary) {
    printf("Saved %zu slot%s and %zu job%s in ", summary->slots, plural(summary->slots, "s"),
           summary->jobs, plural(summary->jobs, "s"));
    print_text(stdout, folder);
    puts(".");
    if (summary->changes) {
        printf("Anonymizing changed the match of %zu job%s; the original has %zu match%s.\n",
               summary->changes, plural(summary->changes, "s"), summary->matches,
               plural(summary->matches, "es"));
    } else if (is_anonymized) {
        printf("Anonymized, it gives the same %zu match%s.\n", summary->matches,
               plural(summary->matches, "es"));
    }
}

int snapshot_command(int argc, char **argv) {
    haggle_capture_options options = {.warn = report_warning, .changed = print_change};
    const int status = parse_options(argc, argv, &options);
    if (status != CONTINUE) {
        return status;
    }
    haggle_capture_summary summary;
    haggle_error error;
    if (haggle_capture(argv[optind], &options, &summary, &error) != HAGGLE_OK) {
        return report_error(&error);
    }
    print_summary(argv[optind], options.anonymize, &summary);
    return summary.changes ? EXIT_CHECK_FAILED : 0;
}
