#include "policy/knobs.h"

#include "base/text.h"

struct ignored_knobs {
    const char *names;
    const char *reason;
    bool could_change_matches;
};

static const struct ignored_knobs ignored[] = {
    {"NEGOTIATOR_MAX_TIME_PER_CYCLE NEGOTIATOR_MAX_TIME_PER_SUBMITTER "
     "NEGOTIATOR_MAX_TIME_PER_SCHEDD NEGOTIATOR_MAX_TIME_PER_PIESPIN",
     "a cycle on a snapshot has no time limits", true},
    {"CLASSAD_USER_LIBS CLASSAD_USER_PYTHON_MODULES CLASSAD_USER_PYTHON_LIB",
     "no plug-ins are loaded, so their functions give error", true},
    {"STRICT_CLASSAD_EVALUATION", "a bare name is always looked for in both ads", true},
    {"CLASSAD_ENABLE_USER_HOME", "userHome() reads no password database", true},
    {"SIGNIFICANT_ATTRIBUTES", "they are worked out from the slots and the policy", true},
    {"SCHEDD_SLOT_WEIGHT SCHEDD_USE_SLOT_WEIGHT", "an idle job's demand is its RequestCpus", true},

    {"PRIORITY_HALFLIFE", "priorities stand still during one cycle", false},
    {"STARTD_AD_REEVAL_EXPR", "it compares a slot's ad with an earlier cycle's", false},
    {"NEGOTIATOR_NUM_THREADS", "the decisions are those of one thread; see --threads", false},
    {"NEGOTIATOR_INTERVAL NEGOTIATOR_MIN_INTERVAL NEGOTIATOR_CYCLE_DELAY "
     "NEGOTIATOR_READ_CONFIG_BEFORE_CYCLE NEG_SLEEP INSERT_NEGOTIATOR_CYCLE_TEST_DURATION",
     "it concerns when cycles run, not what one decides", false},
    {"NEGOTIATOR_TIMEOUT NEGOTIATOR_SOCKET_CACHE_SIZE NEGOTIATOR_PREFETCH_REQUESTS_TIMEOUT "
     "NEGOTIATOR_PREFETCH_REQUESTS_MAX_TIME NEGOTIATOR_INFORM_STARTD "
     "NEGOTIATOR_USE_NONBLOCKING_STARTD_CONTACT COLLECTOR_HOST_FOR_NEGOTIATOR "
     "SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION",
     "it concerns connections to other daemons", false},
    {"NEGOTIATOR_NAME NEGOTIATOR_UPDATE_INTERVAL NEGOTIATOR_UPDATE_AFTER_CYCLE "
     "NEGOTIATOR_ADVERTISE_ACCOUNTING NEGOTIATION_CYCLE_STATS_LENGTH",
     "it concerns what the negotiator advertises", false},
    {"ACCOUNTANT_DATABASE_FILE MAX_ACCOUNTANT_DATABASE_SIZE",
     "it concerns where priorities are stored", false},
    {"ENABLE_CLASSAD_CACHING", "it only saves HTCondor memory", false},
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
    return entry && entry->could_change_matches;
}
