/* Hosts against the slots of real startds of HTCondor 25.14.1, which ../submit/record lists, and
 * what haggle adds: kinds, pilots and snapshots. */
#include "../submit/support.h"
#include "classad/print.h"
#include "hosts/hosts.h"
#include "ingest/ad_file.h"

#include <stdio.h>

#define HOST "NUM_CPUS = 4\nMEMORY = 4096\n"
#define BUSY "tests/hosts/busy.ads"

struct loaded {
    struct hosts *hosts;
    struct warnings warnings;
    haggle_error error;
};

static bool try_file(struct loaded *loaded, const char *config, const char *slots) {
    *loaded = (struct loaded){0};
    const struct hosts_options options = {
        .config = &(haggle_config_options){.path = config},
        .slots_path = slots,
        .warn = note_warning,
        .warn_context = &loaded->warnings,
    };
    return hosts_load(&loaded->hosts, &options, &loaded->error);
}

static bool try_text(struct loaded *loaded, const char *config, const char *slots) {
    char *path = write_file(text_of(config));
    const bool is_loaded = try_file(loaded, path, slots);
    remove_file(path);
    return is_loaded;
}

static struct hosts *hosts_of(const char *config, const char *slots) {
    struct loaded loaded;
    if (!try_text(&loaded, config, slots)) {
        fail_msg("%ld: %s", loaded.error.line, loaded.error.message);
    }
    return loaded.hosts;
}

static const char *printed(struct reading *reading, const struct expr *expr) {
    struct text_buffer text = {.arena = &reading->scratch};
    print_expr(&text, expr, SYNTAX_OLD);
    return buffer_text(&text).data;
}

static int compare_slots(struct reading *reading, const struct host *host, const char *path) {
    struct ad_file *file = reading_read_ads(reading, path);
    assert_non_null(file);
    assert_int_equal(host->slot_count, ad_file_count(file));
    int faults = 0;
    for (size_t i = 0; i < ad_file_count(file); i++) {
        const struct ad_view real = ad_view(file, 0, &ad_file_ads(file)[i]);
        const struct host_slot *slot =
            &host->slots[attribute_in(reading, &real.ad, "SlotID").integer - 1];
        const char *label = text_format(&reading->scratch, "%s %s", path, slot->name.data).data;
        assert_string_equal(value_text(reading, &slot->ad.ad, "splitSlotName(Name)[0]"),
                            value_text(reading, &real.ad, "splitSlotName(Name)[0]"));
        faults += count_differences(reading, &real.ad, &slot->ad.ad, " Name ", label);
        faults +=
            count_extras(reading, &real.ad, &slot->ad.ad, "tests/hosts/unrecorded.txt", label);
    }
    ad_file_destroy(file);
    return faults;
}

static void slots_are_those_of_a_real_startd(void **state) {
    static const char *const cases[] = {"default", "even",  "static", "types",
                                        "gpus",    "mixed", "cores"};
    struct arena *scratch = &((struct reading *)*state)->scratch;
    int faults = 0;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct hosts *hosts = hosts_of(
            text_format(scratch, "include : tests/hosts/recorded/%s.conf", cases[i]).data, NULL);
        faults += compare_slots(*state, hosts->items,
                                text_format(scratch, "tests/hosts/recorded/%s.ads", cases[i]).data);
        hosts_destroy(hosts);
    }
    assert_int_equal(faults, 0);
}

