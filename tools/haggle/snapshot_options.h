/* The options of every command that reads a snapshot. */
#pragma once

#include "cli.h"
#include "haggle/snapshot.h"

#include <getopt.h>

enum {
    OPTION_FORMAT = 256,
    OPTION_SLOTS,
    OPTION_JOBS,
    OPTION_PRIORITIES,
    OPTION_CONFIG,
    OPTION_SET,
    OPTION_SUBSYSTEM,
    OPTION_LOCAL_NAME,
    OPTION_ALLOW_COMMANDS,
    OPTION_THREADS,
    OPTION_SIMD,
    OPTION_STRICT,
    OPTION_PLAIN_READS,
    FIRST_OWN_OPTION,
};

/* clang-format off */
#define POOL_OPTIONS                                                                               \
    {"help", no_argument, NULL, 'h'},                                                              \
    {"format", required_argument, NULL, OPTION_FORMAT},                                            \
    {"config", required_argument, NULL, OPTION_CONFIG},                                            \
    {"set", required_argument, NULL, OPTION_SET},                                                  \
    {"allow-commands", no_argument, NULL, OPTION_ALLOW_COMMANDS}

#define CONFIG_OPTIONS                                                                             \
    POOL_OPTIONS,                                                                                  \
    {"subsystem", required_argument, NULL, OPTION_SUBSYSTEM},                                      \
    {"local-name", required_argument, NULL, OPTION_LOCAL_NAME}

#define SNAPSHOT_OPTIONS                                                                           \
    CONFIG_OPTIONS,                                                                                \
    {"slots", required_argument, NULL, OPTION_SLOTS},                                              \
    {"jobs", required_argument, NULL, OPTION_JOBS},                                                \
    {"priorities", required_argument, NULL, OPTION_PRIORITIES},                                    \
    {"threads", required_argument, NULL, OPTION_THREADS},                                          \
    {"simd", required_argument, NULL, OPTION_SIMD},                                                \
    {"strict", no_argument, NULL, OPTION_STRICT},                                                  \
    {"plain-reads", no_argument, NULL, OPTION_PLAIN_READS}
/* clang-format on */

extern const char config_options_help[], snapshot_options_help[];

struct snapshot_options {
    haggle_snapshot_options load;
    enum format format;
    const char **overrides;
    char *clock; /* HAGGLE_NOW from the environment, as an override */
};

/* Also after a failed parse. */
void snapshot_options_release(struct snapshot_options *options);

struct command_line {
    const struct option *known;
    void (*print_help)(void);
    /* Gets each option from FIRST_OWN_OPTION on. False, after a message, if it is malformed. */
    bool (*take_own)(void *own, int option, const char *command);
    void *own;
};

/* These two return CONTINUE or an exit status. The first leaves `optind` at the operands; the
 * second takes them, where they are one snapshot's folder at most. */
int snapshot_options_parse(struct snapshot_options *options, int argc, char **argv,
                           const struct command_line *line);
int snapshot_options_take_folder(struct snapshot_options *options, int argc, char **argv);

/* CONTINUE if the options name a snapshot. */
int snapshot_options_require(const struct snapshot_options *options, const char *command);
