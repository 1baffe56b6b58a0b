/* A job's Requirements: its own, the pool's, and the clauses that condor_submit adds for whatever
 * those two do not mention. */
#include "classad/references.h"
#include "config/words.h"
#include "submit/description.h"
#include "submit/queue.h"

#include <stdlib.h>

struct clauses {
    const struct description *description;
    struct reading *reading;
    struct ad_draft *job;
    struct text_buffer text;
    struct map mentioned; /* the slot's attributes, by hash */
    bool is_circular;
};

#define ADD(clauses, ...)                                                                          \
    (buffer_add(&(clauses)->text, (clauses)->text.size ? TEXT(" && ") : TEXT("")),                 \
     buffer_format(&(clauses)->text, __VA_ARGS__))

static void note_mention(void *context, const struct name *name) {
    struct clauses *clauses = context;
    map_number(&clauses->mentioned, name->hash);
    clauses->is_circular |= is_word(name->text, "Requirements");
}

static bool mentions(const struct clauses *clauses, const char *name) {
    return map_get(&clauses->mentioned, name_of(text_of(name)).hash).number;
}

static bool has(const struct clauses *clauses, const char *name) {
    return draft_get(clauses->job, name);
}

static bool is_true(const struct clauses *clauses, const char *name) {
    return value_is_true(attribute_in(clauses->reading, &clauses->job->ad, name));
}

static struct text string_of(const struct clauses *clauses, const char *name) {
    return string_in(clauses->reading, &clauses->job->ad, name);
}

static void add_given(struct clauses *clauses, struct setting given) {
    if (given.text.size) {
        const struct overlay_ad nothing = overlay_ad(NULL, NULL, 0);
        visit_external_names(clauses->reading->evaluator,
                             setting_expression(clauses->reading, given), &nothing.ad, note_mention,
                             clauses);
        if (clauses->is_circular) {
            refuse_setting(clauses->reading, given,
                           "refers to itself; did you mean $(Requirements)?");
        }
        ADD(clauses, "(%s)", given.text.data);
    }
}

static void add_platform(struct clauses *clauses) {
    static const char *const systems[] = {"OpSys",          "OpSysAndVer", "OpSysLongName",
                                          "OpSysShortName", "OpSysName",   "OpSysLegacy"};
    const struct description *description = clauses->description;
    if (description->universe == UNIVERSE_JAVA) {
        ADD(clauses, "TARGET.HasJava");
        return;
    }
    if (!mentions(clauses, "Arch")) {
        ADD(clauses, "(TARGET.Arch == \"%s\")", description->knobs->arch.text.data);
    }
    bool names_system = false;
    for (size_t i = 0; i < COUNT_OF(systems); i++) {
        names_system |= mentions(clauses, systems[i]);
    }
    if (description->is_docker) {
        const struct text network = string_of(clauses, "DockerNetworkType");
        ADD(clauses, "TARGET.HasDocker");
        if (network.size && !is_word(network, "host") && !is_word(network, "none") &&
            !is_word(network, "nat")) {
            ADD(clauses, "StringListMember(My.DockerNetworkType, TARGET.DockerNetworks)");
        }
    } else if (description->is_container) {
        const char *kind = is_true(clauses, "WantSIF") ? "SIF" : "SandboxImage";
        ADD(clauses, "TARGET.HasContainer && TARGET.Has%s",
            is_true(clauses, "WantDockerImage") ? "DockerURL" : kind);
    } else if (!names_system) {
        ADD(clauses, "(TARGET.OpSys == \"%s\")", description->knobs->opsys.text.data);
    }
}

/* Whether the job has that request, and it is not plainly `limit` or less. */
static bool may_exceed(const struct clauses *clauses, const char *name, double limit) {
    const struct expr *request = draft_get(clauses->job, name);
    double amount;
    while (request && request->kind == EXPR_OPERATOR && request->op == OP_PARENTHESES) {
        request = request->children[0];
    }
    return request && (request->kind != EXPR_LITERAL || !value_as_real(request->literal, &amount) ||
                       amount > limit);
}

static void add_standard_resources(struct clauses *clauses) {
    const bool names_disk = mentions(clauses, "Disk");
    if (!has(clauses, "RequestDisk")) {
        if (!names_disk) {
            ADD(clauses, "(TARGET.Disk >= DiskUsage)");
        }
    } else if (names_disk || may_exceed(clauses, "RequestDisk", 0)) {
        const bool is_waived = !names_disk && clauses->description->universe == UNIVERSE_VANILLA;
        ADD(clauses, "%s",
            is_waived ? "(versionGE(split(TARGET.CondorVersion)[1], \"25.12.0\") || (TARGET.Disk "
                        ">= RequestDisk))"
                      : "(TARGET.Disk >= RequestDisk)");
    }
    if (may_exceed(clauses, "RequestMemory", 1)) {
        ADD(clauses, "(TARGET.Memory >= RequestMemory)");
    }
    if (!mentions(clauses, "Cpus") && may_exceed(clauses, "RequestCpus", 1)) {
        ADD(clauses, "(TARGET.Cpus >= RequestCpus)");
    }
}

