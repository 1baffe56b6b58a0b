/* haggle explain */
#include "explain_report.h"
#include "snapshot_options.h"

#include <unistd.h>

struct explain_options {
    struct snapshot_options snapshot;
    const char *job, *host;
};

static void print_help(void) {
    printf(
        "Usage: haggle explain SNAPSHOT [JOB] [OPTION...]\n"
        "Says why JOB (cluster.proc, or schedd#cluster.proc) does or does not start, and what "
        "would\n"
        "start it. Without a job, sums up the whole queue by cause.\n\n"
        "  --host FILE           say what the slots in FILE would run if they joined the pool\n"
        "  --format FORMAT       table (the default), tsv or json (a verdict for each job)\n%s%s",
        snapshot_options_help, config_options_help);
}

static int take_operands(int argc, char **argv, struct explain_options *options) {
    haggle_snapshot_options *load = &options->snapshot.load;
    const bool has_files = load->slots && load->jobs;
    if (optind < argc && !(has_files && argc - optind == 1 && access(argv[optind], F_OK) != 0)) {
        load->folder = argv[optind++];
    }
    options->job = optind < argc ? argv[optind++] : NULL;
    if (optind < argc) {
        return report_usage(argv[0], "one job at a time, but '%s' is a second", argv[optind]);
    }
    if (options->job && options->host) {
        return report_usage(argv[0], "name a job or --host, not both");
    }
    return snapshot_options_require(&options->snapshot, argv[0]);
}

static bool take_host(void *options, int option, const char *command) {
    (void)option;
    (void)command;
    ((struct explain_options *)options)->host = optarg;
    return true;
}

static int parse_options(int argc, char **argv, struct explain_options *options) {
    static const struct option known[] = {
        SNAPSHOT_OPTIONS, {"host", required_argument, NULL, FIRST_OWN_OPTION}, {0}};
    const int status =
        snapshot_options_parse(&options->snapshot, argc, argv,
                               &(struct command_line){known, print_help, take_host, options});
    return status == CONTINUE ? take_operands(argc, argv, options) : status;
}

static int explain(const struct explain_options *options, haggle_snapshot *snapshot) {
    haggle_explanation *explanation = NULL;
    haggle_verdicts *verdicts = NULL;
    size_t able = 0;
    haggle_error error;
    const haggle_status status =
        options->job    ? haggle_explain_job(snapshot, options->job, &explanation, &error)
        : options->host ? haggle_explain_host(snapshot, options->host, &verdicts, &able, &error)
                        : haggle_explain_queue(snapshot, &verdicts, &error);
    if (status != HAGGLE_OK) {
        return report_error(&error);
    }
    const bool printed = options->job    ? print_explanation(explanation, options->snapshot.format)
                         : options->host ? print_host(verdicts, able, options->snapshot.format)
                                         : print_queue(verdicts, options->snapshot.format);
    haggle_explanation_destroy(explanation);
    haggle_verdicts_destroy(verdicts);
    return printed ? 0 : EXIT_BAD_INPUT;
}

int explain_command(int argc, char **argv) {
    struct explain_options options = {0};
    haggle_snapshot *snapshot = NULL;
    haggle_error error;
    int status = parse_options(argc, argv, &options);
    if (status == CONTINUE) {
        status = haggle_snapshot_load(&options.snapshot.load, &snapshot, &error) == HAGGLE_OK
                     ? explain(&options, snapshot)
                     : report_error(&error);
    }
    haggle_snapshot_destroy(snapshot);
    snapshot_options_release(&options.snapshot);
    return status;
}
