/* IP addresses and networks. An IPv4 address is kept in its IPv6 form, ::ffff:a.b.c.d. */
#pragma once

#include "base/text.h"

#include <netinet/in.h>

struct ip {
    struct in6_addr address;
    uint16_t port;
};

/* An address alone, with or without square brackets. The port is 0. */
bool ip_parse(struct text text, struct ip *ip);

struct ip_text {
    char text[INET6_ADDRSTRLEN + sizeof "[]:65535"];
};

struct ip_text ip_format(const struct ip *ip);
struct ip_text ip_format_with_port(const struct ip *ip);

static inline bool ip_is_v4(const struct ip *ip) {
    return IN6_IS_ADDR_V4MAPPED(&ip->address);
}

static inline bool ip_same_host(const struct ip *a, const struct ip *b) {
    return memcmp(&a->address, &b->address, sizeof a->address) == 0;
}

bool ip_is_loopback(const struct ip *ip);

/* Whether it is an address of this host. */
bool ip_is_local(const struct ip *ip);

struct socket_address {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    };
    socklen_t size;
};

struct socket_address ip_to_socket_address(const struct ip *ip);

/* Each is false unless the address is of IPv4 or IPv6. */
bool ip_from_socket_address(const struct sockaddr *address, struct ip *ip);
bool ip_of_socket(int socket, struct ip *ip);
bool ip_of_peer(int socket, struct ip *ip);

struct network {
    struct ip base;
    unsigned bits; /* of the IPv6 form */
};

/* An address, `10.1.*`, `10.1.0.0/16`, `10.1.0.0/255.255.0.0`, `2001:db8:*` or `2001:db8::/32`. */
bool network_parse(struct text text, struct network *network);
bool network_contains(const struct network *network, const struct ip *ip);
