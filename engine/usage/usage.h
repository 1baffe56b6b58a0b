/* The accountant over time: each customer's priority and usage, in memory. For one thread, under a
 * guard (base/guard.h).
 *
 * HTCondor samples. From one cycle to the next it charges a customer for the slots that it held as
 * the cycle began, and for the cycle's matches, however long any of them lasted. So:
 *
 *     usage_hold(), usage_release()    whenever a slot becomes or stops being claimed
 *     usage_begin_cycle()              then usage_standings() for the cycle's source
 *     usage_book()                     for each match that the cycle delivers
 */
#pragma once

#include "base/set.h"
#include "policy/groups.h"
#include "policy/source.h"

#include <math.h>

/* What is recorded of a customer, under HTCondor's names. */
enum figure {
    FIGURE_PRIORITY, /* the real one */
    FIGURE_FACTOR,
    FIGURE_CEILING,
    FIGURE_FLOOR,
    FIGURE_RESOURCES_USED,
    FIGURE_WEIGHTED_RESOURCES_USED,
    FIGURE_HIER_WEIGHTED_RESOURCES_USED,
    FIGURE_UNCHARGED_TIME,
    FIGURE_WEIGHTED_UNCHARGED_TIME,
    FIGURE_ACCUMULATED_USAGE,
    FIGURE_WEIGHTED_ACCUMULATED_USAGE,
    FIGURE_BEGIN_USAGE_TIME,
    FIGURE_LAST_USAGE_TIME,
    FIGURE_FACTOR_LEASE_EXPIRATION,
    FIGURE_FACTOR_PRE_LEASE_VALUE,
    FIGURE_CEILING_LEASE_EXPIRATION,
    FIGURE_CEILING_PRE_LEASE_VALUE,
    FIGURE_FLOOR_LEASE_EXPIRATION,
    FIGURE_FLOOR_PRE_LEASE_VALUE,
    FIGURE_COUNT
};

struct figures {
    double values[FIGURE_COUNT]; /* 0 unless set */
    uint32_t set;                /* a bit for each */
    bool exists;                 /* false once the customer is deleted, until it is used again */
};

/* What the last cycle worked out, for condor_userprio. Whoever runs the cycle fills it in. */
struct allotment {
    double share, limit;                              /* of a submitter */
    double quota, subtree_quota, sort_key, requested; /* of a group */
};

/* A submitter or a group. It lasts as long as the `struct usage`. */
struct customer {
    struct set_node node;
    struct text name;
    uint32_t number;                /* its place in `customers` */
    const struct group *group;      /* that it is in, or that it is */
    struct customer *group_account; /* of that group */
    struct customer *parent;        /* of a group, unless that is the root */
    double held_slots, held_millionths;
    struct figures figures;
    struct allotment allotment;
};

struct usage {
    struct arena arena, group_arena, next_group_arena;
    const struct settings *settings;
    struct groups groups;
    double half_life;
    int64_t last_update;
    struct set names;
    LIST(struct customer *) customers;
    LIST(struct standing) standings;
};

/* NULL if there is no memory. Call usage_configure() next. */
struct usage *usage_create(void);
void usage_destroy(struct usage *usage);

/* At the start and at each reconfiguration. Borrows `settings` until the next call. Fails on a
 * malformed knob, and then changes nothing. */
bool usage_configure(struct usage *usage, const struct settings *settings, haggle_error *error);

/* Opens the account if it is new. Copies `name`. */
struct customer *usage_customer(struct usage *usage, struct text name);

/* NULL if there is none. */
struct customer *usage_find(const struct usage *usage, struct text name);

/* Starts from a snapshot's priorities, as they stood at `now`. Call it even if there are none. */
void usage_start(struct usage *usage, const struct standing *standings, size_t count, int64_t now);

/* Weights add up in millionths, as they do in HTCondor's log, so a release undoes a hold. */
static inline double usage_millionths(double weight) {
    return rint((weight < 1e15 ? weight : 1e15) * 1e6);
}

/* `weight` is the slot's, not negative; 1 without NEGOTIATOR_USE_SLOT_WEIGHTS. */
static inline void usage_hold(struct customer *customer, double weight) {
    customer->held_slots++;
    customer->held_millionths += usage_millionths(weight);
}

static inline void usage_release(struct customer *customer, double weight) {
    customer->held_slots--;
    customer->held_millionths -= usage_millionths(weight);
}

/* Ends the leases that are due, ages priorities and adds up usage until `now`, and from then on
 * charges for what is held. */
void usage_begin_cycle(struct usage *usage, int64_t now);

/* The last of those steps alone. */
void usage_recount(struct usage *usage);

/* For `struct source`. They last until the next call. */
const struct standing *usage_standings(struct usage *usage, size_t *count);

/* Charges a match (`match->weight`) to the customer and its groups, until the next cycle. */
void usage_book(struct usage *usage, struct customer *customer, double weight, int64_t now);

static inline double customer_figure(const struct customer *customer, enum figure figure) {
    return customer->figures.values[figure];
}

/* As in HTCondor, any name without a domain is. */
static inline bool customer_is_group(const struct customer *customer) {
    return !memchr(customer->name.data, '@', customer->name.size);
}

struct standing customer_standing(const struct customer *customer);
