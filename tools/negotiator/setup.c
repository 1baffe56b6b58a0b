#include "setup.h"

#include "api/call.h"
#include "base/error.h"
#include "base/guard.h"
#include "history.h"
#include "policy/user_maps.h"
#include "usage/usage.h"
#include "wire/node.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

struct loading {
    const struct arguments *arguments;
    struct setup *setup;
    struct usage *trial;
};

static void add_warning(void *context, const char *file, long line, const char *message) {
    struct setup *setup = context;
    struct arena *arena = &setup->arena;
    LIST_PUSH(arena, &setup->warnings,
              (struct config_warning){file && *file ? text_copy(arena, text_of(file)).data : NULL,
                                      line, text_copy(arena, text_of(message)).data});
}

static void add_remark(void *context, const char *message) {
    add_warning(context, NULL, 0, message);
}

static bool read_config(struct setup *setup, const struct arguments *arguments,
                        haggle_error *error) {
    const time_t now = time(NULL);
    struct config *config = setup->config = config_create_with(&(struct config_options){
        .local_name = arguments->local_name,
        .environment = environ,
        .allow_commands = true,
        .is_daemon = true,
        .now = now,
        .seed = hash_mix((uint64_t)now, (uint64_t)getpid()),
    });
    setup->main_file = arguments->config_file;
    if ((!setup->main_file && !config_find_main_file(config, &setup->main_file, error)) ||
        !config_read_file(config, setup->main_file, error)) {
        return false;
    }
    const char *folder = arguments->log_folder;
    bool read = !folder || config_read_text(config, text_format(&setup->arena, "LOG = %s", folder),
                                            "-l", error);
    for (size_t i = 0; read && i < arguments->override_count; i++) {
        read = config_read_text(config, text_of(arguments->overrides[i]), "--set", error);
    }
    size_t count;
    for (const struct config_warning *one = config_warnings(config, &count); count--; one++) {
        LIST_PUSH(&setup->arena, &setup->warnings, *one);
    }
    setup->written = config_settings(config, &setup->written_count);
    return read;
}

static bool read_numbers(struct setup *setup, haggle_error *error) {
    enum { MOST = INT32_MAX };
    int64_t usual_hang_timeout;
    if (!config_integer(setup->config, "NOT_RESPONDING_TIMEOUT", 3600, &usual_hang_timeout,
                        error)) {
        return false;
    }
    const struct {
        const char *knob;
        int64_t *value, usual, least, most;
    } numbers[] = {
        {"NEGOTIATOR_INTERVAL", &setup->timing.interval, 60, 0, MOST},
        {"NEGOTIATOR_MIN_INTERVAL", &setup->timing.min_interval, 5, 0, MOST},
        {"NEGOTIATOR_CYCLE_DELAY", &setup->timing.delay, 20, 0, MOST},
        {"NEGOTIATOR_UPDATE_INTERVAL", &setup->update_interval, 300, 0, MOST},
        {"NEGOTIATION_CYCLE_STATS_LENGTH", &setup->cycles_advertised, 3, 0, MAX_CYCLES_KEPT},
        {"NEGOTIATOR_NOT_RESPONDING_TIMEOUT", &setup->hang_timeout, usual_hang_timeout, 1, MOST},
        {"SHUTDOWN_GRACEFUL_TIMEOUT", &setup->shutdown_timeout, 1800, 0, MOST},
        {"TOUCH_LOG_INTERVAL", &setup->touch_interval, 60, 0, MOST},
        {"HAGGLE_SAVE_CYCLES", &setup->cycles_to_save, 0, 0, MOST},
    };
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        struct config_value place;
        if (!config_get(setup->config, numbers[i].knob, &place, error) ||
            !config_integer(setup->config, numbers[i].knob, numbers[i].usual, numbers[i].value,
                            error)) {
            return false;
        }
        if (*numbers[i].value < numbers[i].least || *numbers[i].value > numbers[i].most) {
            return fail(error, place.file, place.line, "%s must be from %lld to %lld, not %lld",
                        numbers[i].knob, (long long)numbers[i].least, (long long)numbers[i].most,
                        (long long)*numbers[i].value);
        }
    }
    return true;
}

