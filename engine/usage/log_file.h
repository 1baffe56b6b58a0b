/* Durable writes to a transaction log. Each either appends one transaction or replaces the file.
 *
 * condor_replication may copy the file at any moment, so bytes that it may have read are never
 * written over: after a failed append, the next write makes a new file. */
#pragma once

#include "base/text.h"
#include "haggle/common.h"

struct log_file {
    const char *path, *draft_path, *folder;
    int descriptor, draft; /* -1 if closed */
    bool can_append;
    int64_t size, compact_size;
    int64_t serial, birth; /* of the first line */

    struct text_buffer out; /* the caller adds whole lines, and calls log_file_spill() */
    bool is_replacing;
    int64_t written;
    int error_number;
};

void log_file_init(struct log_file *file, struct arena *arena, struct text path);

/* A zeroed one can be closed too. */
void log_file_close(struct log_file *file);

/* Gives an empty text if there is no file. */
bool log_file_read(const struct log_file *file, struct arena *arena, struct text *contents,
                   haggle_error *error);

/* False before the first replacement, after a failure, or if the file is no longer the one at its
 * path. */
bool log_file_can_append(const struct log_file *file);

void log_file_begin(struct log_file *file, bool replaces);

/* Keeps `out` small. */
void log_file_spill(struct log_file *file);

/* Waits for the disk. After a failure the file is as it was. */
bool log_file_commit(struct log_file *file, haggle_error *error);
