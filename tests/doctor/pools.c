#include "pools.h"

static const char *slot(const char *name, const char *host, int cpus) {
    return formatted("MyType = \"Machine\"\nName = \"%s@%s\"\nMachine = \"%s\"\nSlotID = 1\n"
                     "State = \"Unclaimed\"\nActivity = \"Idle\"\n"
                     "MachineResources = \"Cpus Memory Disk\"\n"
                     "Cpus = %d\nMemory = %d\nDisk = 1000000\n"
                     "TotalSlotCpus = %d\nTotalSlotMemory = %d\nTotalSlotDisk = 1000000\n"
                     "SlotWeight = Cpus\nRank = 0.0\nCurrentRank = 0.0\nStart = true\n"
                     "Requirements = Start && WithinResourceLimits\n"
                     "WithinResourceLimits = TARGET.RequestCpus <= MY.Cpus && "
                     "TARGET.RequestMemory <= MY.Memory && TARGET.RequestDisk <= MY.Disk\n",
                     name, host, host, cpus, cpus * 2048, cpus, cpus * 2048);
}

const char *partitionable_slot(const char *host, int cpus, const char *more) {
    return formatted("%sPartitionableSlot = true\n%s\n\n", slot("slot1", host, cpus), more);
}

const char *static_slot(const char *host, int number, int cpus, const char *more) {
    return formatted("%s%s\n\n", slot(formatted("slot%d", number), host, cpus), more);
}

const char *dynamic_slot(const char *host, int cluster, int cpus, const char *more) {
    return formatted("%sDynamicSlot = true\nState = \"Claimed\"\nActivity = \"Busy\"\n"
                     "Memory = 1024\nRemoteUser = \"ann@x\"\nGlobalJobId = \"ap#%d.0#1\"\n%s\n\n",
                     slot(formatted("slot1_%d", cluster), host, cpus), cluster, more);
}

const char *idle_job(int cluster, int cpus, const char *more) {
    return formatted("GlobalJobId = \"ap#%d.0#1\"\nClusterId = %d\nProcId = 0\nUser = \"ann@x\"\n"
                     "JobStatus = 1\nJobLeaseDuration = 2400\n"
                     "RequestCpus = %d\nRequestMemory = 1024\nRequestDisk = 1024\n"
                     "Requirements = TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory\n"
                     "%s\n\n",
                     cluster, cluster, cpus, more);
}

const char *running_job(int cluster, int cpus, const char *more) {
    return idle_job(cluster, cpus, formatted("JobStatus = 2\n%s", more));
}

const char *joined(const char *const *ads) {
    return *ads ? formatted("%s%s", *ads, joined(ads + 1)) : "";
}

void write_pool(const char *slots, const char *jobs, const char *config) {
    write_file("pool/slots.ads", slots);
    write_file("pool/jobs.ads", jobs);
    write_file("pool/pool.conf", config);
}

json_t *only_finding(const char *name, long count) {
    const struct result result = HAGGLE("doctor", "pool", "--format", "json");
    assert_string_equal(result.err, "");
    json_t *findings = json_at(parse_json(result.out), "findings");
    if (json_array_size(findings) != 1) {
        fail_msg("expected %s alone, but got %s", name, result.out);
    }
    assert_int_equal(result.status, 1);
    assert_string_equal(text_at(findings, "0.name"), name);
    assert_int_equal(json_integer_value(json_at(findings, "0.count")), count);
    return json_at(findings, "0");
}

void assert_healthy(void) {
    const struct result result = HAGGLE("doctor", "pool");
    assert_string_equal(result.out, "No findings.\n");
    assert_int_equal(result.status, 0);
}

const char *text_at(json_t *finding, const char *path) {
    return json_string_value(json_at(finding, path));
}
