/* What each submitter was promised, and what it got. */
#pragma once

#include "sim/state.h"

/* Sums of weights are kept to millionths, as the accountant's are, so that they return to zero. */
static inline void add_weight(double *sum, double weight) {
    *sum = rint((*sum + weight) * 1e6) / 1e6;
}

static inline double user_demand(const struct simulation *sim, const struct user *user) {
    return user->weight +
           (sim->settings.use_slot_weights ? user->idle_weight : (double)user->idle_jobs);
}

static inline double user_promised(const struct simulation *sim, const struct user *user) {
    const double demand = user_demand(sim, user);
    return user->promised + (user->promise < demand ? user->promise : demand) *
                                seconds_of(sim->now - user->summed_until);
}

static inline double user_delivered(const struct simulation *sim, const struct user *user) {
    return user->delivered + user->weight * seconds_of(sim->now - user->summed_until);
}

/* Before its weight, its idle jobs or its promise change. */
static inline void user_settle(const struct simulation *sim, struct user *user) {
    user->promised = user_promised(sim, user);
    user->delivered = user_delivered(sim, user);
    user->summed_until = sim->now;
}

/* The effective one, as the accountant has it now. */
double user_priority(const struct simulation *sim, const struct user *user);

/* Divides the pool, or each of these groups' allocations, by priority. `groups` are those of this
 * cycle; NULL if it had no idle job to negotiate for, or the pool has none. */
void shares_promise(struct simulation *sim, const struct groups *groups);
