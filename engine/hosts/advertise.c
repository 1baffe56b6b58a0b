/* The ad of a slot, as a startd of HTCondor 25.14 makes it from its configuration. */
#include "classad/parse.h"
#include "classad/tree.h"
#include "config/words.h"
#include "hosts/startd.h"
#include "submit/release.h"

#include <math.h>

/* An idle, unattended machine with all that HTCondor's packages bring. */
static const char usual_attributes[] =
    "MyType = \"Machine\"\n TargetType = \"Job\"\n"
    "CondorVersion = " CONDOR_VERSION "\n CondorPlatform = " CONDOR_PLATFORM "\n"
    "State = \"Unclaimed\"\n Activity = \"Idle\"\n CurrentRank = 0.0\n Rank = 0.0\n"
    "Start = true\n MaxJobRetirementTime = 0\n RetirementTimeRemaining = 0\n CpuBusy = false\n"
    "AcceptedWhileDraining = false\n IsLocalStartd = false\n TimeToLive = 2147483647\n"
    "KeyboardIdle = 86400\n ConsoleIdle = 86400\n"
    "LoadAvg = 0.0\n CondorLoadAvg = 0.0\n TotalLoadAvg = 0.0\n TotalCondorLoadAvg = 0.0\n"
    "Microarch = \"x86_64-v3\"\n has_avx = true\n has_avx2 = true\n"
    "has_sse4_1 = true\n has_sse4_2 = true\n has_ssse3 = true\n"
    "HasFileTransfer = true\n HasJobTransferPlugins = true\n HasPerFileEncryption = true\n"
    "HasFileTransferPluginMethods = "
    "\"box,data,dav,davs,file,ftp,gdrive,http,https,onedrive,s3,gs,osdf,pelican,stash\"\n"
    "HasCommonFilesTransfer = 2\n HasSelfCheckpointTransfers = true\n"
    "HasTransferInputRemaps = true\n HasIOProxy = true\n HasJobDeferral = true\n"
    "HasJobNetworking = true\n HasOsUser = true\n HasReconnect = true\n HasTDP = true\n"
    "HasVM = false\n MappingMethod = \"Hardlink\"";

struct setting type_knob(struct reading *reading, int type, const char *name) {
    return setting_or(knob(reading, "SLOT_TYPE_%d_%s", type, name), knob(reading, "%s", name));
}

const char *slot_label(struct reading *reading, int type, uint32_t id) {
    const struct text prefix = setting_or(knob(reading, "SLOT_TYPE_%d_NAME_PREFIX", type),
                                          knob(reading, "STARTD_RESOURCE_PREFIX"))
                                   .text;
    return text_format(&reading->scratch, "%s%u", prefix.size ? prefix.data : "slot", id).data;
}

const char *device_attribute(struct reading *reading, struct text resource, struct text id) {
    struct text_buffer name = {.arena = &reading->scratch};
    buffer_add(&name, resource);
    for (struct text part; id.size;
         id = text_from(id, skip_until(id, part.size, LETTERS DIGITS "_"))) {
        part = text_before(id, skip_over(id, 0, LETTERS DIGITS "_"));
        buffer_format(&name, "_%.*s", TEXT_ARGS(part));
    }
    return buffer_text(&name).data;
}

