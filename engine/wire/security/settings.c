#include "wire/security/settings.h"

#include "base/error.h"
#include "base/guard.h"
#include "config/config.h"

#include <pwd.h>
#include <unistd.h>

#define SEPARATORS ", \t\r\n"

/* The first failure sticks, and later knobs then read as unset. */
struct reading {
    struct config *config;
    struct security_settings *settings;
    struct arena *arena;
    remark_handler *remark;
    void *context;
    haggle_error *error;
    bool failed;
    bool daemon_follows_write; /* LEGACY_ALLOW_SEMANTICS */
    LIST(struct text) remarks;
};

struct knob {
    const char *name;
    struct config_value value;
};

static struct knob get(struct reading *reading, const char *name) {
    struct knob knob = {.name = name};
    if (reading->failed || !config_get(reading->config, name, &knob.value, reading->error)) {
        reading->failed = true;
        knob.value = (struct config_value){.text = TEXT("")};
    }
    return knob;
}

static const char *get_string(struct reading *reading, const char *name) {
    return text_copy(reading->arena, get(reading, name).value.text).data;
}

static bool get_boolean(struct reading *reading, const char *name, bool value) {
    reading->failed =
        reading->failed || !config_boolean(reading->config, name, value, &value, reading->error);
    return value;
}

static int64_t get_integer(struct reading *reading, const char *name, int64_t value) {
    reading->failed =
        reading->failed || !config_integer(reading->config, name, value, &value, reading->error);
    return value;
}

static void refuse(struct reading *reading, const struct knob *knob, const char *why) {
    if (!reading->failed) {
        reading->failed = true;
        fail(reading->error, knob->value.file, knob->value.line, "%s = %.200s: %s", knob->name,
             knob->value.text.data, why);
    }
}

/* Most knobs serve several levels, and each is remarked on once. */
static void remark(struct reading *reading, const struct knob *knob, const char *what) {
    const struct text text = text_format(reading->arena, "%s: %s", knob->name, what);
    for (size_t i = 0; i < reading->remarks.count; i++) {
        if (text_equal(reading->remarks.items[i], text)) {
            return;
        }
    }
    LIST_PUSH(reading->arena, &reading->remarks, text);
    if (reading->remark) {
        reading->remark(reading->context, text.data);
    }
}

static bool is_for_advertising(enum access_level level) {
    return level >= LEVEL_ADVERTISE_STARTD && level <= LEVEL_ADVERTISE_MASTER;
}

/* The first that is set of PREFIX + level + SUFFIX, for the level and those that it falls back to.
 * `variant`, if not NULL, is a further suffix that is tried first at each. */
static struct knob get_for_level(struct reading *reading, const char *prefix,
                                 enum access_level level, const char *suffix, const char *variant) {
    const bool advertises = is_for_advertising(level);
    const bool writes = reading->daemon_follows_write && (advertises || level == LEVEL_DAEMON);
    const char *const levels[] = {level_name(level), advertises ? "DAEMON" : NULL,
                                  writes ? "WRITE" : NULL, "DEFAULT"};
    const char *const variants[] = {variant, ""};
    struct knob knob = {0};
    for (size_t i = 0; i < 2 * COUNT_OF(levels) && !knob.value.text.size; i++) {
        if (levels[i / 2] && variants[i % 2]) {
            knob = get(reading, text_format(reading->arena, "%s%s%s%s", prefix, levels[i / 2],
                                            suffix, variants[i % 2])
                                    .data);
        }
    }
    return knob;
}

static struct knob get_sec(struct reading *reading, enum access_level level, const char *suffix) {
    return get_for_level(reading, "SEC_", level, suffix, NULL);
}

static enum wish get_wish(struct reading *reading, enum access_level level, const char *suffix,
                          enum wish wish) {
    const struct knob knob = get_sec(reading, level, suffix);
    if (knob.value.text.size && !wish_parse(knob.value.text, &wish)) {
        refuse(reading, &knob, "it must be REQUIRED, PREFERRED, OPTIONAL or NEVER");
    }
    return wish;
}

static int64_t get_seconds(struct reading *reading, struct knob knob, int64_t fallback) {
    const int64_t seconds = get_integer(reading, knob.name, fallback);
    if (seconds < 0 || seconds > INT32_MAX) {
        refuse(reading, &knob, "it must be a number of seconds, from 0 to 2147483647");
    }
    return seconds;
}

