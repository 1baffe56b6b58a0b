#include "arguments.h"

#include "base/error.h"

#include <getopt.h>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>

const char usage_text[] =
    "Usage: haggle_negotiator [OPTION]...\n"
    "Matches an HTCondor pool's jobs to its slots, in place of condor_negotiator.\n"
    "\n"
    "  --check               say whether this pool's configuration is fully supported\n"
    "  --shadow              run beside the pool's negotiator, read-only, and compare\n"
    "  --cycles N            exit after N cycles\n"
    "  --set 'KNOB = VALUE'  override a knob\n"
    "\n"
    "As for HTCondor's daemons:\n"
    "  -f, -b                run in the foreground (the default), or in the background\n"
    "  -t                    log to standard error\n"
    "  -c FILE               read this configuration, not the one that CONDOR_CONFIG names\n"
    "  -local-name NAME      let NAME.KNOB override KNOB\n"
    "  -name NAME            advertise this name\n"
    "  -l FOLDER             use this as LOG\n"
    "  -a SUFFIX             add .SUFFIX to the log's name\n"
    "  -p PORT               listen on this port\n"
    "  -sock NAME            listen behind the shared port under this name\n"
    "  -pidfile FILE         write the process id here\n"
    "  -k FILE               shut down the process whose id is in FILE\n"
    "  -r MINUTES            shut down after this long\n"
    "  -v, --help            print the version, or this text\n"
    "\n"
    "Exit status: 0 done, 1 the check failed or shadow mode found a fault, 2 bad usage or\n"
    "configuration.\n";

enum { CHECK = 256, SHADOW, CYCLES, SET, LOCAL_NAME, SOCKET_NAME, PID_FILE, UNSUPPORTED };

static const struct option options[] = {
    {"check", no_argument, NULL, CHECK},
    {"shadow", no_argument, NULL, SHADOW},
    {"cycles", required_argument, NULL, CYCLES},
    {"set", required_argument, NULL, SET},
    {"append", required_argument, NULL, 'a'},
    {"background", no_argument, NULL, 'b'},
    {"config", required_argument, NULL, 'c'},
    {"foreground", no_argument, NULL, 'f'},
    {"help", no_argument, NULL, 'h'},
    {"kill", required_argument, NULL, 'k'},
    {"local-name", required_argument, NULL, LOCAL_NAME},
    {"log", required_argument, NULL, 'l'},
    {"name", required_argument, NULL, 'n'},
    {"pidfile", required_argument, NULL, PID_FILE},
    {"port", required_argument, NULL, 'p'},
    {"quiet", no_argument, NULL, 'q'},
    {"runfor", required_argument, NULL, 'r'},
    {"sock", required_argument, NULL, SOCKET_NAME},
    {"terminal", no_argument, NULL, 't'},
    {"version", no_argument, NULL, 'v'},
    {"a2", no_argument, NULL, UNSUPPORTED},
    {"dynamic", no_argument, NULL, UNSUPPORTED},
    {"ld", no_argument, NULL, UNSUPPORTED},
    {"z", no_argument, NULL, UNSUPPORTED},
    {0},
};

static bool take_number(const char *what, long least, long most, long *number,
                        haggle_error *error) {
    char *end;
    *number = strtol(optarg, &end, 10);
    return (end > optarg && !*end && *number >= least && *number <= most) ||
           fail(error, NULL, 0, "%s must be a number from %ld to %ld, not \"%s\"", what, least,
                most, optarg);
}

static bool take_mode(struct arguments *arguments, enum mode mode, haggle_error *error) {
    const bool is_first = arguments->mode == MODE_NEGOTIATE || arguments->mode == mode;
    arguments->mode = mode;
    return is_first || mode >= MODE_HELP ||
           fail(error, NULL, 0, "give only one of --check, --shadow and -k");
}

static const char **string_of(struct arguments *arguments, int option) {
    switch (option) {
    case 'a':
        return &arguments->log_suffix;
    case 'c':
        return &arguments->config_file;
    case 'l':
        return &arguments->log_folder;
    case 'n':
        return &arguments->name;
    case LOCAL_NAME:
        return &arguments->local_name;
    case SOCKET_NAME:
        return &arguments->socket_name;
    default:
        return &arguments->pid_file;
    }
}

static bool take(struct arguments *arguments, int option, const char *word, haggle_error *error) {
    switch (option) {
    case CHECK:
        return take_mode(arguments, MODE_CHECK, error);
    case SHADOW:
        return take_mode(arguments, MODE_SHADOW, error);
    case 'h':
        return take_mode(arguments, MODE_HELP, error);
    case 'v':
        return take_mode(arguments, MODE_VERSION, error);
    case 'k':
        arguments->pid_file = optarg;
        return take_mode(arguments, MODE_KILL, error);
    case CYCLES:
        return take_number("the count of cycles", 1, INT_MAX, &arguments->cycles, error);
    case SET:
        if (arguments->override_count == MAX_OVERRIDES) {
            return fail(error, NULL, 0, "--set may be given at most %d times", MAX_OVERRIDES);
        }
        arguments->overrides[arguments->override_count++] = optarg;
        return true;
    case 'p':
        return take_number("the port", 0, UINT16_MAX, &arguments->port, error);
    case 'r':
        return take_number("the minutes", 0, INT_MAX, &arguments->minutes, error);
    case 'b':
    case 'f':
        arguments->in_background = option == 'b';
        return true;
    case 't':
        arguments->to_terminal = true;
        return true;
    case 'q':
        return true;
    case UNSUPPORTED:
        return fail(error, NULL, 0, "HTCondor's option %s is not supported", word);
    case ':':
        return fail(error, NULL, 0, "%s needs a value", word);
    case '?':
        return fail(error, NULL, 0, "unknown option %s", word);
    default:
        *string_of(arguments, option) = optarg;
        return true;
    }
}

bool arguments_parse(struct arguments *arguments, int argc, char **argv, haggle_error *error) {
    *arguments = (struct arguments){0};
    optind = 0;
    for (int at = 1; arguments->mode < MODE_HELP; at = optind) {
        const int option = getopt_long_only(argc, argv, "+:a:bc:fhk:l:n:p:qr:tv", options, NULL);
        if (option == -1) {
            return at >= argc || fail(error, NULL, 0, "unexpected argument \"%s\"", argv[at]);
        }
        if (!take(arguments, option, argv[at], error)) {
            return false;
        }
    }
    return true;
}
