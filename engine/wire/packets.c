/* Framing and encryption. Neither copies a packet: it is decrypted where it was received, and what
 * is left of the window is moved over the header to join it. */
#include "wire/packets.h"

#include "base/clock.h"
#include "base/guard.h"
#include "wire/io.h"

#include <endian.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    SMALLEST_BUFFER = 8 << 10,
    STREAMING_BUFFER = 256 << 10, /* few transfers, and still within the L2 cache */
    PACKET_BODY_SIZE = 64 << 10,  /* of those that we send */
    DEFAULT_TIMEOUT = 20,
};

struct wire *wire_open(struct loop *loop, struct wire **list, int socket) {
    struct wire *wire = malloc(sizeof *wire);
    if (!wire) {
        close(socket);
        out_of_memory();
    }
    *wire = (struct wire){
        .in.message_limit = WIRE_MAX_MESSAGE,
        .loop = loop,
        .next = *list,
        .link = list,
        .socket = socket,
        .timeout = DEFAULT_TIMEOUT,
        .deadline = NO_DEADLINE,
    };
    if (wire->next) {
        wire->next->link = &wire->next;
    }
    *list = wire;
    if (ip_of_peer(socket, &wire->peer)) {
        snprintf(wire->peer_name, sizeof wire->peer_name, "<%s>",
                 ip_format_with_port(&wire->peer).text);
        setsockopt(socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        setsockopt(socket, SOL_SOCKET, SO_KEEPALIVE, &(int){1}, sizeof(int));
    }
    return wire;
}

void wire_close(struct wire *wire) {
    if (!wire) {
        return;
    }
    *wire->link = wire->next;
    if (wire->next) {
        wire->next->link = wire->link;
    }
    close(wire->socket);
    digest_clear(&wire->sent);
    digest_clear(&wire->received);
    cipher_clear(&wire->sending);
    cipher_clear(&wire->receiving);
    free(wire->in.data);
    free(wire->out.data);
    free(wire);
}

void make_printable(char *text) {
    for (; *text; text++) {
        if (*text < ' ' || *text > '~') {
            *text = '?';
        }
    }
}

bool wire_fail(struct wire *wire, const char *format, ...) {
    if (!wire->failed) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(wire->problem, sizeof wire->problem, format, arguments);
        va_end(arguments);
        make_printable(wire->problem);
        /* With no window and no room, the fast paths need not test for a failure. */
        wire->failed = true;
        wire->in.start = wire->in.end;
        wire->out = (struct outbox){.data = wire->out.data, .capacity = wire->out.capacity};
    }
    return false;
}

void wire_begin_handshake(struct wire *wire) {
    digest_clear(&wire->sent);
    digest_clear(&wire->received);
    wire->in_handshake = true;
}

void wire_end_handshake(struct wire *wire, const struct key *key) {
    wire->in_handshake = false;
    if (!key) {
        return;
    }
    unsigned char *ours = wire->sending.digests, *theirs = wire->receiving.digests;
    digest_result(&wire->sent, ours);
    digest_result(&wire->received, theirs);
    memcpy(ours + DIGEST_SIZE, theirs, DIGEST_SIZE);
    memcpy(theirs + DIGEST_SIZE, ours, DIGEST_SIZE);
    cipher_start(&wire->sending, key, true);
    cipher_start(&wire->receiving, key, false);
    wire->encrypted = true;
}

/* Gives the end of the next wait, or fails the wire if there may be none. */
static bool may_wait(struct wire *wire, double *deadline) {
    const double now = clock_seconds();
    *deadline = now + wire->timeout < wire->deadline ? now + wire->timeout : wire->deadline;
    return now < wire->deadline || wire_fail(wire, "timed out");
}

static bool transferred(struct wire *wire, ssize_t result) {
    if (result > 0) {
        return true;
    }
    if (result == 0 || result == -EPIPE || result == -ECONNRESET) {
        wire->hung_up = true;
        return wire_fail(wire, "the peer hung up");
    }
    char reason[128];
    return wire_fail(wire, "%s",
                     result == -ETIMEDOUT   ? "timed out"
                     : result == -ECANCELED ? "cancelled"
                                            : strerror_r((int)-result, reason, sizeof reason));
}

static void resize(char **data, size_t *capacity, size_t size) {
    char *resized = realloc(*data, size + WIRE_PADDING);
    if (!resized) {
        out_of_memory();
    }
    memset(resized + size, 0, WIRE_PADDING);
    *data = resized;
    *capacity = size;
}

