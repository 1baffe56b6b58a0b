/* The options of every command that reads a snapshot. */
#pragma once

#include "haggle/snapshot.h"

#include <getopt.h>

enum {
    OPTION_SLOTS = 256,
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
#define CONFIG_OPTIONS                                                                             \
    {"config", required_argument, NULL, OPTION_CONFIG},                                            \
    {"set", required_argument, NULL, OPTION_SET},                                                  \
    {"subsystem", required_argument, NULL, OPTION_SUBSYSTEM},                                      \
    {"local-name", required_argument, NULL, OPTION_LOCAL_NAME},                                    \
    {"allow-commands", no_argument, NULL, OPTION_ALLOW_COMMANDS}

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
    const char **overrides;
    char *clock; /* HAGGLE_NOW from the environment, as an override */
};

/* False, after a message, if there is no memory. */
bool snapshot_options_init(struct snapshot_options *options, int argc);
void snapshot_options_release(struct snapshot_options *options);

/* Takes a result of getopt_long(). False, after a message, if it is not one of these, or is
 * malformed. */
bool snapshot_options_take(struct snapshot_options *options, int option, char **argv);
