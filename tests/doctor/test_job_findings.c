/* Findings about jobs: for each, a pool that has it and pools that do not. */
#include "pools.h"

static void a_big_job_never_fits_static_slots(void **state) {
    (void)state;
    const char *jobs = ADS(idle_job(1, 2, ""), idle_job(2, 2, ""), idle_job(3, 1, ""));
    write_pool(ADS(static_slot("a", 1, 1, ""), static_slot("a", 2, 1, "")), jobs, "");
    json_t *finding = only_finding("never-matches", 2);
    assert_string_equal(text_at(finding, "evidence.0.text"),
                        "job ap#1.0 of ann@x and 1 like it: RequestCpus is 2, and the largest slot "
                        "has 1; it would fit a if its 2 static slots were one");
    assert_contains(text_at(finding, "remedy"), "use FEATURE:PartitionableSlot");

    write_pool(partitionable_slot("a", 2, ""), jobs, "");
    assert_healthy();
}

static void partitioning_is_proposed_only_where_it_helps(void **state) {
    (void)state;
    write_pool(ADS(static_slot("a", 1, 1, ""), static_slot("a", 2, 1, "")), idle_job(1, 3, ""), "");
    assert_lacks(text_at(only_finding("never-matches", 1), "remedy"), "PartitionableSlot");
}

static void either_side_can_rule_a_job_out(void **state) {
    (void)state;
    write_pool(
        partitionable_slot("a", 4, "Start = TARGET.Project =!= \"x\""),
        ADS(idle_job(1, 1, "Requirements = TARGET.HasMatlab"), idle_job(2, 1, "Project = \"x\"")),
        "");
    json_t *finding = only_finding("never-matches", 2);
    assert_contains(text_at(finding, "evidence.0.text"), "no slot passes its Requirements");
    assert_contains(text_at(finding, "evidence.1.text"), "refuses it");
}

static void a_job_that_waits_for_room_is_healthy(void **state) {
    (void)state;
    write_pool(ADS(partitionable_slot("a", 4, "Cpus = 0"), dynamic_slot("a", 1, 4, "")),
               ADS(running_job(1, 4, ""), idle_job(2, 4, "")), "");
    assert_healthy();
}

static void a_request_is_misspelt(void **state) {
    (void)state;
    static const char *const slips[] = {"ReqeustCpus", "request_cpus", "RequestCpu", "RequesttDisk",
                                        "RequestMemery"};
    for (size_t i = 0; i < sizeof slips / sizeof *slips; i++) {
        write_pool(partitionable_slot("a", 4, ""), idle_job(1, 1, formatted("%s = 2", slips[i])),
                   "");
        json_t *finding = only_finding("misspelt-request", 1);
        assert_contains(text_at(finding, "evidence.0.text"), formatted("has %s = 2", slips[i]));
        assert_string_equal(text_at(finding, "evidence.0.file"), "pool/jobs.ads");
        assert_int_equal(json_integer_value(json_at(finding, "evidence.0.line")), 11);
    }
    write_pool(partitionable_slot("a", 4, ""), idle_job(1, 2, ""), "");
    assert_healthy();
}

static void names_that_only_look_like_slips_are_healthy(void **state) {
    (void)state;
    write_pool(partitionable_slot("a", 4, "TPUs = 1\nStart = TARGET.RequestDisks =!= 9"),
               ADS(idle_job(1, 1, "RequestTPUs = 1\nRequirements = TARGET.TPUs >= RequestTPUs"),
                   idle_job(2, 1, "RequestCpus2 = 2\nRequestCpus = RequestCpus2"),
                   idle_job(3, 1, "RequestDisks = 2\nRequestMemory_RAW = 1000\nRequestedCpus = 3")),
               "");
    assert_healthy();
}

static void nothing_checks_a_request(void **state) {
    (void)state;
    const char *checks = "Start = TARGET.RequestGPUs =?= undefined || TARGET.RequestGPUs <= GPUs";
    const char *gpu_host = partitionable_slot("gpu", 4, formatted("GPUs = 1\n%s", checks));
    const char *slots = ADS(gpu_host, partitionable_slot("plain", 4, ""));
    write_pool(slots, ADS(idle_job(1, 1, "RequestGPUs = 1"), idle_job(2, 1, "RequestGPUs = 0")),
               "");
    assert_string_equal(text_at(only_finding("unchecked-request", 1), "evidence.0.text"),
                        "job ap#1.0 of ann@x has RequestGPUs = 1, yet matches slot1@plain, which "
                        "has 0");

    write_pool(slots, idle_job(1, 1, "RequestGPUs = 1\nRequirements = GPUs >= RequestGPUs"), "");
    assert_healthy();
    write_pool(slots, idle_job(1, 1, "RequestGPUs = 1\nRequirements = Machine == \"gpu\""), "");
    assert_healthy();
    write_pool(ADS(gpu_host, partitionable_slot("plain", 4, formatted("GPUs = 0\n%s", checks))),
               idle_job(1, 1, "RequestGPUs = 1"), "");
    assert_healthy();
}

