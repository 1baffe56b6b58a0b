/* HTCondor's configuration language: knobs as text, with their macros expanded on reading. */
#pragma once

#include "base/text.h"
#include "haggle/common.h"

/* Between the items of a knob or an attribute that is a list. */
#define LIST_SEPARATORS ", \t\r\n"

struct config;
struct dialect;
struct expr;

/* Zeroed, these are the defaults. */
struct config_options {
    const char *subsystem;  /* NULL for NEGOTIATOR */
    const char *local_name; /* may be NULL */
    /* As `environ`, for $ENV() and _CONDOR_ variables; NULL for none. The only part that is
     * borrowed rather than copied. */
    char *const *environment;
    bool allow_commands; /* run `include command : ...` and sources that end in `|` */
    bool foreign;        /* the files describe another machine: never read this one's /etc/condor */
    bool imaginary; /* they describe no real machine: its names are fixed, and its size unknown */
    int64_t now;    /* for time() in an expression */
    uint64_t seed;  /* for $RANDOM_CHOICE() and $RANDOM_INTEGER() */
    struct dialect *dialect; /* borrowed; see dialect.h */
    /* Also do what only a running daemon has to: ask DNS for the host's name, follow
     * NETWORK_INTERFACE, and read the user's file and what `condor_config_val -set` has stored. */
    bool is_daemon;
};

/* All of these run under a guard (base/guard.h), and one at a time on a configuration. */

/* Holds HTCondor's defaults, as the negotiator sees them. */
struct config *config_create(void);
struct config *config_create_with(const struct config_options *options);
void config_destroy(struct config *config);

/* Does what a daemon does at start-up: reads the file, the local files and folders that it names
 * and the _CONDOR_ variables, then applies AUTO_USE_ templates. With a NULL path there are only the
 * last two steps. Later definitions override earlier ones. */
bool config_read_file(struct config *config, const char *path, haggle_error *error);

/* The main file, sought as HTCondor does: CONDOR_CONFIG, then the usual places. Gives NULL for
 * `CONDOR_CONFIG=ONLY_ENV`. The path lasts as long as the configuration. */
bool config_find_main_file(struct config *config, const char **path, haggle_error *error);

/* Reads these statements alone. `origin` stands for the file in messages. */
bool config_read_text(struct config *config, struct text text, const char *origin,
                      haggle_error *error);

/* All that it points to lasts as long as the configuration. */
struct config_value {
    struct text text; /* expanded, trimmed and ended by a NUL; empty if the knob is not set */
    const char *file; /* NULL for a default */
    long line;
};

/* `NEGOTIATOR.knob` takes precedence over `knob`. Fails if the macros cannot be expanded. Reading a
 * knob again, with this or with those below, takes no more memory. */
bool config_get(struct config *config, const char *knob, struct config_value *value,
                haggle_error *error);

/* As HTCondor's param_boolean() and its kin, without their ranges: the value may be a ClassAd
 * expression. An empty knob has its built-in default if that is a constant, else `fallback`. */
bool config_boolean(struct config *config, const char *knob, bool fallback, bool *value,
                    haggle_error *error);
bool config_integer(struct config *config, const char *knob, int64_t fallback, int64_t *value,
                    haggle_error *error);
bool config_real(struct config *config, const char *knob, double fallback, double *value,
                 haggle_error *error);

/* Gives NULL for an empty knob. The tree lasts as long as the configuration. */
bool config_expression(struct config *config, const char *knob, const struct expr **value,
                       haggle_error *error);

/* How a knob is written. It lasts until the next statement is read. */
struct config_definition {
    const char *name;  /* the one that counts, with its prefix */
    const char *raw;   /* before expansion */
    const char *usual; /* the built-in default; may be NULL */
};

/* False if the knob is not defined. */
bool config_definition(struct config *config, const char *knob,
                       struct config_definition *definition);

/* Each name that is defined or has a default, in order. The list is in `arena`. */
const char **config_names(const struct config *config, struct arena *arena, size_t *count);

/* The last definition of a name. A template's definitions have the place of its `use` line. */
struct config_setting {
    const char *name; /* as first written */
    const char *knob; /* the name without our own subsystem or local name in front */
    const char *file;
    long line;
    bool is_default; /* it only repeats the default, as most lines of a dump do */
};

/* All that files, texts and variables have set so far, ordered by name. */
const struct config_setting *config_settings(struct config *config, size_t *count);

struct config_warning {
    const char *file;
    long line;
    const char *message;
};

/* What reading has warned of so far, in order. */
const struct config_warning *config_warnings(const struct config *config, size_t *count);