static void advertise_platform(struct ad_draft *slot) {
    static const char *const strings[][2] = {
        {"Arch", "ARCH"},
        {"OpSys", "OPSYS"},
        {"OpSysAndVer", "OPSYSANDVER"},
        {"OpSysLegacy", "OPSYSLEGACY"},
        {"OpSysLongName", "OPSYSLONGNAME"},
        {"OpSysName", "OPSYSNAME"},
        {"OpSysShortName", "OPSYSSHORTNAME"},
        {"UidDomain", "UID_DOMAIN"},
        {"FileSystemDomain", "FILESYSTEM_DOMAIN"},
        {"DockerNetworks", "DOCKER_NETWORKS"},
    };
    struct reading *reading = slot->reading;
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        draft_set_string(slot, strings[i][0], knob(reading, "%s", strings[i][1]));
    }
    draft_set_expression(slot, "OpSysVer", knob(reading, "OPSYSVER"));
    draft_set_expression(slot, "OpSysMajorVer", knob(reading, "OPSYSMAJORVER"));
    if (knob(reading, "SINGULARITY").text.size) {
        draft_set_lines(slot, "HasContainer = true\n HasDockerURL = true\n HasSingularity = true\n"
                              "HasSIF = true\n HasSandboxImage = true");
    }
    if (knob(reading, "DOCKER").text.size) {
        draft_set_lines(slot, "HasContainer = true\n HasDockerURL = true\n HasDocker = true");
    }
    if (knob(reading, "JAVA").text.size) {
        draft_set_lines(slot, "HasJava = true");
    }
}

static struct value count_value(double number) {
    return number == floor(number) ? value_integer((int64_t)number) : value_real(number);
}

/* The properties on which all of a slot's devices agree are also GPUs_Capability and so on. */
static void advertise_common_properties(struct ad_draft *slot, struct text resource,
                                        const struct device *const *devices, size_t count) {
    const struct expr *first = count ? devices[0]->properties : NULL;
    for (uint32_t key = 0; first && key < first->count; key++) {
        bool is_common = !is_word(first->keys[key].text, "Id");
        for (size_t i = 1; i < count && is_common; i++) {
            const struct expr *own = devices[i]->properties;
            own = own ? record_find(own, &first->keys[key]) : NULL;
            is_common = own && expr_equal(own, first->children[key]);
        }
        if (is_common) {
            draft_set(slot, device_attribute(slot->reading, resource, first->keys[key].text),
                      first->children[key]);
        }
    }
}

static void advertise_devices(struct ad_draft *slot, struct text resource,
                              const struct device *const *devices, size_t count) {
    struct reading *reading = slot->reading;
    struct text_buffer ids = {.arena = &reading->scratch}, names = {.arena = &reading->scratch};
    for (size_t i = 0; i < count; i++) {
        const char *name = device_attribute(reading, resource, devices[i]->id);
        buffer_format(&ids, "%s%.*s", i ? "," : "", TEXT_ARGS(devices[i]->id));
        buffer_format(&names, "%s%s", i ? "," : "", name);
        draft_set(slot, name, devices[i]->properties);
    }
    draft_set_lines(slot, "Available%s = {%s}", resource.data, buffer_text(&names).data);
    draft_set_string(slot, joined(reading, "Assigned", resource),
                     (struct setting){.text = buffer_text(&ids)});
    advertise_common_properties(slot, resource, devices, count);
}

static void advertise_resources(struct ad_draft *slot, const struct machine *machine,
                                const struct share *share) {
    struct reading *reading = slot->reading;
    struct text_buffer names = {.arena = &reading->scratch};
    buffer_add(&names, TEXT("Cpus Memory Disk Swap"));
    for (uint32_t i = 0; i < machine->count; i++) {
        const struct machine_resource *resource = &machine->resources[i];
        const struct value total = count_value(resource->total);
        const struct value amount = count_value(share->amounts[i]);
        draft_set_value(slot, resource->name.data, amount);
        draft_set_value(slot, joined(reading, "TotalSlot", resource->name),
                        i == RESOURCE_DISK ? value_real(share->amounts[i]) : amount);
        draft_set_value(slot, joined(reading, "Total", resource->name),
                        i == RESOURCE_CPUS ? value_real(resource->total) : total);
        draft_set_value(slot, joined(reading, "Detected", resource->name), total);
        if (i >= STANDARD_RESOURCES) {
            buffer_format(&names, " %s", resource->name.data);
        }
        if (resource->devices) {
            advertise_devices(slot, resource->name, share->devices[i], (size_t)share->amounts[i]);
        }
    }
    draft_set_value(slot, "MachineResources", value_string(buffer_text(&names)));
    for (size_t i = 0; i < machine->extras.changes.count; i++) {
        const struct attribute *extra = &machine->extras.changes.items[i];
        draft_set(slot, extra->name.text.data, extra->value);
    }
}

