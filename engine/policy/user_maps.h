/* The maps that NEGOTIATOR_CLASSAD_USER_MAP_NAMES lists, for userMap() and for GROUP_PREFIX. */
#pragma once

#include "classad/eval.h"
#include "policy/settings.h"

struct map_options {
    /* A file in this folder takes the place of a map file with the same name. May be NULL. */
    const char *folder;
    /* Hears of a file that cannot be read, or a line that makes no sense; HTCondor too goes on. */
    void (*warn)(void *context, const char *file, long line, const char *message);
    void *warn_context;
};

/* Sets `settings->user_maps`, in `arena`, and `has_group_prefixes`. Fails on a malformed knob. */
bool user_maps_read(struct settings *settings, struct arena *arena,
                    const struct map_options *options, haggle_error *error);

/* The name under which a submitter is accounted: GROUP_PREFIX maps its domain to a group. */
struct text accounted_name(const struct settings *settings, struct evaluator *evaluator,
                           struct arena *arena, struct text submitter);
