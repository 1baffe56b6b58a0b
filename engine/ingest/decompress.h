/* Unpacks gzip or zstd as it is read. Members that follow one another are one stream. */
#pragma once

#include "ingest/source.h"

enum compression { COMPRESSION_NONE, COMPRESSION_GZIP, COMPRESSION_ZSTD };

enum { MAGIC_SIZE = 4 };

/* From the first MAGIC_SIZE bytes. */
enum compression detect_compression(struct text head);

struct decompressor;

/* Reads `packed` from where it stands, and gives up after `limit` unpacked bytes. */
struct decompressor *decompressor_create(struct arena *arena, enum compression compression,
                                         struct source *packed, uint64_t limit);

/* Call it before releasing the arena. NULL is fine. */
void decompressor_destroy(struct decompressor *decompressor);

/* A source_producer. It also gives 0 once there is a problem. */
size_t decompressor_read(void *decompressor, char *buffer, size_t capacity);

/* NULL, or why the stream ended early. */
const char *decompressor_problem(const struct decompressor *decompressor);
