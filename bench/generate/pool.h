/* Seeded pools. Ads start from those of a real HTCondor 25.14 pool (data/), so they are full-size.
 * No two slots tie in rank and no two users in priority: a pool has one right answer. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MAX_HOSTS = 500 * 1000, MAX_JOBS = 100 * 1000 * 1000 };

struct kind;

struct recipe {
    const struct kind *kind;
    uint32_t hosts, jobs, clusters; /* 0 for the kind's own */
    uint32_t seed;
};

/* NULL if there is none of that name, or none at that index. */
const struct kind *kind_named(const char *name);
const struct kind *kind_at(size_t index);
const char *kind_name(const struct kind *kind);
const char *kind_purpose(const struct kind *kind);

/* Whether its pool.conf also configures the startds, for a simulation. */
bool kind_describes_hosts(const struct kind *kind);

/* Fills in the sizes that are 0. The rest want a recipe that went through this. */
struct recipe recipe_complete(struct recipe recipe);

/* Each file is a function of the recipe alone. They run under a guard. */
void write_slots(const struct recipe *recipe, FILE *file);
void write_jobs(const struct recipe *recipe, FILE *file);
void write_priorities(const struct recipe *recipe, FILE *file);
void write_config(const struct recipe *recipe, FILE *file);

enum pool_file { POOL_SLOTS, POOL_JOBS, POOL_PRIORITIES, POOL_CONFIG, POOL_FILES };

extern const struct pool_writer {
    const char *name;
    void (*write)(const struct recipe *recipe, FILE *file);
} pool_writers[POOL_FILES];
