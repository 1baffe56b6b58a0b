/* The problem of each question in traces/, at any size. The hosts are empty and alike, and the
 * configuration describes them, so a cure can be tried with `haggle simulate --set`. */
#include "generate/kind.h"

enum { CPUS = 32, MEMORY_MIB = 131072 };

#define HOSTS                                                                                      \
    "NUM_CPUS = 32\nMEMORY = 131072\nDISK = 671088640\nFILESYSTEM_DOMAIN = " POOL_DOMAIN "\n"
#define PARTITIONABLE HOSTS "use FEATURE:PartitionableSlot\n"
#define QUESTION .hosts = 200, .jobs_per_host = 200, .jobs_per_cluster = 40, .describes_hosts = true

static void draw_plain_host(struct host *host) {
    host->cpus = host->free_cpus = CPUS;
    host->memory_mib = MEMORY_MIB;
}

static void draw_static_host(struct host *host) {
    draw_plain_host(host);
    host->is_static = true;
}

static void draw_whole_host_or_one_core(struct cluster *cluster) {
    request_size(cluster, chance(cluster->random, 10) ? CPUS : 1);
}

static void draw_mixed_sizes(struct cluster *cluster) {
    request_size(cluster, ONE_OF(cluster->random, unsigned, 1, 1, 1, 2, 4, 8, 16));
}

static void draw_group_cluster(struct cluster *cluster) {
    request_size(cluster, ONE_OF(cluster->random, unsigned, 2, 4, 8));
    sheet_set(&cluster->ad, "AccountingGroup", "\"%s.user%u\"",
              cluster->user % 2 ? "physics" : "biology", cluster->user);
}

static void draw_one_core(struct cluster *cluster) {
    request_size(cluster, 1);
}

const struct kind oversized_claim = {
    "oversized-claim",
    "one-core jobs inherit the claims of whole-host jobs",
    QUESTION,
    .draw_host = draw_plain_host,
    .draw_cluster = draw_whole_host_or_one_core,
    .config = PARTITIONABLE,
};

const struct kind exact_fit = {
    "exact-fit",
    "jobs of mixed sizes reuse slots that are too big",
    QUESTION,
    .draw_host = draw_plain_host,
    .draw_cluster = draw_mixed_sizes,
    .config = PARTITIONABLE,
};

const struct kind static_slots = {
    "static-slots",
    "jobs of several cores wait in a pool of one-core slots",
    QUESTION,
    .draw_host = draw_static_host,
    .draw_cluster = draw_mixed_sizes,
    .config = HOSTS "use FEATURE:StaticSlots\n",
};

const struct kind slot_weight = {
    "slot-weight",
    "weighted slots and leftovers under group quotas",
    QUESTION,
    .draw_host = draw_plain_host,
    .draw_cluster = draw_group_cluster,
    .config = PARTITIONABLE "GROUP_NAMES = physics, biology\n"
                            "GROUP_QUOTA_DYNAMIC_physics = 0.25\n"
                            "GROUP_QUOTA_DYNAMIC_biology = 0.75\n",
};

const struct kind one_per_cycle = {
    "one-per-cycle",
    "without leftovers, a host gains one job a cycle",
    QUESTION,
    .draw_host = draw_plain_host,
    .draw_cluster = draw_one_core,
    .config = PARTITIONABLE "CLAIM_PARTITIONABLE_LEFTOVERS = false\n",
};