/* `needed` comes with `basis`: NEVER for the basis rules it out, and a stronger wish raises it. */
static void tie(struct reading *reading, enum access_level level, const char *basis_suffix,
                enum wish *basis, enum wish *needed) {
    if (*basis == WISH_NEVER && *needed == WISH_REQUIRED) {
        const struct knob knob = get_sec(reading, level, basis_suffix);
        refuse(reading, &knob,
               text_format(reading->arena, "the %s level requires something that depends on it",
                           level_name(level))
                   .data);
    }
    *needed = *basis == WISH_NEVER ? WISH_NEVER : *needed;
    *basis = *needed > *basis ? *needed : *basis;
}

static void read_wishes(struct reading *reading, enum access_level level,
                        struct level_settings *own) {
    own->authentication = get_wish(reading, level, "_AUTHENTICATION", WISH_OPTIONAL);
    own->encryption = get_wish(reading, level, "_ENCRYPTION", WISH_OPTIONAL);
    own->integrity = get_wish(reading, level, "_INTEGRITY", WISH_OPTIONAL);
    own->negotiation = get_wish(reading, level, "_NEGOTIATION", WISH_PREFERRED);
    own->old_authentication = own->authentication;
    tie(reading, level, "_AUTHENTICATION", &own->old_authentication, &own->encryption);
    tie(reading, level, "_AUTHENTICATION", &own->old_authentication, &own->integrity);
    tie(reading, level, "_NEGOTIATION", &own->negotiation, &own->old_authentication);
    tie(reading, level, "_NEGOTIATION", &own->negotiation, &own->encryption);
    tie(reading, level, "_NEGOTIATION", &own->negotiation, &own->integrity);
    if (level == LEVEL_ALLOW) {
        own->authentication = WISH_OPTIONAL;
    }
}

/* A negotiator serves only no-ops at some levels. Those are closed, and stop nothing else. */
static void cannot_honour(struct reading *reading, enum access_level level, const struct knob *knob,
                          const char *why) {
    if (level != LEVEL_ALLOW && level != LEVEL_CONFIG && !is_for_advertising(level)) {
        refuse(reading, knob, why);
        return;
    }
    struct level_settings *own = &reading->settings->levels[level];
    own->methods = (struct method_list){0};
    own->authentication = own->old_authentication = WISH_REQUIRED;
    if (level != LEVEL_ALLOW) {
        remark(reading, knob,
               text_format(reading->arena, "%s, so no new session gets the %s level", why,
                           level_name(level))
                   .data);
    }
}

static void read_methods(struct reading *reading, enum access_level level,
                         struct level_settings *own) {
    struct knob knob = get_sec(reading, level, "_AUTHENTICATION_METHODS");
    own->methods = methods_parse(knob.value.text.size ? knob.value.text : TEXT("FS,IDTOKENS"));
    if (own->negotiation == WISH_NEVER || own->authentication == WISH_NEVER) {
        return;
    }
    if (!(own->methods.mask & (METHOD_FS | METHOD_TOKEN)) &&
        !text_equal_nocase(knob.value.text, TEXT("ANONYMOUS"))) {
        cannot_honour(reading, level, &knob,
                      "it has neither FS nor IDTOKENS, and other methods are not supported");
        return;
    }
    struct text_buffer lacking = {.arena = reading->arena};
    for (struct text name; text_next_item(&knob.value.text, SEPARATORS, &name);) {
        if (!method_named(name)) {
            buffer_format(&lacking, "%s%.*s", lacking.size ? ", " : "", TEXT_ARGS(name));
        }
    }
    if (lacking.size && knob.value.file) {
        buffer_add(&lacking, TEXT(" cannot be used, so peers need one of the other methods"));
        remark(reading, &knob, buffer_text(&lacking).data);
    }
}

static void check_ciphers(struct reading *reading, enum access_level level) {
    const struct knob knob = get_sec(reading, level, "_CRYPTO_METHODS");
    const int place = knob.value.text.size ? place_of_aes(knob.value.text) : 0;
    if (place < 0) {
        cannot_honour(reading, level, &knob, "it lacks AES, and other ciphers are not supported");
    } else if (place > 0) {
        remark(reading, &knob, "only AES is supported; put it first, or peers may choose another");
    }
}

static void read_list(struct reading *reading, enum access_level level, const char *prefix,
                      struct access_list *list) {
    const bool pool_alias = get_boolean(reading, "USE_POOL_USERNAME_EQUIVALENT", true);
    const struct knob knob = get_for_level(reading, prefix, level, "", "_NEGOTIATOR");
    struct text rest = knob.value.text, entry;
    while (text_next_item(&rest, SEPARATORS, &entry)) {
        const char *problem = access_list_add(reading->arena, list, entry, pool_alias);
        if (problem) {
            remark(reading, &knob,
                   text_format(reading->arena, "%.*s matches nobody: %s", TEXT_ARGS(entry), problem)
                       .data);
        }
    }
}