struct resource_names {
    struct arena *arena;
    text_list names;
};

static void note_request(void *context, const struct name *name, const struct expr *value) {
    struct resource_names *found = context;
    struct text resource = name->text;
    (void)value;
    if (take_prefix(&resource, "Request") && resource.size > 1 && !has_at(resource, 0, "_") &&
        !is_word(resource, "Cpus") && !is_word(resource, "Memory") && !is_word(resource, "Disk")) {
        LIST_PUSH(found->arena, &found->names, text_copy(found->arena, resource));
    }
}

static void add_custom_resource(struct clauses *clauses, struct text resource) {
    const char *name = resource.data, *request = joined(clauses->reading, "Request", resource);
    const struct value value = attribute_in(clauses->reading, &clauses->job->ad, request);
    double amount = 1;
    if (value.type == VALUE_STRING && value.string.size) {
        ADD(clauses, "regexp(%s, TARGET.%s)", request, name);
    } else if (value.type == VALUE_UNDEFINED ||
               (value.type != VALUE_BOOLEAN && value_as_real(value, &amount) && amount > 0)) {
        if (has(clauses, joined(clauses->reading, "Require", resource))) {
            ADD(clauses, "(countMatches(MY.Require%s, TARGET.Available%s) >= %s)", name, name,
                request);
        } else {
            ADD(clauses, "(TARGET.%s >= %s)", name, request);
        }
    }
}

static void add_custom_resources(struct clauses *clauses) {
    struct resource_names found = {.arena = &clauses->reading->scratch};
    clauses->job->ad.methods->visit(&clauses->job->ad, note_request, &found);
    sort_names(found.arena, found.names.items, found.names.count);
    for (size_t i = 0; i < found.names.count; i++) {
        const struct text resource = found.names.items[i];
        if (!mentions(clauses, resource.data) &&
            (clauses->description->knobs->tests_custom_resources || is_word(resource, "GPUs"))) {
            add_custom_resource(clauses, resource);
        }
    }
}

static bool job_has_plugin(const struct clauses *clauses, struct text method) {
    struct text plugins = string_of(clauses, "TransferPlugins"), methods, path;
    for (struct text plugin; text_next_item(&plugins, ";", &plugin);) {
        split_at(plugin, '=', &methods, &path);
        for (struct text own; text_next_item(&methods, LIST_SEPARATORS, &own);) {
            if (text_equal_nocase(own, method)) {
                return true;
            }
        }
    }
    return false;
}

/* The method of `token+https://host/file` is https. */
static void note_method(const struct clauses *clauses, text_list *methods, struct text file) {
    file = text_trim(file);
    struct text method = text_before(file, skip_over(file, 0, LETTERS DIGITS "+-.")), front, back;
    struct text rest = text_from(file, method.size);
    if (!has_at(method, 0, LETTERS) || !take_prefix(&rest, "://")) {
        return;
    }
    while (split_at(method, '+', &front, &back)) {
        method = back;
    }
    if (!job_has_plugin(clauses, method)) {
        LIST_PUSH(&clauses->reading->scratch, methods, method);
    }
}

static void add_methods(struct clauses *clauses) {
    text_list methods = {0};
    struct text inputs = string_of(clauses, "TransferInput"),
                remaps = string_of(clauses, "TransferOutputRemaps");
    struct text item, from, to;
    while (text_next_item(&inputs, ",", &item)) {
        note_method(clauses, &methods, item);
    }
    while (text_next_item(&remaps, ";", &item)) {
        split_at(item, '=', &from, &to);
        note_method(clauses, &methods, to);
    }
    note_method(clauses, &methods, string_of(clauses, "OutputDestination"));
    sort_names(&clauses->reading->scratch, methods.items, methods.count);
    struct text_buffer wanted = {.arena = &clauses->reading->scratch};
    for (size_t i = 0; i < methods.count; i++) {
        if (i > 0 && text_equal_nocase(methods.items[i], methods.items[i - 1])) {
            continue;
        }
        buffer_format(&wanted, "%s%.*s", i ? "," : "", TEXT_ARGS(methods.items[i]));
        if (!mentions(clauses, "HasFileTransferPluginMethods")) {
            ADD(clauses, "stringListIMember(\"%.*s\", TARGET.HasFileTransferPluginMethods)",
                TEXT_ARGS(methods.items[i]));
        }
    }
    draft_set_string(clauses->job, "WantTransferPluginMethods",
                     (struct setting){.text = buffer_text(&wanted)});
}

