/* Rerunning the cycle with some edits, to see whether a job then starts. */
#pragma once

#include "explain/case.h"

struct edit {
    haggle_edit_kind kind;
    struct text subject, name; /* ended by a NUL */
    const struct expr *value;
    const struct expr *struck;      /* the clause that `value` lacks, if that is the change */
    uint32_t slot;                  /* to edit or drain */
    const struct static_host *host; /* to partition */
    /* An integer `value` may be moved back towards `present`, at which it changes nothing. */
    bool is_adjustable;
    int64_t present;
};

typedef LIST(struct edit) edit_list;

/* The job's ad with the edits that concern it. */
const struct ad *edited_job(struct job_case *job_case, const edit_list *edits);

/* `*slot` is the name of the one that the job then matches, or NULL. The snapshot is left as it
 * was. */
bool rerun_with(struct job_case *job_case, const edit_list *edits, const char **slot,
                haggle_error *error);
