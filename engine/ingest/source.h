/* A window that slides over the bytes of a file. One for each worker.
 *
 * Reads go to two buffers in turn, small enough to be scanned while they are in the L2 cache. What
 * is left of the window is copied to just before the new bytes; if it is too large for that, the
 * window moves to a third buffer, which grows. */
#pragma once

#include "base/text.h"

#include <liburing.h>

/* Puts up to `capacity` bytes in `buffer` and returns their number, which is 0 only at the end. */
typedef size_t source_producer(void *producer, char *buffer, size_t capacity);

struct source_options {
    int descriptor;
    bool seekable; /* else it is read once, from where it stands */
    bool try_io_uring;
    size_t buffer_size;
    source_producer *produce; /* if not NULL, it stands in for the descriptor */
    void *producer;
};

struct source {
    struct text window; /* followed by TEXT_PADDING readable bytes */
    uint64_t offset;    /* of the window in the file */
    bool ended;         /* the file ends where the window does */
    int error_number;   /* not 0 if it ended because a read failed */
    bool used_io_uring;

    struct source_options options;
    uint64_t expected_end;
    char *buffers[2]; /* each with room for `carry_limit` bytes before it */
    size_t carry_limit;
    unsigned next_buffer;
    struct arena *arena;
    char *spill;
    size_t spill_capacity;
    struct io_uring ring;
    bool has_ring, in_flight;
};

void source_open(struct source *source, struct source_options options, struct arena *arena);

/* Call it before releasing the arena. A zeroed source can be closed too. */
void source_close(struct source *source);

/* Empties the window and moves it. Nothing from `expected_end` on is read before it is needed. */
void source_seek(struct source *source, uint64_t offset, uint64_t expected_end);

/* Adds bytes to the window, which may move in memory, or sets `ended`. A large window at least
 * doubles, so that scanning it anew after each call takes linear time in all. */
void source_extend(struct source *source);

/* Extends the window to `size` bytes, or as far as the file goes. */
static inline void source_require(struct source *source, size_t size) {
    while (source->window.size < size && !source->ended) {
        source_extend(source);
    }
}

static inline void source_consume(struct source *source, size_t size) {
    source->window.data += size;
    source->window.size -= size;
    source->offset += size;
}
