/* Reading and writing a customer's figures as HTCondor's accountant does. */
#pragma once

#include "policy/accountant.h"
#include "usage/usage.h"

struct figure_kind {
    struct text name;
    bool is_integer;
};

extern const struct figure_kind FIGURE_KINDS[FIGURE_COUNT];

/* The figures that go with one that can be leased. */
struct lease {
    enum figure leased, expiration, value_before;
    const char *noun;
};

enum { LEASE_COUNT = 3 };
extern const struct lease LEASES[LEASE_COUNT];

static inline bool figure_is_set(const struct figures *figures, enum figure figure) {
    return figures->set >> figure & 1;
}

static inline void figure_set(struct customer *customer, enum figure figure, double value) {
    customer->figures.values[figure] = value;
    customer->figures.set |= 1U << figure;
}

/* With six decimals, as the log would give it back. */
static inline void figure_add(struct customer *customer, enum figure figure, double amount) {
    figure_set(customer, figure, as_recorded(customer_figure(customer, figure) + amount));
}

/* For a finite value from outside: rounded as the log would, and in the range of its type. */
void figure_assign(struct customer *customer, enum figure figure, double value);

/* The factor, ceiling or floor that counts, whether it is set or not. */
double figure_in_effect(const struct customer *customer, enum figure figure);

/* Brings a deleted customer back, and gives it a factor if it has none. */
void customer_open(const struct usage *usage, struct customer *customer);

void lease_end(const struct usage *usage, struct customer *customer, const struct lease *lease);
void leases_end_if_due(const struct usage *usage, struct customer *customer, int64_t now);
