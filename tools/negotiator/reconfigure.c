#include "reconfigure.h"

#include "advertiser.h"
#include "api/call.h"
#include "base/error.h"
#include "support.h"

#include <unistd.h>

static void log_warning(void *context, const char *file, long line, const char *message) {
    haggle_error warning;
    fail(&warning, file, line, "%s", message);
    log_error(context, "WARNING", &warning);
}

void log_setup(struct daemon *daemon) {
    struct setup *setup = daemon->setup;
    log_line(daemon->log, TOPIC_ALWAYS, "Using config source: %s",
             setup->main_file ? setup->main_file : "the environment");
    log_line(daemon->log, TOPIC_ALWAYS, "Negotiator name: %s", setup->name.data);
    visit_warnings(setup, log_warning, daemon->log);
    visit_unsupported(setup, log_warning, daemon->log);
}

struct changeover {
    struct daemon *daemon;
    const struct setup *setup;
};

static bool hand_out(void *argument, haggle_error *error) {
    const struct daemon *daemon = ((struct changeover *)argument)->daemon;
    const struct setup *setup = ((struct changeover *)argument)->setup;
    return live_configure(daemon->live, &setup->settings, setup->name, error) &&
           (!daemon->books || books_reconfigure(daemon->books, &setup->settings, error)) &&
           node_configure(daemon->node, setup->config, error);
}

/* If one part refuses, those before it go back. */
static bool change_over(struct daemon *daemon, const struct setup *setup, haggle_error *error) {
    if (api_call(hand_out, &(struct changeover){daemon, setup}, error) == HAGGLE_OK) {
        return true;
    }
    haggle_error second;
    if (api_call(hand_out, &(struct changeover){daemon, daemon->setup}, &second) != HAGGLE_OK) {
        log_error(daemon->log, "Cannot go back to the old configuration", &second);
        _exit(EXIT_BAD_INPUT); /* some part still points into the new one; the books are saved */
    }
    return false;
}

void reconfigure(struct daemon *daemon, bool was_asked) {
    struct history *history = &daemon->history;
    struct setup *setup;
    struct log *log = NULL;
    haggle_error error;
    privileges_act_as_root(&daemon->privileges, true);
    const bool is_sound =
        setup_load(&setup, daemon->arguments, &error) && setup_check_security(setup, &error);
    privileges_act_as_root(&daemon->privileges, false);
    history->is_configuration_stale = !is_sound || !(log = log_open(&setup->log, false, &error)) ||
                                      !change_over(daemon, setup, &error);
    if (history->is_configuration_stale) {
        history->totals.refused_reconfigurations++;
        log_error(daemon->log, "ERROR: the new configuration is refused, and the old one stays",
                  &error);
        log_close(log);
        setup_destroy(setup);
        return;
    }
    log_close(daemon->log);
    setup_destroy(daemon->setup);
    daemon->log = log;
    daemon->setup = setup;
    history->totals.reconfigurations++;
    condition_wake(&daemon->news);
    if (was_asked) {
        daemon->reconfiguration_time = time(NULL);
        daemon->cycles_to_save = setup->cycles_to_save;
        log_setup(daemon);
        log_line(daemon->log, TOPIC_ALWAYS, "The new configuration is in force");
    }
    if (was_asked && daemon->advertiser) {
        advertiser_stop(daemon);
        advertiser_start(daemon);
    }
}
