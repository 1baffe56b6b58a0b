/* Each submitter's and each group's priority and usage during one cycle. Worker 0 only. */
#pragma once

#include "base/set.h"
#include "policy/groups.h"
#include "policy/source.h"

struct account {
    struct set_node node;
    struct text name;
    double priority; /* effective: real priority times factor. Lower is better. */
    double factor;
    double usage; /* in slot weight */
    /* SubmitterShare and SubmitterLimit: its fraction of the pool or of its group, and that in slot
     * weight. Both 0 if it took no part. */
    double share, share_weight;
    int32_t ceiling, floor;
    struct group *group;
    uint32_t number;       /* from 1, in order of arrival */
    uint32_t last_counted; /* lets a pass over submitters count each account once */
};

struct accountant {
    const struct settings *settings;
    const struct groups *groups;
    struct arena *arena;
    struct set accounts;
    uint32_t count;
};

void accountant_init(struct accountant *accountant, struct arena *arena,
                     const struct settings *settings, const struct groups *groups,
                     const struct source *source);

/* NULL if there is none. */
struct account *account_find(const struct accountant *accountant, struct text name);

/* Opens the account if it is new. Borrows `name`. */
struct account *account_of(struct accountant *accountant, struct text name);

/* Charges the account and its group. */
void account_charge(struct account *account, double weight);
