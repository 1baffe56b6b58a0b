/* The changes that condor_userprio makes. */
#pragma once

#include "usage/usage.h"

enum change_kind {
    CHANGE_SET,          /* `figure` becomes `value` */
    CHANGE_LEASE,        /* the same for `duration` seconds; of the factor, ceiling or floor */
    CHANGE_CANCEL_LEASE, /* of `figure` */
    CHANGE_RESET_USAGE,
    CHANGE_RESET_ALL_USAGE, /* needs no `customer` */
    CHANGE_DELETE,
};

/* SET_ACCUMUSAGE sets FIGURE_WEIGHTED_ACCUMULATED_USAGE. */
struct change {
    enum change_kind kind;
    struct text customer;
    enum figure figure;
    double value;
    int64_t duration;
};

enum { MAX_CUSTOMER_NAME = 4096 };

/* Whether it can be part of a key in the log, which has no way to quote white space. */
bool name_fits_log(struct text name);

/* In memory only; a daemon calls books_change(). If it refuses, nothing has changed, and the
 * error's message is for the user. */
bool usage_change(struct usage *usage, const struct change *change, int64_t now,
                  haggle_error *error);
