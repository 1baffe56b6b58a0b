/* HTCondor's addresses: `<host:port?key=value&flag>`. */
#pragma once

#include "base/text.h"

enum { SINFUL_MAX_SIZE = 8192, COLLECTOR_PORT = 9618 };

struct endpoint {
    const char *host; /* a name or an address, without brackets */
    uint16_t port;
};

/* Its strings are unescaped, and NULL where absent. */
struct sinful {
    struct endpoint primary;
    LIST(struct endpoint) addresses; /* `addrs`: one for each protocol */
    bool lacks_port;                 /* so `primary` has COLLECTOR_PORT */
    const char *alias;
    const char *shared_port_id;
    const char *private_network, *private_address;
    const char *brokers; /* CCB contacts, `address#id`, with spaces between them */
};

/* Also takes `host`, `host:port` and `[v6]:port` without the angle brackets, where the port
 * defaults to COLLECTOR_PORT. Returns a problem, or NULL. */
const char *sinful_parse(struct arena *arena, struct text text, struct sinful *sinful);

/* With `noUDP`, as we listen on TCP alone. */
struct text sinful_format(struct arena *arena, const struct sinful *sinful);
