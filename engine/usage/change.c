#include "usage/change.h"

#include "base/error.h"
#include "usage/figures.h"

bool name_fits_log(struct text name) {
    unsigned char has_blank = 0; /* with no early exit, the loop is vectorised */
    for (size_t i = 0; i < name.size; i++) {
        has_blank |= (unsigned char)name.data[i] <= ' ';
    }
    return !has_blank;
}

static void reset_usage(struct customer *customer, int64_t now) {
    figure_set(customer, FIGURE_ACCUMULATED_USAGE, 0);
    figure_set(customer, FIGURE_WEIGHTED_ACCUMULATED_USAGE, 0);
    figure_set(customer, FIGURE_BEGIN_USAGE_TIME, (double)now);
}

/* The messages are HTCondor's, since scripts may look for them. */
static bool start_lease(struct usage *usage, const struct change *change, const struct lease *lease,
                        int64_t now, haggle_error *error) {
    if (change->duration <= 0) {
        return fail(error, NULL, 0, "lease duration must be positive");
    }
    if (change->figure == FIGURE_FACTOR && change->value < LEAST_FACTOR) {
        return fail(error, NULL, 0, "priority factor must be >= %g", LEAST_FACTOR);
    }
    if (change->figure == FIGURE_CEILING && change->value < -1) {
        return fail(error, NULL, 0, "ceiling must be -1 (unlimited) or non-negative");
    }
    if (change->figure == FIGURE_FLOOR && change->value < 0) {
        return fail(error, NULL, 0, "floor must be non-negative");
    }
    struct customer *customer = usage_customer(usage, change->customer);
    const double expiration = customer_figure(customer, lease->expiration);
    if (expiration > (double)now) {
        return fail(error, NULL, 0, "%s lease for %s is already in effect (expires at %.0f)",
                    lease->noun, customer->name.data, expiration);
    }
    leases_end_if_due(usage, customer, now);
    figure_set(customer, lease->value_before, figure_in_effect(customer, lease->leased));
    figure_assign(customer, lease->expiration, (double)now + (double)change->duration);
    figure_assign(customer, lease->leased, change->value);
    return true;
}

static bool change_lease(struct usage *usage, const struct change *change, int64_t now,
                         haggle_error *error) {
    const struct lease *lease = LEASES;
    while (lease->leased != change->figure) {
        if (++lease == LEASES + LEASE_COUNT) {
            return fail(error, NULL, 0, "%s cannot be leased",
                        FIGURE_KINDS[change->figure].name.data);
        }
    }
    if (change->kind == CHANGE_LEASE) {
        return start_lease(usage, change, lease, now, error);
    }
    struct customer *customer = usage_find(usage, change->customer);
    if (!customer || customer_figure(customer, lease->expiration) <= 0) {
        return fail(error, NULL, 0, "no %s lease in effect for %.*s", lease->noun,
                    TEXT_ARGS(change->customer));
    }
    lease_end(usage, customer, lease);
    return true;
}

static bool is_sound(const struct change *change, haggle_error *error) {
    const struct text name = change->customer;
    if (!name.size || name.size > MAX_CUSTOMER_NAME || !name_fits_log(name)) {
        return fail(error, NULL, 0,
                    "a name needs 1 to %d bytes, and no space or control character among them",
                    MAX_CUSTOMER_NAME);
    }
    return isfinite(change->value) || fail(error, NULL, 0, "the value must be a finite number");
}

bool usage_change(struct usage *usage, const struct change *change, int64_t now,
                  haggle_error *error) {
    if (change->kind != CHANGE_RESET_ALL_USAGE && !is_sound(change, error)) {
        return false;
    }
    switch (change->kind) {
    case CHANGE_SET:
        figure_assign(usage_customer(usage, change->customer), change->figure,
                      change->figure == FIGURE_FACTOR ? fmax(change->value, LEAST_FACTOR)
                                                      : change->value);
        break;
    case CHANGE_LEASE:
    case CHANGE_CANCEL_LEASE:
        return change_lease(usage, change, now, error);
    case CHANGE_RESET_USAGE:
        reset_usage(usage_customer(usage, change->customer), now);
        break;
    case CHANGE_RESET_ALL_USAGE:
        for (size_t i = 0; i < usage->customers.count; i++) {
            if (usage->customers.items[i]->figures.exists) {
                reset_usage(usage->customers.items[i], now);
            }
        }
        break;
    case CHANGE_DELETE: {
        struct customer *customer = usage_find(usage, change->customer);
        if (customer) {
            customer->figures = (struct figures){0};
        }
        break;
    }
    }
    return true;
}
