/* The insides of a wire. A packet is a flag that marks a message's last, a 4-byte length and a
 * body.
 */
#pragma once

#include "wire/crypto.h"
#include "wire/ip.h"
#include "wire/loop.h"
#include "wire/stream.h"

enum { PACKET_HEADER_SIZE = 5 };

/* Packets are opened where they were received: start <= end <= raw <= filled. */
struct inbox {
    char *data;
    size_t capacity;
    size_t start, end;  /* the window */
    size_t raw, filled; /* received and not yet opened */
    bool was_filled;    /* the last transfer took all the room, so more room would pay */
    bool in_message, has_last_packet;
    uint64_t message_size, message_limit;
};

struct outbox {
    char *data;
    size_t capacity;
    size_t sent;       /* sent <= offered <= sealed <= size */
    size_t offered;    /* `sealed`, when the socket was last tried */
    size_t sealed;     /* the end of the whole packets */
    size_t size;       /* more than `sealed` while a packet is being written */
    size_t packet_end; /* where that packet is full */
};

struct wire {
    struct inbox in;
    struct outbox out;
    bool failed, hung_up, encrypted;
    bool in_handshake; /* clear packets go into the digests */
    struct digest sent, received;
    struct cipher sending, receiving;

    struct loop *loop;
    struct wire *next, **link;
    int socket;
    double timeout, deadline;
    struct ip peer;
    char peer_name[256], problem[384];
};

/* Takes the socket, even if it runs out of memory. The wire stays on `list` until it is closed. */
struct wire *wire_open(struct loop *loop, struct wire **list, int socket);

/* From here on clear packets count towards the digests, which start anew. */
void wire_begin_handshake(struct wire *wire);

/* Encrypts all later packets, both ways; with a NULL key the wire stays clear. */
void wire_end_handshake(struct wire *wire, const struct key *key);

/* Makes room for at least one byte in the packet being written, or in a new one. */
bool wire_make_room(struct wire *wire);

/* Replaces whatever is not printable ASCII, as a peer's words must not shape a log. */
void make_printable(char *text);
