/* Ads cut down to some attributes and those that they refer to, as schedds and collectors send
 * them. */
#pragma once

#include "classad/ad.h"

typedef LIST(struct attribute) attribute_list;

/* Adds to `attributes` each of the names that the ad defines, and so on through their references.
 */
void project(struct arena *arena, const struct ad *ad, const struct name *names, size_t count,
             attribute_list *attributes);

/* All that a negotiator which does not preempt asks the collector for, of a claimed slot. */
struct overlay_ad project_busy_slot(struct arena *arena, const struct ad *slot);

/* The names at the root of that projection, ended by NULL. */
extern const char *const busy_slot_attributes[];
