/* HTCondor configuration. */
#ifndef HAGGLE_CONFIG_H
#define HAGGLE_CONFIG_H

#include "haggle/common.h"

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Zeroed, these give HTCondor's defaults as a negotiator sees them. */
typedef struct haggle_config_options {
    const char *path;
    const char *const *overrides; /* `KNOB = VALUE` each, applied last */
    size_t override_count;
    const char *subsystem; /* NULL for NEGOTIATOR */
    const char *local_name;
    /* As `environ`, for $ENV() and _CONDOR_ variables, or NULL. It must outlive what is made with
     * it. */
    char *const *environment;
    bool allow_commands; /* lets `include command` run its program */
} haggle_config_options;

/* One call at a time on a configuration. All that it gives lasts as long as it does. */
typedef struct haggle_config haggle_config;

typedef struct haggle_knob {
    const char *name;
    const char *value; /* expanded; "" if it is not defined, which HTCondor treats alike */
    const char *file;  /* of the definition that counts; NULL for a default */
    long line;         /* 0 if it has none */
} haggle_knob;

/* A knob of HTCondor's negotiator that plays no part in our decisions. */
typedef struct haggle_ignored_knob {
    const haggle_knob *knob;
    const char *reason;
    bool could_change_matches; /* with it, HTCondor's matches can differ from ours */
} haggle_ignored_knob;

typedef struct haggle_config_listing {
    const haggle_knob *knobs; /* that are set, by name, without our own subsystem's prefix */
    size_t knob_count;
    const haggle_ignored_knob *ignored; /* those of them that do not just repeat a default */
    size_t ignored_count;
} haggle_config_listing;

/* `warn` may be NULL; it and its context are kept. On success the caller owns `*config`; on failure
 * it is NULL. */
HAGGLE_API haggle_status haggle_config_load(const haggle_config_options *options,
                                            haggle_warning_handler *warn, void *warn_context,
                                            haggle_config **config, haggle_error *error);

/* Accepts NULL. */
HAGGLE_API void haggle_config_destroy(haggle_config *config);

/* Fails if the knob's macros cannot be expanded. */
HAGGLE_API haggle_status haggle_config_get(haggle_config *config, const char *name,
                                           haggle_knob *knob, haggle_error *error);

/* A knob whose macros cannot be expanded is left out, with a warning: as in HTCondor, it does no
 * harm until it is read. */
HAGGLE_API haggle_status haggle_config_list(haggle_config *config, haggle_config_listing *listing,
                                            haggle_error *error);

#ifdef __cplusplus
}
#endif

#endif
