#include "subject.h"

#include "cli.h"
#include "commands.h"
#include "snapshot/snapshot.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <xxhash.h>

#ifdef HAS_JEMALLOC
#include <jemalloc/jemalloc.h>
#endif

static uint32_t digest_text(uint32_t digest, const char *text) {
    for (; *text; text++) {
        digest = (digest ^ (unsigned char)*text) * 16777619U;
    }
    return digest;
}

uint32_t digest_of_matches(const haggle_cycle *cycle) {
    uint32_t digest = 2166136261U;
    size_t count;
    for (const haggle_match *match = haggle_cycle_matches(cycle, &count); count--; match++) {
        char job[48];
        snprintf(job, sizeof job, "#%" PRId64 ".%" PRId64 "\t", match->cluster, match->proc);
        const char *const row[] = {match->schedd, job, match->submitter, "\t", match->slot, "\n"};
        for (size_t i = 0; i < COUNT_OF(row); i++) {
            digest = digest_text(digest, row[i]);
        }
    }
    return digest;
}

/* Stored results hold this, so it must not follow the engine's own hashes when those change. */
static uint64_t digest_of_ads(uint64_t digest, const struct ad_file *file) {
    for (size_t i = 0; file && i < ad_file_count(file); i++) {
        const struct stored_ad *ad = &ad_file_ads(file)[i];
        uint64_t lines[2] = {digest, 0}; /* a sum, as the order of lines means nothing */
        for (uint32_t position = 0; position < ad->layout->count; position++) {
            const struct name *name = ad->layout->names[position];
            if (name) {
                uint64_t seed = 0;
                for (size_t c = 0; c < name->text.size; c++) {
                    seed = seed * 131 + (unsigned char)ascii_lower(name->text.data[c]);
                }
                const struct text value = ad_file_value_text(file, stored_ad_line(ad, position));
                lines[1] += XXH64(value.data, value.size, seed);
            }
        }
        digest = XXH64(lines, sizeof lines, 0);
    }
    return digest;
}

static uint64_t allocator_statistic(const char *name) {
    uint64_t value = 0;
#ifdef HAS_JEMALLOC
    size_t size = sizeof value;
    mallctl(name, &value, &size, NULL, 0);
#else
    (void)name;
#endif
    return value;
}

static uint64_t peak_resident_bytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (uint64_t)usage.ru_maxrss << 10;
}

static bool find_facts(haggle_snapshot_options load, struct facts *facts) {
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); /* huge pages round the peak up, on some machines */
#ifdef HAS_JEMALLOC
    mallctl("thread.peak.reset", NULL, NULL, NULL, 0);
#endif
    const uint64_t resident = peak_resident_bytes();
    const uint64_t allocated = allocator_statistic("thread.allocated");
    haggle_snapshot *snapshot;
    haggle_cycle *cycle;
    haggle_error error;
    load.threads = 1;
    if (haggle_snapshot_load(&load, &snapshot, &error) != HAGGLE_OK ||
        haggle_cycle_run(snapshot, &cycle, &error) != HAGGLE_OK) {
        report_error(&error);
        return false;
    }
    *facts = (struct facts){
        .digest = digest_of_matches(cycle),
        .pool = *haggle_snapshot_describe(snapshot),
        .work = *haggle_cycle_describe(cycle),
        .peak_bytes = peak_resident_bytes() - resident,
        .malloc_bytes = allocator_statistic("thread.allocated") - allocated,
        .malloc_peak_bytes = allocator_statistic("thread.peak.read"),
    };
    haggle_cycle_matches(cycle, &facts->matches);
    const struct ad_file *files[] = {snapshot->slot_file, snapshot->job_file,
                                     snapshot->priority_file};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        facts->input_digest = digest_of_ads(facts->input_digest, files[i]);
    }
    facts->input_digest >>= 16; /* a JSON number holds the rest exactly */
    return true;
}

static bool find_facts_apart(struct subject *subject) {
    struct facts *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const pid_t child = shared == MAP_FAILED ? -1 : fork();
    if (child == 0) {
        _exit(find_facts(subject->load, shared) ? 0 : EXIT_BAD_INPUT);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        report_system_error(NULL, "start a process");
        return false;
    }
    if (WIFSIGNALED(status)) {
        report_failure(NULL, "the cycle ended with the signal '%s'", strsignal(WTERMSIG(status)));
    }
    subject->facts = *shared;
    munmap(shared, sizeof *shared);
    return status == 0;
}

/* The file has no name, so nothing is left behind however the program ends. */
static bool write_scratch_file(struct subject *subject, enum pool_file which) {
    const char *folder = getenv("TMPDIR");
    folder = folder && *folder ? folder : "/tmp";
    char name[PATH_MAX];
    snprintf(name, sizeof name, "%s/haggle-bench-XXXXXX", folder);
    const int descriptor = mkstemp(name);
    FILE *file = descriptor >= 0 && unlink(name) == 0 ? fdopen(descriptor, "w") : NULL;
    if (file) {
        subject->files[which] = file;
        snprintf(subject->paths[which], sizeof *subject->paths, "/proc/self/fd/%d", descriptor);
        pool_writers[which].write(&subject->recipe, file);
    }
    if (!file || fflush(file) != 0 || ferror(file)) {
        report_system_error(folder, "write a temporary file");
        return false;
    }
    return true;
}

static bool write_scratch_pool(struct subject *subject) {
    subject->load.slots = subject->paths[POOL_SLOTS];
    subject->load.jobs = subject->paths[POOL_JOBS];
    subject->load.priorities = subject->paths[POOL_PRIORITIES];
    subject->load.config.path = subject->paths[POOL_CONFIG];
    bool written = true;
    for (enum pool_file which = 0; written && which < POOL_FILES; which++) {
        written = write_scratch_file(subject, which);
    }
    return written;
}

bool subject_prepare(struct subject *subject) {
    const bool is_ready =
        (!subject->recipe.kind || write_scratch_pool(subject)) && find_facts_apart(subject);
    subject->load.warn = NULL; /* they have been given once */
    return is_ready;
}

bool subject_load(struct subject *subject) {
    haggle_snapshot_options load = subject->load;
    haggle_error error;
    load.threads = 1;
    if (subject->stays_loaded &&
        haggle_snapshot_load(&load, &subject->snapshot, &error) != HAGGLE_OK) {
        report_error(&error);
        return false;
    }
    return true;
}

void subject_release(struct subject *subject) {
    haggle_snapshot_destroy(subject->snapshot);
    for (size_t i = 0; i < POOL_FILES; i++) {
        if (subject->files[i]) {
            fclose(subject->files[i]);
        }
    }
}
