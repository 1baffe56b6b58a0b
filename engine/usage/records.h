/* The log's records other than customers: who has which slot, and any whose key we do not know. */
#pragma once

#include "usage/usage.h"

/* An attribute that we do not know, kept as it was written. */
struct extra {
    struct text name, value;
};

typedef LIST(struct extra) extra_list;

/* Copies both texts. An empty value removes the attribute. */
void extras_set(extra_list *extras, struct arena *arena, struct text name, struct text value);

struct tenancy {
    struct customer *customer; /* may be NULL */
    double weight;
    int64_t start;
    struct text limits;
    extra_list extras;
};

struct record {
    struct set_node node;
    struct text key;
    struct tenancy tenancy;
    uint32_t carved_matches; /* in this cycle */
    bool exists, is_in_file, has_changed;
    bool is_in_draft;         /* becomes `is_in_file` if the write succeeds */
    bool is_foreign;          /* not a slot's */
    bool was_seen, was_found; /* in this survey; the second if no match had announced it */
};

struct record_table {
    struct arena arena;
    struct set keys;
    LIST(struct record *) all;
    size_t allocations;
};

/* Zeroed, it is empty. */
struct records {
    struct record_table table, next;
};

void records_release(struct records *records);

/* These two also give a record that does not exist (any more). The first may give NULL. */
struct record *records_find(const struct records *records, struct text key);
struct record *records_at(struct records *records, struct text key);

/* A copy that lasts as long as the record that points to it. */
struct text records_copy(struct records *records, struct text text);

/* Gives memory back once most of it is dead. Moves the records. */
void records_sweep(struct records *records);
