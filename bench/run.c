/* haggle-bench run */
#include "run.h"

#include "cli.h"
#include "scratch_pool.h"
#include "snapshot_options.h"
#include "suite.h"

#include <stdlib.h>

enum { MAX_REPETITIONS = 1000, MAX_SECONDS = 3600 };
enum { OPTION_OUT = FIRST_OWN_OPTION, OPTION_FILTER, OPTION_REPETITIONS, OPTION_MIN_TIME };

struct run_options {
    struct snapshot_options snapshot;
    struct harness_options harness;
    const char *out, *filter;
};

static void print_help(void) {
    fputs("Usage: haggle-bench run [SNAPSHOT] [OPTION...]\n"
          "Times one cycle on SNAPSHOT. Without one, times ingest and each kernel at each\n"
          "instruction set, and a cycle, on a synthetic pool.\n\n"
          "  --out FILE            also write the results as Google Benchmark's JSON\n"
          "  --filter REGEX        only the benchmarks whose names match\n"
          "  --threads N           default: one for each processor\n"
          "  --repetitions N       of each benchmark (default 1); more add a median and spread\n"
          "  --min-time SECONDS    of each repetition (default 0.5)\n",
          stdout);
}

static bool take_repetitions(const char *command, unsigned *repetitions) {
    char *end;
    const long count = strtol(optarg, &end, 10);
    if (*end || count < 1 || count > MAX_REPETITIONS) {
        report_usage(command, "--repetitions takes a number from 1 to %d, not '%s'",
                     MAX_REPETITIONS, optarg);
        return false;
    }
    *repetitions = (unsigned)count;
    return true;
}

static bool take_min_time(const char *command, double *seconds) {
    char *end;
    *seconds = strtod(optarg, &end);
    if (*end || !(*seconds > 0 && *seconds <= MAX_SECONDS)) {
        report_usage(command, "--min-time takes seconds, above 0 and up to %d, not '%s'",
                     MAX_SECONDS, optarg);
        return false;
    }
    return true;
}

static bool take_option(void *own, int option, const char *command) {
    struct run_options *options = own;
    switch (option) {
    case OPTION_OUT:
        options->out = optarg;
        return true;
    case OPTION_FILTER:
        options->filter = optarg;
        return true;
    case OPTION_REPETITIONS:
        return take_repetitions(command, &options->harness.repetitions);
    default:
        return take_min_time(command, &options->harness.min_seconds);
    }
}

static int parse_options(int argc, char **argv, struct run_options *options) {
    static const struct option known[] = {
        {"out", required_argument, NULL, OPTION_OUT},
        {"filter", required_argument, NULL, OPTION_FILTER},
        {"threads", required_argument, NULL, OPTION_THREADS},
        {"repetitions", required_argument, NULL, OPTION_REPETITIONS},
        {"min-time", required_argument, NULL, OPTION_MIN_TIME},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    const int status =
        snapshot_options_parse(&options->snapshot, argc, argv,
                               &(struct command_line){known, print_help, take_option, options});
    return status == CONTINUE ? snapshot_options_take_folder(&options->snapshot, argc, argv)
                              : status;
}

static void add_all(struct suite *suite, const haggle_snapshot_options *pool) {
    for (haggle_simd simd = HAGGLE_SIMD_SCALAR; !pool->folder && simd <= haggle_simd_best();
         simd++) {
        add_match_kernels(suite, simd);
        add_ingest_kernels(suite, simd);
        add_ingest(suite, pool, simd);
    }
    add_cycle(suite, pool);
}

static bool choose_benchmarks(struct suite *suite, const struct run_options *options) {
    regex_t filter;
    if (options->filter && regcomp(&filter, options->filter, REG_EXTENDED | REG_NOSUB) != 0) {
        report_usage("run", "--filter takes a regular expression, not '%s'", options->filter);
        return false;
    }
    suite->filter = options->filter ? &filter : NULL;
    add_all(suite, &options->snapshot.load);
    suite->filter = NULL;
    if (options->filter) {
        regfree(&filter);
    }
    if (!suite->measurements.count) {
        report_usage("run", "no benchmark's name matches '%s'", options->filter);
    }
    return suite->measurements.count > 0;
}

/* An untimed load, which finds bad input, gives its warnings once and fills the page cache. */
static bool describe_pool(haggle_snapshot_options *pool) {
    haggle_snapshot *snapshot;
    haggle_error error;
    if (haggle_snapshot_load(pool, &snapshot, &error) != HAGGLE_OK) {
        report_error(&error);
        return false;
    }
    pool->warn = NULL;
    const haggle_snapshot_summary *summary = haggle_snapshot_describe(snapshot);
    char threads[16];
    snprintf(threads, sizeof threads, "%u", summary->threads);
    harness_describe("haggle_release", haggle_version());
    harness_describe("haggle_threads", threads);
    harness_describe("haggle_simd", haggle_simd_name(summary->simd));
    harness_describe("haggle_reader", summary->used_io_uring ? "io_uring" : "plain");
    harness_describe("haggle_pool", pool->folder ? "snapshot" : "synthetic");
    haggle_snapshot_destroy(snapshot);
    return true;
}

static bool measure(const struct suite *suite, struct run_options *options) {
    static const char action[] = "write the results";
    FILE *json = options->harness.json = options->out ? fopen(options->out, "w") : NULL;
    if (options->out && !json) {
        report_system_error(options->out, action);
        return false;
    }
    const bool succeeded =
        harness_run(suite->measurements.items, suite->measurements.count, &options->harness);
    return (!json || close_output(json, options->out, action)) && succeeded;
}

static int run(struct run_options *options) {
    haggle_snapshot_options *pool = &options->snapshot.load;
    struct suite suite = {0};
    const bool succeeded = choose_benchmarks(&suite, options) &&
                           (pool->folder || scratch_pool_write(pool)) && describe_pool(pool) &&
                           measure(&suite, options);
    arena_release(&suite.arena);
    return succeeded ? 0 : EXIT_BAD_INPUT;
}

int run_command(int argc, char **argv) {
    struct run_options options = {.harness = {.repetitions = 1, .min_seconds = 0.5}};
    int status = parse_options(argc, argv, &options);
    status = status == CONTINUE ? run(&options) : status;
    snapshot_options_release(&options.snapshot);
    return status;
}