static bool read_switches(struct setup *setup, haggle_error *error) {
    struct config *config = setup->config;
    return config_boolean(config, "NEGOTIATOR_UPDATE_AFTER_CYCLE", false,
                          &setup->updates_after_cycle, error) &&
           config_boolean(config, "NEGOTIATOR_ADVERTISE_ACCOUNTING", true,
                          &setup->advertises_accounting, error) &&
           config_boolean(config, "NEGOTIATOR_READ_CONFIG_BEFORE_CYCLE", false,
                          &setup->reads_before_cycle, error) &&
           config_expression(config, "DAEMON_SHUTDOWN", &setup->shutdown_when, error) &&
           config_expression(config, "DAEMON_SHUTDOWN_FAST", &setup->shutdown_fast_when, error);
}

/* A second daemon must not write over the first one's files, so it has knobs of its own. */
static bool read_paths(struct setup *setup, const struct arguments *arguments,
                       haggle_error *error) {
    struct config *config = setup->config;
    const bool is_shadow = arguments->mode == MODE_SHADOW;
    const char *prefix =
        arguments->local_name ? text_format(&setup->arena, "%s.", arguments->local_name).data : "";
    const char *address_knob = text_format(&setup->arena, "%sNEGOTIATOR_ADDRESS_FILE", prefix).data;
    const char *metrics_knob =
        is_shadow ? "HAGGLE_SHADOW_METRICS_FILE"
                  : text_format(&setup->arena, "%sHAGGLE_METRICS_FILE", prefix).data;
    if (!config_get(config, "LOG", &setup->log_folder, error) ||
        !config_get(config, "COLLECTOR_HOST", &setup->collectors, error) ||
        !config_get(config, address_knob, &setup->address_file, error) ||
        !config_get(config, metrics_knob, &setup->metrics_file, error) ||
        !config_get(config, "HAGGLE_SNAPSHOT_DIR", &setup->snapshot_folder, error)) {
        return false;
    }
    if (!setup->snapshot_folder.text.size) {
        setup->snapshot_folder.text =
            text_format(&setup->arena, "%s/snapshots", setup->log_folder.text.data);
    }
    return true;
}

/* HTCondor's build_valid_daemon_name() and default_daemon_name(). */
static bool read_name(struct setup *setup, const struct arguments *arguments, haggle_error *error) {
    struct config_value name, full, host;
    if (!config_get(setup->config, "NEGOTIATOR_NAME", &name, error) ||
        !config_get(setup->config, "FULL_HOSTNAME", &full, error) ||
        !config_get(setup->config, "HOSTNAME", &host, error)) {
        return false;
    }
    const char *given = arguments->name ? arguments->name : arguments->local_name;
    struct text wanted = given ? text_of(given) : name.text;
    if (!wanted.size && getuid() != 0 && getuid() != setup->privileges.user) {
        const struct passwd *user = getpwuid(getuid());
        wanted = user ? text_of(user->pw_name) : wanted;
    }
    setup->machine = full.text;
    if (!wanted.size || text_equal_nocase(wanted, full.text) ||
        text_equal_nocase(wanted, host.text)) {
        setup->name = full.text;
    } else if (strchr(wanted.data, '@')) {
        setup->name = text_copy(&setup->arena, wanted);
    } else {
        setup->name = text_format(&setup->arena, "%s@%s", wanted.data, full.text.data);
    }
    return true;
}

/* As in HTCondor, a value that does not parse is left out. */
static bool read_attribute(struct setup *setup, const char *name, const char *prefix,
                           haggle_error *error) {
    const char *knob = text_format(&setup->arena, "%s%s", prefix, name).data;
    struct config_value value;
    if (!config_get(setup->config, knob, &value, error) ||
        (!value.text.size && !config_get(setup->config, knob = name, &value, error))) {
        return false;
    }
    const struct expr *tree;
    haggle_error problem;
    if (!config_expression(setup->config, knob, &tree, &problem)) {
        add_warning(setup, problem.file, problem.line, problem.message);
    } else if (tree && !wire_ad_find(&setup->attributes, name).data) {
        wire_ad_add(&setup->attributes, name, value.text);
    }
    return true;
}

