#include "snapshot_options.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char config_options_help[] =
    "  --config FILE         HTCondor configuration\n"
    "  --set 'KNOB = VALUE'  override a knob; may be repeated\n"
    "  --subsystem NAME      read the configuration as this daemon (default NEGOTIATOR)\n"
    "  --local-name NAME     and with this local name\n"
    "  --allow-commands      let `include command` run its program\n";

const char snapshot_options_help[] =
    "  --slots FILE          condor_status -long\n"
    "  --jobs FILE           condor_q -global -allusers -long\n"
    "  --priorities FILE     condor_userprio -allusers -long -modular\n"
    "  --strict              parse every value, not just those that are read\n"
    "  --threads N           default: one for each processor\n"
    "  --simd SET            scalar, avx2 or avx512; default: the best that there is\n"
    "  --plain-reads         do not try io_uring\n";

static bool start(struct snapshot_options *options, int argc) {
    const char *now = getenv("HAGGLE_NOW");
    *options =
        (struct snapshot_options){.overrides = calloc((size_t)argc + 1, sizeof(const char *))};
    options->load.config.overrides = options->overrides;
    options->load.config.environment = environ;
    options->load.warn = report_warning;
    if (!options->overrides ||
        (now && *now && asprintf(&options->clock, "HAGGLE_NOW = %s", now) < 0)) {
        options->clock = NULL;
        perror("haggle");
        return false;
    }
    if (options->clock) {
        options->overrides[options->load.config.override_count++] = options->clock;
    }
    return true;
}

void snapshot_options_release(struct snapshot_options *options) {
    free(options->overrides);
    free(options->clock);
}

static bool take_threads(const char *command, unsigned *threads) {
    char *end;
    const long count = strtol(optarg, &end, 10);
    if (*end || count < 1 || count > HAGGLE_MAX_THREADS) {
        report_usage(command, "--threads takes a number from 1 to %d, not '%s'", HAGGLE_MAX_THREADS,
                     optarg);
        return false;
    }
    *threads = (unsigned)count;
    return true;
}

static bool take_simd(const char *command, haggle_simd *simd) {
    for (*simd = HAGGLE_SIMD_AUTO; *simd <= HAGGLE_SIMD_AVX512; ++*simd) {
        if (strcasecmp(optarg, haggle_simd_name(*simd)) == 0) {
            return true;
        }
    }
    report_usage(command, "--simd takes scalar, avx2 or avx512, not '%s'", optarg);
    return false;
}

static bool take(struct snapshot_options *options, int option, char **argv) {
    haggle_snapshot_options *load = &options->load;
    switch (option) {
    case OPTION_FORMAT:
        return parse_format(argv[0], optarg, &options->format);
    case OPTION_SLOTS:
        load->slots = optarg;
        return true;
    case OPTION_JOBS:
        load->jobs = optarg;
        return true;
    case OPTION_PRIORITIES:
        load->priorities = optarg;
        return true;
    case OPTION_CONFIG:
        load->config.path = optarg;
        return true;
    case OPTION_SET:
        options->overrides[load->config.override_count++] = optarg;
        return true;
    case OPTION_SUBSYSTEM:
        load->config.subsystem = optarg;
        return true;
    case OPTION_LOCAL_NAME:
        load->config.local_name = optarg;
        return true;
    case OPTION_ALLOW_COMMANDS:
        load->config.allow_commands = true;
        return true;
    case OPTION_THREADS:
        return take_threads(argv[0], &load->threads);
    case OPTION_SIMD:
        return take_simd(argv[0], &load->simd);
    case OPTION_STRICT:
        load->strict = true;
        return true;
    case OPTION_PLAIN_READS:
        load->plain_reads = true;
        return true;
    default:
        report_bad_option(argv[0], option, argv);
        return false;
    }
}

int snapshot_options_parse(struct snapshot_options *options, int argc, char **argv,
                           const struct command_line *line) {
    if (!start(options, argc)) {
        return EXIT_BAD_INPUT;
    }
    for (int option; (option = getopt_long(argc, argv, ":h", line->known, NULL)) != -1;) {
        if (option == 'h') {
            line->print_help();
            return 0;
        }
        if (!(option >= FIRST_OWN_OPTION ? line->take_own(line->own, option, argv[0])
                                         : take(options, option, argv))) {
            return EXIT_BAD_INPUT;
        }
    }
    return CONTINUE;
}

int snapshot_options_take_folder(struct snapshot_options *options, int argc, char **argv) {
    options->load.folder = argv[optind];
    return argc - optind > 1 ? report_usage(argv[0], "one snapshot at a time, but '%s' is a second",
                                            argv[optind + 1])
                             : CONTINUE;
}

int snapshot_options_require(const struct snapshot_options *options, const char *command) {
    const haggle_snapshot_options *load = &options->load;
    return load->folder || (load->slots && load->jobs)
               ? CONTINUE
               : report_usage(command, "name a snapshot's folder, or both --slots and --jobs");
}
