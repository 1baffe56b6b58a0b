#include "wire/ip.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { V4_OFFSET = 12, V4_PREFIX_BITS = 96, ADDRESS_BITS = 128 };

static struct ip from_v4(struct in_addr address, uint16_t port) {
    struct ip ip = {.address.s6_addr = {[10] = 0xff, [11] = 0xff}, .port = port};
    memcpy(ip.address.s6_addr + V4_OFFSET, &address, sizeof address);
    return ip;
}

bool ip_parse(struct text text, struct ip *ip) {
    if (text.size > 2 && text.data[0] == '[' && text.data[text.size - 1] == ']') {
        text = (struct text){text.data + 1, text.size - 2};
    }
    char string[INET6_ADDRSTRLEN];
    if (!text.size || text.size >= sizeof string) {
        return false;
    }
    snprintf(string, sizeof string, "%.*s", TEXT_ARGS(text));
    struct in_addr v4;
    if (inet_pton(AF_INET, string, &v4) == 1) {
        *ip = from_v4(v4, 0);
        return true;
    }
    ip->port = 0;
    return inet_pton(AF_INET6, string, &ip->address) == 1;
}

struct ip_text ip_format(const struct ip *ip) {
    struct ip_text result;
    const bool v4 = ip_is_v4(ip);
    inet_ntop(v4 ? AF_INET : AF_INET6, ip->address.s6_addr + (v4 ? V4_OFFSET : 0), result.text,
              sizeof result.text);
    return result;
}

struct ip_text ip_format_with_port(const struct ip *ip) {
    struct ip_text result;
    const bool v4 = ip_is_v4(ip);
    snprintf(result.text, sizeof result.text, "%s%.*s%s:%u", v4 ? "" : "[", INET6_ADDRSTRLEN,
             ip_format(ip).text, v4 ? "" : "]", ip->port);
    return result;
}

bool ip_is_loopback(const struct ip *ip) {
    return ip_is_v4(ip) ? ip->address.s6_addr[V4_OFFSET] == IN_LOOPBACKNET
                        : IN6_IS_ADDR_LOOPBACK(&ip->address);
}

/* Only an address of this host can be bound. */
bool ip_is_local(const struct ip *ip) {
    const struct socket_address address = ip_to_socket_address(&(struct ip){ip->address, 0});
    const int probe = socket(address.any.sa_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (probe < 0) {
        return false;
    }
    const bool bound = bind(probe, &address.any, address.size) == 0;
    close(probe);
    return bound;
}

struct socket_address ip_to_socket_address(const struct ip *ip) {
    if (!ip_is_v4(ip)) {
        return (struct socket_address){
            .v6 = {.sin6_family = AF_INET6, .sin6_port = htons(ip->port), .sin6_addr = ip->address},
            .size = sizeof(struct sockaddr_in6),
        };
    }
    struct socket_address result = {
        .v4 = {.sin_family = AF_INET, .sin_port = htons(ip->port)},
        .size = sizeof(struct sockaddr_in),
    };
    memcpy(&result.v4.sin_addr, ip->address.s6_addr + V4_OFFSET, sizeof result.v4.sin_addr);
    return result;
}

bool ip_from_socket_address(const struct sockaddr *address, struct ip *ip) {
    const void *generic = address;
    if (address->sa_family == AF_INET) {
        const struct sockaddr_in *v4 = generic;
        *ip = from_v4(v4->sin_addr, ntohs(v4->sin_port));
        return true;
    }
    if (address->sa_family == AF_INET6) {
        const struct sockaddr_in6 *v6 = generic;
        *ip = (struct ip){v6->sin6_addr, ntohs(v6->sin6_port)};
        return true;
    }
    return false;
}

bool ip_of_socket(int socket, struct ip *ip) {
    struct socket_address address = {.v6 = {0}, .size = sizeof address.v6};
    return getsockname(socket, &address.any, &address.size) == 0 &&
           ip_from_socket_address(&address.any, ip);
}

bool ip_of_peer(int socket, struct ip *ip) {
    struct socket_address address = {.v6 = {0}, .size = sizeof address.v6};
    return getpeername(socket, &address.any, &address.size) == 0 &&
           ip_from_socket_address(&address.any, ip);
}

static bool parse_mask(const char *text, struct network *network) {
    const unsigned skipped = ip_is_v4(&network->base) ? V4_PREFIX_BITS : 0;
    char *end;
    const unsigned long bits = strtoul(text, &end, 10);
    if (end != text && !*end) {
        network->bits = skipped + (unsigned)bits;
        return bits <= ADDRESS_BITS - skipped;
    }
    struct in_addr mask;
    if (!skipped || inet_pton(AF_INET, text, &mask) != 1) {
        return false;
    }
    const uint32_t host_bits = ~ntohl(mask.s_addr);
    network->bits = ADDRESS_BITS - (unsigned)__builtin_popcount(host_bits);
    return (host_bits & (host_bits + 1)) == 0;
}

/* `prefix` is what comes before the `*`: whole parts, each with its separator. */
static bool parse_wildcard(struct text prefix, struct network *network) {
    const char separator = prefix.data[prefix.size - 1];
    unsigned parts = 0;
    for (size_t i = 0; i < prefix.size; i++) {
        parts += prefix.data[i] == separator;
    }
    const char *rest;
    if (separator == '.' && parts < 4) {
        rest = parts == 1 ? "0.0.0" : parts == 2 ? "0.0" : "0";
        network->bits = V4_PREFIX_BITS + 8 * parts;
    } else if (separator == ':' && parts < 8) {
        rest = ":";
        network->bits = 16 * parts;
    } else {
        return false;
    }
    char whole[2 * INET6_ADDRSTRLEN];
    snprintf(whole, sizeof whole, "%.*s%s", TEXT_ARGS(prefix), rest);
    return ip_parse(text_of(whole), &network->base);
}

bool network_parse(struct text text, struct network *network) {
    char string[2 * INET6_ADDRSTRLEN];
    if (text.size < 2 || text.size >= sizeof string) {
        return false;
    }
    snprintf(string, sizeof string, "%.*s", TEXT_ARGS(text));
    const char *slash = strchr(string, '/');
    if (slash) {
        return ip_parse((struct text){string, (size_t)(slash - string)}, &network->base) &&
               parse_mask(slash + 1, network);
    }
    const size_t before = strcspn(string, "*");
    if (before < text.size) { /* `10.1.*.*` is `10.1.*` */
        return before && !string[before + strspn(string + before, "*.")] &&
               parse_wildcard((struct text){string, before}, network);
    }
    network->bits = ADDRESS_BITS;
    return ip_parse(text, &network->base);
}

bool network_contains(const struct network *network, const struct ip *ip) {
    const uint8_t *a = network->base.address.s6_addr, *b = ip->address.s6_addr;
    const unsigned whole = network->bits / 8, more = network->bits % 8;
    return ip_is_v4(&network->base) == ip_is_v4(ip) && memcmp(a, b, whole) == 0 &&
           (!more || (a[whole] ^ b[whole]) >> (8 - more) == 0);
}
