/* Slots and their resources: hosts bring them, and dynamic ones are cut and returned. */
#pragma once

#include "sim/fits.h"

/* Makes the classes of slots, and finds what they look for in a job. */
bool slot_classes_init(struct simulation *sim);

/* A static or partitionable slot, of a machine that joins. */
struct slot *slot_open(struct simulation *sim, struct machine *machine,
                       const struct host_slot *origin);

/* NULL if the parent has too few units that the job accepts. */
struct slot *slot_cut(struct simulation *sim, struct slot *parent, const struct job *job,
                      const struct order *order);

/* It must be unclaimed, and have no children. A dynamic slot's resources go back to its parent. */
void slot_close(struct simulation *sim, struct slot *slot);

void slot_set_activity(struct simulation *sim, struct slot *slot, enum activity activity);

/* After its machine has begun or stopped draining. */
void slot_follow_draining(struct simulation *sim, struct slot *slot);

/* Each slot of a machine that is present, children before their parent. `visit` may close the slot
 * that it is given. */
void machine_visit(struct simulation *sim, struct machine *machine,
                   void (*visit)(struct simulation *sim, struct slot *slot, void *context),
                   void *context);
