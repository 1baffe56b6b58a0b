/* Reading a pool's slots and jobs from the page cache, without making a snapshot of them. */
#include "cli.h"
#include "ingest/ad_file.h"
#include "suite.h"

struct workload {
    const haggle_snapshot_options *pool;
    haggle_simd simd;
};

static bool read_file(const char *path, const struct read_options *options, struct tally *tally,
                      haggle_error *error) {
    struct ad_file *file = ad_file_read(path, options, error);
    if (!file) {
        return false;
    }
    tally->bytes += ad_file_statistics(file).bytes;
    tally->items += ad_file_count(file);
    ad_file_destroy(file);
    return true;
}

static bool ingest(const void *argument, uint64_t iterations, struct tally *tally) {
    const struct workload *work = argument;
    haggle_error error;
    const struct read_options options = {.workers = workers_create(work->pool->threads, &error),
                                         .simd = work->simd};
    bool succeeded = options.workers != NULL;
    while (succeeded && iterations--) {
        *tally = (struct tally){0};
        succeeded = read_file(work->pool->slots, &options, tally, &error) &&
                    read_file(work->pool->jobs, &options, tally, &error);
    }
    workers_destroy(options.workers);
    if (!succeeded) {
        report_error(&error);
    }
    return succeeded;
}

void add_ingest(struct suite *suite, struct subject *subject, haggle_simd simd) {
    struct workload *work = ARENA_NEW(&suite->arena, struct workload);
    *work = (struct workload){&subject->load, simd};
    suite_add_on(suite, subject, "ingest", NULL, simd,
                 (struct measurement){.run = ingest, .argument = work, .uses_threads = true});
}
