/* What the checks share: the pool's slots by type and size, and ways to read ads and knobs. */
#pragma once

#include "doctor/draft.h"
#include "explain/queue.h"
#include "snapshot/jobs.h"

enum { SIZE_CPUS, SIZE_MEMORY, SIZE_DISK, SIZE_GPUS, SIZES };

/* The names by which ads speak of one resource: Cpus, TotalSlotCpus and RequestCpus. */
struct size_names {
    struct name amount, whole, request;
};

enum slot_shape { SHAPE_STATIC, SHAPE_PARTITIONABLE, SHAPE_DYNAMIC };

struct examined_slot {
    struct ad_view view;
    enum slot_shape shape;
    bool has_consumption_policy;
    double amount[SIZES], whole[SIZES]; /* these differ in a partitionable slot that is in use */
};

struct exam {
    haggle_snapshot *snapshot;
    haggle_error *error;
    struct arena arena;   /* until the exam ends */
    struct arena scratch; /* until a check ends */
    struct evaluator *evaluator;
    struct triage triage;
    struct size_names sizes[SIZES];
    struct examined_slot *slots;
    size_t slot_count, job_count; /* the second counts every ad of the job file */
};

/* On a zeroed exam, under a guard. It must be released whether or not this succeeds. */
bool exam_begin(struct exam *exam, haggle_snapshot *snapshot, haggle_error *error);
void exam_release(struct exam *exam);

/* Whether the slot can be cut into more than one. */
static inline bool slot_is_divisible(const struct examined_slot *slot) {
    return slot->shape == SHAPE_PARTITIONABLE && slot->whole[SIZE_CPUS] > 1;
}

/* The slot with other amounts: as a dynamic slot cut from it, or else as what is left of it. */
const struct ad *exam_resized(struct exam *exam, const struct examined_slot *slot,
                              const double amounts[SIZES], enum slot_shape shape);

/* 0 if the attribute is no number. `target` may be NULL. */
double exam_number(const struct exam *exam, const struct ad *ad, const struct name *name,
                   const struct ad *target);

/* Whether the attribute of `ad` is true of `target`. */
bool exam_holds(const struct exam *exam, const struct ad *ad, const struct name *name,
                const struct ad *target);

/* Whether the job is idle or running. */
static inline bool job_is_active(const struct job *job) {
    return job->kind && job->kind->queue;
}

struct ad_view exam_job(const struct exam *exam, const struct job *job);

/* For evidence. The first two are in the scratch. The third is empty if the ad lacks the name. */
const char *exam_job_label(struct exam *exam, const struct job *job);
const char *exam_slot_label(struct exam *exam, const struct examined_slot *slot);
struct text written_value(const struct ad_view *view, const struct name *name);

/* Where the attribute stands, or else where the ad starts. `name` may be NULL. */
struct origin origin_in_ad(const struct ad_view *view, const struct name *name);

/* Cites `KNOB = value`, if a file sets it. */
void exam_cite_knob(struct exam *exam, struct draft *draft, const char *knob);
