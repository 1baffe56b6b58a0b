/* What tells one kind of pool from another. A kind draws hosts and clusters of jobs; slots.c and
 * jobs.c turn those into ads. */
#pragma once

#include "generate/pool.h"
#include "generate/sheet.h"
#include "random.h"

#define POOL_DOMAIN "pool.example"

enum { NOW = 1790000000, HOUR = 3600, DAY = 24 * HOUR, SITES = 80, PROJECTS = 12, MAX_GPUS = 8 };

struct host {
    const struct recipe *recipe;
    uint64_t *random;
    uint32_t number;
    struct sheet ad; /* what all its slots share */
    unsigned cpus, memory_mib, gpus;
    unsigned free_cpus;   /* the rest are claimed */
    unsigned widest_job;  /* of those that run, in cores */
    bool is_static;       /* a slot for each core */
    bool has_consumption; /* policy */
};

struct cluster {
    const struct recipe *recipe;
    uint64_t *random;
    uint32_t number, user;
    struct sheet ad;
    unsigned cpus;
};

struct kind {
    const char *name, *purpose;
    uint32_t hosts, jobs_per_host, jobs_per_cluster;
    void (*draw_host)(struct host *host);
    void (*draw_cluster)(struct cluster *cluster);
    void (*vary_job)(struct cluster *cluster, struct sheet *job); /* may be NULL */
    const char *config;
    bool describes_hosts; /* the configuration is also that of their startds */
};

extern const struct kind campus_pool, empty_pool, grid_pool, ospool_pool;
extern const struct kind unique_jobs, unique_starts, job_regexps, resizable_jobs, gpu_properties,
    moving_ranks;
extern const struct kind oversized_claim, exact_fit, static_slots, slot_weight, one_per_cycle;

#define NO_PREEMPTION "NEGOTIATOR_CONSIDER_PREEMPTION = false\n"

/* Parts of kinds that other kinds build on. */
void draw_campus_host(struct host *host);
void draw_empty_host(struct host *host);
void draw_campus_cluster(struct cluster *cluster);
void draw_pilot(struct host *host);
void draw_grid_cluster(struct cluster *cluster);
void add_gpus(struct host *host);
void request_gpus(struct cluster *cluster);
void make_resizable(struct cluster *cluster);
void request_size(struct cluster *cluster, unsigned cpus);

uint32_t user_count(const struct recipe *recipe);
uint32_t schedd_of(const struct recipe *recipe, uint32_t user);

/* A different number below `count` for each `index` below it. */
uint32_t shuffled(const struct recipe *recipe, uint32_t index, uint32_t count);

/* Each of the pool's files has a sequence of its own. */
static inline uint64_t first_state(const struct recipe *recipe, enum pool_file file) {
    return hash_mix(recipe->seed, file);
}

static inline bool chance(uint64_t *random, unsigned percent) {
    return random_below(random, 100) < percent;
}

/* C leaves the order of a call's arguments open, so draw once in a statement. */
#define ONE_OF(random, type, ...)                                                                  \
    (((type[]){__VA_ARGS__})[random_below(random, sizeof((type[]){__VA_ARGS__}) / sizeof(type))])
