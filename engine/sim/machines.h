/* Whole startds: they join, drain and leave. */
#pragma once

#include "sim/state.h"

void machines_begin(struct simulation *sim);

/* The first time from then on at which the startd evaluates its policy. */
ticks machine_next_poll(const struct machine *machine, ticks time);

void machine_gain_claim(struct simulation *sim, struct machine *machine);
void machine_lose_claim(struct simulation *sim, struct machine *machine);

/* It takes jobs again once it is empty, or when the draining is cancelled. */
void machine_drain(struct simulation *sim, struct machine *machine);
void machine_stop_draining(struct simulation *sim, struct machine *machine);
