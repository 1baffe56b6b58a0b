#include "wire/security/access.h"

#include "base/clock.h"

#include <netdb.h>

enum { NAME_LIFETIME = 600 };

enum host_kind {
    HOST_ANY,
    HOST_NETWORK,
    HOST_PATTERN,
    HOST_NAME,
    HOST_NETGROUP, /* which speaks of the user too */
};

struct access_entry {
    struct text user, other_user;
    enum host_kind kind;
    const char *host;
    struct network network;
    struct dns_answer *resolved; /* of a HOST_NAME, which may be an alias */
    double resolved_until;
};

/* A name server that does not answer leaves it unknown whether an entry applies. */
enum verdict { VERDICT_NO, VERDICT_UNKNOWN, VERDICT_YES };

bool identity_is_mapped(const struct identity *identity) {
    const char *at = strrchr(identity->user, '@');
    return at && strcmp(at, "@unmapped") != 0;
}

static bool has_at(struct text text, size_t offset, struct text part) {
    return offset + part.size <= text.size &&
           text_equal_nocase((struct text){text.data + offset, part.size}, part);
}

/* As in HTCondor, only the first `*` is a wildcard, and one at the very end. */
static bool matches(struct text pattern, struct text text) {
    const char *star = pattern.size ? memchr(pattern.data, '*', pattern.size) : NULL;
    if (!star) {
        return text_equal_nocase(pattern, text);
    }
    const struct text head = {pattern.data, (size_t)(star - pattern.data)};
    struct text tail = {star + 1, pattern.size - head.size - 1};
    const bool is_open = tail.size && tail.data[tail.size - 1] == '*';
    tail.size -= is_open;
    if (head.size + tail.size > text.size || !has_at(text, 0, head)) {
        return false;
    }
    for (size_t at = is_open ? head.size : text.size - tail.size; at <= text.size; at++) {
        if (has_at(text, at, tail)) {
            return true;
        }
    }
    return false;
}

static bool has_inner_star(struct text pattern) {
    const char *first = strchr(pattern.data, '*');
    const char *second = first ? strchr(first + 1, '*') : NULL;
    return second && second[1];
}

/* `user/host`, `user/network/mask`, `network/mask`, a user (it has an `@`) or a host. */
static void split_entry(struct text entry, struct text *user, struct text *host) {
    const char *slash = memchr(entry.data, '/', entry.size);
    struct network network;
    *user = *host = TEXT("*");
    if (slash && !network_parse(entry, &network)) {
        *user = (struct text){entry.data, (size_t)(slash - entry.data)};
        *host = (struct text){slash + 1, entry.size - user->size - 1};
    } else {
        *(memchr(entry.data, '@', entry.size) ? user : host) = entry;
    }
}

static struct text pool_alias_of(struct arena *arena, struct text user) {
    const struct text names[] = {TEXT("condor@"), TEXT("condor_pool@")};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (has_at(user, 0, names[i])) {
            return text_format(arena, "%s%s", names[1 - i].data, user.data + names[i].size);
        }
    }
    return user;
}

const char *access_list_add(struct arena *arena, struct access_list *list, struct text text,
                            bool pool_alias) {
    struct access_entry *entry = ARENA_NEW(arena, struct access_entry);
    struct text user = TEXT("*"), host = {text.data + 1, text.size - 1};
    if (text.data[0] != '+') {
        split_entry(text, &user, &host);
    }
    host = text_copy(arena, host);
    entry->user = text_copy(arena, user);
    entry->other_user = pool_alias ? pool_alias_of(arena, entry->user) : entry->user;
    entry->host = host.data;
    if (text.data[0] == '+') {
        entry->kind = HOST_NETGROUP;
    } else if (text_equal(host, TEXT("*")) || text_equal(host, TEXT("*/*"))) {
        entry->kind = HOST_ANY;
    } else if (network_parse(host, &entry->network)) {
        entry->kind = HOST_NETWORK;
    } else if (!host.size || strpbrk(host.data, "<>?:/")) {
        return "its host is not a name, an address or a network";
    } else if (strchr(host.data, '*')) {
        entry->kind = HOST_PATTERN;
    } else {
        entry->kind = HOST_NAME;
        entry->resolved = ARENA_NEW(arena, struct dns_answer);
    }
    LIST_PUSH(arena, &list->entries, entry);
    return has_inner_star(entry->user) || (entry->kind == HOST_PATTERN && has_inner_star(host))
               ? "only the first `*` of a name, and one at its end, is a wildcard"
               : NULL;
}

/* One question's view of the peer, whose name is looked up at most once. */
struct inquiry {
    const struct access_question *question;
    struct known_host host;
    bool asked, unsure;
};