static void everyday_worker_expressions(void **state) {
    struct hosts *hosts = hosts_of("include : tests/config/everyday/worker-expressions.conf", NULL);
    const struct slot_type *type = hosts->items[0].slots[0].type;
    assert_int_equal(hosts->slot_count, 1);
    assert_string_equal(tree_of(*state, type->ad, "SlotType"), "\"Partitionable\"");
    assert_string_equal(tree_of(*state, type->ad, "Cpus"), "16");
    assert_string_equal(tree_of(*state, type->ad, "Memory"), "96000");
    assert_string_equal(tree_of(*state, type->ad, "Rank"), "(0) + 1");
    assert_string_equal(tree_of(*state, type->ad, "MaxJobRetirementTime"), "3600 * 36");
    assert_int_equal(value_in(*state, type->ad, type->policy.claim_worklife).integer, 3600);
    assert_int_equal(value_in(*state, type->dynamic_ad, type->policy.claim_worklife).integer, 600);
    assert_int_equal(hosts->items[0].kind->update_interval, 200);
    hosts_destroy(hosts);
}

static void a_type_has_its_resources_and_policy(void **state) {
    struct hosts *hosts = hosts_of(
        "include : tests/hosts/recorded/gpus.conf\nPREEMPT = A\nSLOT_TYPE_2_PREEMPT = "
        "B\nSUSPEND_VANILLA = C\n"
        "SLOT_TYPE_1_MODIFY_REQUEST_EXPR_REQUESTMEMORY = 5\nSLOT_TYPE_1_CONSUMPTION_POLICY = true",
        NULL);
    const struct slot_type *parent = hosts->items[0].slots[0].type,
                           *fixed = hosts->items[0].slots[1].type;
    const struct slot_resource *gpus = &parent->resources[STANDARD_RESOURCES];
    assert_true(parent->has_consumption_policy && !fixed->has_consumption_policy &&
                !fixed->dynamic_ad);
    assert_int_equal(parent->resource_count, 4);
    assert_float_equal(gpus->amount, 2, 0);
    assert_string_equal(gpus->ids[1].data, "GPU-33cc");
    assert_contains(printed(*state, gpus->properties[1]), "80000");
    assert_contains(printed(*state, gpus->consumption), "RequestGPUs");
    assert_string_equal(printed(*state, parent->resources[RESOURCE_MEMORY].modify_request), "5");
    assert_string_equal(printed(*state, parent->policy.preempt), "A");
    assert_string_equal(printed(*state, fixed->policy.preempt), "B");
    assert_contains(printed(*state, fixed->policy.suspend), "(C)");
    assert_string_equal(tree_of(*state, parent->dynamic_ad, "PartitionableSlot"), "absent");
    assert_string_equal(tree_of(*state, parent->dynamic_ad, "Requirements"),
                        "Healthy && Open && Start && WithinResourceLimits");
    hosts_destroy(hosts);
}

static void kinds_are_local_names(void **state) {
    char *own = write_file(TEXT("use FEATURE : StaticSlots\nNUM_CPUS = 3\nPREEMPT = true"));
    struct arena *scratch = &((struct reading *)*state)->scratch;
    struct hosts *hosts =
        hosts_of(text_format(scratch,
                             HOST "HAGGLE_HOST_KINDS = big, old1 none\nHAGGLE_HOST_COUNT = "
                                  "2\nbig.NUM_CPUS = 64\nbig.MACHINE_RESOURCE_Lic = 2\n"
                                  "big.HAGGLE_FREE_DISK = 5000\nRESERVED_DISK = "
                                  "1\nnone.HAGGLE_HOST_COUNT = 0\nold1.HAGGLE_HOST_CONFIG = %s",
                             own)
                     .data,
                 NULL);
    assert_int_equal(hosts->count, 4);
    assert_int_equal(hosts->slot_count, 2 + 2 * 3);
    assert_string_equal(hosts->items[1].slots[0].name.data, "slot1@big2.pool.example");
    assert_string_equal(hosts->items[2].slots[2].name.data, "slot3@old1-1.pool.example");
    assert_string_equal(value_text(*state, &hosts->items[1].slots[0].ad.ad,
                                   "strcat(Cpus, \" \", Lic, \" \", Disk)"),
                        "\"64 2 3976\"");
    assert_string_equal(tree_of(*state, &hosts->items[2].slots[0].ad.ad, "Lic"), "absent");
    assert_ptr_equal(hosts->items[2].slots[0].type, hosts->items[3].slots[2].type);
    assert_string_equal(printed(*state, hosts->items[3].slots[0].type->policy.preempt), "true");
    hosts_destroy(hosts);
    remove_file(own);
}