static void add_file_transfer(struct clauses *clauses) {
    static const char same_domain[] = "(TARGET.FileSystemDomain == MY.FileSystemDomain)";
    const struct text should = string_of(clauses, "ShouldTransferFiles");
    const bool may_share = !is_word(should, "YES") && !mentions(clauses, "FileSystemDomain");
    if (is_word(should, "NO")) {
        if (may_share) {
            ADD(clauses, "%s", same_domain);
        }
        return;
    }
    if (mentions(clauses, "HasFileTransfer") || mentions(clauses, "HasJobTransferPlugins")) {
        return;
    }
    ADD(clauses, "(%s%sTARGET.Has%s", may_share ? same_domain : "", may_share ? " || (" : "",
        string_of(clauses, "TransferPlugins").size ? "JobTransferPlugins" : "FileTransfer");
    if (!mentions(clauses, "HasPerFileEncryption") &&
        (has(clauses, "EncryptInputFiles") || has(clauses, "EncryptOutputFiles") ||
         has(clauses, "DontEncryptInputFiles") || has(clauses, "DontEncryptOutputFiles"))) {
        ADD(clauses, "TARGET.HasPerFileEncryption");
    }
    if (has(clauses, "TransferCheckpoint") || is_true(clauses, "PreserveRelativePaths") ||
        is_word(string_of(clauses, "WhenToTransferOutput"), "ON_SUCCESS")) {
        ADD(clauses, "versioncmp(split(TARGET.CondorVersion)[1], \"8.9.7\") >= 0");
    }
    add_methods(clauses);
    buffer_add(&clauses->text, may_share ? TEXT("))") : TEXT(")"));
}

static void add_deferral(struct clauses *clauses) {
    if (!has(clauses, "DeferralTime")) {
        return;
    }
    draft_set_lines(clauses->job, "ScheddInterval = 300");
    draft_set_expression(clauses->job, "ScheddInterval",
                         clauses->description->knobs->schedd_interval);
    draft_set_lines(clauses->job, "%s\n%s",
                    has(clauses, "DeferralWindow") ? "" : "DeferralWindow = 0",
                    has(clauses, "DeferralPrepTime") ? "" : "DeferralPrepTime = 300");
    ADD(clauses, "TARGET.HasJobDeferral && (((time() + ScheddInterval) >= (DeferralTime - "
                 "DeferralPrepTime)) && (time() < (DeferralTime + DeferralWindow)))");
}

/* 12.1 is 12001 here, unlike in gpus_minimum_runtime. */
static void add_cuda_version(struct clauses *clauses) {
    const struct text version = string_of(clauses, "CUDAVersion");
    struct text major, minor;
    const bool has_minor = split_at(version, '.', &major, &minor);
    if (!version.size) {
        return;
    }
    if (!consists_of(major, DIGITS) || major.size > 6 ||
        (has_minor && !consists_of(minor, DIGITS))) {
        refuse_setting(clauses->reading,
                       command(clauses->description, "cuda_version", "CUDAVersion"),
                       "is not of the form X or X.Y");
        return;
    }
    const int64_t first = strtol(major.data, NULL, 10),
                  second = has_minor ? strtol(minor.data, NULL, 10) : 0;
    draft_set_value(
        clauses->job, "CUDAVersion",
        value_integer(!has_minor && first >= 1000 ? first : first * 1000 + second % 100));
    ADD(clauses, "CUDAVersion <= TARGET.CUDAMaxSupportedVersion");
}

void set_requirements(const struct description *description) {
    struct arena *scratch = &description->reading->scratch;
    const struct submit_knobs *knobs = description->knobs;
    struct clauses clauses = {description,        description->reading, description->job,
                              {.arena = scratch}, {.arena = scratch},   false};
    const struct setting own = command(description, "requirements", NULL);
    if (command(description, "MY.Requirements", NULL).text.size) {
        if (own.text.size) {
            reading_warn(description->reading, own.place,
                         "requirements is ignored, as +Requirements is set too");
        }
        return;
    }
    const bool is_vanilla = description->universe == UNIVERSE_VANILLA;
    add_given(&clauses, own);
    add_given(&clauses, is_vanilla ? setting_or(knobs->append_vanilla_requirements,
                                                knobs->append_requirements)
                                   : knobs->append_requirements);
    add_platform(&clauses);
    add_standard_resources(&clauses);
    add_custom_resources(&clauses);
    if (is_true(&clauses, "EncryptExecuteDirectory") &&
        !mentions(&clauses, "EncryptExecuteDirectory")) {
        ADD(&clauses, "TARGET.HasEncryptExecuteDirectory");
    }
    if (is_vanilla || description->universe == UNIVERSE_JAVA) {
        add_file_transfer(&clauses);
    }
    add_deferral(&clauses);
    if (has(&clauses, "SuccessCheckpointExitCode") &&
        !mentions(&clauses, "HasSelfCheckpointTransfers")) {
        ADD(&clauses, "TARGET.HasSelfCheckpointTransfers");
    }
    add_cuda_version(&clauses);
    draft_set_expression(description->job, "Requirements",
                         (struct setting){"requirements", buffer_text(&clauses.text),
                                          own.text.size ? own.place : description->place});
}
