/* A user's snapshot at a multiple of its size. Each copy has hosts and schedds of its own, and the
 * same users and policy, so slots, jobs and requests all grow. */
#pragma once

#include "capture/staging.h"
#include "haggle/snapshot.h"

enum { MAX_TIMES = 1000 };

/* Writes into `folder` of the staging. Runs under a guard. */
bool scale_snapshot(const haggle_snapshot *snapshot, const char *source, unsigned times,
                    struct staging *staging, const char *folder, haggle_error *error);