static bool read_attributes(struct setup *setup, const char *local_name, haggle_error *error) {
    struct arena *arena = setup->attributes.arena = &setup->arena;
    const char *prefix = local_name ? text_format(arena, "%s_", local_name).data : "";
    const char *const lists[] = {"NEGOTIATOR_ATTRS", "NEGOTIATOR_EXPRS", "SYSTEM_NEGOTIATOR_ATTRS",
                                 text_format(arena, "%sNEGOTIATOR_ATTRS", prefix).data,
                                 text_format(arena, "%sNEGOTIATOR_EXPRS", prefix).data};
    for (size_t i = 0; i < COUNT_OF(lists) - (local_name ? 0 : 2); i++) {
        struct config_value list;
        if (!config_get(setup->config, lists[i], &list, error)) {
            return false;
        }
        for (struct text name; text_next_item(&list.text, LIST_SEPARATORS, &name);) {
            if (!read_attribute(setup, text_copy(arena, name).data, prefix, error)) {
                return false;
            }
        }
    }
    return true;
}

/* A snapshot's pool.conf may have been copied into a real configuration. */
static void warn_of_fixed_clock(struct setup *setup) {
    struct config_value now;
    if (config_get(setup->config, "HAGGLE_NOW", &now, NULL) && now.text.size) {
        add_warning(setup, now.file, now.line, "HAGGLE_NOW stops the clock that expressions see");
    }
}

/* Also what other parts read for themselves, so that none of them refuses it half-way through. */
static bool read_policy(struct loading *loading, haggle_error *error) {
    struct setup *setup = loading->setup;
    const struct map_options map_options = {.warn = add_warning, .warn_context = setup};
    if (!(loading->trial = usage_create())) {
        out_of_memory();
    }
    warn_of_fixed_clock(setup);
    return settings_read(&setup->settings, setup->config, error) &&
           user_maps_read(&setup->settings, &setup->arena, &map_options, error) &&
           usage_configure(loading->trial, &setup->settings, error);
}

/* Even a configuration that breaks off may have said where the log is, and whose. */
static bool read_log(struct setup *setup, const struct arguments *arguments, haggle_error *error) {
    struct log_settings log;
    const bool read = privileges_find(&setup->privileges, setup->config, error) &&
                      log_settings_read(&log, &setup->arena, setup->config, arguments, error);
    if (read) {
        setup->log = log;
    }
    return read;
}

static bool load(void *argument, haggle_error *error) {
    struct loading *loading = argument;
    const struct arguments *arguments = loading->arguments;
    struct setup *setup = loading->setup = calloc(1, sizeof *setup);
    if (!setup) {
        out_of_memory();
    }
    const bool is_read = read_config(setup, arguments, error);
    return read_log(setup, arguments, is_read ? error : NULL) && is_read &&
           read_numbers(setup, error) && read_switches(setup, error) &&
           read_paths(setup, arguments, error) && read_name(setup, arguments, error) &&
           read_attributes(setup, arguments->local_name, error) && read_policy(loading, error);
}

bool setup_load(struct setup **setup, const struct arguments *arguments, haggle_error *error) {
    struct loading loading = {.arguments = arguments};
    const bool loaded = api_call(load, &loading, error) == HAGGLE_OK;
    usage_destroy(loading.trial);
    *setup = loading.setup;
    return loaded;
}

static bool check_security(void *argument, haggle_error *error) {
    struct setup *setup = argument;
    return node_check_config(setup->config, add_remark, setup, error);
}

bool setup_check_security(struct setup *setup, haggle_error *error) {
    return api_call(check_security, setup, error) == HAGGLE_OK;
}

void setup_destroy(struct setup *setup) {
    if (setup) {
        config_destroy(setup->config);
        arena_release(&setup->arena);
        free(setup);
    }
}
