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

#ifdef __cplusplus
}
#endif

#endif
