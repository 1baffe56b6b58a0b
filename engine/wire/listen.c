/* Listening, on ports of our own or behind the shared port daemon, and the address that says so. */
#include "base/clock.h"
#include "base/error.h"
#include "base/guard.h"
#include "wire/io.h"
#include "wire/node_state.h"
#include "wire/security/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>
#include <utime.h>

enum { SHARED_PORT_PASS_SOCK = 76, TOUCH_INTERVAL = 900 };

static void accept_one(void *argument) {
    const struct listener *listener = argument;
    struct node *node = listener->node;
    const int socket = accept4(listener->socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    if (socket >= 0) {
        start_visit(node, socket, node->shared_port_id);
    } else if (errno != EAGAIN && errno != ECONNABORTED) {
        char reason[128];
        security_log(&node->security, true, "cannot accept a connection: %s",
                     strerror_r(errno, reason, sizeof reason));
        task_sleep_until(node->loop, clock_seconds() + 1);
    }
}

static void accept_all(void *argument) {
    const struct listener *listener = argument;
    struct node *node = listener->node;
    double touch_time = 0;
    while (!task_cancelled(node->loop)) {
        if (touch_time <= clock_seconds()) {
            touch_time = clock_seconds() + TOUCH_INTERVAL;
            if (node->shared_port_path) { /* condor_preen removes a socket that looks unused */
                utime(node->shared_port_path, NULL);
            }
        }
        if (io_wait(node->loop, listener->socket, POLLIN, touch_time) == 0 &&
            !guarded(accept_one, argument)) {
            security_log(&node->security, true, "dropped a connection: out of memory");
        }
    }
}

static int receive_descriptor(int relay) {
    char byte;
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(sizeof(int))];
    } control = {0};
    struct msghdr message = {
        .msg_iov = &(struct iovec){&byte, 1},
        .msg_iovlen = 1,
        .msg_control = &control,
        .msg_controllen = CMSG_LEN(sizeof(int)), /* the kernel closes any after the first */
    };
    int socket = -1;
    if (recvmsg(relay, &message, MSG_CMSG_CLOEXEC) == 1 &&
        control.header.cmsg_level == SOL_SOCKET && control.header.cmsg_type == SCM_RIGHTS &&
        control.header.cmsg_len == CMSG_LEN(sizeof(int))) {
        memcpy(&socket, CMSG_DATA(&control.header), sizeof socket);
    }
    return socket;
}

/* A wire would read ahead, past the byte that carries the socket. */
int receive_relayed_socket(struct loop *loop, int relay, double deadline) {
    static const char expected[] = {1, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, SHARED_PORT_PASS_SOCK};
    char packet[sizeof expected];
    for (size_t size = 0; size < sizeof packet;) {
        const ssize_t got = io_receive(loop, relay, packet + size, sizeof packet - size, deadline);
        if (got <= 0) {
            return -1;
        }
        size += (size_t)got;
    }
    if (memcmp(packet, expected, sizeof packet) != 0 ||
        io_wait(loop, relay, POLLIN, deadline) != 0) {
        return -1;
    }
    const int socket = receive_descriptor(relay);
    struct ip peer;
    if (socket >= 0 && (!ip_of_peer(socket, &peer) || fcntl(socket, F_SETFL, O_NONBLOCK) != 0)) {
        close(socket);
        return -1;
    }
    return socket;
}