static void a_small_job_holds_a_big_claim(void **state) {
    (void)state;
    const char *parent = partitionable_slot("a", 16, "Cpus = 0");
    write_pool(ADS(parent, dynamic_slot("a", 1, 16, "")), running_job(1, 1, ""), "");
    json_t *finding = only_finding("oversized-claim", 1);
    assert_contains(text_at(finding, "summary"), "CPUs 15,");
    assert_contains(text_at(finding, "evidence.0.text"),
                    "needs Cpus = 1, and holds 16 in slot1_1@a");
    assert_contains(text_at(finding, "remedy"), "CLAIM_WORKLIFE");
    assert_lacks(text_at(finding, "remedy"), "cures nothing");

    write_pool(ADS(parent, dynamic_slot("a", 1, 16, "")), running_job(1, 16, ""), "");
    assert_healthy();
}

static void remedies_in_use_that_do_not_work_are_named(void **state) {
    (void)state;
    const char *parent = partitionable_slot("a", 16, "Cpus = 0");
    write_pool(ADS(parent, dynamic_slot("a", 1, 16, "")),
               running_job(1, 1, "JobLeaseDuration = 20"), "");
    assert_contains(text_at(only_finding("oversized-claim", 1), "remedy"),
                    "JobLeaseDuration cures nothing");

    write_pool(ADS(parent, dynamic_slot("a", 1, 16, "Start = PartitionableSlot is defined")),
               running_job(1, 1, ""), "");
    assert_contains(text_at(only_finding("oversized-claim", 1), "remedy"), "START cures nothing");
}

static void rounding_makes_no_claim_oversized(void **state) {
    (void)state;
    const char *parent = partitionable_slot("a", 4, "Cpus = 0");
    write_pool(ADS(parent, dynamic_slot("a", 1, 4, "")), running_job(1, 1, "RequestMemory = 900"),
               "MODIFY_REQUEST_EXPR_REQUESTCPUS = quantize(RequestCpus, {4})\n");
    assert_healthy();

    write_pool(ADS(parent, dynamic_slot("a", 1, 4, "Memory = 8192")), running_job(1, 4, ""), "");
    assert_contains(text_at(only_finding("oversized-claim", 1), "summary"), "memory 7168 MiB");
}

/* Each job has its own value of these attributes. */
static const char *varied_jobs(const char *first, const char *second) {
    const char *jobs = "";
    for (int i = 1; i <= 100; i++) {
        jobs =
            ADS(jobs, idle_job(i, 1 + i % 2, formatted("%s = %d\n%s = %d", first, i, second, i)));
    }
    return jobs;
}

static void an_attribute_multiplies_autoclusters(void **state) {
    (void)state;
    const char *slots = partitionable_slot("a", 4, "Start = Fresh\nFresh = TARGET.Stamp >= 0");
    write_pool(slots, varied_jobs("Stamp", "Unread"), "");
    json_t *finding = only_finding("autocluster-explosion", 100);
    assert_contains(text_at(finding, "summary"), "these 100 would be 2. Stamp has 100 values.");
    assert_contains(text_at(finding, "evidence.0.text"), "Fresh = TARGET.Stamp >= 0");

    write_pool(partitionable_slot("a", 4, "Fresh = TARGET.Stamp >= 0"),
               varied_jobs("Stamp", "Unread"), "REMOVE_SIGNIFICANT_ATTRIBUTES = Stamp\n");
    assert_healthy();
}

static void attributes_that_vary_together_are_both_found(void **state) {
    (void)state;
    write_pool(partitionable_slot("a", 4, ""), varied_jobs("Stamp", "RequestMemory"),
               "\nNEGOTIATOR_POST_JOB_RANK = TARGET.Stamp\n");
    json_t *finding = only_finding("autocluster-explosion", 100);
    assert_contains(text_at(finding, "remedy"), "SCHEDD_ROUND_ATTR_RequestMemory");
    assert_contains(text_at(finding, "remedy"), "Take Stamp out");
    assert_contains(HAGGLE("doctor", "pool").out,
                    "pool/pool.conf:2: NEGOTIATOR_POST_JOB_RANK = TARGET.Stamp");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(a_big_job_never_fits_static_slots),
        CLI_TEST(partitioning_is_proposed_only_where_it_helps),
        CLI_TEST(either_side_can_rule_a_job_out),
        CLI_TEST(a_job_that_waits_for_room_is_healthy),
        CLI_TEST(a_request_is_misspelt),
        CLI_TEST(names_that_only_look_like_slips_are_healthy),
        CLI_TEST(nothing_checks_a_request),
        CLI_TEST(a_small_job_holds_a_big_claim),
        CLI_TEST(remedies_in_use_that_do_not_work_are_named),
        CLI_TEST(rounding_makes_no_claim_oversized),
        CLI_TEST(an_attribute_multiplies_autoclusters),
        CLI_TEST(attributes_that_vary_together_are_both_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
