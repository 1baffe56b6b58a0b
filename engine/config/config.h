/* HTCondor's configuration language: knobs as text, with their macros expanded on reading. */
#pragma once

#include "base/text.h"
#include "haggle/common.h"

struct config;

/* All of these run under a guard (base/guard.h). */

/* Holds HTCondor's defaults, as the negotiator sees them. */
struct config *config_create(void);
void config_destroy(struct config *config);

/* Later definitions override earlier ones. `origin` stands for the file in messages. */
bool config_read_file(struct config *config, const char *path, haggle_error *error);
bool config_read_text(struct config *config, struct text text, const char *origin,
                      haggle_error *error);

/* All that it points to lasts as long as the configuration. */
struct config_value {
    struct text text; /* expanded, trimmed and ended by a NUL; empty if the knob is not set */
    const char *file; /* NULL for a default */
    long line;
};

/* `NEGOTIATOR.knob` takes precedence over `knob`. Fails if the macros cannot be expanded. */
bool config_get(struct config *config, const char *knob, struct config_value *value,
                haggle_error *error);