static void read_level(struct reading *reading, enum access_level level) {
    enum { DAY = 86400, HOUR = 3600, USUAL_TIMEOUT = 20 };
    struct security_settings *settings = reading->settings;
    struct level_settings *own = &settings->levels[level];
    read_wishes(reading, level, own);
    read_methods(reading, level, own);
    if (own->negotiation != WISH_NEVER) {
        check_ciphers(reading, level);
    }
    struct knob duration =
        get_for_level(reading, "SEC_NEGOTIATOR_", level, "_SESSION_DURATION", NULL);
    duration = duration.value.text.size ? duration : get_sec(reading, level, "_SESSION_DURATION");
    own->session_duration = get_seconds(reading, duration, DAY);
    own->session_lease = get_seconds(reading, get_sec(reading, level, "_SESSION_LEASE"), HOUR);
    own->timeout =
        get_seconds(reading, get_sec(reading, level, "_AUTHENTICATION_TIMEOUT"), USUAL_TIMEOUT);
    own->timeout = own->timeout ? own->timeout : USUAL_TIMEOUT;
    if (level != LEVEL_ALLOW) {
        read_list(reading, level, "ALLOW_", &settings->lists.allow[level]);
        read_list(reading, level, "DENY_", &settings->lists.deny[level]);
    }
}

/* A daemon that was not started as root has its user's tokens. */
static const char *token_folder(struct reading *reading) {
    const char *folder = get_string(reading, "SEC_TOKEN_DIRECTORY");
    const struct passwd *user = *folder || getuid() == 0 ? NULL : getpwuid(getuid());
    if (user) {
        return text_format(reading->arena, "%s/.condor/tokens.d", user->pw_dir).data;
    }
    return *folder ? folder : get_string(reading, "SEC_TOKEN_SYSTEM_DIRECTORY");
}

static void read_tokens(struct reading *reading, struct token_settings *tokens) {
    *tokens = (struct token_settings){
        .trust_domain = get_string(reading, "TRUST_DOMAIN"),
        .key_folder = get_string(reading, "SEC_PASSWORD_DIRECTORY"),
        .pool_key_file = get_string(reading, "SEC_TOKEN_POOL_SIGNING_KEY_FILE"),
        .token_folder = token_folder(reading),
        .exclude = get_string(reading, "LOCAL_CONFIG_DIR_EXCLUDE_REGEXP"),
        .pool_key_is_password =
            get_boolean(reading, "SEC_TOKEN_POOL_SIGNING_KEY_IS_PASSWORD", false),
        .max_age = get_integer(reading, "SEC_TOKEN_MAX_AGE", -1),
    };
    const char *name = "SEC_TOKEN_REVOCATION_EXPR";
    name = get(reading, name).value.text.size ? name : "SEC_TOKEN_BLACKLIST_EXPR";
    const struct expr *revocation = NULL;
    reading->failed =
        reading->failed || !config_expression(reading->config, name, &revocation, reading->error);
    tokens->revocation = revocation ? expr_copy(reading->arena, revocation) : NULL;
}

static void read_map(struct reading *reading) {
    const char *path = get_string(reading, "CERTIFICATE_MAPFILE");
    const struct map_file_options options = {
        .keys_are_literal = get_boolean(reading, "CERTIFICATE_MAPFILE_ASSUME_HASH_KEYS", false),
        .exclude = reading->settings->tokens.exclude,
    };
    if (*path && !reading->failed) {
        reading->failed =
            !map_file_read(&reading->settings->map, reading->arena, path, &options, reading->error);
    }
}

static bool is_enabled(struct reading *reading, const char *name) {
    return text_equal_nocase(get(reading, name).value.text, TEXT("auto")) ||
           get_boolean(reading, name, true);
}

static void read_addresses(struct reading *reading, struct network_settings *network) {
    const struct text interface = get(reading, "NETWORK_INTERFACE").value.text;
    const bool is_chosen = interface.size && !text_equal(interface, TEXT("*"));
    network->binds_all = get_boolean(reading, "BIND_ALL_INTERFACES", true);
    network->listens_on_all = network->binds_all && !is_chosen;
    struct ip ip;
    if (ip_parse(interface, &ip)) {
        LIST_PUSH(reading->arena, &network->addresses, ip);
        return;
    }
    for (int i = 0; i < 2; i++) {
        const bool v4 = network->prefer_v4 == (i == 0);
        if ((v4 ? network->v4 : network->v6) &&
            ip_parse(get(reading, v4 ? "IPV4_ADDRESS" : "IPV6_ADDRESS").value.text, &ip) &&
            !IN6_IS_ADDR_LINKLOCAL(&ip.address)) {
            LIST_PUSH(reading->arena, &network->addresses, ip);
        }
    }
}

