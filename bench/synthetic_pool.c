#include "synthetic_pool.h"

#include "random.h"

#include <stdbool.h>

enum { HOSTS = 1000, SITES = 8, USERS = 40, CLUSTERS = 400, MAX_CLUSTER_SIZE = 100 };
enum { NOW = 1767225600 };

/* Most lines of a real ad are never read by policy, and few of them differ from the next ad's. */
static void write_ballast(FILE *file, unsigned lines, unsigned family, uint64_t *random) {
    for (unsigned line = 0; line < lines; line++) {
        if (line % 16 == 0) {
            fprintf(file, "Statistic%u = %u\n", line, random_below(random, 1000000));
        } else {
            fprintf(file, "Property%u = \"setting %u of family %u\"\n", line, line, family);
        }
    }
}

struct host {
    unsigned number, site;
};

struct resources {
    unsigned cpus, memory, gpus;
};

static void write_slot(FILE *file, struct host host, struct resources has, uint64_t *random) {
    fprintf(
        file,
        "MyType = \"Machine\"\n"
        "Machine = \"node%u.site%u.example.org\"\n"
        "MyCurrentTime = %d\n"
        "Site = \"site%u\"\n"
        "OpSysMajorVer = %u\n"
        "KFlops = %u\n"
        "SlotID = 1\n"
        "Cpus = %u\n"
        "Memory = %u\n"
        "GPUs = %u\n"
        "SlotWeight = Cpus\n"
        "Rank = 0\n"
        "Start = %s\n"
        "Requirements = Start && TARGET.RequestCpus <= Cpus && TARGET.RequestMemory <= Memory\n",
        host.number, host.site, NOW, host.site, 8 + host.site % 2, 1000000 + host.number, has.cpus,
        has.memory, has.gpus,
        host.site == 0   ? "TARGET.RequestGPUs > 0"
        : host.site == 1 ? "regexp(\"^user[12]\", TARGET.Owner)"
                         : "TARGET.MaxHours <= 72");
    write_ballast(file, 96, host.site, random);
    fputc('\n', file);
}

/* Its dynamic slots, and then the partitionable slot with what they leave. */
static void write_host(FILE *file, struct host host, uint64_t *random) {
    const unsigned cpus = 32U << host.site % 2;
    struct resources left = {cpus, cpus * 4096, host.site == 0 ? 4 : 0};
    const unsigned spare = random_below(random, 12);
    for (unsigned child = 1; left.cpus > spare; child++) {
        const unsigned wanted = 1U << random_below(random, 4);
        const unsigned taken = wanted < left.cpus ? wanted : left.cpus;
        const struct resources claimed = {taken, taken * 1024 * (1 + random_below(random, 4)), 0};
        const unsigned user = random_below(random, USERS);
        fprintf(file,
                "Name = \"slot1_%u@node%u\"\nDynamicSlot = true\nState = \"Claimed\"\n"
                "Activity = \"Busy\"\nCurrentRank = 0.0\n"
                "RemoteUser = \"user%u@example.org\"\nRemoteOwner = \"user%u@example.org\"\n",
                child, host.number, user, user);
        write_slot(file, host, claimed, random);
        left.cpus -= claimed.cpus;
        left.memory -= claimed.memory;
    }
    fprintf(file,
            "Name = \"slot1@node%u\"\nPartitionableSlot = true\nState = \"Unclaimed\"\n"
            "Activity = \"Idle\"\n",
            host.number);
    write_slot(file, host, left, random);
}

void write_slots(FILE *file) {
    uint64_t random = 1;
    for (unsigned number = 0; number < HOSTS; number++) {
        write_host(file, (struct host){number, random_below(&random, SITES)}, &random);
    }
}

static void write_cluster(FILE *file, unsigned cluster, uint64_t *random) {
    static const char *const clauses[] = {
        "",
        " && TARGET.OpSysMajorVer == 9",
        " && stringListMember(TARGET.Site, \"site1,site2,site5\")",
        " && TARGET.Site != \"site3\" && TARGET.Memory / TARGET.Cpus >= 4096",
    };
    const unsigned user = random_below(random, USERS);
    const unsigned jobs = 1 + random_below(random, MAX_CLUSTER_SIZE);
    const unsigned cpus = 1U << random_below(random, 5);
    const unsigned memory = cpus * 512 * (1 + random_below(random, 16));
    const unsigned hours = 12 * (1 + random_below(random, 8));
    const bool wants_gpu = random_below(random, 10) == 0;
    const char *clause = clauses[random_below(random, sizeof clauses / sizeof *clauses)];
    for (unsigned proc = 0; proc < jobs; proc++) {
        fprintf(file,
                "GlobalJobId = \"submit.example.org#%u.%u#%d\"\nClusterId = %u\nProcId = %u\n"
                "Owner = \"user%u\"\nUser = \"user%u@example.org\"\nJobStatus = 1\n"
                "RequestCpus = %u\nRequestMemory = %u\nRequestGPUs = %d\nMaxHours = %u\n"
                "Requirements = TARGET.Memory >= RequestMemory && TARGET.GPUs >= RequestGPUs%s\n",
                cluster, proc, NOW, cluster, proc, user, user, cpus, memory, wants_gpu, hours,
                clause);
        write_ballast(file, 32, user, random);
        fputc('\n', file);
    }
}

void write_jobs(FILE *file) {
    uint64_t random = 2;
    for (unsigned cluster = 1; cluster <= CLUSTERS; cluster++) {
        write_cluster(file, cluster, &random);
    }
}

void write_priorities(FILE *file) {
    uint64_t random = 3;
    for (unsigned user = 0; user < USERS; user++) {
        fprintf(file, "Name = \"user%u@example.org\"\nPriority = %u\nPriorityFactor = 1000\n\n",
                user, 500 + random_below(&random, 100000));
    }
}
