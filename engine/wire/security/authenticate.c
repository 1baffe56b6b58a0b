/* Choosing a method. The client offers those that are left, and the server picks one, until one
 * succeeds or none is left. */
#include "wire/security/handshake.h"

#include <stdarg.h>
#include <stdio.h>

#define ANONYMOUS_USER "CONDOR_ANONYMOUS_USER"

bool method_failed(struct handshake *handshake, enum auth_method method, const char *format, ...) {
    char reason[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    buffer_format(&handshake->failures, "%s%s: %s", handshake->failures.size ? "; " : "",
                  method_name(method), reason);
    return false;
}

void set_mapped_user(struct handshake *handshake, enum auth_method method, const char *name) {
    struct security_settings *settings = handshake->settings;
    const struct text mapped = map_file_apply(&settings->map, &handshake->arena, &settings->regexps,
                                              method_name(method), text_of(name));
    const bool is_whole =
        mapped.data == name ? method == METHOD_ANONYMOUS : strchr(mapped.data, '@') != NULL;
    handshake->session.peer.user =
        text_format(&handshake->arena, "%s%s%s", mapped.data, is_whole ? "" : "@",
                    is_whole ? "" : settings->uid_domain)
            .data;
}

static bool anonymous_as_client(struct handshake *handshake) {
    int64_t accepted;
    return receive_number(handshake->wire, &accepted) &&
           (accepted || method_failed(handshake, METHOD_ANONYMOUS, "the server refused it"));
}

static bool anonymous_as_server(struct handshake *handshake) {
    set_mapped_user(handshake, METHOD_ANONYMOUS, ANONYMOUS_USER);
    return send_number(handshake->wire, 1);
}

bool authenticate_as_client(struct handshake *handshake, struct method_list methods,
                            const struct wire_ad *server) {
    struct wire *wire = handshake->wire;
    int64_t method, has_key;
    for (unsigned left = methods.mask;
         send_number(wire, left) && receive_number(wire, &method) && method;
         left &= ~(unsigned)method) {
        if ((method != METHOD_FS && method != METHOD_TOKEN && method != METHOD_ANONYMOUS) ||
            !(method & left)) {
            return wire_fail(wire, "the server chose a method that was not offered");
        }
        if (method == METHOD_FS      ? fs_as_client(handshake)
            : method == METHOD_TOKEN ? token_as_client(handshake, server)
                                     : anonymous_as_client(handshake)) {
            handshake->session.peer.method = method_name((enum auth_method)method);
            return receive_number(wire, &has_key) &&
                   (!has_key || wire_fail(wire, "the server does not support ECDH"));
        }
    }
    return false;
}

bool authenticate_as_server(struct handshake *handshake, struct method_list methods) {
    struct wire *wire = handshake->wire;
    int64_t offered;
    while (receive_number(wire, &offered)) {
        const enum auth_method method = methods_within(&methods, (unsigned)offered).items[0];
        if (!send_number(wire, method) || !method) {
            break;
        }
        if (method == METHOD_FS      ? fs_as_server(handshake)
            : method == METHOD_TOKEN ? token_as_server(handshake)
                                     : anonymous_as_server(handshake)) {
            handshake->session.peer.method = method_name(method);
            return send_number(wire, 0); /* no key follows, as ECDH gives it */
        }
        handshake->session.peer = NO_IDENTITY;
        methods = methods_within(&methods, ~(unsigned)method);
    }
    return false;
}
