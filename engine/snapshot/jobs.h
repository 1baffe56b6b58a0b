/* Reading each job of a dump: whose it is, where it stands in line, and its autocluster. */
#pragma once

#include "policy/projection.h"
#include "snapshot/snapshot.h"

/* Jobs that agree on every significant attribute. It is the ad of their requests. */
struct autocluster {
    struct set_node node;
    struct ad ad;
    uint64_t filter;
    struct overlay_ad attributes;
    uint32_t number; /* from 1, once it is in a queue */
};

/* One submitter on one schedd. */
struct queue {
    struct set_node node;
    struct submitter submitter;
    bool is_listed;
    struct job *jobs;
    size_t filled;
};

enum job_state {
    JOB_IDLE,
    JOB_WITHHELD, /* idle, but NEGOTIATOR_JOB_CONSTRAINT keeps it from being offered */
    JOB_RUNNING,
    JOB_INACTIVE, /* held, finished, or of a universe that takes no slot */
};

enum { JOB_PRIORITIES = 5, JOB_PRIO_INDEX = 2 }; /* JobPrio, with two before and two after it */

/* All that neighbouring jobs of a cluster share. */
struct job_kind {
    enum job_state state;
    const char *missing; /* an attribute without which it cannot be placed, or NULL */
    struct queue *queue;
    struct autocluster *autocluster; /* of an idle job */
    int64_t priorities[JOB_PRIORITIES];
    int64_t cluster;
    double weight;
};

/* One for each ad of the file. */
struct job *read_jobs(haggle_snapshot *snapshot, struct text uid_domain);
