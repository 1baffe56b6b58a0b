/* What the client's and the server's side have in common. */
#include "wire/security/handshake.h"

#include "base/clock.h"
#include "base/guard.h"
#include "classad/number.h"

#include <openssl/evp.h>
#include <stdarg.h>
#include <stdio.h>

void security_log(const struct security *security, bool notable, const char *format, ...) {
    if (security->options.log) {
        char line[1024];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(line, sizeof line, format, arguments);
        va_end(arguments);
        make_printable(line);
        security->options.log(security->options.context, notable, line);
    }
}

bool handshake_run(struct handshake *handshake, struct security *security,
                   void (*task)(void *argument), void *argument) {
    *handshake = (struct handshake){
        .security = security,
        .settings = security_settings_hold(security->settings),
        .session.peer = NO_IDENTITY,
        .failures.arena = &handshake->arena,
    };
    const bool had_memory = guarded(task, argument);
    wire_close(handshake->wire);
    EVP_PKEY_free(handshake->pair);
    OPENSSL_cleanse(&handshake->session.key, sizeof handshake->session.key);
    security_settings_release(handshake->settings);
    arena_release(&handshake->arena);
    return had_memory;
}

void handshake_as_root(struct handshake *handshake, void (*task)(void *argument), void *argument) {
    const struct node_options *options = &handshake->security->options;
    if (!options->act_as_root) {
        task(argument);
        return;
    }
    options->act_as_root(options->context, true);
    const bool had_memory = guarded(task, argument);
    options->act_as_root(options->context, false);
    if (!had_memory) {
        out_of_memory();
    }
}

struct dns_question handshake_dns(const struct handshake *handshake, double deadline) {
    return (struct dns_question){
        .loop = handshake->security->options.loop,
        .deadline = deadline,
        .made_up_domain = handshake->settings->network.made_up_domain,
    };
}

bool handshake_allows(struct handshake *handshake, unsigned levels) {
    const struct wire *wire = handshake->wire;
    const struct access_question question = {
        .peer = &handshake->session.peer,
        .address = wire->peer,
        .dns = handshake_dns(handshake, fmin(wire->deadline, clock_seconds() + wire->timeout)),
        .names = &handshake->security->names,
    };
    if (!(levels & ~question.peer->withheld)) {
        return false;
    }
    for (enum access_level level = 0; level < LEVEL_COUNT; level++) {
        if ((levels & LEVEL_BIT(level)) &&
            access_is_allowed(&handshake->settings->lists, level, &question)) {
            return true;
        }
    }
    return false;
}

void add_word(struct wire_ad *ad, const char *name, const char *word) {
    wire_ad_add_string(ad, name, text_of(word));
}

bool has_word(const struct wire_ad *ad, const char *name, const char *word) {
    struct text value;
    return wire_ad_string(ad, name, &value) && text_equal_nocase(value, text_of(word));
}

/* It enters the digests, so no packet of another connection opens on this one. */
void add_nonce(struct wire_ad *ad) {
    const struct text nonce = random_bytes(ad->arena, NONCE_SIZE);
    wire_ad_add_string(ad, "Nonce", base64_encode(ad->arena, nonce, BASE64_PADDED));
}

void agree_on_lifetime(const struct level_settings *own, const struct wire_ad *peer,
                       int64_t *duration, int64_t *lease) {
    struct text digits = TEXT("0");
    wire_ad_string(peer, "SessionDuration", &digits);
    const int64_t theirs = read_integer(digits);
    *duration = theirs < 0 ? 0 : theirs < own->session_duration ? theirs : own->session_duration;
    if (!wire_ad_integer(peer, "SessionLease", lease) || *lease <= 0 || *lease > INT32_MAX ||
        (own->session_lease && own->session_lease < *lease)) {
        *lease = own->session_lease;
    }
}

void add_lifetime(struct wire_ad *ad, int64_t duration, int64_t lease) {
    wire_ad_add_string(ad, "SessionDuration", text_format(ad->arena, "%lld", (long long)duration));
    wire_ad_add_integer(ad, "SessionLease", lease);
}

bool send_number(struct wire *wire, int64_t number) {
    wire_put_int(wire, number);
    return wire_send(wire);
}

bool receive_number(struct wire *wire, int64_t *number) {
    return wire_get_int(wire, number) && wire_finish(wire);
}

struct text receive_string(struct handshake *handshake) {
    struct text string;
    wire_get_string(handshake->wire, &string);
    return text_copy(&handshake->arena, string);
}