static void pilots_have_times(void **state) {
    (void)state;
    struct hosts *hosts =
        hosts_of(HOST "HAGGLE_HOST_COUNT = 3\nHAGGLE_HOST_JOINS_AFTER = 60 * (HostNumber - 1)\n"
                      "HAGGLE_HOST_LIFETIME = HostNumber > 1 ? 2 * $(HOUR) : undefined",
                 NULL);
    assert_int_equal(hosts->items[0].joins_after, 0);
    assert_int_equal(hosts->items[0].lifetime, HOST_NEVER);
    assert_int_equal(hosts->items[2].joins_after, 120);
    assert_int_equal(hosts->items[2].lifetime, 7200);
    assert_int_equal(hosts->items[2].returns_after, HOST_NEVER);
    hosts_destroy(hosts);
}

static void a_snapshot_is_emptied(void **state) {
    struct hosts *hosts = hosts_of("CLAIM_WORKLIFE = 7", BUSY);
    assert_int_equal(hosts->count, 2);
    assert_int_equal(hosts->slot_count, 3);
    const struct host_slot *parent = hosts->items[0].slots, *fixed = hosts->items[1].slots;
    assert_string_equal(value_text(*state, &parent->ad.ad,
                                   "join(\" \", State, Cpus, Memory, Disk, GPUs, "
                                   "size(AvailableGPUs), Draining ?: ChildCpus ?: 0)"),
                        "\"Unclaimed 4 4096 100 2 2 0\"");
    assert_string_equal(tree_of(*state, &parent->ad.ad, "Requirements"),
                        "Start && WithinResourceLimits");
    assert_contains(printed(*state, parent->type->resources[STANDARD_RESOURCES].properties[0]),
                    "7.0");
    assert_string_equal(printed(*state, parent->type->policy.claim_worklife), "7");
    assert_string_equal(value_text(*state, &fixed[0].ad.ad, "RemoteUser ?: Activity"), "\"Idle\"");
    assert_string_equal(value_text(*state, &fixed[1].ad.ad, "DynamicSlot ?: Cpus"), "2");
    hosts_destroy(hosts);
}

static void described_hosts_come_before_a_snapshot(void **state) {
    (void)state;
    static const struct {
        const char *config;
        uint32_t slots;
    } examples[] = {
        {HOST, 1},
        {HOST "HAGGLE_SNAPSHOT_HOSTS = true", 3},
        {HOST "HAGGLE_SNAPSHOT_HOSTS = true\nHAGGLE_HOST_KINDS = new\nnew.HAGGLE_HOST_COUNT = 5",
         8},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        struct hosts *hosts = hosts_of(examples[i].config, BUSY);
        assert_int_equal(hosts->slot_count, examples[i].slots);
        hosts_destroy(hosts);
    }
}

