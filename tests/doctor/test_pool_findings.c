/* Findings about slots and configuration: for each, a pool that has it and pools that do not. */
#include "pools.h"

#define NO_LEFTOVERS "CLAIM_PARTITIONABLE_LEFTOVERS = false\n"

static void assert_cites_config(json_t *finding, long line) {
    assert_string_equal(text_at(finding, "evidence.0.file"), "pool/pool.conf");
    assert_int_equal(json_integer_value(json_at(finding, "evidence.0.line")), line);
}

static void write_host_with_start(const char *start) {
    write_pool(partitionable_slot("a", 16, formatted("Start = %s", start)), "", "");
}

static void start_is_never_true_on_the_parent(void **state) {
    (void)state;
    write_host_with_start("PartitionableSlot is defined || TARGET.RequestCpus == Cpus");
    assert_contains(text_at(only_finding("start-never-true", 1), "remedy"), "is no keyword");
    write_host_with_start("TARGET.RequestCpus =?= Cpus");
    assert_lacks(text_at(only_finding("start-never-true", 1), "remedy"), "is no keyword");

    write_host_with_start("PartitionableSlot =?= true || TARGET.RequestCpus == Cpus");
    assert_healthy();
}

static void a_closed_or_choosy_host_is_healthy(void **state) {
    (void)state;
    write_host_with_start("false");
    assert_healthy();
    write_host_with_start("DynamicSlot =?= true || TARGET.RequestCpus >= 8");
    assert_healthy();
    write_host_with_start("Memory < 8192 || TARGET.RequestMemory >= 8192");
    assert_healthy();
    write_pool(partitionable_slot("a", 16, "Cpus = 13\nStart = DynamicSlot || TARGET.IsPilot"), "",
               "");
    assert_healthy();
}

static void a_weight_ignores_size(void **state) {
    (void)state;
    write_pool(partitionable_slot("a", 4, "SlotWeight = 1"), "", "");
    assert_contains(text_at(only_finding("flat-slot-weight", 1), "remedy"), "SLOT_WEIGHT = Cpus");
    write_pool(partitionable_slot("a", 4, "SlotWeight = Memory / 2048"), "", "");
    assert_healthy();

    const char *off = "CLAIM_PARTITIONABLE_LEFTOVERS = true\nNEGOTIATOR_USE_SLOT_WEIGHTS = false\n";
    write_pool(partitionable_slot("a", 4, ""), "", off);
    assert_cites_config(only_finding("flat-slot-weight", 1), 2);
}

static void static_slots_may_have_constant_weights(void **state) {
    (void)state;
    const char *small = static_slot("a", 2, 1, "SlotWeight = 1");
    write_pool(ADS(static_slot("a", 1, 8, "SlotWeight = 1"), small), "", "");
    assert_contains(text_at(only_finding("flat-slot-weight", 1), "evidence.0.text"), "slot1@a");
    write_pool(ADS(static_slot("a", 1, 8, "SlotWeight = 8"), small), "", "");
    assert_healthy();
}

static void hosts_gain_one_job_a_cycle(void **state) {
    (void)state;
    write_pool(ADS(partitionable_slot("a", 4, ""), partitionable_slot("b", 4, ""),
                   partitionable_slot("c", 1, "")),
               "", NO_LEFTOVERS);
    assert_cites_config(only_finding("one-job-a-cycle", 2), 1);

    write_pool(partitionable_slot("a", 4, CONSUMPTION_POLICY), "", NO_LEFTOVERS);
    assert_healthy();
    write_pool(partitionable_slot("a", 4, ""), "", "");
    assert_healthy();
}

static void write_group_pool(const char *slot_lines, const char *config) {
    const char *member = "AccountingGroup = \"physics.ann\"";
    write_pool(partitionable_slot("a", 8, slot_lines),
               ADS(idle_job(1, 2, member), idle_job(2, 2, member), idle_job(3, 2, member)),
               formatted("GROUP_NAMES = physics\n%s", config));
}

static void leftovers_can_overrun_a_quota(void **state) {
    (void)state;
    write_group_pool("", "GROUP_QUOTA_physics = 4\n");
    assert_cites_config(only_finding("quota-overrun", 1), 2);
    write_group_pool("", "GROUP_QUOTA_DYNAMIC_physics = 0.5\n");
    assert_string_equal(text_at(only_finding("quota-overrun", 1), "evidence.0.text"),
                        "GROUP_QUOTA_DYNAMIC_physics allows a weight of 4; the group runs 0 and "
                        "waits for 6 more");

    write_group_pool(CONSUMPTION_POLICY, "GROUP_QUOTA_physics = 4\n" NO_LEFTOVERS);
    assert_healthy();
    write_group_pool("", "GROUP_QUOTA_physics = 4\nGROUP_ACCEPT_SURPLUS = true\n");
    assert_healthy();
    write_group_pool("", "GROUP_QUOTA_physics = 6\n");
    assert_healthy();
}

