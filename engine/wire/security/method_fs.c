/* FS: the client proves who it is by making a folder that the server names, on a host that they
 * share. The name ends with the address that the client dialled, so that a third party cannot pass
 * our challenge on to a client of its own. */
#include "wire/security/handshake.h"

#include <errno.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FS_OK = 0, FS_FAILED = -1, FS_NAME_DIGITS = 24 };

#define ALPHANUMERIC "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

static struct text dialled_address(struct handshake *handshake) {
    const char *id = handshake->server.shared_port_id;
    return text_format(&handshake->arena, "%s%s%s",
                       ip_format_with_port(&handshake->wire->peer).text, id ? "?sock=" : "",
                       id ? id : "");
}

/* Older servers give a whole name: `FS_random`, or `FS_address_port_random`. Neither can stand for
 * the challenge of a newer server, and the first is taken only from this host. */
static bool is_older_challenge(struct handshake *handshake, const char *name) {
    const struct ip *peer = &handshake->wire->peer;
    const struct text own =
        text_format(&handshake->arena, "FS_%s_%u_", ip_format(peer).text, peer->port);
    const bool names_server = strncmp(name, own.data, own.size) == 0;
    const char *rest = name + (names_server ? own.size : strlen("FS_"));
    return !rest[strspn(rest, ALPHANUMERIC)] && (names_server || ip_is_local(peer));
}

bool fs_as_client(struct handshake *handshake) {
    struct wire *wire = handshake->wire;
    const struct text challenge = receive_string(handshake);
    if (!wire_finish(wire)) {
        return false;
    }
    const char *name = strrchr(challenge.data, '/');
    const bool binds = handshake->settings->fs_binds_channel;
    const bool is_challenge = name && strncmp(++name, "FS_", strlen("FS_")) == 0;
    const bool is_open = is_challenge && binds && challenge.data[challenge.size - 1] == '_';
    const struct text suffix = is_open ? dialled_address(handshake) : TEXT("");
    const char *path = text_format(&handshake->arena, "%s%s", challenge.data, suffix.data).data;
    const bool is_safe = is_challenge && (is_open || !binds || is_older_challenge(handshake, name));
    const int reason = !is_safe ? EINVAL : mkdir(path, S_IRWXU) == 0 ? 0 : errno;

    wire_put_int(wire, reason ? FS_FAILED : FS_OK);
    if (is_open) {
        wire_put_string(wire, suffix);
    }
    int64_t verdict = FS_FAILED;
    const bool answered = wire_send(wire) && receive_number(wire, &verdict);
    if (reason) {
        char buffer[128];
        return method_failed(handshake, METHOD_FS, "cannot make %s: %s", path,
                             is_safe ? strerror_r(reason, buffer, sizeof buffer)
                                     : "that is not a challenge of this server");
    }
    rmdir(path);
    return (answered && verdict == FS_OK) ||
           method_failed(handshake, METHOD_FS, "the server did not accept our folder");
}

static bool is_endpoint(struct endpoint endpoint, const struct ip *ip) {
    struct ip own;
    return ip_parse(text_of(endpoint.host), &own) && ip_same_host(&own, ip) &&
           endpoint.port == ip->port;
}

/* Behind a NAT, the client sees the address that we publish and not that of our socket. */
static bool names_this_server(struct handshake *handshake, struct text suffix,
                              const struct ip *local) {
    const struct sinful *own = &handshake->server;
    struct sinful dialled;
    struct ip ip;
    if (strchr(suffix.data, '/') || sinful_parse(&handshake->arena, suffix, &dialled) ||
        !ip_parse(text_of(dialled.primary.host), &ip)) {
        return false;
    }
    ip.port = dialled.primary.port;
    if (dialled.shared_port_id &&
        (!own->shared_port_id || strcmp(dialled.shared_port_id, own->shared_port_id) != 0)) {
        return false;
    }
    bool found = ip_same_host(&ip, local) && ip.port == local->port;
    for (size_t i = 0; i < own->addresses.count; i++) {
        found = found || is_endpoint(own->addresses.items[i], &ip);
    }
    return found || (own->primary.host && is_endpoint(own->primary, &ip));
}

/* Any other kind of file, or a folder that others may write, could have been moved or linked there
 * by someone who does not own it. */
static bool identify_owner(struct handshake *handshake, const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0) {
        return method_failed(handshake, METHOD_FS, "the client's folder is not on this host");
    }
    if (!S_ISDIR(status.st_mode) || (status.st_mode & ALLPERMS) != S_IRWXU || status.st_nlink > 2) {
        return method_failed(handshake, METHOD_FS,
                             "the client did not make a new folder of mode 0700");
    }
    const bool is_ours = status.st_uid == 0 && handshake->settings->fs_root_to_condor;
    const struct passwd *owner = getpwuid(is_ours ? geteuid() : status.st_uid);
    if (!owner) {
        return method_failed(handshake, METHOD_FS, "user %u has no name", status.st_uid);
    }
    set_mapped_user(handshake, METHOD_FS, owner->pw_name);
    return true;
}

bool fs_as_server(struct handshake *handshake) {
    struct wire *wire = handshake->wire;
    struct arena *arena = &handshake->arena;
    const char *folder = handshake->settings->fs_folder;
    struct ip local;
    if (!ip_of_socket(wire->socket, &local)) {
        return wire_fail(wire, "the connection has no address");
    }
    const struct text challenge =
        text_format(arena, "%s/FS_%s_%u_%s_", *folder ? folder : "/tmp", ip_format(&local).text,
                    local.port, random_hex(arena, FS_NAME_DIGITS).data);
    wire_put_string(wire, challenge);
    int64_t claimed;
    if (!wire_send(wire) || !wire_get_int(wire, &claimed)) {
        return false;
    }
    const struct text suffix = wire_has_more(wire) ? receive_string(handshake) : TEXT("");
    bool proven = wire_finish(wire);
    if (claimed != FS_OK) {
        proven = method_failed(handshake, METHOD_FS, "the client could not make its folder");
    } else if (suffix.size && !names_this_server(handshake, suffix, &local)) {
        proven = method_failed(handshake, METHOD_FS, "the client meant to reach another server");
    }
    proven = proven && identify_owner(handshake,
                                      text_format(arena, "%s%s", challenge.data, suffix.data).data);
    return send_number(wire, proven ? FS_OK : FS_FAILED) && proven;
}
