#include "sim/knobs.h"

#include "base/error.h"
#include "policy/knobs.h"

/* HTCondor's default also depends on the memory of the schedd's machine. */
enum { USUAL_MAX_JOBS_RUNNING = 10000 };

/* Eight days at the usual NEGOTIATOR_INTERVAL, which outlasts a weekly policy. */
enum { CYCLES_OF_PATIENCE = 8 * 24 * 60 };

/* After the first failure, the functions below do nothing. */
struct reader {
    struct config *config;
    haggle_error *error;
    bool is_sound;
};

static struct config_value text_knob(struct reader *reader, const char *knob) {
    struct config_value value = {.text = TEXT("")};
    reader->is_sound = reader->is_sound && config_get(reader->config, knob, &value, reader->error);
    return value;
}

static bool boolean_knob(struct reader *reader, const char *knob, bool value) {
    reader->is_sound =
        reader->is_sound && config_boolean(reader->config, knob, value, &value, reader->error);
    return value;
}

static void refuse(struct reader *reader, const char *knob, const char *wanted) {
    const struct config_value value = text_knob(reader, knob);
    reader->is_sound =
        reader->is_sound && fail(reader->error, value.file, value.line, "%s is %s; it must be %s",
                                 knob, value.text.data, wanted);
}

static int64_t integer_knob(struct reader *reader, const char *knob, int64_t value) {
    reader->is_sound =
        reader->is_sound && config_integer(reader->config, knob, value, &value, reader->error);
    return value;
}

static double amount_knob(struct reader *reader, const char *knob, double fallback) {
    double value = fallback;
    reader->is_sound =
        reader->is_sound && config_real(reader->config, knob, fallback, &value, reader->error);
    if (!(value >= 0 && value <= INT32_MAX)) {
        refuse(reader, knob, "from 0 to 2147483647");
        return fallback;
    }
    return value;
}

static ticks seconds_knob(struct reader *reader, const char *knob, double fallback) {
    return (ticks)amount_knob(reader, knob, fallback) * SECOND;
}

static const struct expr *expression_knob(struct reader *reader, const char *knob) {
    const struct expr *value = NULL;
    reader->is_sound =
        reader->is_sound && config_expression(reader->config, knob, &value, reader->error);
    return value;
}

static void read_cycle_timing(struct knobs *knobs, struct reader *reader) {
    knobs->least_cycle_gap =
        later(seconds_knob(reader, "NEGOTIATOR_CYCLE_DELAY", 20),
              later(seconds_knob(reader, "NEGOTIATOR_MIN_INTERVAL", 5), SECOND));
    knobs->cycle_period =
        later(seconds_knob(reader, "NEGOTIATOR_INTERVAL", 60), knobs->least_cycle_gap);
    knobs->turnaround = expression_knob(reader, "HAGGLE_CLAIM_TURNAROUND");
    const ticks patience = seconds_knob(reader, "HAGGLE_PATIENCE", 0);
    knobs->patience = patience ? patience : CYCLES_OF_PATIENCE * knobs->cycle_period;
}

static int64_t read_request_budget(struct reader *reader) {
    int64_t budget = integer_knob(reader, "MAX_CONCURRENT_UPLOADS_PER_USER", -1);
    budget = budget == -1 ? integer_knob(reader, "MAX_CONCURRENT_UPLOADS", 100) / 5 : budget;
    return boolean_knob(reader, "SCHEDD_ENABLE_PER_USER_MATCH_LIMITS", true) && budget > 0
               ? earlier(budget, INT32_MAX)
               : INT32_MAX;
}

static void add_policy(policy_list *policies, struct arena *arena, const struct expr *policy) {
    if (policy) {
        LIST_PUSH(arena, policies, policy);
    }
}

static policy_list read_system_periodic(struct reader *reader, struct arena *arena,
                                        const char *knob) {
    policy_list policies = {0};
    struct text names = text_knob(reader, text_format(arena, "%s_NAMES", knob).data).text;
    for (struct text name; text_next_item(&names, LIST_SEPARATORS, &name);) {
        add_policy(
            &policies, arena,
            expression_knob(reader, text_format(arena, "%s_%.*s", knob, TEXT_ARGS(name)).data));
    }
    add_policy(&policies, arena, expression_knob(reader, knob));
    return policies;
}

static void read_schedd(struct knobs *knobs, struct reader *reader, struct arena *arena) {
    static const char *const periodic[PERIODIC_ACTIONS] = {
        [PERIODIC_VACATE] = "SYSTEM_PERIODIC_VACATE",
        [PERIODIC_HOLD] = "SYSTEM_PERIODIC_HOLD",
        [PERIODIC_RELEASE] = "SYSTEM_PERIODIC_RELEASE",
        [PERIODIC_REMOVE] = "SYSTEM_PERIODIC_REMOVE",
    };
    knobs->least_schedd_gap = seconds_knob(reader, "SCHEDD_MIN_INTERVAL", 5);
    knobs->schedd_period =
        later(seconds_knob(reader, "SCHEDD_INTERVAL", 300), later(knobs->least_schedd_gap, SECOND));
    knobs->periodic_interval =
        later(earlier(integer_knob(reader, "PERIODIC_EXPR_INTERVAL", 60), INT32_MAX), 0) * SECOND;
    knobs->most_running =
        text_knob(reader, "MAX_JOBS_RUNNING").file
            ? (int64_t)amount_knob(reader, "MAX_JOBS_RUNNING", USUAL_MAX_JOBS_RUNNING)
            : USUAL_MAX_JOBS_RUNNING;
    knobs->request_budget = read_request_budget(reader);
    const int64_t releases = integer_knob(reader, "SYSTEM_MAX_RELEASES", -1);
    knobs->most_releases = releases == -1 ? INT64_MAX : releases;
    knobs->takes_leftovers = boolean_knob(reader, "CLAIM_PARTITIONABLE_LEFTOVERS", true);
    knobs->reuse_heeds_limits = boolean_knob(reader, "CLAIM_RECYCLING_CONSIDER_LIMITS", true);
    knobs->asks_for_cycles = boolean_knob(reader, "SCHEDD_SEND_RESCHEDULE", true);
    knobs->uid_domain = text_knob(reader, "UID_DOMAIN").text;
    for (size_t i = 0; i < PERIODIC_ACTIONS; i++) {
        knobs->system_periodic[i] = read_system_periodic(reader, arena, periodic[i]);
    }
}

