/* The arithmetic of HTCondor's UpdateOnePriority(), CheckMatches() and AddMatch(). */
#include "usage/figures.h"

static void charge_one(const struct usage *usage, struct customer *customer, double slots,
                       double weight, double seconds_late) {
    if (!customer->figures.exists) {
        customer_open(usage, customer);
    }
    figure_set(customer, FIGURE_RESOURCES_USED,
               customer_figure(customer, FIGURE_RESOURCES_USED) + slots);
    figure_add(customer, FIGURE_WEIGHTED_RESOURCES_USED, weight);
    if (seconds_late != 0) {
        figure_add(customer, FIGURE_UNCHARGED_TIME, -seconds_late * slots);
        figure_add(customer, FIGURE_WEIGHTED_UNCHARGED_TIME, -seconds_late * weight);
    }
}

/* A charge that starts after the last update is credited the time between. */
static void charge(const struct usage *usage, struct customer *customer, double slots,
                   double weight, double seconds_late) {
    charge_one(usage, customer, slots, weight, seconds_late);
    if (customer->group_account != customer) {
        charge_one(usage, customer->group_account, slots, weight, seconds_late);
    }
    for (struct customer *group = customer->group_account; group; group = group->parent) {
        if (!group->figures.exists) {
            customer_open(usage, group);
        }
        figure_add(group, FIGURE_HIER_WEIGHTED_RESOURCES_USED, weight);
    }
}

void usage_book(struct usage *usage, struct customer *customer, double weight, int64_t now) {
    charge(usage, customer, 1, usage_millionths(weight) / 1e6, (double)(now - usage->last_update));
}

void usage_recount(struct usage *usage) {
    for (size_t i = 0; i < usage->customers.count; i++) {
        double *values = usage->customers.items[i]->figures.values;
        values[FIGURE_RESOURCES_USED] = values[FIGURE_WEIGHTED_RESOURCES_USED] =
            values[FIGURE_HIER_WEIGHTED_RESOURCES_USED] = 0;
    }
    for (size_t i = 0; i < usage->customers.count; i++) {
        struct customer *customer = usage->customers.items[i];
        if (customer->held_slots > 0) {
            charge(usage, customer, customer->held_slots, customer->held_millionths / 1e6, 0);
        } else {
            customer->held_millionths = 0; /* sums of huge weights are not exact */
        }
        if (customer->group_account == customer) {
            customer_open(usage, customer);
        }
    }
}

static void age_priority(struct customer *customer, double seconds, double kept) {
    const double *values = customer->figures.values;
    const double recent = values[FIGURE_HIER_WEIGHTED_RESOURCES_USED] > 0
                              ? values[FIGURE_HIER_WEIGHTED_RESOURCES_USED]
                              : values[FIGURE_WEIGHTED_RESOURCES_USED] +
                                    values[FIGURE_WEIGHTED_UNCHARGED_TIME] / seconds;
    const double before = fmax(values[FIGURE_PRIORITY], BEST_REAL_PRIORITY);
    const double after = fmax(before * kept + recent * (1 - kept), BEST_REAL_PRIORITY);
    if (after != before) {
        figure_set(customer, FIGURE_PRIORITY, as_recorded(after));
    }
}

static void accumulate(struct customer *customer, double seconds, int64_t now) {
    double *values = customer->figures.values;
    const double used = values[FIGURE_RESOURCES_USED] * seconds + values[FIGURE_UNCHARGED_TIME];
    const double weighted =
        values[FIGURE_WEIGHTED_RESOURCES_USED] * seconds + values[FIGURE_WEIGHTED_UNCHARGED_TIME];
    if (used != 0 || weighted != 0) {
        if (!figure_is_set(&customer->figures, FIGURE_WEIGHTED_ACCUMULATED_USAGE)) {
            values[FIGURE_WEIGHTED_ACCUMULATED_USAGE] = values[FIGURE_ACCUMULATED_USAGE];
        }
        figure_add(customer, FIGURE_ACCUMULATED_USAGE, used);
        figure_add(customer, FIGURE_WEIGHTED_ACCUMULATED_USAGE, weighted);
    }
    if (values[FIGURE_ACCUMULATED_USAGE] > 0 && values[FIGURE_BEGIN_USAGE_TIME] == 0) {
        figure_set(customer, FIGURE_BEGIN_USAGE_TIME, (double)now);
    }
    if (used > 0) {
        figure_set(customer, FIGURE_LAST_USAGE_TIME, (double)now);
    }
    values[FIGURE_UNCHARGED_TIME] = values[FIGURE_WEIGHTED_UNCHARGED_TIME] = 0;
}

/* If the clock was set back, time starts anew from there. */
void usage_begin_cycle(struct usage *usage, int64_t now) {
    const double seconds = (double)now - (double)usage->last_update;
    const double kept =
        seconds > 0 && usage->half_life > 0 ? pow(0.5, seconds / usage->half_life) : 0;
    for (size_t i = 0; i < usage->customers.count; i++) {
        struct customer *customer = usage->customers.items[i];
        customer->allotment.share = customer->allotment.limit = 0;
        leases_end_if_due(usage, customer, now);
        if (seconds > 0 && customer->figures.exists) {
            age_priority(customer, seconds, kept);
            accumulate(customer, seconds, now);
        }
    }
    usage->last_update = now;
    usage_recount(usage);
}
