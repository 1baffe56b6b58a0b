#include "sim/shares.h"

#include "policy/accountant.h"

double user_priority(const struct simulation *sim, const struct user *user) {
    const struct standing standing = customer_standing(user->customer);
    return fmax(standing.real_priority, BEST_REAL_PRIORITY) *
           (standing.factor >= LEAST_FACTOR
                ? standing.factor
                : newcomer_factor(&sim->settings, user->customer->group, standing.name));
}

struct pie {
    double left;   /* for those who are not yet satisfied */
    double claims; /* the sum of their inverse priorities */
};

struct eater {
    struct user *user;
    struct pie *pie;
    double claim, demand;
};

/* Those who want less than their share get what they want. Returns how many are left. */
static size_t satisfy_modest(struct eater *eaters, size_t count) {
    size_t kept = 0;
    for (const struct eater *eater = eaters; eater < eaters + count; eater++) {
        eater->user->promise = eater->pie->left * fmin(eater->claim / eater->pie->claims, 1);
        if (eater->demand <= eater->user->promise) {
            eater->user->promise = eater->demand;
            eater->pie->left -= eater->demand;
            eater->pie->claims -= eater->claim;
        } else {
            eaters[kept++] = *eater;
        }
    }
    return kept;
}

void shares_promise(struct simulation *sim, const struct groups *groups) {
    struct pie *pies = ARENA_ARRAY(&sim->scratch, struct pie, groups ? groups->all.count : 1);
    pies->left = sim->collector.pool_weight;
    for (size_t i = 0; groups && i < groups->all.count; i++) {
        pies[i].left = groups->all.items[i]->allocated;
    }
    struct eater *eaters = ARENA_ARRAY(&sim->scratch, struct eater, sim->users.count);
    size_t count = 0;
    for (size_t i = 0; i < sim->users.count; i++) {
        struct user *user = sim->users.items[i];
        user_settle(sim, user);
        user->promise = 0;
        const double demand = user_demand(sim, user);
        if (demand > 0) {
            const int32_t ceiling = customer_standing(user->customer).ceiling;
            eaters[count] =
                (struct eater){user, &pies[groups ? user->group : 0], 1 / user_priority(sim, user),
                               ceiling < 0 ? demand : fmin(demand, ceiling)};
            eaters[count].pie->claims += eaters[count].claim;
            count++;
        }
    }
    for (size_t left; (left = satisfy_modest(eaters, count)) < count;) {
        count = left;
    }
}
