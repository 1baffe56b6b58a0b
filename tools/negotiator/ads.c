#include "ads.h"

#include "process.h"

#include <unistd.h>

static const char *knob_text(struct daemon *daemon, const char *knob) {
    struct config_value value;
    return config_get(daemon->setup->config, knob, &value, NULL) ? value.text.data : "";
}

struct text platform_text(struct daemon *daemon, struct arena *arena) {
    return text_format(arena, "$CondorPlatform: %s-%s_%s $", knob_text(daemon, "ARCH"),
                       knob_text(daemon, "OPSYSNAME"), knob_text(daemon, "OPSYSMAJORVER"));
}

static void add_identity(struct daemon *daemon, struct wire_ad *ad) {
    const char *address = node_address(daemon->node);
    wire_ad_add_string(ad, "MyType", TEXT("Negotiator"));
    wire_ad_add_string(ad, "Name", daemon->setup->name);
    wire_ad_add_string(ad, "Machine", daemon->setup->machine);
    if (address) {
        wire_ad_add_string(ad, "MyAddress", text_of(address));
        wire_ad_add_string(ad, "NegotiatorIpAddr", text_of(address));
    }
    wire_ad_add_string(ad, "CondorVersion", TEXT(WIRE_CONDOR_VERSION));
    wire_ad_add_string(ad, "CondorPlatform", platform_text(daemon, ad->arena));
    wire_ad_add_string(ad, "HaggleVersion", text_of(haggle_version()));
    wire_ad_add_integer(ad, "RealUid", getuid());
    wire_ad_add_integer(ad, "DaemonStartTime", daemon->start_time);
    wire_ad_add_integer(ad, "DaemonLastReconfigTime", daemon->reconfiguration_time);
}

static void add_health(struct daemon *daemon, struct wire_ad *ad) {
    const struct process_usage usage = process_usage();
    const int64_t now = time(NULL), age = now - daemon->start_time;
    wire_ad_add_integer(ad, "MyCurrentTime", now);
    wire_ad_add_integer(ad, "MonitorSelfTime", now);
    wire_ad_add_integer(ad, "MonitorSelfAge", age);
    wire_ad_add_real(ad, "MonitorSelfCPUUsage",
                     100 * usage.processor_seconds / (double)(age > 0 ? age : 1));
    wire_ad_add_integer(ad, "MonitorSelfImageSize", usage.image_bytes >> 10);
    wire_ad_add_integer(ad, "MonitorSelfResidentSetSize", usage.resident_bytes >> 10);
    wire_ad_add_integer(ad, "DetectedCpus", sysconf(_SC_NPROCESSORS_ONLN));
    wire_ad_add_integer(ad, "DetectedMemory", sysconf(_SC_PHYS_PAGES) * getpagesize() >> 20);
}

struct wire_ad negotiator_ad(struct daemon *daemon, struct arena *arena) {
    const struct wire_ad *extra = &daemon->setup->attributes;
    struct wire_ad ad = {.arena = arena};
    for (size_t i = 0; i < extra->lines.count; i++) {
        LIST_PUSH(arena, &ad.lines, text_copy(arena, extra->lines.items[i]));
    }
    add_identity(daemon, &ad);
    add_health(daemon, &ad);
    history_publish(&daemon->history, (size_t)daemon->setup->cycles_advertised, &ad);
    return ad;
}

struct wire_ad ad_of_report(struct arena *arena, const struct report_ad *report) {
    struct wire_ad ad = {.arena = arena};
    for (size_t i = 0; i < report->attributes.count; i++) {
        const struct report_attribute *attribute = &report->attributes.items[i];
        wire_ad_add(&ad, text_copy(arena, attribute->name).data, attribute->value);
    }
    return ad;
}

bool daemon_holds(struct daemon *daemon, const struct expr *condition, const struct wire_ad *ad) {
    const struct expr *record = wire_ad_parse(ad);
    if (!record) {
        return false;
    }
    const struct record_ad subject = record_ad(record);
    daemon->world.now = time(NULL);
    return value_is_true(
        evaluate(daemon->evaluator, condition, (struct ad_pair){.my = &subject.ad}));
}
