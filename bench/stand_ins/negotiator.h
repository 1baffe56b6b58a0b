/* The negotiator that is measured: a process with a folder of its own. Whatever the snapshot's
 * configuration says, it writes only there and talks only to the stand-ins. */
#pragma once

#include "capture/staging.h"
#include "stand_ins/stage.h"

struct negotiator {
    const char *program;
    const char *config;           /* the snapshot's; may be NULL */
    const char *const *overrides; /* statements that follow it */
    size_t override_count;
    bool real_clock;
    struct staging staging;
    const char *folder;
    pid_t process; /* 0 once it has ended */
};

/* These run under a guard. */
bool negotiator_start(struct negotiator *negotiator, const haggle_snapshot *snapshot,
                      const char *collector, haggle_error *error);
bool negotiator_has_ended(struct negotiator *negotiator);
unsigned long negotiator_peak_kib(const struct negotiator *negotiator);
void negotiator_stop(struct negotiator *negotiator);

/* One of its files, such as NegotiatorLog; empty if there is none. */
struct text negotiator_file(struct negotiator *negotiator, const char *name);

void negotiator_release(struct negotiator *negotiator);
