#include "usage/records.h"

enum { FEW_RECORDS = 1024 };

void extras_set(extra_list *extras, struct arena *arena, struct text name, struct text value) {
    size_t kept = 0;
    for (size_t i = 0; i < extras->count; i++) {
        if (!text_equal_nocase(extras->items[i].name, name)) {
            extras->items[kept++] = extras->items[i];
        }
    }
    extras->count = kept;
    if (value.size) {
        LIST_PUSH(arena, extras, (struct extra){text_copy(arena, name), text_copy(arena, value)});
    }
}

void records_release(struct records *records) {
    arena_release(&records->table.arena);
    arena_release(&records->next.arena);
    *records = (struct records){0};
}

static bool has_key(const void *record, const void *key) {
    return text_equal(((const struct record *)record)->key, *(const struct text *)key);
}

static struct record *find(const struct record_table *table, uint64_t hash, struct text key) {
    return table->keys.roots ? set_find(&table->keys, hash, has_key, &key) : NULL;
}

static struct record *add(struct record_table *table, uint64_t hash, struct record original) {
    if (!table->keys.roots) {
        set_init(&table->keys, &table->arena, 16 * (size_t)FEW_RECORDS);
    }
    struct record *record = arena_copy(&table->arena, &original, sizeof original);
    memset(&record->node, 0, sizeof record->node);
    record->key = text_copy(&table->arena, original.key);
    LIST_PUSH(&table->arena, &table->all, record);
    table->allocations++;
    return set_add(&table->keys, hash, has_key, &record->key, &record->node);
}

struct record *records_find(const struct records *records, struct text key) {
    return find(&records->table, text_hash(key), key);
}

struct record *records_at(struct records *records, struct text key) {
    const uint64_t hash = text_hash(key);
    struct record *record = find(&records->table, hash, key);
    return record ? record : add(&records->table, hash, (struct record){.key = key});
}

static struct text copy(struct record_table *table, struct text text) {
    table->allocations += text.size > 0;
    return text.size ? text_copy(&table->arena, text) : TEXT("");
}

struct text records_copy(struct records *records, struct text text) {
    return copy(&records->table, text);
}

static bool is_needed(const struct record *record) {
    return record->exists || record->is_in_file;
}

static void carry_over(struct record_table *table, const struct record *old) {
    struct tenancy *tenancy = &add(table, old->node.hash, *old)->tenancy;
    tenancy->limits = copy(table, old->tenancy.limits);
    tenancy->extras = (extra_list){0};
    for (size_t i = 0; i < old->tenancy.extras.count; i++) {
        const struct extra *extra = &old->tenancy.extras.items[i];
        extras_set(&tenancy->extras, &table->arena, extra->name, extra->value);
    }
}

void records_sweep(struct records *records) {
    struct record_table *table = &records->table;
    size_t needed = 0;
    for (size_t i = 0; i < table->all.count; i++) {
        const struct record *record = table->all.items[i];
        needed += is_needed(record) ? 1U + (record->tenancy.limits.size > 0) : 0U;
    }
    if (table->allocations <= 2 * needed + FEW_RECORDS) {
        return;
    }
    arena_release(&records->next.arena);
    records->next = (struct record_table){0};
    for (size_t i = 0; i < table->all.count; i++) {
        if (is_needed(table->all.items[i])) {
            carry_over(&records->next, table->all.items[i]);
        }
    }
    arena_release(&table->arena);
    *records = (struct records){.table = records->next};
}
