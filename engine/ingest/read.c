/* Reading a file with all workers.
 *
 * The file is cut into ranges of bytes. Whoever claims one guesses where its first ad starts, and
 * reads past its end to finish the last. A guess can be wrong, because a string may hold blank
 * lines. So afterwards the ranges are joined in order, and one that did not start where the one
 * before it stopped is read again. Only then do its ads, or its error, count.
 *
 * That takes a regular file in the long form. Anything else is one range, read in one pass. */
#include "base/error.h"
#include "base/guard.h"
#include "ingest/documents.h"
#include "ingest/long_form.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEFAULT_BUFFER_SIZE = 128 << 10,
    SMALLEST_RANGE = 1 << 20,
    LARGEST_RANGE = 8 << 20,
    RANGES_PER_WORKER = 16,
};

#define NOWHERE UINT64_MAX

struct range {
    _Alignas(CACHE_LINE) uint64_t end;
    uint64_t started, stopped; /* NOWHERE if it was not read */
    int error_number;
    struct stretch stretch;
};

/* What one worker needs until the file is read. */
struct desk {
    _Alignas(CACHE_LINE) struct arena arena;
    struct arena trial;
    struct source source;
    struct builder builder;
    struct long_reader reader; /* zeroed until the worker claims a range */
};

struct reading {
    const char *path;
    const struct read_options *options;
    haggle_error *error;
    struct source_options source;
    uint64_t size; /* if the file is seekable */
    struct input input;
    uint64_t start, start_lines; /* the filler before the first ad */
    struct arena arena;
    struct ad_file *file;
    struct desk *desks;
    struct range *ranges;
    size_t range_count;
    atomic_bool hopeless; /* the first range has failed */
    bool succeeded;
};

static struct desk *desk_of(struct reading *reading, unsigned worker) {
    struct desk *desk = &reading->desks[worker];
    if (!desk->reader.source) {
        source_open(&desk->source, reading->source, &desk->arena);
        builder_init(&desk->builder, reading->file, worker, ingest_kernels(reading->options->simd),
                     &desk->arena);
        desk->reader =
            (struct long_reader){&desk->source, &desk->builder, predictor_create(&desk->arena),
                                 &desk->arena, &desk->trial};
    }
    return desk;
}

static void clear_desk(struct desk *desk) {
    source_close(&desk->source);
    builder_release(&desk->builder);
    arena_release(&desk->trial);
    arena_release(&desk->arena);
}

/* Reads a range from where the reader's source stands. */
static void read_range(const struct long_reader *reader, struct range *range) {
    range->started = reader->source->offset;
    range->stretch = (struct stretch){0};
    long_form_read(reader, range->end, &range->stretch);
    range->stopped = reader->source->offset;
    range->error_number = reader->source->error_number;
}

static void try_range(void *argument, unsigned worker, size_t index) {
    struct reading *reading = argument;
    /* relaxed, here and below: the flag only saves work */
    if (atomic_load_explicit(&reading->hopeless, memory_order_relaxed)) {
        return;
    }
    struct desk *desk = desk_of(reading, worker);
    struct range *range = &reading->ranges[index];
    source_seek(&desk->source, index ? range[-1].end - 1 : reading->start, range->end);
    if (index == 0 || long_form_find_boundary(&desk->source, range->end)) {
        read_range(&desk->reader, range);
    }
    if (index == 0 && range->stretch.problem) {
        atomic_store_explicit(&reading->hopeless, true, memory_order_relaxed);
    }
}

static bool check_range(const struct reading *reading, const struct range *range, uint64_t lines) {
    const struct stretch *stretch = &range->stretch;
    if (range->error_number) {
        return fail_system(reading->error, reading->path, "read the file", range->error_number);
    }
    if (stretch->problem) {
        return fail(reading->error, reading->path, (long)(lines + stretch->problem_line), "%s",
                    stretch->problem);
    }
    if (lines + stretch->lines > UINT32_MAX) {
        return fail(reading->error, reading->path, 0, "the file has more than %u lines",
                    UINT32_MAX);
    }
    return true;
}

static bool verify_ranges(struct reading *reading) {
    struct read_statistics *total = &reading->file->statistics;
    *total = (struct read_statistics){.bytes = reading->start, .lines = reading->start_lines};
    for (size_t i = 0; i < reading->range_count; i++) {
        struct range *range = &reading->ranges[i];
        if (total->bytes >= range->end) { /* an ad that started earlier covers it */
            range->stretch = (struct stretch){0};
            continue;
        }
        if (range->started != total->bytes) {
            struct desk *desk = desk_of(reading, 0);
            source_seek(&desk->source, total->bytes, range->end);
            read_range(&desk->reader, range);
        }
        if (!check_range(reading, range, total->lines)) {
            return false;
        }
        total->bytes = range->stopped;
        total->lines += range->stretch.lines;
        reading->file->count += range->stretch.ads.count;
    }
    return true;
}

static void join_ranges(const struct reading *reading) {
    struct ad_file *file = reading->file;
    struct stored_ad *ad = arena_alloc(&file->arena, file->count * sizeof *ad);
    file->ads = ad;
    uint64_t lines = reading->start_lines;
    for (size_t i = 0; i < reading->range_count; i++) {
        const struct stretch *stretch = &reading->ranges[i].stretch;
        for (size_t k = 0; k < stretch->ads.count; k++, ad++) {
            *ad = stretch->ads.items[k];
            ad->first_line += (uint32_t)lines;
        }
        lines += stretch->lines;
    }
}

