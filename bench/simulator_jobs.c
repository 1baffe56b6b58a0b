/* Each user has a few kinds of job, which go through the reader of submit files, and so get the
 * clauses of condor_submit. Only those ads are kept: the jobs themselves are drawn as they arrive.
 */
#include "base/error.h"
#include "base/guard.h"
#include "random.h"
#include "simulator.h"
#include "submit/job_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_USERS = 200,
    CORES_PER_USER = 500,
    KINDS_PER_USER = 5,
    SHARES_QUEUED = 3, /* a user's jobs, running and idle, ask for this many times its share */
    LARGEST_CLUSTER = 40,
    SUBMIT_INTERVAL = 60,
    SHORTEST_RUN = 120,
    TYPICAL_RUN = 5600,
};

struct user {
    const struct shared_job *kinds[KINDS_PER_USER];
    unsigned cpus[KINDS_PER_USER];
    int64_t cores_queued;
};

struct busy_users {
    struct job_stream stream;
    struct job_stream *catalogue;
    struct user users[MAX_USERS];
    unsigned count, next_user;
    int64_t cores_wanted; /* by each */
    uint64_t random;
    struct arriving_job job; /* the last */
    int32_t cluster_size;
};

static unsigned draw_cpus(uint64_t *random) {
    static const unsigned mix[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 4, 4, 4, 8, 8, 16};
    return mix[random_below(random, COUNT_OF(mix))];
}

static void describe_user(struct busy_users *all, unsigned number, FILE *file) {
    static const char *const wishes[] = {
        "",
        "requirements = OpSysMajorVer == 9",
        "container_image = osdf:///example/analysis.sif",
        "requirements = Machine =!= \"node7.pool.example\"\nrank = KFlops",
    };
    fprintf(file,
            "# Submission %u: by user%u, at 0 s\n"
            "executable = /bin/sleep\narguments = 1\nshould_transfer_files = yes\n%s\n"
            "request_cpus = $(cpus)\nrequest_memory = $(mb) MB\nrequest_disk = $(disk) MB\n"
            "queue cpus, mb, disk from (\n",
            number + 1, number, wishes[number % COUNT_OF(wishes)]);
    for (unsigned kind = 0; kind < KINDS_PER_USER; kind++) {
        const unsigned cpus = all->users[number].cpus[kind] = draw_cpus(&all->random);
        const unsigned memory = cpus * 500 * (1 + random_below(&all->random, 10));
        fprintf(file, "%u %u %u\n", cpus, memory, 100 * (1 + random_below(&all->random, 100)));
    }
    fputs(")\n", file);
}

static bool read_kinds(struct busy_users *all, const haggle_config_options *config,
                       haggle_error *error) {
    FILE *file = tmpfile();
    if (!file) {
        return fail_system(error, NULL, "open a temporary file", errno);
    }
    for (unsigned user = 0; user < all->count; user++) {
        describe_user(all, user, file);
    }
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(file));
    const struct job_file_options options = {
        .path = path, .form = JOB_FILE_SUBMIT, .config = config};
    const bool is_written = fflush(file) == 0;
    if (!is_written) {
        fail_system(error, NULL, "write a temporary file", errno);
    }
    const bool opened = is_written && job_file_open(&all->catalogue, &options, error);
    fclose(file);
    while (opened && job_stream_next(all->catalogue, &all->job)) {
        all->users[all->job.cluster - 1].kinds[all->job.proc] = all->job.shared;
    }
    return opened;
}

/* A stream cannot stay silent, so when all have enough the next one submits anyway, a while later.
 */
static struct user *next_to_submit(struct busy_users *all) {
    for (unsigned passed = 0; all->users[all->next_user].cores_queued >= all->cores_wanted;) {
        all->next_user = all->next_user + 1 < all->count ? all->next_user + 1 : 0;
        if (passed++ == all->count) {
            all->job.arrival += SUBMIT_INTERVAL;
            break;
        }
    }
    return &all->users[all->next_user];
}

static void start_cluster(struct busy_users *all) {
    struct user *user = next_to_submit(all);
    const unsigned kind = random_below(&all->random, KINDS_PER_USER);
    const bool has_enough = user->cores_queued >= all->cores_wanted;
    all->cluster_size = has_enough ? 1 : 1 + (int32_t)random_below(&all->random, LARGEST_CLUSTER);
    user->cores_queued += (int64_t)all->cluster_size * user->cpus[kind];
    all->job.shared = user->kinds[kind];
    all->job.cluster++;
    all->job.proc = 0;
}

/* Many short runs and a few long ones, in whole numbers, which are the same on every machine. */
static double draw_run_time(uint64_t *random) {
    const uint64_t root = random_below(random, 1000);
    const uint64_t seconds = SHORTEST_RUN + root * root * 3 * TYPICAL_RUN / 1000000;
    return (double)seconds;
}

static bool next(struct job_stream *stream, struct arriving_job *job) {
    struct busy_users *all = (struct busy_users *)stream;
    if (++all->job.proc >= all->cluster_size) {
        start_cluster(all);
    }
    all->job.run_time = draw_run_time(&all->random);
    *job = all->job;
    return true;
}

static void destroy(struct job_stream *stream) {
    job_stream_destroy(((struct busy_users *)stream)->catalogue);
    free(stream);
}

bool busy_users_open(struct job_stream **stream, uint32_t cores,
                     const haggle_config_options *config, haggle_error *error) {
    static const struct job_stream_methods methods = {next, destroy};
    struct busy_users *all = calloc(1, sizeof *all);
    if (!all) {
        out_of_memory();
    }
    *stream = &all->stream;
    all->stream.methods = &methods;
    all->count = cores < MAX_USERS * CORES_PER_USER ? 1 + cores / CORES_PER_USER : MAX_USERS;
    all->cores_wanted = (int64_t)SHARES_QUEUED * cores / all->count;
    all->random = 1;
    return read_kinds(all, config, error);
}

void busy_users_note_end(struct job_stream *stream, const haggle_job_record *job) {
    struct busy_users *all = (struct busy_users *)stream;
    const unsigned long number =
        strtoul(job->submitter + strcspn(job->submitter, "0123456789"), NULL, 10);
    all->users[number % MAX_USERS].cores_queued -= (int64_t)job->request_cpus;
}