static void what_is_not_modelled_is_named(void **state) {
    (void)state;
    static const char *const examples[][2] = {
        {"NUM_CPUS = 2", "1: MEMORY is not set"},
        {HOST "use FEATURE : GPUs", "3: MACHINE_RESOURCE_INVENTORY_GPUs is not run"},
        {HOST "STARTD_CRON_JOBLIST = health", "3: STARTD_CRON_JOBLIST is not modelled"},
        {HOST "STARTD_ATTRS = Site\nSite = two words", "4: Site is not advertised"},
        {HOST "NUM_SLOTS_TYPE_1 = 1\nNUM_SLOTS_TYPE_2 = 1\nSLOT_TYPE_2_BACKFILL = true",
         "5: SLOT_TYPE_2_BACKFILL is not modelled"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        struct loaded loaded;
        assert_true(try_text(&loaded, examples[i][0], NULL));
        assert_contains(loaded.warnings.text, examples[i][1]);
        hosts_destroy(loaded.hosts);
    }
}

static void faults_have_a_line_and_a_cause(void **state) {
    (void)state;
    static const char *const examples[][2] = {
        {"MEMORY = 1", "0: no host is described"},
        {"NUM_CPUS = $(DETECTED_CPUS)", "1: no host is described"},
        {"NUM_CPUS = four", "1: NUM_CPUS is not an integer"},
        {HOST "RESERVED_MEMORY = 4096",
         "3: RESERVED_MEMORY is not an integer from -2147483648 to 4095"},
        {HOST "START = Owner ==", "3: Start does not parse"},
        {HOST "PREEMPT = (", "3: PREEMPT does not parse"},
        {HOST "NUM_SLOTS = 5", "3: NUM_SLOTS: too little is left of the host's 4 Cpus for slot 1"},
        {HOST "SLOT_TYPE_1 = mem=3G\nNUM_SLOTS_TYPE_1 = 2",
         "4: NUM_SLOTS_TYPE_1: too little is left of the host's 4096 Memory for slot 2"},
        {HOST "SLOT_TYPE_1 = 2\nNUM_SLOTS_TYPE_1 = 1", "3: SLOT_TYPE_1: \"2\" is not a share"},
        {HOST "SLOT_TYPE_1 = cpus=1/0\nNUM_SLOTS_TYPE_1 = 1",
         "3: SLOT_TYPE_1: \"cpus=1/0\" is not a share"},
        {HOST "SLOT_TYPE_1 = cores=1\nNUM_SLOTS_TYPE_1 = 1",
         "3: SLOT_TYPE_1: the host has no resource named \"cores\""},
        {HOST "MACHINE_RESOURCE_Ram = 1", "3: a resource cannot be named \"Ram\""},
        {HOST "HAGGLE_HOST_COUNT = -1", "3: HAGGLE_HOST_COUNT is not an integer"},
        {HOST "NUM_CPUS = 64\nuse FEATURE : StaticSlots\nHAGGLE_HOST_COUNT = 1000000",
         "5: the pool has more than"},
        {HOST "HAGGLE_HOST_KINDS = a A", "3: HAGGLE_HOST_KINDS has A twice"},
        {HOST "HAGGLE_HOST_KINDS = a\na.HAGGLE_HOST_CONFIG = no-such-file",
         "4: cannot open \"no-such-file\""},
        {HOST "HAGGLE_HOST_LIFETIME = 0", "3: HAGGLE_HOST_LIFETIME is not a positive number"},
        {HOST "HAGGLE_SNAPSHOT_HOSTS = true", "3: HAGGLE_SNAPSHOT_HOSTS asks for"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        struct loaded loaded;
        const bool is_loaded = try_text(&loaded, examples[i][0], NULL);
        char message[600];
        (void)snprintf(message, sizeof message, "%ld: %s", loaded.error.line, loaded.error.message);
        assert_contains(message, examples[i][1]);
        assert_false(is_loaded);
        assert_contains(loaded.error.file, "/");
        hosts_destroy(loaded.hosts);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots_are_those_of_a_real_startd),
        cmocka_unit_test(everyday_worker_expressions),
        cmocka_unit_test(a_type_has_its_resources_and_policy),
        cmocka_unit_test(kinds_are_local_names),
        cmocka_unit_test(pilots_have_times),
        cmocka_unit_test(a_snapshot_is_emptied),
        cmocka_unit_test(described_hosts_come_before_a_snapshot),
        cmocka_unit_test(what_is_not_modelled_is_named),
        cmocka_unit_test(faults_have_a_line_and_a_cause),
    };
    return cmocka_run_group_tests(tests, open_reading, close_reading);
}
