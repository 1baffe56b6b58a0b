/* What the readers of hosts and of jobs share: knobs, expressions, warnings and the first failure.
 *
 * A failure is sticky. After one, each function here gives a harmless value, so a caller need only
 * look at `failed` where it loops or is about to commit. */
#pragma once

#include "base/map.h"
#include "classad/eval.h"
#include "config/store.h"
#include "haggle/config.h"

/* A knob or a submit command. */
struct setting {
    const char *name;
    struct text text; /* expanded, trimmed and ended by a NUL; empty if it is not set */
    struct place place;
};

/* Zeroed, it can be released. It must not move once it is open. */
struct reading {
    struct arena arena;   /* for all that outlasts the reading */
    struct arena scratch; /* for the rest */
    struct config *config;
    struct eval_world world;
    struct evaluator *evaluator;

    haggle_warning_handler *warn;
    void *warn_context;
    struct map warned;
    haggle_error error;
    bool failed;
};

void reading_open(struct reading *reading, haggle_warning_handler *warn, void *warn_context,
                  uint64_t seed);
void reading_release(struct reading *reading);

/* Copies the failure, if there is one, to `error`, which may be NULL. False if there is one. */
bool reading_result(const struct reading *reading, haggle_error *error);

/* Whose view of the configuration to take. */
struct daemon_view {
    const char *subsystem;
    const char *local_name; /* may be NULL */
    struct setting file;    /* names one more file, to read before the overrides; may be empty */
    uint64_t seed;
};

/* Replaces `reading->config`. What the machine that we run on is like plays no part in it. */
void reading_configure(struct reading *reading, const haggle_config_options *options,
                       struct daemon_view view);

/* For the functions that fill in an error: NULL once there is one, so that the first is kept. */
static inline haggle_error *reading_error(struct reading *reading) {
    return reading->failed ? NULL : &reading->error;
}

__attribute__((format(printf, 3, 4))) void reading_fail(struct reading *reading, struct place place,
                                                        const char *format, ...);

/* Gives each message once, wherever it comes up again. */
__attribute__((format(printf, 3, 4))) void reading_warn(struct reading *reading, struct place place,
                                                        const char *format, ...);

/* "NAME CAUSE: TEXT", at the setting's place. */
void refuse_setting(struct reading *reading, struct setting setting, const char *cause);

/* It lasts as long as the configuration. */
__attribute__((format(printf, 2, 3))) struct setting knob(struct reading *reading,
                                                          const char *format, ...);

static inline struct setting setting_or(struct setting first, struct setting second) {
    return first.text.size ? first : second;
}

/* These give `fallback` for an empty setting, which may otherwise be any constant expression. */
int64_t setting_integer(struct reading *reading, struct setting setting, int64_t fallback,
                        int64_t least, int64_t most);
bool setting_truth(struct reading *reading, struct setting setting, bool fallback);

/* In scratch memory; `undefined` for an empty setting. */
const struct expr *setting_expression(struct reading *reading, struct setting setting);

/* The value of an expression in `ad`, which may be NULL, until the evaluator's next use. */
struct value value_in(struct reading *reading, const struct ad *ad, const struct expr *expr);

/* The same for an attribute. A string is in scratch memory, and empty if there is none. */
struct value attribute_in(struct reading *reading, const struct ad *ad, const char *name);
struct text string_in(struct reading *reading, const struct ad *ad, const char *name);

/* Reads a file of ads on one thread, and parses all of it. NULL on failure. */
struct ad_file *reading_read_ads(struct reading *reading, const char *path);
