/* A host's resources, from the knobs that tell a startd what it has. */
#include "base/sort.h"
#include "classad/ad_text.h"
#include "classad/tree.h"
#include "config/words.h"
#include "hosts/startd.h"

#include <math.h>

enum {
    MOST_CPUS = 1000 * 1000,
    ASSUMED_MEMORY_PER_CPU = 4096, /* MB */
    ASSUMED_DISK = 1 << 30,        /* KB */
};

static double read_cpus(struct reading *reading) {
    const struct setting cpus = knob(reading, "NUM_CPUS");
    if (!cpus.text.size) {
        reading_fail(reading, cpus.place,
                     "no host is described: set NUM_CPUS and MEMORY, or give a snapshot's "
                     "slots.ads; nothing is detected on this machine");
    }
    return (double)setting_integer(reading, cpus, 1, 1, MOST_CPUS);
}

static double read_memory(struct reading *reading, double cpus) {
    int64_t memory = setting_integer(reading, knob(reading, "MEMORY"), 0, 0, INT32_MAX);
    if (!memory) {
        memory = setting_integer(reading, knob(reading, "DETECTED_MEMORY"), 0, 0, INT32_MAX);
    }
    if (!memory) {
        reading_warn(reading, knob(reading, "NUM_CPUS").place,
                     "MEMORY is not set, so a host has %d MB for each CPU", ASSUMED_MEMORY_PER_CPU);
        memory = (int64_t)cpus * ASSUMED_MEMORY_PER_CPU;
    }
    const struct setting reserved = knob(reading, "RESERVED_MEMORY");
    return (double)(memory - setting_integer(reading, reserved, 0, INT32_MIN, memory - 1));
}

/* As in HTCondor, RESERVED_DISK comes off the free space, but not off DISK. */
static double read_disk(struct reading *reading) {
    const int64_t most = INT64_C(1) << 50;
    const struct setting disk = knob(reading, "DISK");
    if (disk.text.size) {
        return (double)setting_integer(reading, disk, 1, 1, most);
    }
    const int64_t space =
        setting_integer(reading, knob(reading, "HAGGLE_FREE_DISK"), ASSUMED_DISK, 1, most);
    const struct setting reserved = knob(reading, "RESERVED_DISK");
    return (double)(space -
                    1024 * setting_integer(reading, reserved, 0, INT32_MIN, (space - 1) / 1024));
}

static bool list_has(struct text list, struct text wanted) {
    for (struct text item; text_next_item(&list, LIST_SEPARATORS, &item);) {
        if (text_equal_nocase(item, wanted)) {
            return true;
        }
    }
    return false;
}

static bool as_number(struct reading *reading, struct text text, double *number) {
    struct parse_error unused;
    const struct expr *expr = parse_expression(&reading->scratch, text, SYNTAX_OLD, &unused);
    return expr && value_as_real(value_in(reading, NULL, expr), number);
}

/* A quantity, or a list of ids, less those that are offline. */
static void read_quantity(struct reading *reading, struct machine_resource *resource,
                          struct setting setting, struct text offline) {
    if (as_number(reading, setting.text, &resource->total)) {
        double lost = 0;
        as_number(reading, offline, &lost);
        resource->total = fmax(0, resource->total - lost);
        if (resource->total > INT32_MAX) {
            refuse_setting(reading, setting, "is more than a startd can count");
        }
        return;
    }
    LIST(struct device) devices = {0};
    struct text rest = setting.text;
    for (struct text id; text_next_item(&rest, LIST_SEPARATORS, &id);) {
        if (!list_has(offline, id)) {
            LIST_PUSH(&reading->scratch, &devices, (struct device){.id = id});
        }
    }
    if (devices.count > MAX_DEVICES) {
        reading_fail(reading, setting.place, "%s has more than %d ids", setting.name, MAX_DEVICES);
    }
    resource->devices = devices.items;
    resource->total = (double)devices.count;
}

static void add_attribute(void *context, const struct name *name, const struct expr *value) {
    struct ad_draft *draft = context;
    draft_set(draft, text_copy(&draft->reading->scratch, name->text).data, value);
}

static void add_record(struct ad_draft *draft, const struct expr *record) {
    const struct record_ad ad = record_ad(record);
    ad.ad.methods->visit(&ad.ad, add_attribute, draft);
}

/* Those of the nested ad `Common`, and then those of the nested ad that has its id. */
static const struct expr *properties_of(struct reading *reading, const struct expr *inventory,
                                        struct text id) {
    struct ad_draft properties = draft_over(reading, NULL);
    for (int own = 0; own <= 1; own++) {
        for (uint32_t i = 0; i < inventory->count; i++) {
            const struct expr *nested = inventory->children[i];
            if (nested->kind != EXPR_RECORD) {
                continue;
            }
            const struct record_ad ad = record_ad(nested);
            const struct text key = inventory->keys[i].text;
            const struct text its_id = string_in(reading, &ad.ad, "id");
            if (own ? text_equal(its_id.size ? its_id : key, id) : is_word(key, "Common")) {
                add_record(&properties, nested);
            }
        }
    }
    if (!properties.changes.count) {
        return NULL;
    }
    draft_set_value(&properties, "Id", value_string(id));
    return ad_to_record(&reading->scratch, &properties.ad);
}

