/* Consumption policies, under which the negotiator itself carves a partitionable slot, match by
 * match. While such a slot is tested, the job's RequestCpus and its kin are what it would consume.
 */
#pragma once

#include "match/slot_table.h"
#include "policy/state.h"

/* One of a slot's MachineResources. */
struct resource {
    struct column *column;
    struct name amount, request, original_request, forced_request, consumption;
};

struct resource_list {
    struct resource *items;
    size_t count;
};

/* Rows with the same resources, and the same expressions for their consumption. */
struct family {
    uint32_t index;
    const struct resource_list *resources;
    const struct expr **consumption;
    uint64_t *rows;
};

struct carving {
    uint64_t *rows;
    struct family **family_of_row;
    LIST(struct family *) families;
    bool covers_all_rows;
};

bool has_consumption_policy(struct evaluator *evaluator, struct arena *scratch,
                            const struct ad *slot);

/* Sets `cycle->carving` and `cycle->simplify_jobs`, and lets the resources' columns change. */
void carving_init(struct cycle *cycle);
