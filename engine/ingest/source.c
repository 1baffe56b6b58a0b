#include "ingest/source.h"

#include "ingest/kernels.h"

#include <errno.h>
#include <unistd.h>

enum { RING_ENTRIES = 2 };

/* Containers often forbid io_uring, and RLIMIT_MEMLOCK may forbid the registration. */
static bool open_ring(struct source *source) {
    if (io_uring_queue_init(RING_ENTRIES, &source->ring, 0) != 0) {
        return false;
    }
    const struct iovec buffers[] = {{source->buffers[0], source->options.buffer_size},
                                    {source->buffers[1], source->options.buffer_size}};
    if (io_uring_register_buffers(&source->ring, buffers, COUNT_OF(buffers)) != 0) {
        io_uring_queue_exit(&source->ring);
        return false;
    }
    return true;
}

void source_open(struct source *source, struct source_options options, struct arena *arena) {
    *source =
        (struct source){.options = options, .carry_limit = options.buffer_size / 2, .arena = arena};
    for (size_t i = 0; i < COUNT_OF(source->buffers); i++) {
        char *memory =
            arena_aligned(arena, source->carry_limit + options.buffer_size + TEXT_PADDING);
        source->buffers[i] = memory + source->carry_limit;
    }
    source->has_ring = options.seekable && options.try_io_uring && open_ring(source);
}

static void close_ring(struct source *source) {
    io_uring_queue_exit(&source->ring);
    source->has_ring = source->in_flight = false;
}

/* Past the expected end only the rest of one ad is wanted. */
static size_t read_size(const struct source *source, uint64_t offset) {
    const size_t whole = source->options.buffer_size;
    return offset < source->expected_end ? whole : (whole + 3) / 4;
}

static void submit_read(struct source *source, uint64_t offset) {
    io_uring_prep_read_fixed(io_uring_get_sqe(&source->ring), source->options.descriptor,
                             source->buffers[source->next_buffer],
                             (unsigned)read_size(source, offset), offset, (int)source->next_buffer);
    source->in_flight = io_uring_submit(&source->ring) == 1;
    if (!source->in_flight) {
        close_ring(source);
    }
}

/* The size of the read in flight, or a negative number. */
static ssize_t await_read(struct source *source) {
    struct io_uring_cqe *completion;
    int result;
    do {
        result = io_uring_wait_cqe(&source->ring, &completion);
    } while (result == -EINTR);
    if (result == 0) {
        result = completion->res;
        io_uring_cqe_seen(&source->ring, completion);
    }
    source->in_flight = false;
    if (result < 0) { /* if the fault is the file's, a plain read will meet it again */
        close_ring(source);
    }
    return result;
}

static ssize_t read_plainly(const struct source *source, uint64_t offset) {
    const int descriptor = source->options.descriptor;
    char *buffer = source->buffers[source->next_buffer];
    const size_t wanted = read_size(source, offset);
    if (source->options.produce) {
        return (ssize_t)source->options.produce(source->options.producer, buffer, wanted);
    }
    ssize_t size;
    do {
        size = source->options.seekable ? pread(descriptor, buffer, wanted, (off_t)offset)
                                        : read(descriptor, buffer, wanted);
    } while (size < 0 && errno == EINTR);
    return size;
}

static uint64_t window_end(const struct source *source) {
    return source->offset + source->window.size;
}

/* Reads what follows the window into the next buffer, and returns its size. */
static size_t fill_buffer(struct source *source) {
    if (source->has_ring && !source->in_flight) {
        submit_read(source, window_end(source));
    }
    ssize_t size = source->in_flight ? await_read(source) : -1;
    if (size >= 0) {
        source->used_io_uring = true;
    } else {
        size = read_plainly(source, window_end(source));
    }
    source->error_number = size < 0 ? errno : 0;
    source->ended = size <= 0;
    return source->ended ? 0 : (size_t)size;
}

/* Moves the window to the start of the spill buffer, with room for `more` bytes after it. */
static void spill_window(struct source *source, size_t more) {
    const size_t needed = source->window.size + more + TEXT_PADDING;
    if (needed > source->spill_capacity) {
        source->spill_capacity = needed * 2;
        source->spill = arena_alloc(source->arena, source->spill_capacity);
    }
    if (source->window.data != source->spill) {
        source->window.data = memmove(source->spill, source->window.data, source->window.size);
    }
}

static void take_buffer(struct source *source) {
    const size_t size = fill_buffer(source);
    char *fresh = source->buffers[source->next_buffer];
    struct text *window = &source->window;
    if (window->size <= source->carry_limit) {
        window->data = memcpy(fresh - window->size, window->data, window->size);
    } else {
        spill_window(source, size);
        memcpy(source->spill + window->size, fresh, size);
    }
    window->size += size;
    source->next_buffer ^= 1;
    if (source->has_ring && !source->ended && window_end(source) < source->expected_end) {
        submit_read(source, window_end(source));
    }
}

void source_extend(struct source *source) {
    const size_t enough = source->window.size > source->carry_limit ? source->window.size * 2 : 0;
    do {
        take_buffer(source);
    } while (source->window.size < enough && !source->ended);
}

void source_seek(struct source *source, uint64_t offset, uint64_t expected_end) {
    if (source->in_flight) {
        await_read(source);
    }
    source->window = (struct text){source->buffers[source->next_buffer ^ 1], 0};
    source->offset = offset;
    source->expected_end = expected_end;
    source->ended = false;
    source->error_number = 0;
}

void source_close(struct source *source) {
    if (source->in_flight) {
        await_read(source);
    }
    if (source->has_ring) {
        close_ring(source);
    }
}
