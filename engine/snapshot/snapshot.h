/* A pool's dumps, arranged as its collector and its schedds would offer them to the negotiator. */
#pragma once

#include "classad/eval.h"
#include "policy/significant.h"
#include "policy/source.h"
#include "snapshot/file_ads.h"

struct job {
    const struct job_kind *kind; /* NULL for an ad that is no job */
    int32_t proc;
    uint32_t ad; /* its index in the file */
};

/* What a worker has to itself while the snapshot is loaded. */
struct loader {
    _Alignas(CACHE_LINE) struct arena arena;
    struct arena scratch;
    struct evaluator *evaluator;
};

struct haggle_snapshot {
    struct arena arena;
    struct workers *threads;
    struct loader *loaders;
    struct eval_world world;
    struct config *config;
    struct settings settings;
    haggle_warning_handler *warn;
    void *warn_context;

    struct ad_file *slot_file, *job_file, *priority_file; /* may be one and the same */
    struct ad_file *submitter_file; /* NULL without HAGGLE_USE_SUBMITTER_ADS */
    struct file_ads slots;
    bool *slot_is_busy;
    uint32_t *parent_of_slot; /* of a dynamic slot that has one; else the slot itself */
    struct name_set significant;

    struct source source;   /* all but its methods */
    const struct job *jobs; /* one for each ad of the file */
    const struct job **jobs_of_request;
    haggle_snapshot_summary summary;
};

/* On a zeroed snapshot, under a guard. It must be released whether or not this succeeds. */
bool snapshot_load(haggle_snapshot *snapshot, const haggle_snapshot_options *options,
                   haggle_error *error);
void snapshot_release(haggle_snapshot *snapshot);

/* Fails if a value that was read does not parse. */
bool snapshot_check(const haggle_snapshot *snapshot, haggle_error *error);

/* `ad` may be NULL. */
__attribute__((format(printf, 4, 5))) void snapshot_warn(const haggle_snapshot *snapshot,
                                                         const struct ad_file *file,
                                                         const struct stored_ad *ad,
                                                         const char *format, ...);

void release_dumps(haggle_snapshot *snapshot);

/* The steps of loading, in order. */
bool read_dumps(haggle_snapshot *snapshot, const haggle_snapshot_options *options,
                haggle_error *error);
void select_slots(haggle_snapshot *snapshot);
bool find_significant_names(haggle_snapshot *snapshot, haggle_error *error);
bool build_queues(haggle_snapshot *snapshot, haggle_error *error);
bool read_priorities(haggle_snapshot *snapshot, haggle_error *error);