/* An ad such as condor_gpu_discovery prints. */
static void read_inventory(struct reading *reading, struct machine *machine,
                           struct machine_resource *resource, struct setting setting,
                           struct text offline) {
    struct parse_error syntax;
    const struct expr *record = parse_ad(&reading->scratch, setting.text, &syntax);
    if (!record) {
        reading_fail(reading, setting.place, "%s is not an ad: %s", setting.name, syntax.message);
        return;
    }
    const struct record_ad inventory = record_ad(record);
    const struct text own =
        string_in(reading, &inventory.ad, joined(reading, "Offline", resource->name));
    setting.text = string_in(reading, &inventory.ad, joined(reading, "Detected", resource->name));
    if (!setting.text.size) {
        double quantity = 0;
        value_as_real(attribute_in(reading, &inventory.ad, resource->name.data), &quantity);
        setting.text = text_format(&reading->scratch, "%.0f", floor(quantity));
    }
    read_quantity(reading, resource, setting, own.size ? own : offline);
    for (size_t i = 0; resource->devices && i < (size_t)resource->total; i++) {
        resource->devices[i].properties = properties_of(reading, record, resource->devices[i].id);
    }
    for (uint32_t i = 0; i < record->count; i++) {
        if (record->children[i]->kind != EXPR_RECORD &&
            !text_equal_nocase(record->keys[i].text, resource->name)) {
            add_attribute(&machine->extras, &record->keys[i], record->children[i]);
        }
    }
}

static void add_resource(struct reading *reading, struct machine *machine, struct text name,
                         struct place place) {
    const struct text allowed = knob(reading, "MACHINE_RESOURCE_NAMES").text;
    if (allowed.size && !list_has(allowed, name)) {
        return;
    }
    for (uint32_t i = STANDARD_RESOURCES; i < machine->count; i++) {
        if (text_equal_nocase(machine->resources[i].name, name)) {
            return;
        }
    }
    if (!is_attribute_name(name) || list_has(TEXT("Cpu Cpus Disk Swap Mem Memory Ram"), name)) {
        reading_fail(reading, place, "a resource cannot be named \"%.*s\"", TEXT_ARGS(name));
    } else if (machine->count == MAX_SLOT_RESOURCES) {
        reading_fail(reading, place, "a host has more than %d resources", MAX_SLOT_RESOURCES);
    } else {
        machine->resources[machine->count++] = (struct machine_resource){.name = name};
    }
}

static void read_resource(struct reading *reading, struct machine *machine,
                          struct machine_resource *resource) {
    const char *name = resource->name.data;
    const struct setting given = knob(reading, "MACHINE_RESOURCE_%s", name);
    const struct setting script = knob(reading, "MACHINE_RESOURCE_INVENTORY_%s", name);
    const struct setting shared = knob(reading, "SHARED_MACHINE_RESOURCE_%s", name);
    const struct text offline = knob(reading, "OFFLINE_MACHINE_RESOURCE_%s", name).text;
    if (skip_until(given.text, 0, "\n") < given.text.size) {
        read_inventory(reading, machine, resource, given, offline);
    } else if (given.text.size) {
        read_quantity(reading, resource, given, offline);
        if (resource->devices && offline.size) {
            draft_set_value(&machine->extras, joined(reading, "Offline", resource->name),
                            value_string(offline));
        }
    } else if (script.text.size) {
        reading_warn(reading, script.place, "%s is not run, so hosts have no %s; set %s",
                     script.name, name, given.name);
    }
    if (setting_truth(reading, shared, false)) {
        reading_warn(reading, shared.place, "%s is not modelled: each unit serves one slot",
                     shared.name);
    }
}

static int compare_resources(const void *a, const void *b) {
    return text_compare_nocase(((const struct machine_resource *)a)->name,
                               ((const struct machine_resource *)b)->name);
}

static void read_custom_resources(struct reading *reading, struct machine *machine) {
    const struct text detects = knob(reading, "STARTD_DETECT_GPUS").text;
    size_t count;
    const struct config_setting *settings = config_settings(reading->config, &count);
    if (detects.size && !list_has(TEXT("true false 0 1"), detects)) {
        add_resource(reading, machine, TEXT("GPUs"), (struct place){0});
    }
    for (size_t i = 0; i < count; i++) {
        struct text name = text_of(settings[i].knob);
        if (take_prefix(&name, "MACHINE_RESOURCE_") && !is_word(name, "NAMES") &&
            knob(reading, "%s", settings[i].knob).text.size) {
            take_prefix(&name, "INVENTORY_");
            add_resource(reading, machine, name,
                         (struct place){settings[i].file, settings[i].line});
        }
    }
    sort_stably(&reading->scratch, machine->resources + STANDARD_RESOURCES,
                machine->count - STANDARD_RESOURCES, sizeof *machine->resources, compare_resources);
    for (uint32_t i = STANDARD_RESOURCES; i < machine->count; i++) {
        read_resource(reading, machine, &machine->resources[i]);
    }
}

void read_machine(struct reading *reading, struct machine *machine) {
    const double cpus = read_cpus(reading);
    const double memory = read_memory(reading, cpus);
    *machine = (struct machine){
        .resources = {{.name = TEXT("Cpus"), .total = cpus},
                      {.name = TEXT("Memory"), .total = memory},
                      {.name = TEXT("Disk"), .total = read_disk(reading)}},
        .count = STANDARD_RESOURCES,
        .extras = draft_over(reading, NULL),
    };
    read_custom_resources(reading, machine);
}
