#include "usage/figures.h"

#define REAL(name)                                                                                 \
    { {name, sizeof(name) - 1}, false }
#define INTEGER(name)                                                                              \
    { {name, sizeof(name) - 1}, true }

const struct figure_kind FIGURE_KINDS[FIGURE_COUNT] = {
    [FIGURE_PRIORITY] = REAL("Priority"),
    [FIGURE_FACTOR] = REAL("PriorityFactor"),
    [FIGURE_CEILING] = INTEGER("Ceiling"),
    [FIGURE_FLOOR] = INTEGER("Floor"),
    [FIGURE_RESOURCES_USED] = INTEGER("ResourcesUsed"),
    [FIGURE_WEIGHTED_RESOURCES_USED] = REAL("WeightedResourcesUsed"),
    [FIGURE_HIER_WEIGHTED_RESOURCES_USED] = REAL("HierWeightedResourcesUsed"),
    [FIGURE_UNCHARGED_TIME] = INTEGER("UnchargedTime"),
    [FIGURE_WEIGHTED_UNCHARGED_TIME] = REAL("WeightedUnchargedTime"),
    [FIGURE_ACCUMULATED_USAGE] = REAL("AccumulatedUsage"),
    [FIGURE_WEIGHTED_ACCUMULATED_USAGE] = REAL("WeightedAccumulatedUsage"),
    [FIGURE_BEGIN_USAGE_TIME] = INTEGER("BeginUsageTime"),
    [FIGURE_LAST_USAGE_TIME] = INTEGER("LastUsageTime"),
    [FIGURE_FACTOR_LEASE_EXPIRATION] = INTEGER("PriorityFactorLeaseExpiration"),
    [FIGURE_FACTOR_PRE_LEASE_VALUE] = REAL("PriorityFactorPreLeaseValue"),
    [FIGURE_CEILING_LEASE_EXPIRATION] = INTEGER("CeilingLeaseExpiration"),
    [FIGURE_CEILING_PRE_LEASE_VALUE] = INTEGER("CeilingPreLeaseValue"),
    [FIGURE_FLOOR_LEASE_EXPIRATION] = INTEGER("FloorLeaseExpiration"),
    [FIGURE_FLOOR_PRE_LEASE_VALUE] = INTEGER("FloorPreLeaseValue"),
};

const struct lease LEASES[LEASE_COUNT] = {
    {FIGURE_FACTOR, FIGURE_FACTOR_LEASE_EXPIRATION, FIGURE_FACTOR_PRE_LEASE_VALUE,
     "priority-factor"},
    {FIGURE_CEILING, FIGURE_CEILING_LEASE_EXPIRATION, FIGURE_CEILING_PRE_LEASE_VALUE, "ceiling"},
    {FIGURE_FLOOR, FIGURE_FLOOR_LEASE_EXPIRATION, FIGURE_FLOOR_PRE_LEASE_VALUE, "floor"},
};

/* The bound on reals keeps every product of two of them finite. */
void figure_assign(struct customer *customer, enum figure figure, double value) {
    const bool is_integer = FIGURE_KINDS[figure].is_integer;
    const double most = is_integer ? 0x1p53 : 1e100;
    value = fmax(-most, fmin(value, most));
    figure_set(customer, figure, is_integer ? trunc(value) : as_recorded(value));
}

double figure_in_effect(const struct customer *customer, enum figure figure) {
    const double value = customer_figure(customer, figure);
    if (figure == FIGURE_FACTOR) {
        return value;
    }
    if (value < 0 || !figure_is_set(&customer->figures, figure)) {
        return figure == FIGURE_CEILING ? -1 : 0;
    }
    return value < INT32_MAX ? value : INT32_MAX;
}

void customer_open(const struct usage *usage, struct customer *customer) {
    customer->figures.exists = true;
    if (customer_figure(customer, FIGURE_FACTOR) < LEAST_FACTOR) {
        const double factor = newcomer_factor(usage->settings, customer->group, customer->name);
        figure_assign(customer, FIGURE_FACTOR, fmax(factor, LEAST_FACTOR));
    }
}

void lease_end(const struct usage *usage, struct customer *customer, const struct lease *lease) {
    const bool is_known = figure_is_set(&customer->figures, lease->value_before);
    figure_set(customer, lease->leased,
               is_known ? customer_figure(customer, lease->value_before) : -1);
    figure_set(customer, lease->expiration, 0);
    customer_open(usage, customer);
}

void leases_end_if_due(const struct usage *usage, struct customer *customer, int64_t now) {
    for (const struct lease *lease = LEASES; lease < LEASES + LEASE_COUNT; lease++) {
        const double expiration = customer_figure(customer, lease->expiration);
        if (expiration > 0 && expiration <= (double)now) {
            lease_end(usage, customer, lease);
        }
    }
}