/* As a startd does, it passes over an attribute that does not parse. */
static void advertise_knobs(struct ad_draft *slot, int type, const char *label,
                            struct setting list) {
    struct reading *reading = slot->reading;
    for (struct text item; text_next_item(&list.text, LIST_SEPARATORS, &item);) {
        const char *name = text_copy(&reading->scratch, item).data;
        const char *own = text_format(&reading->scratch, "%s_%s", label, name).data;
        const struct setting value =
            setting_or(type_knob(reading, type, own), type_knob(reading, type, name));
        struct parse_error syntax;
        const struct expr *expr =
            parse_expression(&reading->scratch, value.text, SYNTAX_OLD, &syntax);
        if (expr) {
            draft_set(slot, name, expr);
        } else if (value.text.size) {
            reading_warn(reading, value.place,
                         "%s is not advertised, as it does not parse (%s); a string needs quotes",
                         value.name, syntax.message);
        }
    }
}

static void advertise_policy(struct ad_draft *slot, int type) {
    static const char *const names[] = {"Start", "Rank", "MaxJobRetirementTime",
                                        "MachineMaxVacateTime", "CpuBusy"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        draft_set_expression(slot, names[i], type_knob(slot->reading, type, names[i]));
    }
}

static void advertise_consumption(struct ad_draft *slot, const struct machine *machine, int type) {
    struct reading *reading = slot->reading;
    struct text_buffer limits = {.arena = &reading->scratch};
    struct text names[MAX_SLOT_RESOURCES];
    for (uint32_t i = 0; i < machine->count; i++) {
        names[i] = machine->resources[i].name;
    }
    sort_names(&reading->scratch, names, machine->count);
    for (uint32_t i = 0; i < machine->count; i++) {
        const struct text resource = names[i];
        const char *name = resource.data;
        draft_set_lines(
            slot, "Consumption%s = ifthenelse(target.Request%s =?= undefined, 0, target.Request%s)",
            name, name, name);
        draft_set_expression(slot, joined(reading, "Consumption", resource),
                             type_knob(reading, type, joined(reading, "CONSUMPTION_", resource)));
        buffer_format(&limits,
                      "%sifThenElse(TARGET._cp_orig_Request%s =!= undefined, "
                      "TARGET.Request%s <= MY.%s, MY.Consumption%s <= MY.%s)",
                      i ? " && " : "", name, name, name, name, name);
    }
    draft_set_lines(slot, "WithinResourceLimits = (%s)", buffer_text(&limits).data);
}

static void advertise_limits(struct ad_draft *slot, const struct machine *machine) {
    struct setting catalogs = knob(slot->reading, "CATALOG_SPACE");
    struct text_buffer limits = {.arena = &slot->reading->scratch};
    buffer_add(&limits, TEXT("MY.Cpus > 0 && TARGET.RequestCpus <= MY.Cpus && MY.Memory > 0 && "
                             "TARGET.RequestMemory <= MY.Memory && MY.Disk > 0 && "));
    if (catalogs.text.size) {
        buffer_format(&limits, "(TARGET.RequestDisk - %s) <= MY.Disk", catalogs.text.data);
    } else {
        buffer_add(&limits, TEXT("TARGET.RequestDisk <= MY.Disk"));
    }
    for (uint32_t i = STANDARD_RESOURCES; i < machine->count; i++) {
        const char *name = machine->resources[i].name.data;
        buffer_format(&limits, " && (TARGET.Request%s =?= undefined || MY.%s >= TARGET.Request%s)",
                      name, name, name);
    }
    catalogs.text = buffer_text(&limits);
    draft_set_expression(slot, "WithinResourceLimits", catalogs);
}