static uint64_t range_size(const struct reading *reading) {
    if (reading->options->range_size) {
        return reading->options->range_size;
    }
    const uint64_t size = reading->size / reading->file->share_count / RANGES_PER_WORKER;
    return size < SMALLEST_RANGE ? SMALLEST_RANGE : size > LARGEST_RANGE ? LARGEST_RANGE : size;
}

static void cut_ranges(struct reading *reading) {
    const uint64_t size = range_size(reading);
    const size_t count = reading->size ? (reading->size + size - 1) / size : 1;
    reading->ranges = arena_aligned(&reading->arena, count * sizeof(struct range));
    reading->range_count = count;
    for (size_t i = 0; i < count; i++) {
        reading->ranges[i] = (struct range){.end = i + 1 < count ? (i + 1) * size : NOWHERE,
                                            .started = NOWHERE,
                                            .stopped = NOWHERE};
    }
}

static void create_file(struct reading *reading) {
    const unsigned workers = workers_count(reading->options->workers);
    const size_t size = workers * sizeof(struct desk);
    reading->desks = memset(arena_aligned(&reading->arena, size), 0, size);
    ad_file_create(&reading->file, reading->path, workers);
}

/* Policy reads a few of the distinct lines. */
static size_t expected_cells(const struct reading *reading) {
    size_t lines = 0;
    for (unsigned i = 0; i < reading->file->share_count; i++) {
        lines += reading->desks[i].builder.writer.line_count;
    }
    return reading->options->strict ? lines : lines / 8;
}

static void read_other_form(struct reading *reading, struct desk *desk, struct range *range) {
    struct input *input = &reading->input;
    struct assembler assembler;
    assembler_init(&assembler, &desk->builder, &range->stretch, &desk->arena, &desk->trial);
    range->started = reading->start = reading->start_lines =
        0; /* it counts from the file's start */
    read_documents(input, &assembler, reading->file->form);
    range->stopped = input->source->offset;
    range->stretch.lines = input->line - 1;
}

static const char *refusal_of(const struct reading *reading) {
    return reading->file->form == FORM_LOG && !reading->options->accepts_log
               ? "the file is a daemon's transaction log, which can only give priorities"
               : form_refusal(reading->file->form);
}

static void read_in_one_pass(struct reading *reading) {
    struct input *input = &reading->input;
    reading->size = 0;
    reading->source.try_io_uring = false;
    cut_ranges(reading);
    struct desk *desk = desk_of(reading, 0);
    struct range *range = reading->ranges;
    if (refusal_of(reading)) {
        range->started = reading->start;
        range->stretch.problem = refusal_of(reading);
    } else if (reading->file->form == FORM_LONG) {
        desk->reader.source = input->source;
        read_range(&desk->reader, range);
    } else {
        read_other_form(reading, desk, range);
    }
    const char *damage = input_damage(input);
    if (damage && !range->stretch.problem) {
        range->stretch.problem_line = range->stretch.lines + 1;
    }
    range->stretch.problem = damage ? damage : range->stretch.problem;
    range->error_number = input->raw.error_number;
}

static void read_ranges(struct reading *reading) {
    const uint64_t limit = reading->options->unpacked_limit;
    struct input *input = &reading->input;
    input_open(input, reading->source, limit ? limit : MAX_UNPACKED_SIZE, &reading->arena);
    input_skip_filler(input);
    reading->file->form = detect_form(input);
    reading->start = input->source->offset;
    reading->start_lines = input->line - 1;
    if (reading->file->form != FORM_LONG || input->decompressor || !reading->source.seekable) {
        read_in_one_pass(reading);
        return;
    }
    cut_ranges(reading);
    workers_for_each(reading->options->workers, reading->range_count, try_range, reading);
}

static void read_file(void *argument) {
    struct reading *reading = argument;
    create_file(reading);
    read_ranges(reading);
    if (!verify_ranges(reading)) {
        return;
    }
    join_ranges(reading);
    struct ad_file *file = reading->file;
    for (unsigned i = 0; i < file->share_count; i++) {
        file->statistics.used_io_uring |= reading->desks[i].source.used_io_uring;
    }
    set_init(&file->cells, &file->arena, expected_cells(reading));
    if (reading->options->strict) {
        ad_file_parse_all(file, reading->options->workers);
    }
    reading->succeeded = ad_file_check(file, reading->error);
}

static bool open_input(struct reading *reading) {
    const struct read_options *options = reading->options;
    const bool is_standard_input = strcmp(reading->path, "-") == 0;
    const int descriptor = is_standard_input ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                             : open(reading->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return fail_system(reading->error, reading->path, "open the file", errno);
    }
    struct stat status;
    const bool seekable =
        !is_standard_input && fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode);
    reading->size = seekable ? (uint64_t)status.st_size : 0;
    reading->source = (struct source_options){
        .descriptor = descriptor,
        .seekable = seekable,
        .try_io_uring = !options->plain_reads,
        .buffer_size = options->buffer_size ? options->buffer_size : DEFAULT_BUFFER_SIZE,
    };
    return true;
}

struct ad_file *ad_file_read(const char *path, const struct read_options *options,
                             haggle_error *error) {
    struct reading reading = {.path = path, .options = options, .error = error};
    if (!open_input(&reading)) {
        return NULL;
    }
    if (!guarded(read_file, &reading)) {
        fail_system(error, path, "read the file", ENOMEM);
    }
    for (unsigned i = 0; reading.desks && i < workers_count(options->workers); i++) {
        clear_desk(&reading.desks[i]);
    }
    input_close(&reading.input);
    arena_release(&reading.arena);
    close(reading.source.descriptor);
    if (!reading.succeeded) {
        ad_file_destroy(reading.file);
        return NULL;
    }
    return reading.file;
}
