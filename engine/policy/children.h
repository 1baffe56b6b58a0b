/* The dynamic slots of each partitionable slot, as its Child* lists describe them. */
#pragma once

#include "match/slot_table.h"
#include "policy/state.h"

enum { NO_ROW = UINT32_MAX };

struct child {
    double rank;           /* the slot's, of the job that runs there */
    uint32_t position;     /* in the lists */
    uint32_t row;          /* of its own ad, or NO_ROW */
    struct value *amounts; /* of each of its parent's resources; undefined unless a number */
    bool is_promised;      /* its claim went into a match list, which happens once a cycle */
};

struct parent {
    LIST(struct column *) resources;
    LIST(struct child) children; /* those that can be preempted, lowest rank first */
};

/* One for each row. Lets the resources' columns change. */
struct parent *children_read(struct cycle *cycle);

/* Drops those that are promised, and puts the rest in order. */
void children_line_up(struct parent *parent, struct arena *scratch);
