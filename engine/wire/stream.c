/* How values are encoded in a message. */
#include "wire/ads.h"
#include "wire/packets.h"

#include <endian.h>

enum { INT_SIZE = 8, MAX_EXPONENT = 2000 };

void wire_set_timeout(struct wire *wire, double seconds) {
    wire->timeout = seconds;
}

void wire_set_deadline(struct wire *wire, double deadline) {
    wire->deadline = deadline;
}

void wire_limit_messages(struct wire *wire, uint64_t bytes) {
    wire->in.message_limit = bytes;
}

const char *wire_problem(const struct wire *wire) {
    return wire->failed ? wire->problem : NULL;
}

const char *wire_peer(const struct wire *wire) {
    return wire->peer_name;
}

bool wire_is_encrypted(const struct wire *wire) {
    return wire->encrypted;
}

void wire_put_bytes(struct wire *wire, struct text bytes) {
    struct outbox *out = &wire->out;
    while (bytes.size && (out->size < out->packet_end || wire_make_room(wire))) {
        const size_t room = out->packet_end - out->size;
        const size_t size = bytes.size < room ? bytes.size : room;
        memcpy(out->data + out->size, bytes.data, size);
        out->size += size;
        bytes = (struct text){bytes.data + size, bytes.size - size};
    }
}

void wire_put_int(struct wire *wire, int64_t value) {
    const uint64_t bytes = htobe64((uint64_t)value);
    wire_put_bytes(wire, (struct text){(const char *)&bytes, INT_SIZE});
}

void wire_put_double(struct wire *wire, double value) {
    if (!isfinite(value)) {
        wire_fail(wire, "cannot send a number that is not finite");
        return;
    }
    int exponent;
    wire_put_int(wire, (int64_t)(frexp(value, &exponent) * INT32_MAX));
    wire_put_int(wire, exponent);
}

/* A cycle sends millions of attributes, and nearly all fit the packet that is being written. */
static inline void put_pieces(struct wire *wire, const struct text *pieces, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) {
        size += pieces[i].size;
    }
    if (wire->encrypted) {
        wire_put_int(wire, (int64_t)size + 1);
    }
    struct outbox *out = &wire->out;
    bool has_nul = false;
    if (out->size + size < out->packet_end) {
        char *const start = out->data + out->size, *at = start;
        for (size_t i = 0; i < count; i++) {
            at = pieces[i].size ? mempcpy(at, pieces[i].data, pieces[i].size) : at;
        }
        *at = '\0';
        out->size += size + 1;
        has_nul = strlen(start) != size;
    } else {
        for (size_t i = 0; i < count; i++) {
            has_nul |= pieces[i].size && memchr(pieces[i].data, '\0', pieces[i].size);
            wire_put_bytes(wire, has_nul ? TEXT("") : pieces[i]);
        }
        wire_put_bytes(wire, (struct text){"", 1});
    }
    if (has_nul) {
        wire_fail(wire, "cannot send a string that holds a NUL");
    }
}

void wire_put_attribute(struct wire *wire, struct text name, struct text expression) {
    const struct text pieces[] = {name, TEXT(" = "), expression};
    put_pieces(wire, pieces, COUNT_OF(pieces));
}

void wire_put_string(struct wire *wire, struct text text) {
    put_pieces(wire, &text, 1);
}

struct text wire_window(const struct wire *wire) {
    const struct inbox *in = &wire->in;
    return (struct text){in->data ? in->data + in->start : "", in->end - in->start};
}

void wire_consume(struct wire *wire, size_t size) {
    wire->in.start += wire->failed ? 0 : size;
}

bool wire_get_bytes(struct wire *wire, size_t size, struct text *bytes) {
    struct inbox *in = &wire->in;
    *bytes = TEXT("");
    while (in->end - in->start < size) {
        if (!wire_extend(wire)) {
            return false;
        }
    }
    *bytes = (struct text){wire_window(wire).data, size};
    in->start += size;
    return !wire->failed;
}

bool wire_get_int(struct wire *wire, int64_t *value) {
    struct text bytes;
    uint64_t raw = 0;
    const bool got = wire_get_bytes(wire, INT_SIZE, &bytes);
    if (got) {
        memcpy(&raw, bytes.data, INT_SIZE);
    }
    *value = (int64_t)be64toh(raw);
    return got;
}

bool wire_get_double(struct wire *wire, double *value) {
    int64_t mantissa, exponent;
    *value = 0;
    if (!wire_get_int(wire, &mantissa) || !wire_get_int(wire, &exponent)) {
        return false;
    }
    const double real = exponent < -MAX_EXPONENT || exponent > MAX_EXPONENT
                            ? NAN
                            : ldexp((double)mantissa / INT32_MAX, (int)exponent);
    if (!isfinite(real)) {
        return wire_fail(wire, "the peer sent a number that is out of range");
    }
    *value = real;
    return true;
}

static bool fail_long_string(struct wire *wire) {
    return wire_fail(wire, "the peer's string exceeds the limit of %d bytes", WIRE_MAX_STRING);
}

static bool get_counted_string(struct wire *wire, struct text *text) {
    int64_t size;
    struct text bytes;
    if (!wire_get_int(wire, &size)) {
        return false;
    }
    if (size > WIRE_MAX_STRING + 1) {
        return fail_long_string(wire);
    }
    if (size < 1 || !wire_get_bytes(wire, (size_t)size, &bytes) ||
        strnlen(bytes.data, bytes.size) != bytes.size - 1) {
        return wire_fail(wire, "the peer sent a malformed string");
    }
    *text = (struct text){bytes.data, bytes.size - 1};
    return true;
}

bool wire_get_string(struct wire *wire, struct text *text) {
    *text = TEXT("");
    if (wire->encrypted) {
        return get_counted_string(wire, text);
    }
    size_t size = 0;
    do {
        const struct text window = wire_window(wire);
        size += strnlen(window.data + size, window.size - size);
        if (size > WIRE_MAX_STRING) {
            return fail_long_string(wire);
        }
        if (size < window.size) {
            *text = (struct text){window.data, size};
            wire->in.start += size + 1;
            return true;
        }
    } while (wire_extend(wire));
    return false;
}

bool wire_has_more(struct wire *wire) {
    const struct inbox *in = &wire->in;
    return in->start < in->end || (!in->has_last_packet && wire_extend(wire));
}

bool wire_finish(struct wire *wire) {
    struct inbox *in = &wire->in;
    do {
        in->start = in->end;
    } while (in->in_message && !in->has_last_packet && wire_extend(wire));
    in->in_message = in->has_last_packet = false;
    in->message_size = 0;
    return !wire->failed;
}
