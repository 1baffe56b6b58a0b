#include "generate/kind.h"

#include <strings.h>

static const struct kind *const kinds[] = {
    &campus_pool,     &grid_pool,   &ospool_pool,    &empty_pool,     &unique_jobs,
    &unique_starts,   &job_regexps, &resizable_jobs, &gpu_properties, &moving_ranks,
    &oversized_claim, &exact_fit,   &static_slots,   &slot_weight,    &one_per_cycle,
};

const struct pool_writer pool_writers[POOL_FILES] = {
    [POOL_SLOTS] = {"slots.ads", write_slots},
    [POOL_JOBS] = {"jobs.ads", write_jobs},
    [POOL_PRIORITIES] = {"priorities.ads", write_priorities},
    [POOL_CONFIG] = {"pool.conf", write_config},
};

const struct kind *kind_at(size_t index) {
    return index < COUNT_OF(kinds) ? kinds[index] : NULL;
}

const struct kind *kind_named(const char *name) {
    size_t index = 0;
    while (kind_at(index) && strcasecmp(kinds[index]->name, name) != 0) {
        index++;
    }
    return kind_at(index);
}

const char *kind_name(const struct kind *kind) {
    return kind->name;
}

const char *kind_purpose(const struct kind *kind) {
    return kind->purpose;
}

bool kind_describes_hosts(const struct kind *kind) {
    return kind->describes_hosts;
}

static uint32_t clamp(uint32_t value, uint32_t least, uint32_t most) {
    return value > most ? most : value < least ? least : value;
}

struct recipe recipe_complete(struct recipe recipe) {
    enum { FEWEST_CLUSTERS = 24 };
    const struct kind *kind = recipe.kind;
    recipe.hosts = recipe.hosts ? recipe.hosts : kind->hosts;
    if (!recipe.jobs) {
        recipe.jobs = clamp(recipe.hosts * kind->jobs_per_host, recipe.clusters, MAX_JOBS);
    }
    if (!recipe.clusters) {
        recipe.clusters = clamp(recipe.jobs / kind->jobs_per_cluster, FEWEST_CLUSTERS, MAX_JOBS);
    }
    recipe.clusters = clamp(recipe.clusters, 1, recipe.jobs);
    return recipe;
}

uint32_t user_count(const struct recipe *recipe) {
    return clamp(recipe->hosts / 20, 6, 500);
}

uint32_t schedd_of(const struct recipe *recipe, uint32_t user) {
    return user % clamp(recipe->hosts / 400, 2, 20);
}

uint32_t shuffled(const struct recipe *recipe, uint32_t index, uint32_t count) {
    const uint64_t prime = 2654435761U; /* above any count, so it shares no factor with one */
    return (uint32_t)((index * prime + recipe->seed % count) % count);
}

void write_priorities(const struct recipe *recipe, FILE *file) {
    enum { FACTOR = 1000, HIGHEST_REAL_PRIORITY = 1000 };
    const uint32_t users = user_count(recipe);
    for (uint32_t user = 0; user < users; user++) {
        fprintf(file,
                "IsAccountingGroup = false\nMyType = \"Accounting\"\n"
                "Name = \"user%u@" POOL_DOMAIN "\"\nPriority = %u.0\nPriorityFactor = %d.0\n\n",
                user, FACTOR * (1 + shuffled(recipe, user, users) * HIGHEST_REAL_PRIORITY / users),
                FACTOR);
    }
}

void write_config(const struct recipe *recipe, FILE *file) {
    fprintf(file,
            "# haggle-bench generate %s --hosts %u --jobs %u --clusters %u --seed %u\n"
            "HAGGLE_NOW = %d\nUID_DOMAIN = " POOL_DOMAIN "\n",
            recipe->kind->name, recipe->hosts, recipe->jobs, recipe->clusters, recipe->seed, NOW);
    if (recipe->kind->describes_hosts) {
        fprintf(file, "HAGGLE_HOST_COUNT = %u\n", recipe->hosts);
    }
    fputs(recipe->kind->config, file);
}