/* Leaves the reason for a failure in errno. */
static bool add_listener(struct node *node, const struct sockaddr *address, socklen_t size) {
    const int on = 1;
    const int own = socket(address->sa_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (own < 0) {
        return false;
    }
    if (setsockopt(own, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
        (address->sa_family == AF_INET6 &&
         setsockopt(own, IPPROTO_IPV6, IPV6_V6ONLY, &on, sizeof on) != 0) ||
        bind(own, address, size) != 0 || listen(own, SOMAXCONN) != 0) {
        const int reason = errno;
        close(own);
        errno = reason;
        return false;
    }
    node->listeners[node->listener_count++] = (struct listener){.node = node, .socket = own};
    return true;
}

static bool open_listener(struct node *node, const struct ip *ip, haggle_error *error) {
    struct socket_address address = ip_to_socket_address(ip);
    if (node->security.settings->network.listens_on_all) {
        if (ip_is_v4(ip)) {
            address.v4.sin_addr.s_addr = htonl(INADDR_ANY);
        } else {
            address.v6.sin6_addr = in6addr_any;
        }
    }
    char action[sizeof "listen at " + sizeof(struct ip_text)];
    snprintf(action, sizeof action, "listen at %s", ip_format_with_port(ip).text);
    return add_listener(node, &address.any, address.size) ||
           fail_system(error, NULL, action, errno);
}

static bool open_listeners(struct node *node, int port, haggle_error *error) {
    const struct network_settings *network = &node->security.settings->network;
    if (port < 0 || port > UINT16_MAX) {
        return fail(error, NULL, 0, "the port %d is not from 0 to 65535", port);
    }
    for (size_t i = 0; i < network->addresses.count; i++) {
        struct ip ip = {network->addresses.items[i].address, (uint16_t)port};
        if (!open_listener(node, &ip, error)) {
            return false;
        }
    }
    return node->listener_count ||
           fail(error, NULL, 0, "NETWORK_INTERFACE, ENABLE_IPV4 and ENABLE_IPV6 leave no address");
}

bool node_listen(struct node *node, int port, haggle_error *error) {
    if (node->is_listening) {
        return true;
    }
    if (!node->listener_count && !open_listeners(node, port, error)) {
        return false;
    }
    node->is_listening = true;
    for (size_t i = 0; i < node->listener_count; i++) {
        node->listeners[i].task = task_start(node->loop, accept_all, &node->listeners[i]);
    }
    return true;
}

bool node_listen_shared(struct node *node, const char *id, haggle_error *error) {
    const char *folder = node->security.settings->network.socket_folder;
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    const struct text path = text_format(&node->arena, "%s/%s", folder, id);
    if (node->listener_count) {
        return node_listen(node, 0, error);
    }
    if (strchr(id, '/') || path.size >= sizeof address.sun_path) {
        return fail(error, path.data, 0, "a socket cannot have this name");
    }
    memcpy(address.sun_path, path.data, path.size);
    mkdir(folder, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH);
    struct stat status;
    if (lstat(path.data, &status) == 0 && S_ISSOCK(status.st_mode)) {
        unlink(path.data);
    }
    if (!add_listener(node, (const struct sockaddr *)&address, sizeof address)) {
        return fail_system(error, path.data, "listen there", errno);
    }
    node->shared_port_path = path.data;
    node->shared_port_id = basename(path.data);
    return node_listen(node, 0, error);
}

bool read_daemon_address(struct arena *arena, const char *path, struct sinful *sinful) {
    struct wire_ad ad = {.arena = arena};
    struct text rest, line;
    if (!read_security_file(arena, path, FILE_ORDINARY, &rest, NULL)) {
        return false;
    }
    while (text_next_item(&rest, "\n", &line)) {
        LIST_PUSH(arena, &ad.lines, line);
    }
    struct text address = ad.lines.count ? ad.lines.items[0] : TEXT("");
    wire_ad_string(&ad, "MyAddress", &address);
    return address.size && address.data[0] == '<' && !sinful_parse(arena, address, sinful);
}

/* The shared port daemon's address can change, as when it registers with a broker. */
static bool shared_port_sinful(const struct node *node, struct arena *arena,
                               struct sinful *sinful) {
    const bool is_known =
        read_daemon_address(arena, node->security.settings->network.shared_port_file, sinful);
    sinful->shared_port_id = node->shared_port_id;
    struct sinful private;
    if (sinful->private_address &&
        !sinful_parse(arena, text_of(sinful->private_address), &private)) {
        private.shared_port_id = node->shared_port_id;
        sinful->private_address = sinful_format(arena, &private).data;
    }
    return is_known;
}

static void add_endpoints(const struct node *node, struct arena *arena, const struct ip *host,
                          struct sinful *sinful) {
    for (size_t i = 0; i < node->listener_count; i++) {
        struct ip bound;
        if (ip_of_socket(node->listeners[i].socket, &bound) && ip_is_v4(&bound) == ip_is_v4(host)) {
            const char *text = text_copy(arena, text_of(ip_format(host).text)).data;
            LIST_PUSH(arena, &sinful->addresses, (struct endpoint){text, bound.port});
        }
    }
}

/* Those outside reach us by way of TCP_FORWARDING_HOST, and those inside by the private address. */
static void add_private_network(struct arena *arena, const struct network_settings *network,
                                struct sinful *sinful) {
    struct sinful private = {.primary = sinful->primary};
    struct ip ip;
    const bool has_interface = ip_parse(text_of(network->private_interface), &ip);
    if (has_interface) {
        private.primary.host = network->private_interface;
    }
    if (*network->forwarding_host) {
        sinful->primary.host = network->forwarding_host;
        sinful->addresses.count = 0;
    }
    if (*network->private_network && (has_interface || *network->forwarding_host)) {
        sinful->private_network = network->private_network;
        sinful->private_address = sinful_format(arena, &private).data;
    }
}

bool node_sinful(const struct node *node, struct arena *arena, struct sinful *sinful) {
    const struct network_settings *network = &node->security.settings->network;
    *sinful = (struct sinful){.shared_port_id = node->shared_port_id};
    if (!node->is_listening || node->shared_port_id) {
        return node->is_listening && shared_port_sinful(node, arena, sinful);
    }
    for (size_t i = 0; i < network->addresses.count; i++) {
        add_endpoints(node, arena, &network->addresses.items[i], sinful);
    }
    if (!sinful->addresses.count) {
        return false;
    }
    sinful->primary = sinful->addresses.items[0];
    sinful->alias = *network->host_name ? network->host_name : NULL;
    add_private_network(arena, network, sinful);
    return true;
}

const char *node_address(struct node *node) {
    const struct arena_mark mark = arena_mark(&node->arena);
    struct sinful sinful;
    const bool is_known = node_sinful(node, &node->arena, &sinful);
    if (is_known) {
        snprintf(node->address, sizeof node->address, "%s",
                 sinful_format(&node->arena, &sinful).data);
    }
    arena_rewind(&node->arena, mark);
    return is_known ? node->address : NULL;
}
