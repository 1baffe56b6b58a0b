#include "usage/log_file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SPILL_SIZE = 256 << 10 };

void log_file_init(struct log_file *file, struct arena *arena, struct text path) {
    *file = (struct log_file){.descriptor = -1, .draft = -1, .out = {.arena = arena}};
    file->path = text_copy(arena, path).data;
    file->draft_path = text_format(arena, "%s.tmp", file->path).data;
    file->folder = dirname(arena_copy(arena, file->path, path.size + 1));
}

static void close_if_open(int *descriptor) {
    if (*descriptor >= 0) {
        close(*descriptor);
        *descriptor = -1;
    }
}

void log_file_close(struct log_file *file) {
    if (file->path) {
        close_if_open(&file->descriptor);
        close_if_open(&file->draft);
    }
}

/* Memory is taken while the file is closed, as taking it may unwind. If the file is replaced by a
 * longer one between, this starts again. */
bool log_file_read(const struct log_file *file, struct arena *arena, struct text *contents,
                   haggle_error *error) {
    *contents = TEXT("");
    for (size_t capacity = 0; contents->size == capacity;) {
        struct stat status;
        if (stat(file->path, &status) != 0) {
            return errno == ENOENT || fail_system(error, file->path, "open it", errno);
        }
        if (!S_ISREG(status.st_mode)) {
            return fail(error, file->path, 0, "the accountant's log must be a regular file");
        }
        capacity = (size_t)status.st_size + SPILL_SIZE;
        char *bytes = arena_alloc(arena, capacity);
        FILE *stream = fopen(file->path, "re");
        if (!stream) {
            return fail_system(error, file->path, "open it", errno);
        }
        *contents = (struct text){bytes, fread(bytes, 1, capacity, stream)};
        const int error_number = ferror(stream) ? errno : 0;
        fclose(stream);
        if (error_number) {
            return fail_system(error, file->path, "read it", error_number);
        }
    }
    return true;
}

bool log_file_can_append(const struct log_file *file) {
    struct stat ours, named;
    return file->can_append && fstat(file->descriptor, &ours) == 0 &&
           stat(file->path, &named) == 0 && ours.st_dev == named.st_dev &&
           ours.st_ino == named.st_ino && ours.st_size == file->size;
}

/* Keeps the first failure of a write. */
static bool check(struct log_file *file, bool succeeded) {
    if (!succeeded && !file->error_number) {
        file->error_number = errno;
    }
    return !file->error_number;
}

void log_file_begin(struct log_file *file, bool replaces) {
    close_if_open(&file->draft);
    file->out.size = 0;
    file->written = file->error_number = 0;
    file->is_replacing = replaces;
    if (replaces) {
        unlink(file->draft_path);
        file->draft =
            open(file->draft_path, O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0600);
        check(file, file->draft >= 0);
        buffer_format(&file->out, "107 %" PRId64 " CreationTimestamp %" PRId64 "\n",
                      file->serial + 1, file->birth);
    } else {
        file->can_append = false;
        buffer_add(&file->out, TEXT("105 \n"));
    }
}

static void flush(struct log_file *file) {
    const int descriptor = file->is_replacing ? file->draft : file->descriptor;
    for (size_t done = 0; done < file->out.size && !file->error_number;) {
        const ssize_t count = write(descriptor, file->out.data + done, file->out.size - done);
        check(file, count >= 0 || errno == EINTR);
        done += count > 0 ? (size_t)count : 0;
    }
    file->written += (int64_t)file->out.size;
    file->out.size = 0;
}

void log_file_spill(struct log_file *file) {
    if (file->out.size >= SPILL_SIZE) {
        flush(file);
    }
}

/* If the cut fails too, readers still drop a transaction without its end. */
static void commit_append(struct log_file *file) {
    buffer_add(&file->out, TEXT("106 \n"));
    flush(file);
    if (!file->error_number && check(file, fdatasync(file->descriptor) == 0)) {
        file->size += file->written;
        file->can_append = true;
    } else {
        check(file, ftruncate(file->descriptor, file->size) == 0);
    }
}

static void commit_replacement(struct log_file *file) {
    flush(file);
    if (file->error_number || !check(file, fsync(file->draft) == 0) ||
        !check(file, rename(file->draft_path, file->path) == 0)) {
        close_if_open(&file->draft);
        unlink(file->draft_path);
        return;
    }
    close_if_open(&file->descriptor);
    file->descriptor = file->draft;
    file->draft = -1;
    file->size = file->compact_size = file->written;
    file->serial++;
    int folder = open(file->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    file->can_append = check(file, folder >= 0 && fsync(folder) == 0);
    close_if_open(&folder);
}

bool log_file_commit(struct log_file *file, haggle_error *error) {
    if (file->is_replacing) {
        commit_replacement(file);
    } else {
        commit_append(file);
    }
    return !file->error_number || fail_system(error, file->path, "write it", file->error_number);
}