static size_t iv_size(const struct wire *wire, const struct cipher *cipher) {
    return wire->encrypted && cipher->packets == 0 ? GCM_IV_SIZE : 0;
}

static size_t tag_size(const struct wire *wire) {
    return wire->encrypted ? GCM_TAG_SIZE : 0;
}

/* Moves what is unsent to the front, unless that would cost more than was sent. */
static void drop_sent(struct outbox *out) {
    if (out->sent && out->sent >= out->size - out->sent) {
        memmove(out->data, out->data + out->sent, out->size - out->sent);
        out->sealed -= out->sent;
        out->size -= out->sent;
        out->packet_end = out->size;
        out->sent = 0;
    }
    out->offered = out->sealed;
}

/* Sends the sealed packets, and keeps the one that is being written. */
static bool flush(struct wire *wire) {
    struct outbox *out = &wire->out;
    double deadline;
    while (out->sent < out->sealed && may_wait(wire, &deadline)) {
        const ssize_t sent = io_send(wire->loop, wire->socket, out->data + out->sent,
                                     out->sealed - out->sent, deadline);
        if (transferred(wire, sent)) {
            out->sent += (size_t)sent;
        }
    }
    drop_sent(out);
    if (out->capacity > STREAMING_BUFFER && !out->size) {
        resize(&out->data, &out->capacity, STREAMING_BUFFER);
    }
    return !wire->failed;
}

/* Sends as much as the socket takes at once. A failure is left for flush() to find. */
static bool offer(struct wire *wire) {
    struct outbox *out = &wire->out;
    const ssize_t sent =
        send(wire->socket, out->data + out->sent, out->sealed - out->sent, MSG_NOSIGNAL);
    out->sent += sent > 0 ? (size_t)sent : 0;
    drop_sent(out);
    return out->sealed - out->sent < WIRE_MAX_BACKLOG || flush(wire);
}

static bool seal_packet(struct wire *wire, bool is_last) {
    struct outbox *out = &wire->out;
    char *header = out->data + out->sealed;
    const size_t iv = iv_size(wire, &wire->sending);
    const size_t body = out->size - out->sealed - PACKET_HEADER_SIZE - iv;
    const uint32_t length = htobe32((uint32_t)(iv + body + tag_size(wire)));
    header[0] = (char)is_last;
    memcpy(header + 1, &length, sizeof length);
    if (wire->encrypted) {
        memcpy(header + PACKET_HEADER_SIZE, wire->sending.base_iv, iv);
        if (!cipher_seal(&wire->sending, (struct text){header, PACKET_HEADER_SIZE},
                         header + PACKET_HEADER_SIZE + iv, body)) {
            return wire_fail(wire, "cannot encrypt another packet");
        }
    } else if (wire->in_handshake) {
        digest_add(&wire->sent, (struct text){header, PACKET_HEADER_SIZE + body});
    }
    out->sealed = out->packet_end = out->size += tag_size(wire);
    return out->sealed - out->offered < PACKET_BODY_SIZE || offer(wire);
}

bool wire_make_room(struct wire *wire) {
    struct outbox *out = &wire->out;
    if (wire->failed ||
        (out->size - out->sealed >= PACKET_BODY_SIZE && !seal_packet(wire, false))) {
        return false;
    }
    if (out->size == out->sealed) {
        out->size += PACKET_HEADER_SIZE + iv_size(wire, &wire->sending);
    }
    if (out->size + GCM_TAG_SIZE >= out->capacity) {
        resize(&out->data, &out->capacity, out->capacity ? 2 * out->capacity : SMALLEST_BUFFER);
    }
    const size_t full = out->sealed + PACKET_BODY_SIZE, room = out->capacity - GCM_TAG_SIZE;
    out->packet_end = full < room ? full : room;
    return true;
}

bool wire_queue(struct wire *wire) {
    return !wire->failed && (wire->out.size == wire->out.sealed || seal_packet(wire, true));
}

bool wire_send(struct wire *wire) {
    return wire_queue(wire) && flush(wire);
}

