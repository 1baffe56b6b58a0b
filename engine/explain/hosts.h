/* What a snapshot's hosts would offer if they were drained, or partitioned. Worker 0 only. */
#pragma once

#include "explain/pool_view.h"
#include "snapshot/snapshot.h"

typedef LIST(struct text) text_list;

struct hosts {
    haggle_snapshot *snapshot;
    struct arena *arena;
    const struct attribute *idle; /* what makes any slot unclaimed */
    size_t idle_count;
    struct name partitionable, resources, state;
    struct map resource_lists;
};

void hosts_init(struct hosts *hosts, haggle_snapshot *snapshot, struct arena *arena);

/* Evaluated without a target. A string lasts until the next evaluation, unless it is a literal. */
struct value ad_value(const struct hosts *hosts, const struct ad *ad, struct name name);
struct value slot_value(const struct hosts *hosts, uint32_t slot, struct name name);

/* In the arena, and ended by a NUL; empty if it is no string. */
struct text slot_string(const struct hosts *hosts, uint32_t slot, struct name name);

struct view_entry slot_as_it_is(const struct hosts *hosts, uint32_t slot);

/* Whether a job could be put in it without preemption. */
bool slot_is_free(const struct hosts *hosts, uint32_t slot);

/* Neither partitionable nor dynamic. */
bool slot_is_static(const struct hosts *hosts, uint32_t slot);

/* What the ad's MachineResources lists, but for swap. */
const text_list *resources_of(struct hosts *hosts, const struct ad *slot);

/* A slot that is its own parent, with no job: unclaimed, and whole if it is partitionable. */
struct view_entry slot_drained(struct hosts *hosts, uint32_t slot);

/* One drained, partitionable slot with the resources of these static ones. */
struct view_entry slots_partitioned(struct hosts *hosts, const uint32_t *slots, size_t count);

/* The static slots of one machine. */
struct static_host {
    struct text machine;
    LIST(uint32_t) slots;
};

typedef LIST(struct static_host *) static_host_list;

/* The machines that have two or more. */
static_host_list static_hosts(struct hosts *hosts);
