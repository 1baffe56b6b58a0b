#include "policy/knobs.h"

#include "base/text.h"

enum {
    CHANGES_MATCHES = 1 << 0, /* on a snapshot */
    DAEMON_LACKS = 1 << 1,    /* else the daemon honours it, or it has nothing to do with one */
};

struct ignored_knobs {
    const char *names;
    const char *reason;
    unsigned flags;
};

static const struct ignored_knobs ignored[] = {
    {"CLASSAD_USER_LIBS CLASSAD_USER_PYTHON_MODULES CLASSAD_USER_PYTHON_LIB",
     "no plug-ins are loaded, so their functions give error", CHANGES_MATCHES | DAEMON_LACKS},
    {"STRICT_CLASSAD_EVALUATION", "a bare name is always looked for in both ads",
     CHANGES_MATCHES | DAEMON_LACKS},
    {"CLASSAD_ENABLE_USER_HOME", "userHome() reads no password database",
     CHANGES_MATCHES | DAEMON_LACKS},

    {"NEGOTIATOR_MAX_TIME_PER_CYCLE NEGOTIATOR_MAX_TIME_PER_SUBMITTER "
     "NEGOTIATOR_MAX_TIME_PER_SCHEDD NEGOTIATOR_MAX_TIME_PER_PIESPIN",
     "a cycle on a snapshot has no time limits", CHANGES_MATCHES},
    {"SIGNIFICANT_ATTRIBUTES", "they are worked out from the slots and the policy",
     CHANGES_MATCHES},
    {"SCHEDD_SLOT_WEIGHT SCHEDD_USE_SLOT_WEIGHT", "an idle job's demand is its RequestCpus",
     CHANGES_MATCHES},

    {"STARTD_AD_REEVAL_EXPR", "a slot's ad is not compared with an earlier cycle's", DAEMON_LACKS},
    {"NEGOTIATOR_INFORM_STARTD", "a startd hears of a match only from the schedd", DAEMON_LACKS},
    {"NEG_SLEEP INSERT_NEGOTIATOR_CYCLE_TEST_DURATION", "a cycle is never slowed for testing",
     DAEMON_LACKS},
    {"NEGOTIATOR_PLUGINS", "no plug-ins are loaded", DAEMON_LACKS},
    {"NEGOTIATOR_SUPER_ADDRESS_FILE", "there is no second port for administrators", DAEMON_LACKS},
    {"ENABLE_RUNTIME_CONFIG", "`condor_config_val -rset` does not reach the negotiator",
     DAEMON_LACKS},

    {"PRIORITY_HALFLIFE", "priorities stand still during one cycle", 0},
    {"NEGOTIATOR_NUM_THREADS", "the decisions are those of one thread; see --threads", 0},
    {"NEGOTIATOR_INTERVAL NEGOTIATOR_MIN_INTERVAL NEGOTIATOR_CYCLE_DELAY "
     "NEGOTIATOR_READ_CONFIG_BEFORE_CYCLE",
     "it concerns when cycles run, not what one decides", 0},
    {"NEGOTIATOR_TIMEOUT NEGOTIATOR_SOCKET_CACHE_SIZE NEGOTIATOR_PREFETCH_REQUESTS_TIMEOUT "
     "NEGOTIATOR_PREFETCH_REQUESTS_MAX_TIME NEGOTIATOR_USE_NONBLOCKING_STARTD_CONTACT "
     "COLLECTOR_HOST_FOR_NEGOTIATOR SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION",
     "it concerns connections to other daemons", 0},
    {"NEGOTIATOR_NAME NEGOTIATOR_UPDATE_INTERVAL NEGOTIATOR_UPDATE_AFTER_CYCLE "
     "NEGOTIATOR_ADVERTISE_ACCOUNTING NEGOTIATION_CYCLE_STATS_LENGTH",
     "it concerns what the negotiator advertises", 0},
    {"ACCOUNTANT_DATABASE_FILE MAX_ACCOUNTANT_DATABASE_SIZE",
     "it concerns where priorities are stored", 0},
    {"ENABLE_CLASSAD_CACHING", "it only saves HTCondor memory", 0},
};

static const struct ignored_knobs *entry_of(const char *knob) {
    for (size_t i = 0; i < COUNT_OF(ignored); i++) {
        struct text rest = text_of(ignored[i].names);
        for (struct text name; text_next_item(&rest, " ", &name);) {
            if (text_equal_nocase(name, text_of(knob))) {
                return &ignored[i];
            }
        }
    }
    return NULL;
}

const char *knob_not_honoured(const char *knob) {
    const struct ignored_knobs *entry = entry_of(knob);
    return entry ? entry->reason : NULL;
}

bool knob_could_change_matches(const char *knob) {
    const struct ignored_knobs *entry = entry_of(knob);
    return entry && entry->flags & CHANGES_MATCHES;
}

const char *knob_not_honoured_by_daemon(const char *knob) {
    const struct ignored_knobs *entry = entry_of(knob);
    return entry && entry->flags & DAEMON_LACKS ? entry->reason : NULL;
}
