/* A file's text from its start to its end, unpacked if need be, with a count of lines. */
#pragma once

#include "ingest/decompress.h"

struct input {
    struct source *source; /* one of the two below */
    uint64_t line;         /* at which the source's window starts */
    struct source raw, unpacked;
    struct decompressor *decompressor; /* NULL unless the file is compressed */
};

void input_open(struct input *input, struct source_options options, uint64_t unpacked_limit,
                struct arena *arena);

/* Call it before releasing the arena. A zeroed input can be closed too. */
void input_close(struct input *input);

uint64_t count_newlines(const char *text, size_t size);

static inline void input_consume(struct input *input, size_t size) {
    input->line += count_newlines(input->source->window.data, size);
    source_consume(input->source, size);
}

/* The window's first line, with its newline if it has one. A line past MAX_LINE_SIZE may be cut. */
struct text input_line(struct input *input);

/* Whether the rest of the file is lines that end in CR alone, and would pass for one. */
bool input_has_cr_endings(struct input *input);

/* Passes over what may stand between documents: byte order marks, white space, comments and the
 * banners of HTCondor's tools. False at the end of the file. */
bool input_skip_filler(struct input *input);

/* What is wrong with the compressed data, or NULL. Damage shows first as nonsense in the text and
 * only later in a checksum, so this reads on for a while. */
const char *input_damage(struct input *input);
