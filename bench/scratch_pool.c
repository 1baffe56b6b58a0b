#include "scratch_pool.h"

#include "cli.h"
#include "synthetic_pool.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

enum { SLOTS, JOBS, PRIORITIES, FILES, NAME_ROOM = 32 };

/* Static, for the signal handler. */
static char folder[PATH_MAX], paths[FILES][PATH_MAX + NAME_ROOM];

static void remove_files(void) {
    for (size_t i = 0; i < FILES; i++) {
        unlink(paths[i]);
    }
    rmdir(folder);
}

static void remove_and_die(int number) {
    remove_files();
    raise(number);
}

static void remove_at_any_end(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGPIPE, SIGTERM};
    const struct sigaction removal = {.sa_handler = remove_and_die, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction before;
        if (sigaction(signals[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(signals[i], &removal, NULL);
        }
    }
    atexit(remove_files);
}

static bool write_file(size_t index, const char *name, void (*write_ads)(FILE *file)) {
    snprintf(paths[index], sizeof paths[index], "%s/%s", folder, name);
    FILE *file = fopen(paths[index], "w");
    if (file) {
        write_ads(file);
    }
    return close_output(file, paths[index], "write the synthetic pool");
}

bool scratch_pool_write(haggle_snapshot_options *pool) {
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    snprintf(folder, sizeof folder, "%s/haggle-bench-XXXXXX", parent);
    if (!mkdtemp(folder)) {
        report_system_error(parent, "make a temporary folder");
        return false;
    }
    remove_at_any_end();
    pool->slots = paths[SLOTS];
    pool->jobs = paths[JOBS];
    pool->priorities = paths[PRIORITIES];
    return write_file(SLOTS, "slots.ads", write_slots) &&
           write_file(JOBS, "jobs.ads", write_jobs) &&
           write_file(PRIORITIES, "priorities.ads", write_priorities);
}