static void a_startd_knob_reaches_no_slot(void **state) {
    (void)state;
    static const struct {
        const char *knob, *slot_lines;
    } cases[] = {
        {"START = (TARGET.Project =!= \"x\")", "Start = Cpus > 0 && TARGET.Project =!= \"x\""},
        {"RANK = 5", "Rank = 5.0"},
        {"SLOT_WEIGHT = 3 * Cpus", "SlotWeight = 3 * Cpus"},
        {"CONSUMPTION_POLICY = true", CONSUMPTION_POLICY},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *config = formatted("# policy\n%s\n", cases[i].knob);
        const char *plain = partitionable_slot("a", 4, "");
        write_pool(plain, "", config);
        assert_cites_config(only_finding("startd-knob-unused", 1), 2);
        write_pool(ADS(plain, partitionable_slot("b", 4, cases[i].slot_lines)), "", config);
        assert_healthy();
    }
}

static void write_claim(int claim_age, int job_age, const char *config) {
    write_pool(ADS(partitionable_slot("a", 4, "Cpus = 3"),
                   dynamic_slot("a", 1, 1,
                                formatted("TotalClaimRunTime = %d\nTotalJobRunTime = %d", claim_age,
                                          job_age))),
               running_job(1, 1, ""), config);
}

static void claim_worklife_is_not_in_force(void **state) {
    (void)state;
    write_claim(1000, 100, "CLAIM_WORKLIFE = 0\n");
    assert_contains(text_at(only_finding("startd-knob-unused", 1), "evidence.0.text"), "slot1_1@a");
    write_claim(1000, 995, "SCHEDD.CLAIM_WORKLIFE = 0\nNEGOTIATOR.CLAIM_WORKLIFE = 0\n");
    only_finding("startd-knob-unused", 2);

    write_claim(1000, 995, "CLAIM_WORKLIFE = 0\nSTARTD.CLAIM_WORKLIFE = 0\n");
    assert_healthy();
    write_claim(1000, 100, "CLAIM_WORKLIFE = -1\n");
    assert_healthy();
}

/* A host of 8 CPUs with one job running, and jobs waiting for 8 CPUs. */
static void write_packed_host(const char *left, int cpus_a_job, const char *job_lines) {
    const char *jobs = "";
    for (int i = 0; i < 8 / cpus_a_job; i++) {
        jobs = ADS(jobs, idle_job(2 + i, cpus_a_job, job_lines));
    }
    write_pool(ADS(partitionable_slot("a", 8, left), dynamic_slot("a", 1, 1, "")),
               ADS(running_job(1, 1, ""), jobs), "");
}

static void capacity_is_stranded(void **state) {
    (void)state;
    write_packed_host("Cpus = 7\nMemory = 2500", 1, "");
    assert_contains(text_at(only_finding("stranded-capacity", 1), "summary"),
                    "5 of the pool's 8 CPUs are stranded: 5 for want of Memory.");
    write_packed_host("Cpus = 7\nDisk = 10", 1, "");
    assert_contains(text_at(only_finding("stranded-capacity", 1), "summary"), "7 for want of Disk");
    write_packed_host("Cpus = 7", 8, "");
    assert_contains(text_at(only_finding("stranded-capacity", 1), "summary"), "7 in pieces");
    write_packed_host("Cpus = 0\nGPUs = 2", 1,
                      "RequestGPUs = 1\nRequirements = GPUs >= RequestGPUs");
    assert_contains(text_at(only_finding("stranded-capacity", 1), "summary"),
                    "2 GPUs are stranded: 2 for want of Cpus.");

    write_packed_host("Cpus = 7\nMemory = 2500", 1, "RequestMemory = 256");
    assert_healthy();
}

static void capacity_that_no_job_lacks_is_not_stranded(void **state) {
    (void)state;
    write_pool(ADS(partitionable_slot("a", 8, "Cpus = 7\nMemory = 0"), dynamic_slot("a", 1, 1, ""),
                   partitionable_slot("b", 8, "")),
               ADS(running_job(1, 1, ""), idle_job(2, 4, "")), "");
    assert_healthy();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(start_is_never_true_on_the_parent),
        CLI_TEST(a_closed_or_choosy_host_is_healthy),
        CLI_TEST(a_weight_ignores_size),
        CLI_TEST(static_slots_may_have_constant_weights),
        CLI_TEST(hosts_gain_one_job_a_cycle),
        CLI_TEST(leftovers_can_overrun_a_quota),
        CLI_TEST(a_startd_knob_reaches_no_slot),
        CLI_TEST(claim_worklife_is_not_in_force),
        CLI_TEST(capacity_is_stranded),
        CLI_TEST(capacity_that_no_job_lacks_is_not_stranded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
