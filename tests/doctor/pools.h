/* Small pools with HTCondor's default policies. In each ad, `more` may override any line. */
#pragma once

#include "support.h"

/* Each has 2048 MiB for a CPU. */
const char *partitionable_slot(const char *host, int cpus, const char *more);
const char *static_slot(const char *host, int number, int cpus, const char *more);

/* Cut from the partitionable slot of `host`, and running the job of that cluster. */
const char *dynamic_slot(const char *host, int cluster, int cpus, const char *more);

/* Each asks for 1024 MiB. */
const char *idle_job(int cluster, int cpus, const char *more);
const char *running_job(int cluster, int cpus, const char *more);

/* A slot's lines that give it a consumption policy. */
#define CONSUMPTION_POLICY                                                                         \
    "ConsumptionCpus = quantize(TARGET.RequestCpus, {1})\n"                                        \
    "ConsumptionMemory = quantize(TARGET.RequestMemory, {128})\n"                                  \
    "ConsumptionDisk = quantize(TARGET.RequestDisk, {1024})\n"

#define ADS(...) joined(ARGUMENTS(__VA_ARGS__))
const char *joined(const char *const *ads);

/* Into the folder `pool`. */
void write_pool(const char *slots, const char *jobs, const char *config);

/* The test fails unless the pool has this finding, with this count, and no other. */
json_t *only_finding(const char *name, long count);
void assert_healthy(void);

/* A string of a finding, by a path such as "evidence.0.text". */
const char *text_at(json_t *finding, const char *path);
