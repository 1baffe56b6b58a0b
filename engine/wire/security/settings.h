/* The knobs of security and of the network, read once. A handshake holds on to the settings that it
 * began with, so a reconfiguration can come at any wait. */
#pragma once

#include "wire/security/access.h"
#include "wire/security/map_file.h"
#include "wire/security/token.h"

struct config;

enum wish { WISH_NEVER, WISH_OPTIONAL, WISH_PREFERRED, WISH_REQUIRED };

const char *wish_name(enum wish wish);

/* As in HTCondor, the first letter decides, and YES, TRUE and FALSE count too. */
bool wish_parse(struct text text, enum wish *wish);

/* The values are the protocol's. */
enum auth_method {
    METHOD_FS = 4,
    METHOD_ANONYMOUS = 128,
    METHOD_TOKEN = 2048,
};

enum { KNOWN_METHODS = 3 };

/* In order of preference. */
struct method_list {
    enum auth_method items[KNOWN_METHODS];
    size_t count;
    unsigned mask;
};

/* 0 for one that we lack. */
enum auth_method method_named(struct text name);
const char *method_name(enum auth_method method);

/* Of a list of names, those that we have. */
struct method_list methods_parse(struct text names);
struct method_list methods_within(const struct method_list *methods, unsigned mask);
struct text methods_format(struct arena *arena, const struct method_list *methods);

/* The place of AES in a list of ciphers, from 0; -1 if it is absent. */
int place_of_aes(struct text ciphers);

struct level_settings {
    enum wish authentication, encryption, integrity, negotiation;
    enum wish old_authentication; /* before 23.10, a key could come only from authentication */
    struct method_list methods;
    int64_t timeout, session_duration, session_lease;
};

struct network_settings {
    bool v4, v6, prefer_v4;
    bool binds_all;            /* else outgoing connections start from `addresses` */
    bool listens_on_all;       /* else on `addresses` */
    LIST(struct ip) addresses; /* of this host, the preferred first */
    const char *host_name, *forwarding_host;
    const char *private_network, *private_interface;
    const char *made_up_domain; /* as in struct dns_question */
    const char *shared_port_file, *socket_folder, *collector_file;
    uint16_t collector_port;
};

/* The strings are empty where a knob is not set. */
struct security_settings {
    struct arena arena;
    unsigned holders;

    struct level_settings levels[LEVEL_COUNT];
    struct access_lists lists;
    struct token_settings tokens;
    struct map_file map;
    struct regexp_cache regexps;
    const char *uid_domain, *fs_folder;
    bool fs_root_to_condor, fs_binds_channel;
    bool uses_family, uses_capabilities, remote_administration;
    int64_t session_slop;
    struct network_settings network;
};

typedef void remark_handler(void *context, const char *text);

/* The caller is its one holder. NULL if the configuration asks for what we cannot honour. */
struct security_settings *security_settings_read(struct config *config, remark_handler *handler,
                                                 void *context, haggle_error *error);

struct security_settings *security_settings_hold(struct security_settings *settings);
void security_settings_release(struct security_settings *settings); /* accepts NULL */
