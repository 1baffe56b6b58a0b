/* Who has which level: the ALLOW_* and DENY_* lists, read as HTCondor's IpVerify reads them. */
#pragma once

#include "wire/dns.h"
#include "wire/level.h"

#define UNAUTHENTICATED_USER "unauthenticated@unmapped"

/* What a handshake has found out about a peer. */
struct identity {
    const char *user;
    const char *method; /* empty if the peer proved nothing */
    const char *token;  /* the header and payload of the token that it used; else empty */
    unsigned granted;   /* LEVEL_BIT()s that its session has whatever the lists say */
    unsigned withheld;  /* those that its token's scopes leave out */
};

#define NO_IDENTITY ((struct identity){.user = UNAUTHENTICATED_USER, .method = "", .token = ""})

/* Whether it names somebody in particular. */
bool identity_is_mapped(const struct identity *identity);

struct access_entry;

struct access_list {
    LIST(struct access_entry *) entries;
};

struct access_lists {
    struct access_list allow[LEVEL_COUNT], deny[LEVEL_COUNT];
};

/* Returns why the entry can match nobody, or NULL. With `pool_alias`, `condor@` and `condor_pool@`
 * stand for each other. */
const char *access_list_add(struct arena *arena, struct access_list *list, struct text text,
                            bool pool_alias);

enum { KNOWN_HOSTS = 256 };

/* The names of recent peers. Zeroed, it is empty. */
struct host_names {
    struct known_host {
        struct ip address;
        char name[DNS_MAX_NAME];
        double expires;
    } hosts[KNOWN_HOSTS];
};

struct access_question {
    const struct identity *peer;
    struct ip address;
    struct dns_question dns;
    struct host_names *names;
};

/* Leaves a token's scopes to the caller. Waits if an entry for this user has a host name. */
bool access_is_allowed(const struct access_lists *lists, enum access_level level,
                       const struct access_question *question);
