/* One reading of the configuration. A reconfiguration makes a new one, and the daemon changes over
 * only if that is sound as a whole. */
#pragma once

#include "log_settings.h"
#include "policy/settings.h"
#include "privileges.h"
#include "schedule.h"
#include "wire/ads.h"

struct setup {
    struct arena arena;
    struct config *config;
    const char *main_file; /* NULL for CONDOR_CONFIG=ONLY_ENV */
    LIST(struct config_warning) warnings;
    const struct config_setting *written; /* config_settings(), which takes memory each time */
    size_t written_count;

    struct log_settings log; /* `count` is 0 until it is read */
    struct privileges privileges;
    struct settings settings;
    struct timing timing;

    struct text name, machine;
    struct wire_ad attributes;                             /* of NEGOTIATOR_ATTRS */
    const struct expr *shutdown_when, *shutdown_fast_when; /* may be NULL */

    /* Empty if not set. */
    struct config_value collectors, log_folder, address_file, metrics_file, snapshot_folder;

    int64_t update_interval, cycles_advertised, hang_timeout, shutdown_timeout;
    int64_t touch_interval, cycles_to_save;
    bool updates_after_cycle, advertises_accounting, reads_before_cycle;
};

/* Sets `*setup` also on failure, if it can: its log may be good for saying why. */
bool setup_load(struct setup **setup, const struct arguments *arguments, haggle_error *error);

/* False if the security policy asks for what we cannot do. Adds to the warnings. */
bool setup_check_security(struct setup *setup, haggle_error *error);

/* Accepts NULL. */
void setup_destroy(struct setup *setup);
