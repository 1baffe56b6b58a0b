/* A connection that carries HTCondor's messages. One task at a time may use it.
 *
 * The first failure sticks: later reads give false, later writes do nothing, and wire_problem()
 * keeps the cause. So a dialogue needs one test, at its end. Any call may wait (wire/loop.h), and
 * runs under a guard. */
#pragma once

#include "base/text.h"

struct wire;

enum {
    WIRE_MAX_PACKET = 1 << 20,
    WIRE_MAX_STRING = 16 << 20,
    WIRE_MAX_MESSAGE = 64 << 20, /* received, unless wire_limit_messages() says otherwise */
    WIRE_MAX_BACKLOG = 8 << 20,
    WIRE_PADDING = 64, /* readable bytes after any text that is borrowed from a wire */
};

/* Drops what is not yet sent, and never waits. Accepts NULL. */
void wire_close(struct wire *wire);

/* The longest that one wait for the peer may last, in seconds. */
void wire_set_timeout(struct wire *wire, double seconds);

/* No wait lasts beyond this, however steadily the peer trickles. NO_DEADLINE at first. */
void wire_set_deadline(struct wire *wire, double deadline);

void wire_limit_messages(struct wire *wire, uint64_t bytes);

/* NULL while all is well. Holds nothing that the peer sent in secret. */
const char *wire_problem(const struct wire *wire);

/* Records a failure, unless there is one already. Returns false. */
__attribute__((format(printf, 2, 3))) bool wire_fail(struct wire *wire, const char *format, ...);

/* The peer's address, for messages. */
const char *wire_peer(const struct wire *wire);

bool wire_is_encrypted(const struct wire *wire);

/* Whether a connection that was kept can carry another command: it has not failed, and the peer has
 * neither hung up nor sent anything. Never waits. */
bool wire_is_reusable(struct wire *wire);

/* Writing. What is written leaves in pieces as the socket takes it; only wire_send() waits for the
 * peer, until WIRE_MAX_BACKLOG is queued. */

void wire_put_int(struct wire *wire, int64_t value);
void wire_put_double(struct wire *wire, double value);     /* keeps 31 bits of the mantissa */
void wire_put_string(struct wire *wire, struct text text); /* it holds no NUL */
void wire_put_bytes(struct wire *wire, struct text bytes); /* as they are, with no length */

/* Ends the message. It may stay in the buffer until wire_send() or the next read. */
bool wire_queue(struct wire *wire);

/* Ends the message, if one is begun, and sends all that is queued. */
bool wire_send(struct wire *wire);

/* Reading. The first read waits for a message; reading beyond its end is a failure. Text is
 * borrowed until the next read. On failure, results are zero or empty. */

bool wire_get_int(struct wire *wire, int64_t *value);
bool wire_get_double(struct wire *wire, double *value);
bool wire_get_string(struct wire *wire, struct text *text); /* followed by a NUL */
bool wire_get_bytes(struct wire *wire, size_t size, struct text *bytes);

/* Whether the message has more to read. */
bool wire_has_more(struct wire *wire);

/* Skips what is left of the message, so that the next read starts a new one. */
bool wire_finish(struct wire *wire);

/* For readers that scan in bulk: the part of the message that has arrived and is not yet consumed,
 * decrypted and without packet headers. A string in it is its bytes and a NUL; on an encrypted wire
 * an 8-byte big-endian length, which counts the NUL, comes first. */
struct text wire_window(const struct wire *wire);
void wire_consume(struct wire *wire, size_t size);

/* Adds at least one byte to the window, which may move. Fails at the message's end, or if the
 * window would exceed WIRE_MAX_MESSAGE. */
bool wire_extend(struct wire *wire);