static const char *peer_name(struct inquiry *inquiry) {
    const struct access_question *question = inquiry->question;
    const struct ip *address = &question->address;
    if (!inquiry->asked) {
        const struct text bytes = {(const char *)&address->address, sizeof address->address};
        struct known_host *known = &question->names->hosts[text_hash(bytes) % KNOWN_HOSTS];
        if (!ip_same_host(&known->address, address) || known->expires <= clock_seconds()) {
            const struct dns_answer answer = dns_name(&question->dns, address);
            inquiry->unsure = answer.unsure;
            known->address = *address;
            known->expires = answer.unsure ? 0 : clock_seconds() + NAME_LIFETIME;
            memcpy(known->name, answer.name, sizeof known->name);
        }
        inquiry->host = *known;
        inquiry->asked = true;
    }
    return inquiry->host.name;
}

static enum verdict verdict_of(bool applies, bool unsure) {
    return applies ? VERDICT_YES : unsure ? VERDICT_UNKNOWN : VERDICT_NO;
}

static enum verdict by_peer_name(const struct access_entry *entry, struct inquiry *inquiry) {
    const char *name = peer_name(inquiry);
    return verdict_of(*name && matches(text_of(entry->host), text_of(name)), inquiry->unsure);
}

static enum verdict by_host_name(struct access_entry *entry, struct inquiry *inquiry) {
    const struct access_question *question = inquiry->question;
    if (entry->resolved_until <= clock_seconds()) {
        const struct dns_answer answer = dns_addresses(&question->dns, entry->host);
        *entry->resolved = answer;
        entry->resolved_until = answer.unsure ? 0 : clock_seconds() + NAME_LIFETIME;
    }
    /* The peer's own name counts only if it leads to its address, so it could add nothing. */
    return verdict_of(dns_answer_has(entry->resolved, &question->address), entry->resolved->unsure);
}

static enum verdict by_netgroup(const struct access_entry *entry, struct inquiry *inquiry) {
    char user[DNS_MAX_NAME] = "";
    if (!memccpy(user, inquiry->question->peer->user, '\0', sizeof user)) {
        return VERDICT_UNKNOWN;
    }
    char *at = strrchr(user, '@');
    const char *domain = at ? at + 1 : "";
    if (at) {
        *at = '\0';
    }
    const bool applies =
        innetgr(entry->host, ip_format(&inquiry->question->address).text, user, domain) ||
        (*peer_name(inquiry) && innetgr(entry->host, peer_name(inquiry), user, domain));
    return verdict_of(applies, inquiry->unsure);
}

static enum verdict by_entry(struct access_entry *entry, struct inquiry *inquiry) {
    const struct text user = text_of(inquiry->question->peer->user);
    if (!matches(entry->user, user) && !matches(entry->other_user, user)) {
        return VERDICT_NO;
    }
    switch (entry->kind) {
    case HOST_NETWORK:
        return verdict_of(network_contains(&entry->network, &inquiry->question->address), false);
    case HOST_PATTERN:
        return by_peer_name(entry, inquiry);
    case HOST_NAME:
        return by_host_name(entry, inquiry);
    case HOST_NETGROUP:
        return by_netgroup(entry, inquiry);
    default:
        return VERDICT_YES;
    }
}

/* The entries that need no name server go first, as one of them usually settles it. */
static enum verdict by_list(const struct access_list *list, struct inquiry *inquiry) {
    enum verdict best = VERDICT_NO;
    for (enum host_kind kind = HOST_ANY; kind <= HOST_NETGROUP; kind++) {
        for (size_t i = 0; i < list->entries.count && best != VERDICT_YES; i++) {
            struct access_entry *entry = list->entries.items[i];
            const enum verdict verdict =
                entry->kind == kind ? by_entry(entry, inquiry) : VERDICT_NO;
            best = verdict > best ? verdict : best;
        }
    }
    return best;
}

/* Whether `higher` implies `level` with no level in between, whose DENY list would have a say. */
static bool is_just_above(enum access_level higher, enum access_level level) {
    return higher != level && levels_implied(higher) == (LEVEL_BIT(higher) | levels_implied(level));
}

static bool lists_allow(const struct access_lists *lists, enum access_level level,
                        struct inquiry *inquiry) {
    if (by_list(&lists->deny[level], inquiry) != VERDICT_NO) {
        return false;
    }
    if (by_list(&lists->allow[level], inquiry) == VERDICT_YES) {
        return true;
    }
    for (enum access_level higher = 0; higher < LEVEL_COUNT; higher++) {
        if (is_just_above(higher, level) && lists_allow(lists, higher, inquiry)) {
            return true;
        }
    }
    return false;
}

bool access_is_allowed(const struct access_lists *lists, enum access_level level,
                       const struct access_question *question) {
    return level == LEVEL_ALLOW || (question->peer->granted & LEVEL_BIT(level)) ||
           lists_allow(lists, level, &(struct inquiry){.question = question});
}
