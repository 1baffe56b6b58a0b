/* Keeping the records of slots in step with the pool. */
#include "classad/number.h"
#include "usage/state.h"

static struct text key_of(struct books *books, struct text name, struct text address) {
    books->key.size = 0;
    buffer_add(&books->key, TEXT(RESOURCE_PREFIX));
    buffer_add(&books->key, name);
    buffer_add_char(&books->key, '@');
    buffer_add(&books->key, address);
    return buffer_text(&books->key);
}

static void count_limits(struct books *books, struct text list) {
    if (!list.size) {
        return;
    }
    const uint32_t number = map_number(&books->limit_numbers, text_hash(list));
    if (number == books->limit_lists.count) {
        LIST_PUSH(&books->survey_arena, &books->limit_lists,
                  (struct limit_list){text_copy(&books->survey_arena, list), 0});
    }
    books->limit_lists.items[number].uses++;
}

static double weight_of(const struct slot_use *slot) {
    return usage_millionths(slot->weight) / 1e6;
}

static void hand_over(struct books *books, struct record *record, const struct slot_use *slot,
                      int64_t now) {
    record->tenancy = (struct tenancy){.customer = usage_customer(books->usage, slot->customer),
                                       .weight = weight_of(slot),
                                       .start = now};
    record->exists = record->has_changed = true;
}

void books_begin_survey(struct books *books) {
    records_sweep(&books->records);
    for (size_t i = 0; i < books->records.table.all.count; i++) {
        books->records.table.all.items[i]->was_seen = false;
    }
    for (size_t i = 0; i < books->usage->customers.count; i++) {
        struct customer *customer = books->usage->customers.items[i];
        customer->held_slots = customer->held_millionths = 0;
    }
    arena_rewind(&books->survey_arena, (struct arena_mark){0});
    books->limit_numbers = (struct map){.arena = &books->survey_arena};
    memset(&books->limit_lists, 0, sizeof books->limit_lists);
}

void books_survey(struct books *books, const struct slot_use *slot) {
    struct record *record = records_at(&books->records, key_of(books, slot->name, slot->address));
    struct tenancy *tenancy = &record->tenancy;
    if (!record->exists || !tenancy->customer ||
        !text_equal(tenancy->customer->name, slot->customer)) {
        hand_over(books, record, slot, books->usage->last_update);
        record->was_found = true;
    } else if (tenancy->weight != weight_of(slot)) {
        tenancy->weight = weight_of(slot);
        record->has_changed = true;
    }
    record->was_seen = true;
    usage_hold(tenancy->customer, slot->weight);
    count_limits(books, slot->limits);
}

struct text books_survey_matched(struct books *books, struct text name, struct text address) {
    struct record *record = records_find(&books->records, key_of(books, name, address));
    if (!record || !record->exists || !record->tenancy.customer) {
        return TEXT("");
    }
    record->was_seen = true;
    count_limits(books, record->tenancy.limits);
    return record->tenancy.limits.size ? record->tenancy.limits : TEXT("");
}

void books_end_survey(struct books *books, int64_t now) {
    for (size_t i = 0; i < books->records.table.all.count; i++) {
        struct record *record = books->records.table.all.items[i];
        if (record->exists && !record->was_seen && !record->is_foreign) {
            record->exists = false;
            record->has_changed = true;
        } else if (record->was_found) {
            record->tenancy.start = now;
            record->has_changed = true;
        }
        record->was_found = false;
        record->carved_matches = 0;
    }
    usage_begin_cycle(books->usage, now);
}

/* Each match of a carved slot gets a key of its own, which the next survey does not find. */
void books_match(struct books *books, const struct slot_use *match, bool is_carved, int64_t now) {
    struct record *record = records_at(&books->records, key_of(books, match->name, match->address));
    if (is_carved) {
        const uint32_t number = record->carved_matches++;
        buffer_add(&books->key, TEXT("_cp_match_"));
        buffer_add(&books->key, number < 10 ? TEXT("00") : number < 100 ? TEXT("0") : TEXT(""));
        print_integer(&books->key, number);
        record = records_at(&books->records, buffer_text(&books->key));
    }
    hand_over(books, record, match, now);
    record->tenancy.limits = records_copy(&books->records, match->limits);
    usage_book(books->usage, record->tenancy.customer, match->weight, now);
    count_limits(books, match->limits);
}