/* So that `size` unopened bytes fit, and a transfer is not needlessly short. */
static void make_room_to_receive(struct inbox *in, size_t size) {
    const size_t window = in->end - in->start, unopened = in->filled - in->raw;
    size_t wanted = 2 * (window + size) > SMALLEST_BUFFER ? 2 * (window + size) : SMALLEST_BUFFER;
    if (in->was_filled && in->capacity < STREAMING_BUFFER && wanted < 4 * in->capacity) {
        wanted = 4 * in->capacity < STREAMING_BUFFER ? 4 * in->capacity : STREAMING_BUFFER;
    }
    if (in->raw + size <= in->capacity && in->capacity - in->filled >= in->capacity / 4 &&
        !in->was_filled) {
        return;
    }
    if (in->data) {
        memmove(in->data, in->data + in->start, window);
        memmove(in->data + window, in->data + in->raw, unopened);
    }
    in->start = 0;
    in->end = in->raw = window;
    in->filled = window + unopened;
    if (wanted > in->capacity) {
        resize(&in->data, &in->capacity, wanted);
    }
}

static bool receive(struct wire *wire, size_t size) {
    struct inbox *in = &wire->in;
    while (in->filled - in->raw < size) {
        double deadline;
        if (!may_wait(wire, &deadline)) {
            return false;
        }
        make_room_to_receive(in, size);
        const ssize_t got = io_receive(wire->loop, wire->socket, in->data + in->filled,
                                       in->capacity - in->filled, deadline);
        if (!transferred(wire, got)) {
            return false;
        }
        in->filled += (size_t)got;
        in->was_filled = in->filled == in->capacity;
    }
    return true;
}

/* Moves the smaller of the two, so that the cost stays linear however large the window is. */
static void join_window(struct inbox *in, size_t body, size_t size) {
    const size_t window = in->end - in->start;
    if (window <= size) {
        memmove(in->data + body - window, in->data + in->start, window);
        in->start = body - window;
        in->end = body + size;
    } else {
        memmove(in->data + in->end, in->data + body, size);
        in->end += size;
    }
}

/* Limits are tested before the body is waited for. */
static bool receive_header(struct wire *wire, size_t overhead, size_t *size) {
    struct inbox *in = &wire->in;
    if (!receive(wire, PACKET_HEADER_SIZE)) {
        return false;
    }
    uint32_t length;
    memcpy(&length, in->data + in->raw + 1, sizeof length);
    length = be32toh(length);
    if ((unsigned char)in->data[in->raw] > 1 || length <= overhead ||
        length > WIRE_MAX_PACKET + overhead) {
        return wire_fail(wire, "the peer sent a malformed packet");
    }
    *size = length - overhead;
    if (in->message_size + *size > in->message_limit) {
        return wire_fail(wire, "the peer's message exceeds the limit of %llu bytes",
                         (unsigned long long)in->message_limit);
    }
    return in->end - in->start + *size <= WIRE_MAX_MESSAGE ||
           wire_fail(wire, "an item of the peer's message exceeds the limit of %d bytes",
                     WIRE_MAX_MESSAGE);
}

bool wire_extend(struct wire *wire) {
    struct inbox *in = &wire->in;
    if (in->has_last_packet) {
        return wire_fail(wire, "the peer's message ends too early");
    }
    const size_t iv = iv_size(wire, &wire->receiving), overhead = iv + tag_size(wire);
    size_t size = 0;
    if (!flush(wire) || !receive_header(wire, overhead, &size) ||
        !receive(wire, PACKET_HEADER_SIZE + overhead + size)) {
        return false;
    }
    const char *header = in->data + in->raw;
    const size_t body = in->raw + PACKET_HEADER_SIZE + iv;
    if (wire->encrypted) {
        memcpy(wire->receiving.base_iv, header + PACKET_HEADER_SIZE, iv);
        if (!cipher_open(&wire->receiving, (struct text){header, PACKET_HEADER_SIZE},
                         in->data + body, size)) {
            return wire_fail(wire, "a packet fails its integrity check: it was changed or "
                                   "replayed, or the peer has another key");
        }
    } else if (wire->in_handshake) {
        digest_add(&wire->received, (struct text){header, PACKET_HEADER_SIZE + size});
    }
    in->in_message = true;
    in->has_last_packet = header[0];
    in->message_size += size;
    in->raw += PACKET_HEADER_SIZE + overhead + size;
    join_window(in, body, size);
    return true;
}

bool wire_is_reusable(struct wire *wire) {
    char byte;
    return !wire->failed && wire->in.start == wire->in.end && wire->in.raw == wire->in.filled &&
           recv(wire->socket, &byte, 1, MSG_PEEK) < 0 && errno == EAGAIN;
}
