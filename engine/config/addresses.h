/* Which of this host's addresses HTCondor calls its own. */
#pragma once

#include "base/text.h"

#include <netinet/in.h>

struct address_wishes {
    struct text interfaces; /* NETWORK_INTERFACE: one address, or names and addresses with `*` */
    bool ipv4, ipv6;
};

/* An address is empty if there is none of its family. */
struct host_addresses {
    char ipv4[INET6_ADDRSTRLEN], ipv6[INET6_ADDRSTRLEN];
    bool prefers_ipv6;
};

struct host_addresses choose_addresses(const struct address_wishes *wishes);