static void add_clauses(struct ad_draft *slot, int type, const char *list_knob,
                        struct text_buffer *clauses) {
    struct reading *reading = slot->reading;
    struct setting list = type_knob(reading, type, list_knob);
    for (struct text item; text_next_item(&list.text, LIST_SEPARATORS, &item);) {
        const char *name = text_copy(&reading->scratch, item).data;
        const struct setting clause = type_knob(reading, type, name);
        if (clause.text.size && is_attribute_name(item) && !is_word(item, "Start") &&
            !is_word(item, "WithinResourceLimits")) {
            draft_set_expression(slot, name, clause);
            buffer_format(clauses, " && %s", name);
        }
    }
}

void advertise_requirements(struct ad_draft *slot, int type, bool is_dynamic) {
    struct reading *reading = slot->reading;
    struct text_buffer clauses = {.arena = &reading->scratch};
    struct setting health = knob(reading, "STARTD_HEALTH_EXPRS");
    if (health.text.size) {
        health.text = text_format(&reading->scratch, "min({%s, 1})", health.text.data);
        draft_set_expression(slot, "Healthy", health);
        buffer_add(&clauses, TEXT(" && Healthy"));
    }
    add_clauses(slot, type, "SLOT_REQUIREMENTS_CLAUSES", &clauses);
    buffer_add(&clauses, TEXT(" && Start && WithinResourceLimits"));
    add_clauses(slot, type,
                is_dynamic ? "DSLOT_REQUIREMENTS_CLAUSES" : "PSLOT_REQUIREMENTS_CLAUSES", &clauses);
    draft_set_lines(slot, "Requirements = %s", buffer_text(&clauses).data + strlen(" && "));
}

struct ad_draft advertise_slot(struct reading *reading, const struct machine *machine,
                               const struct share *share, uint32_t id, uint32_t slot_count) {
    const int type = share->type;
    const char *label = slot_label(reading, type, id);
    const bool is_partitionable =
        setting_truth(reading, knob(reading, "SLOT_TYPE_%d_PARTITIONABLE", type), type == 0);
    struct ad_draft slot = draft_over(reading, NULL);
    draft_set_lines(&slot, "%s\n SlotTypeID = %d\n TotalSlots = %u\n SlotType = \"%s\"",
                    usual_attributes, type, slot_count,
                    is_partitionable ? "Partitionable" : "Static");
    if (is_partitionable) {
        draft_set_lines(&slot, "PartitionableSlot = true\n NumDynamicSlots = 0");
    }
    advertise_platform(&slot);
    advertise_resources(&slot, machine, share);
    advertise_policy(&slot, type);
    advertise_knobs(&slot, type, label, knob(reading, "STARTD_EXPRS"));
    advertise_knobs(&slot, type, label, knob(reading, "STARTD_ATTRS"));
    advertise_knobs(&slot, type, label, knob(reading, "SLOT_TYPE_%d_STARTD_ATTRS", type));
    advertise_knobs(&slot, type, label, knob(reading, "%s_STARTD_ATTRS", label));
    advertise_knobs(&slot, type, label, knob(reading, "SYSTEM_STARTD_ATTRS"));

    draft_set_lines(&slot, "SlotWeight = Cpus");
    draft_set_expression(&slot, "SlotWeight",
                         setting_or(type_knob(reading, type, "SLOT_WEIGHT"),
                                    type_knob(reading, type, "SlotWeight")));
    if (is_partitionable &&
        setting_truth(reading, type_knob(reading, type, "CONSUMPTION_POLICY"), false)) {
        advertise_consumption(&slot, machine, type);
        draft_set_value(
            &slot, "NumClaims",
            value_integer(setting_integer(reading, type_knob(reading, type, "NUM_CLAIMS"),
                                          share->claims, 1, INT32_MAX)));
    } else {
        advertise_limits(&slot, machine);
    }
    draft_set_expression(&slot, "WithinResourceLimits",
                         type_knob(reading, type, "WithinResourceLimits"));
    advertise_requirements(&slot, type, false);
    return slot;
}
