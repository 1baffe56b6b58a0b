#include "config/addresses.h"

#include "config/words.h"

#include <arpa/inet.h>
#include <fnmatch.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <stdio.h>

/* From worst to best, as in condor_sockaddr::desirability(). */
enum reach { NONE, LINK_IPV6, LOOPBACK, LINK_IPV4, PRIVATE, PUBLIC };

static enum reach reach_of_ipv4(const struct in_addr *address) {
    const uint32_t bits = ntohl(address->s_addr);
    if (bits >> 24 == 10 || bits >> 20 == 0xac1 || bits >> 16 == 0xc0a8) {
        return PRIVATE;
    }
    return bits >> 24 == 127 ? LOOPBACK : bits >> 16 == 0xa9fe ? LINK_IPV4 : PUBLIC;
}

static enum reach reach_of_ipv6(const struct in6_addr *address) {
    if ((address->s6_addr[0] & 0xfe) == 0xfc) {
        return PRIVATE;
    }
    return IN6_IS_ADDR_LOOPBACK(address)    ? LOOPBACK
           : IN6_IS_ADDR_LINKLOCAL(address) ? LINK_IPV6
                                            : PUBLIC;
}

static bool is_listed(struct text patterns, const char *name) {
    for (struct text item; next_trimmed(&patterns, ",", &item);) {
        char pattern[128];
        (void)snprintf(pattern, sizeof pattern, "%.*s", TEXT_ARGS(item));
        if (fnmatch(pattern, name, FNM_CASEFOLD) == 0) {
            return true;
        }
    }
    return false;
}

/* The first of the best. */
static enum reach choose(const struct ifaddrs *list, int family, struct text patterns,
                         char chosen[INET6_ADDRSTRLEN]) {
    enum reach best = NONE;
    for (; list; list = list->ifa_next) {
        const void *generic = list->ifa_addr;
        if (!generic || list->ifa_addr->sa_family != family || !(list->ifa_flags & IFF_UP)) {
            continue;
        }
        const struct in_addr *v4 = &((const struct sockaddr_in *)generic)->sin_addr;
        const struct in6_addr *v6 = &((const struct sockaddr_in6 *)generic)->sin6_addr;
        char text[INET6_ADDRSTRLEN] = "";
        inet_ntop(family, family == AF_INET ? (const void *)v4 : v6, text, sizeof text);
        const enum reach reach = family == AF_INET ? reach_of_ipv4(v4) : reach_of_ipv6(v6);
        if (reach > best && (is_listed(patterns, list->ifa_name) || is_listed(patterns, text))) {
            best = reach;
            memcpy(chosen, text, sizeof text);
        }
    }
    return best;
}

/* An address that is given in full need not be an interface's: 127.0.0.2 is not. */
static bool take_literal(struct text text, int family, char chosen[INET6_ADDRSTRLEN]) {
    char literal[INET6_ADDRSTRLEN + 1];
    struct in6_addr address;
    (void)snprintf(literal, sizeof literal, "%.*s", TEXT_ARGS(text));
    return inet_pton(family, literal, &address) == 1 &&
           inet_ntop(family, &address, chosen, INET6_ADDRSTRLEN);
}

struct host_addresses choose_addresses(const struct address_wishes *wishes) {
    struct host_addresses found = {0};
    struct ifaddrs *list;
    found.prefers_ipv6 = take_literal(wishes->interfaces, AF_INET6, found.ipv6);
    if (found.prefers_ipv6 || take_literal(wishes->interfaces, AF_INET, found.ipv4) ||
        getifaddrs(&list) != 0) {
        return found;
    }
    const enum reach v4 =
        wishes->ipv4 ? choose(list, AF_INET, wishes->interfaces, found.ipv4) : NONE;
    const enum reach v6 =
        wishes->ipv6 ? choose(list, AF_INET6, wishes->interfaces, found.ipv6) : NONE;
    freeifaddrs(list);
    found.prefers_ipv6 = v4 < PRIVATE && v6 > v4;
    return found;
}
