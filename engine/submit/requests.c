/* What a job asks for: request_cpus and its kin, and the properties of its GPUs. */
#include "classad/print.h"
#include "classad/tree.h"
#include "config/words.h"
#include "submit/description.h"
#include "submit/sizes.h"

#include <stdlib.h>

static void set_amount(const struct description *description, const char *attribute,
                       struct setting given, int64_t unit) {
    const struct text policy = description->knobs->missing_units.text;
    if (draft_set_amount(description->job, attribute, given, unit) || !policy.size) {
        return;
    }
    if (is_word(policy, "error")) {
        refuse_setting(description->reading, given,
                       "has no unit, which SUBMIT_REQUEST_MISSING_UNITS forbids");
    } else {
        reading_warn(description->reading, given.place, "%s has no unit, so it is in %s",
                     given.name, unit == UNIT_MB ? "MB" : "KB");
    }
}

static void set_request(const struct description *description, const char *name,
                        const char *attribute, struct setting usual, int64_t unit) {
    struct setting given = command(description, name, attribute);
    if (!given.text.size && !draft_get(description->job, attribute)) {
        given = usual;
    }
    if (!is_word(given.text, "undefined")) {
        set_amount(description, attribute, given, unit);
    }
}

/* CUDA 12.1 is 12010. */
static void set_gpu_runtime(const struct description *description) {
    const struct setting given = command(description, "gpus_minimum_runtime", "GPUsMinRuntime");
    struct text major, minor;
    const bool has_minor = split_at(given.text, '.', &major, &minor);
    if (!consists_of(major, DIGITS) || major.size > 9 ||
        (has_minor && (!consists_of(minor, DIGITS) || minor.size > 2))) {
        draft_set_expression(description->job, "GPUsMinRuntime", given);
        return;
    }
    const int64_t first = strtol(major.data, NULL, 10),
                  second = has_minor ? strtol(minor.data, NULL, 10) : 0;
    draft_set_value(description->job, "GPUsMinRuntime",
                    value_integer(!has_minor && first > 1000 ? first : first * 1000 + second * 10));
}

static void set_gpu_properties(const struct description *description) {
    static const char *const expressions[][2] = {
        {"require_gpus", "RequireGPUs"},
        {"gpus_minimum_capability", "GPUsMinCapability"},
        {"gpus_maximum_capability", "GPUsMaxCapability"},
    };
    for (size_t i = 0; i < COUNT_OF(expressions); i++) {
        draft_set_expression(description->job, expressions[i][1],
                             command(description, expressions[i][0], expressions[i][1]));
    }
    set_amount(description, "GPUsMinMemory",
               command(description, "gpus_minimum_memory", "GPUsMinMemory"), UNIT_MB);
    set_gpu_runtime(description);
}

static void set_custom_request(const struct description *description, const char *name,
                               struct text resource) {
    static const char *const slips[][2] = {{"cpu", "request_cpus"},
                                           {"gpu", "request_gpus"},
                                           {"gpu_memory", "gpus_minimum_memory"},
                                           {"gpus_memory", "gpus_minimum_memory"}};
    const struct setting given = macros_get(description->macros, name);
    for (size_t i = 0; i < COUNT_OF(slips); i++) {
        if (is_word(resource, slips[i][0])) {
            reading_warn(description->reading, given.place,
                         "%s is not a submit command, and is ignored; did you mean %s?", name,
                         slips[i][1]);
            return;
        }
    }
    draft_set_expression(description->job, joined(description->reading, "Request", resource),
                         given);
}

void set_requests(const struct description *description) {
    const struct submit_knobs *knobs = description->knobs;
    set_request(description, "request_cpus", "RequestCpus", knobs->request_cpus, UNIT_COUNT);
    set_request(description, "request_memory", "RequestMemory", knobs->request_memory, UNIT_MB);
    set_request(description, "request_disk", "RequestDisk", knobs->request_disk, UNIT_KB);
    set_request(description, "request_gpus", "RequestGPUs", knobs->request_gpus, UNIT_COUNT);
    if (draft_get(description->job, "RequestGPUs")) {
        set_gpu_properties(description);
    }
    for (size_t i = 0; i < description->macros->defined.count; i++) {
        const struct text name = description->macros->defined.items[i]->definition.name.text;
        struct text resource = name;
        if (take_prefix(&resource, "request_") && resource.size > 1 && !has_at(resource, 0, "_") &&
            !is_word(resource, "cpus") && !is_word(resource, "memory") &&
            !is_word(resource, "disk") && !is_word(resource, "gpus")) {
            set_custom_request(description, name.data, resource);
        }
    }
}

struct search {
    struct name sought;
    bool is_found;
};

static void look_for(void *context, const struct name *name, enum reference_kind kind) {
    struct search *search = context;
    search->is_found |= kind != REFERENCE_TARGET && name_equal(name, &search->sought);
}

/* A minimum is dropped if require_gpus mentions its property. */
void set_gpu_requirements(const struct description *description) {
    static const char *const limits[][3] = {
        {"Capability", ">=", "GPUsMinCapability"},
        {"Capability", "<=", "GPUsMaxCapability"},
        {"GlobalMemoryMb", ">=", "GPUsMinMemory"},
        {"MaxSupportedVersion", ">=", "GPUsMinRuntime"},
    };
    struct ad_draft *job = description->job;
    const struct expr *own = draft_get(job, "RequireGPUs");
    struct text_buffer all = {.arena = &description->reading->scratch};
    if (own) {
        const bool is_loose =
            own->kind == EXPR_OPERATOR && operator_syntax[own->op].precedence < PRECEDENCE_AND;
        buffer_add(&all, is_loose ? TEXT("(") : TEXT(""));
        print_expr(&all, own, SYNTAX_OLD);
        buffer_add(&all, is_loose ? TEXT(")") : TEXT(""));
    }
    const size_t own_size = all.size;
    for (size_t i = 0; i < COUNT_OF(limits) && draft_get(job, "RequestGPUs"); i++) {
        struct search search = {name_of(text_of(limits[i][0])), false};
        if (own) {
            expr_visit_names(own, look_for, &search);
        }
        if (!search.is_found && draft_get(job, limits[i][2])) {
            buffer_format(&all, "%s%s %s %s", all.size ? " && " : "", limits[i][0], limits[i][1],
                          limits[i][2]);
        }
    }
    if (all.size > own_size) {
        draft_set_expression(
            job, "RequireGPUs",
            (struct setting){"require_gpus", buffer_text(&all), description->place});
    }
}
