#include "capture/anonymize.h"

#include "base/error.h"
#include "snapshot/snapshot.h"

#include <inttypes.h>
#include <unistd.h>

/* Submitters that tie go by name, then by schedd. */
static void order_submitters(struct pseudonyms *pseudonyms, const struct source *source) {
    for (size_t i = 0; i < source->submitter_count; i++) {
        pseudonyms_order(pseudonyms, source->submitters[i].name, '\0', false);
    }
    for (size_t i = 0; i < source->submitter_count; i++) {
        pseudonyms_order(pseudonyms, source->submitters[i].schedd, '\0', false);
    }
}

static bool write_configuration(struct anonymizer *anonymizer, struct staging *staging,
                                const char *folder, int64_t now, haggle_error *error) {
    struct text_buffer out = {.arena = &anonymizer->arena};
    buffer_format(&out, "HAGGLE_NOW = %" PRId64 "\n", now);
    add_anonymous_knobs(&anonymizer->knobs, &out);
    if (!staging_open(staging, folder, "pool.conf", error)) {
        return false;
    }
    staging_write(staging, buffer_text(&out));
    return staging_close(staging, error);
}

static void begin(struct anonymizer *anonymizer, struct staging *staging, const char *from,
                  struct config *config) {
    pseudonyms_init(&anonymizer->pseudonyms, &anonymizer->arena);
    attributes_init(&anonymizer->attributes, &anonymizer->arena, &anonymizer->scratch,
                    &anonymizer->pseudonyms);
    anonymizer->knobs = (struct knobs){.attributes = &anonymizer->attributes,
                                       .staging = staging,
                                       .folder = from,
                                       .config = config,
                                       .defaults = config_create()};
}

bool anonymize(struct anonymizer *anonymizer, struct capture *capture,
               const haggle_snapshot *original, const char *from, const char *to,
               haggle_error *error) {
    if (original->priority_file && ad_file_is_log(original->priority_file)) {
        return fail(error, ad_file_path(original->priority_file), 0,
                    "the accountant's log cannot be anonymized; dump the priorities instead: "
                    "condor_userprio -allusers -long -modular");
    }
    const char *submitters = staging_path(&capture->staging, from, "submitters.ads");
    const bool has_submitters = access(submitters, F_OK) == 0;
    if (has_submitters && !capture_read_ads(capture, submitters, error)) {
        return false;
    }
    const struct {
        const char *name;
        const struct ad_file *ads; /* NULL if the original has none */
    } files[] = {
        {"slots.ads", original->slot_file},
        {"jobs.ads", original->job_file},
        {"priorities.ads", original->priority_file},
        {"submitters.ads", has_submitters ? capture->ads : NULL},
    };
    begin(anonymizer, &capture->staging, from, original->config);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (files[i].ads) {
            attributes_survey(&anonymizer->attributes, files[i].ads);
        }
    }
    if (!knobs_survey(&anonymizer->knobs, error)) {
        return false;
    }
    attributes_explore(&anonymizer->attributes);
    order_submitters(&anonymizer->pseudonyms, &original->source);
    pseudonyms_settle(&anonymizer->pseudonyms);

    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (files[i].ads && !capture_write_ads(capture, to, files[i].name, files[i].ads,
                                               anonymous_line, &anonymizer->attributes, error)) {
            return false;
        }
    }
    capture->summary.slots = ad_file_count(original->slot_file);
    capture->summary.jobs = ad_file_count(original->job_file);
    return write_configuration(anonymizer, &capture->staging, to, original->summary.now, error);
}

const char *anonymous_name(struct anonymizer *anonymizer, const char *name) {
    struct text_buffer out = {.arena = &anonymizer->arena};
    replace_words(&anonymizer->pseudonyms, text_of(name), &out);
    return buffer_text(&out).data;
}

void anonymizer_release(struct anonymizer *anonymizer) {
    config_destroy(anonymizer->knobs.defaults);
    arena_release(&anonymizer->arena);
    arena_release(&anonymizer->scratch);
}