static bool runs_defrag(struct reader *reader) {
    struct text daemons = text_knob(reader, "DAEMON_LIST").text;
    for (struct text daemon; text_next_item(&daemons, LIST_SEPARATORS, &daemon);) {
        if (text_equal_nocase(daemon, TEXT("DEFRAG"))) {
            return true;
        }
    }
    return false;
}

static enum drain_speed read_drain_speed(struct reader *reader) {
    const char *knob = "DEFRAG_DRAINING_SCHEDULE";
    const struct text speed = text_knob(reader, knob).text;
    if (text_equal_nocase(speed, TEXT("quick")) || text_equal_nocase(speed, TEXT("fast"))) {
        return DRAIN_AT_ONCE;
    }
    if (speed.size && !text_equal_nocase(speed, TEXT("graceful"))) {
        refuse(reader, knob, "graceful, quick or fast");
    }
    return DRAIN_GRACEFUL;
}

static void read_defrag(struct defrag_knobs *knobs, struct reader *reader) {
    knobs->interval =
        later(earlier(integer_knob(reader, "DEFRAG_INTERVAL", 600), INT32_MAX), 0) * SECOND;
    knobs->machines_per_hour = amount_knob(reader, "DEFRAG_DRAINING_MACHINES_PER_HOUR", 0);
    knobs->is_running = runs_defrag(reader) && knobs->interval && knobs->machines_per_hour > 0;
    knobs->most_draining = integer_knob(reader, "DEFRAG_MAX_CONCURRENT_DRAINING", -1);
    knobs->most_whole = integer_knob(reader, "DEFRAG_MAX_WHOLE_MACHINES", -1);
    knobs->speed = read_drain_speed(reader);
    knobs->requirements = expression_knob(reader, "DEFRAG_REQUIREMENTS");
    knobs->whole_machine = expression_knob(reader, "DEFRAG_WHOLE_MACHINE_EXPR");
    knobs->cancel = expression_knob(reader, "DEFRAG_CANCEL_REQUIREMENTS");
    knobs->rank = expression_knob(reader, "DEFRAG_RANK");
    knobs->start = expression_knob(reader, "DEFRAG_DRAINING_START_EXPR");
}

bool knobs_read(struct knobs *knobs, struct arena *arena, const struct daemon_configs *configs,
                haggle_error *error) {
    struct reader reader = {configs->negotiator, error, true};
    read_cycle_timing(knobs, &reader);
    reader.config = configs->schedd;
    read_schedd(knobs, &reader, arena);
    reader.config = configs->defrag;
    read_defrag(&knobs->defrag, &reader);
    return reader.is_sound;
}

static bool is_left_out_of_model(const char *knob) {
    static const char *const knobs[] = {
        "ENABLE_CLAIMABLE_PARTITIONABLE_SLOTS",
        "FLOCK_TO",
        "JOB_START_DELAY",
        "MAX_JOBS_SUBMITTED",
        "NEGOTIATE_ALL_JOBS_IN_CLUSTER",
        "NEGOTIATOR_SUBMITTER_CONSTRAINT",
        "SCHEDD_SLOT_WEIGHT",
        "START_VANILLA_UNIVERSE",
        "SYSTEM_ON_VACATE_COOL_DOWN",
    };
    for (size_t i = 0; i < COUNT_OF(knobs); i++) {
        if (text_equal_nocase(text_of(knob), text_of(knobs[i]))) {
            return true;
        }
    }
    return false;
}

static bool is_switched_on(struct config *config, const char *knob) {
    struct config_value value;
    bool truth;
    return config_get(config, knob, &value, NULL) && value.text.size &&
           !(config_boolean(config, knob, true, &truth, NULL) && !truth);
}

void knobs_warn(struct arena *arena, const struct daemon_configs *configs,
                haggle_warning_handler *warn, void *context) {
    size_t count;
    const struct config_warning *warnings = config_warnings(configs->negotiator, &count);
    for (size_t i = 0; i < count; i++) {
        warn(context, warnings[i].file, warnings[i].line, warnings[i].message);
    }
    const struct config_setting *at = config_settings(configs->negotiator, &count);
    for (; count--; at++) {
        const char *dot = strrchr(at->knob, '.');
        if (!at->is_default &&
            (is_left_out_of_model(dot ? dot + 1 : at->knob) ||
             knob_could_change_matches(at->knob)) &&
            is_switched_on(configs->negotiator, at->knob)) {
            warn(context, at->file, at->line,
                 text_format(arena, "%s is not modelled, so a real pool may behave otherwise",
                             at->name)
                     .data);
        }
    }
}