static void read_network(struct reading *reading, struct network_settings *network) {
    *network = (struct network_settings){
        .v4 = is_enabled(reading, "ENABLE_IPV4"),
        .v6 = is_enabled(reading, "ENABLE_IPV6"),
        .prefer_v4 = get_boolean(reading, "PREFER_IPV4", true),
        .host_name = get_string(reading, "FULL_HOSTNAME"),
        .forwarding_host = get_string(reading, "TCP_FORWARDING_HOST"),
        .private_network = get_string(reading, "PRIVATE_NETWORK_NAME"),
        .private_interface = get_string(reading, "PRIVATE_NETWORK_INTERFACE"),
        .shared_port_file = get_string(reading, "SHARED_PORT_DAEMON_AD_FILE"),
    };
    network->collector_file = get_string(reading, "COLLECTOR_ADDRESS_FILE");
    network->collector_port = (uint16_t)get_integer(reading, "COLLECTOR_PORT", 0);
    network->socket_folder = get_string(reading, "DAEMON_SOCKET_DIR");
    if (strcmp(network->socket_folder, "auto") == 0) {
        network->socket_folder =
            text_format(reading->arena, "%s/daemon_sock", get_string(reading, "LOCK")).data;
    }
    if (get_boolean(reading, "NO_DNS", false)) {
        network->made_up_domain = get_string(reading, "DEFAULT_DOMAIN_NAME");
    }
    read_addresses(reading, network);
}

static void remark_on_unsupported(struct reading *reading) {
    static const struct {
        const char *name, *effect;
    } knobs[] = {
        {"FS_ALLOW_UNSAFE", "it is ignored, and FS still needs a folder"},
        {"SEC_ACCEPT_CAPABILITY_TOKENS", "it is ignored, and capability tokens are refused"},
        {"LOWPORT", "the kernel chooses the ports of outgoing connections"},
        {"OUT_LOWPORT", "the kernel chooses the ports of outgoing connections"},
        {"CCB_ADDRESS", "the negotiator is reached through a broker only by way of shared port"},
    };
    for (size_t i = 0; i < COUNT_OF(knobs); i++) {
        const struct knob knob = get(reading, knobs[i].name);
        if (knob.value.text.size && !text_equal_nocase(knob.value.text, TEXT("false"))) {
            remark(reading, &knob, knobs[i].effect);
        }
    }
}

static void read_all(void *argument) {
    struct reading *reading = argument;
    struct security_settings *settings = reading->settings;
    reading->daemon_follows_write = get_boolean(reading, "LEGACY_ALLOW_SEMANTICS", false);
    for (enum access_level level = 0; level < LEVEL_COUNT; level++) {
        read_level(reading, level);
    }
    read_tokens(reading, &settings->tokens);
    read_map(reading);
    settings->uid_domain = get_string(reading, "UID_DOMAIN");
    settings->fs_folder = get_string(reading, "FS_LOCAL_DIR");
    settings->fs_root_to_condor = get_boolean(reading, "FS_ROOT_TO_CONDOR", true);
    settings->fs_binds_channel = get_boolean(reading, "SEC_FS_ENFORCE_CHANNEL_BINDING", true);
    settings->uses_family = get_boolean(reading, "SEC_USE_FAMILY_SESSION", true);
    settings->uses_capabilities =
        get_boolean(reading, "SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION", true);
    settings->remote_administration =
        get_boolean(reading, "SEC_ENABLE_REMOTE_ADMINISTRATION", true);
    settings->session_slop = get_seconds(reading, get(reading, "SEC_SESSION_DURATION_SLOP"), 0);
    read_network(reading, &settings->network);
    remark_on_unsupported(reading);
}

struct security_settings *security_settings_read(struct config *config, remark_handler *handler,
                                                 void *context, haggle_error *error) {
    struct arena arena = {0};
    struct security_settings *settings = ARENA_NEW(&arena, struct security_settings);
    settings->arena = arena;
    settings->holders = 1;
    struct reading reading = {
        .config = config,
        .settings = settings,
        .arena = &settings->arena,
        .remark = handler,
        .context = context,
        .error = error,
    };
    const bool had_memory = guarded(read_all, &reading);
    if (had_memory && !reading.failed) {
        return settings;
    }
    security_settings_release(settings);
    if (!had_memory) {
        out_of_memory();
    }
    return NULL;
}

struct security_settings *security_settings_hold(struct security_settings *settings) {
    settings->holders++;
    return settings;
}

void security_settings_release(struct security_settings *settings) {
    if (settings && --settings->holders == 0) {
        regexp_cache_release(&settings->regexps);
        arena_release(&settings->arena);
    }
}
