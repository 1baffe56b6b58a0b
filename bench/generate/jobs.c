/* The ads of a queue: a few large clusters and many small ones, submitted over the last day. */
#include "generate/kind.h"

static const char job_template[] =
#include "job.inc"
    ;

void request_size(struct cluster *cluster, unsigned cpus) {
    cluster->cpus = cpus;
    sheet_set(&cluster->ad, "RequestCpus", "%u", cpus);
    sheet_set(&cluster->ad, "RequestMemory", "%u",
              cpus * 50 * (10 + random_below(cluster->random, 80)));
}

/* Heavy-tailed, and in whole numbers, so that it is the same on every machine. */
static uint64_t weight_of(const struct recipe *recipe, uint32_t cluster) {
    uint64_t state = hash_mix(recipe->seed, cluster);
    return 100000 / (25 + random_below(&state, 1000));
}

static void describe(struct cluster *cluster, uint32_t size, unsigned queued) {
    struct sheet *ad = &cluster->ad;
    sheet_set(ad, "ClusterId", "%u", cluster->number);
    sheet_set(ad, "Owner", "\"user%u\"", cluster->user);
    sheet_set(ad, "User", "\"user%u@" POOL_DOMAIN "\"", cluster->user);
    sheet_set(ad, "Iwd", "\"/home/user%u/run%u\"", cluster->user, cluster->number);
    sheet_set(ad, "ProjectName", "\"project%u\"", cluster->user % PROJECTS);
    sheet_set(ad, "QDate", "%u", queued);
    sheet_set(ad, "EnteredCurrentStatus", "%u", queued);
    sheet_set(ad, "TotalSubmitProcs", "%u", size);
}

static void write_cluster(struct cluster *cluster, uint32_t size, FILE *file) {
    const struct recipe *recipe = cluster->recipe;
    const unsigned queued =
        NOW - DAY + (unsigned)((uint64_t)DAY * cluster->number / recipe->clusters);
    const unsigned usual_run_time = 300U << random_below(cluster->random, 6);
    describe(cluster, size, queued);
    recipe->kind->draw_cluster(cluster);
    const struct arena_mark mark = arena_mark(cluster->ad.arena);
    for (uint32_t proc = 0; proc < size && !ferror(file); proc++) {
        struct sheet job = sheet_copy(&cluster->ad);
        sheet_set(&job, "ProcId", "%u", proc);
        sheet_set(&job, "GlobalJobId", "\"submit%u." POOL_DOMAIN "#%u.%u#%u\"",
                  schedd_of(recipe, cluster->user), cluster->number, proc, queued);
        sheet_set(&job, "Args", "\"%u\"", proc);
        sheet_set(&job, "Out", "\"%u.%u.out\"", cluster->number, proc);
        sheet_set(&job, "HaggleRunTime", "%u",
                  usual_run_time / 2 + random_below(cluster->random, usual_run_time));
        if (recipe->kind->vary_job) {
            recipe->kind->vary_job(cluster, &job);
        }
        sheet_write(&job, file);
        arena_rewind(job.arena, mark);
    }
}

void write_jobs(const struct recipe *recipe, FILE *file) {
    struct arena arena = {0};
    const struct sheet template = sheet_parse(&arena, job_template);
    const struct arena_mark mark = arena_mark(&arena);
    uint64_t random = first_state(recipe, POOL_JOBS), weight_left = 0;
    for (uint32_t number = 1; number <= recipe->clusters; number++) {
        weight_left += weight_of(recipe, number);
    }
    uint64_t spare_jobs = recipe->jobs - recipe->clusters; /* each cluster has one at least */
    for (uint32_t number = 1; number <= recipe->clusters && weight_left; number++) {
        const uint64_t weight = weight_of(recipe, number), more = spare_jobs * weight / weight_left;
        spare_jobs -= more;
        weight_left -= weight;
        struct cluster cluster = {recipe, &random, number,
                                  random_below(&random, user_count(recipe)),
                                  .ad = sheet_copy(&template)};
        write_cluster(&cluster, 1 + (uint32_t)more, file);
        arena_rewind(&arena, mark);
    }
    arena_release(&arena);
}
