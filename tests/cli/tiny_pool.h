/* The least that makes a slot and a job. Each text is seven lines, and `more` may override them. */
#pragma once

#include "support.h"

#define MATCH_HEADER "job\tsubmitter\tslot\tkind\tweight\tpreempts\n"

static inline const char *slot_ad(const char *name, const char *more) {
    return formatted("MyType = \"Machine\"\nName = \"%s\"\nState = \"Unclaimed\"\nSlotID = 1\n"
                     "Cpus = 1\nMemory = 1024\nRequirements = true\n%s\n",
                     name, more);
}

static inline const char *job_ad(const char *user, int cluster, int proc, const char *more) {
    return formatted("GlobalJobId = \"ap#%d.%d#1\"\nClusterId = %d\nProcId = %d\nUser = \"%s@x\"\n"
                     "JobStatus = 1\nRequestCpus = 1\nRequirements = true\n%s\n",
                     cluster, proc, cluster, proc, user, more);
}

static inline void write_pool(const char *folder, const char *slots, const char *jobs) {
    write_file(formatted("%s/slots.ads", folder), slots);
    write_file(formatted("%s/jobs.ads", folder), jobs);
}
