/* Asks a running pool for each file of a snapshot. */
#include "base/error.h"
#include "capture/capture.h"
#include "capture/secrets.h"
#include "capture/tool.h"

#include <time.h>

static struct text unless_private(void *context, const struct ad_file *file,
                                  const struct name *name, line_id line) {
    struct text_buffer *out = context;
    out->size = 0;
    if (!attribute_is_private(name->text)) {
        buffer_add(out, name->text);
        buffer_add(out, TEXT(" = "));
        buffer_add(out, ad_file_value_text(file, line));
        buffer_add_char(out, '\n');
    }
    return buffer_text(out);
}

/* condor_q goes on to the next schedd when one does not answer, and may then exit with status 0.
 * Without that queue every other submitter's share would be wrong. */
static bool check_complaints(const struct capture *capture, const struct tool *tool,
                             haggle_error *error) {
    const char *failure = strstr(tool->complaints.data, "Failed to fetch ads");
    if (failure) {
        return fail(error, NULL, 0, "`%s` missed a queue: %s", tool->command, failure);
    }
    if (tool->complaints.size) {
        capture_warn(capture, "`%s` says: %s", tool->command, tool->complaints.data);
    }
    return true;
}

static bool read_output(struct capture *capture, const struct tool *tool, haggle_error *error) {
    if (capture_read_ads(capture, tool->output, error)) {
        return true;
    }
    const haggle_error cause = *error;
    return cause.status == HAGGLE_BAD_INPUT &&
           fail(error, NULL, 0, "`%s` did not print ads: line %ld: %s", tool->command, cause.line,
                cause.message);
}

static bool capture_ads(struct capture *capture, const char *folder, haggle_error *error) {
    struct {
        const char *file;
        size_t *count;
        struct tool tool;
    } dumps[] = {
        {"slots.ads", &capture->summary.slots, {.arguments = {"condor_status", "-long"}}},
        {"submitters.ads", NULL, {.arguments = {"condor_status", "-submitters", "-long"}}},
        {"jobs.ads",
         &capture->summary.jobs,
         {.arguments = {"condor_q", "-global", "-allusers", "-long"}}},
        {"priorities.ads",
         NULL,
         {.arguments = {"condor_userprio", "-allusers", "-long", "-modular"}}},
    };
    struct text_buffer line = {.arena = &capture->staging.arena};
    for (size_t i = 0; i < COUNT_OF(dumps); i++) {
        struct tool *tool = &dumps[i].tool;
        tool->pool = capture->options->pool;
        if (!tool_run(tool, &capture->staging, error) || !check_complaints(capture, tool, error) ||
            !read_output(capture, tool, error) ||
            !capture_write_ads(capture, folder, dumps[i].file, capture->ads, unless_private, &line,
                               error)) {
            return false;
        }
        if (dumps[i].count) {
            *dumps[i].count = ad_file_count(capture->ads);
        }
    }
    return true;
}

/* Silence counts as a failure: an empty configuration would pass for HTCondor's defaults. */
static bool ask(struct capture *capture, struct tool tool, struct text *answer,
                haggle_error *error) {
    return tool_run(&tool, &capture->staging, error) &&
           staging_read(&capture->staging, tool.output, answer, error) &&
           (text_trim(*answer).size || fail(error, NULL, 0, "`%s` printed nothing", tool.command));
}

/* condor_config_val takes -pool only with a -name, which it looks up in DNS. An address needs
 * neither. */
static bool ask_negotiator(struct capture *capture, struct text *dump, haggle_error *error) {
    const struct tool list = {.arguments = {"condor_status", "-negotiator", "-af", "MyAddress"},
                              .pool = capture->options->pool};
    struct tool query = {.arguments = {"condor_config_val", "-negotiator", "-dump"}};
    if (list.pool) {
        struct text addresses, address;
        if (!ask(capture, list, &addresses, error)) {
            return false;
        }
        text_next_item(&addresses, "\n", &address);
        if (text_trim(addresses).size) {
            capture_warn(capture, "the pool has several negotiators; pool.conf is that of %.*s",
                         TEXT_ARGS(address));
        }
        query.arguments[3] = "-address";
        query.arguments[4] = text_copy(&capture->staging.arena, address).data;
    }
    return ask(capture, query, dump, error);
}

static bool capture_configuration(struct capture *capture, const char *folder, time_t now,
                                  haggle_error *error) {
    static const struct tool local = {
        .arguments = {"condor_config_val", "-subsystem", "NEGOTIATOR", "-dump"}};
    struct staging *staging = &capture->staging;
    struct text dump;
    haggle_error refusal;
    if (!ask_negotiator(capture, &dump, &refusal)) {
        if (!ask(capture, local, &dump, error)) {
            return false;
        }
        capture_warn(capture,
                     "pool.conf is this machine's configuration, which may not be the "
                     "negotiator's, because %s",
                     refusal.message);
    }
    if (!staging_open(staging, folder, "pool.conf", error)) {
        return false;
    }
    staging_write(staging, without_secrets(&staging->arena, dump));
    fprintf(staging->file, "\nHAGGLE_NOW = %lld\n", (long long)now);
    return staging_close(staging, error);
}

bool capture_live_pool(struct capture *capture, const char *folder, haggle_error *error) {
    return capture_ads(capture, folder, error) &&
           capture_configuration(capture, folder, time(NULL), error);
}
