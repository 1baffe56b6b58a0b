/* We read the ads just after HTCondor has. One that the collector last heard before the cycle is
 * therefore the one that HTCondor saw; but that time is in whole seconds. So if we were prompt, an
 * ad of the cycle's own second counts as changed only if its state differs from our last look. */
#include "live/shadow.h"

static const double PROMPT = 1; /* in seconds, from the start of the cycle */

struct survey {
    struct shadow *shadow;
    struct map look;
    struct map were_free; /* the slots that HTCondor gave out unclaimed */
};

static uint64_t digest_of_state(const struct ad_view *ad) {
    static const char *const names[] = {"State",      "Activity",        "Cpus",     "Memory",
                                        "RemoteUser", "AccountingGroup", "IdleJobs", "RunningJobs"};
    uint64_t digest = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const struct name name = name_of(text_of(names[i]));
        const int32_t position = layout_find(ad->stored->layout, &name);
        const struct text value =
            position == NO_POSITION
                ? TEXT("")
                : ad_file_value_text(ad->file, stored_ad_line(ad->stored, (uint32_t)position));
        digest = hash_mix(digest, text_hash(value));
    }
    return digest | 1;
}

/* Whatever it was at our last look, HTCondor saw it as we do. */
static bool is_free_for_both(const struct survey *survey, const struct ad_view *ad, uint64_t key) {
    struct pool *pool = &survey->shadow->pool;
    return map_get(&survey->were_free, key).number &&
           text_equal(pool_string(pool, ad, NAME("State")), TEXT("Unclaimed")) &&
           !pool_integer(pool, ad, NAME("PartitionableSlot"), 0);
}

static bool may_have_changed(struct survey *survey, const struct ad_view *ad, uint64_t key) {
    struct shadow *shadow = survey->shadow;
    struct pool *pool = &shadow->pool;
    const uint64_t digest = map_at(&survey->look, key)->number = digest_of_state(ad);
    const bool has_changed =
        pool_integer(pool, ad, NAME("LastHeardFrom"), INT64_MAX) >= pool->start_time &&
        (shadow->window > PROMPT || (map_get(&pool->live->last_look, key).number != digest &&
                                     !is_free_for_both(survey, ad, key)));
    shadow->pool_has_changed |= has_changed;
    return has_changed;
}

static void keep_look(struct live *live, const struct map *look) {
    live->last_look = (struct map){.arena = &live->look_arena};
    arena_release(&live->look_arena);
    live->last_look.entries =
        arena_copy(&live->look_arena, look->entries, look->capacity * sizeof *look->entries);
    live->last_look.count = look->count;
    live->last_look.capacity = look->capacity;
}

void shadow_find_changes(struct shadow *shadow) {
    struct pool *pool = &shadow->pool;
    struct survey survey = {shadow, {.arena = &pool->arena}, {.arena = &pool->arena}};
    for (size_t i = 0; i < shadow->stock.matches.count; i++) {
        const struct stock_match *match = &shadow->stock.matches.items[i];
        if (match->was_free) {
            map_at(&survey.were_free, text_hash(match->slot))->number = true;
        }
    }
    shadow->slots.arena = &pool->arena;
    shadow->has_changed = ARENA_ARRAY(&pool->arena, bool, pool->slots.list.count);
    for (uint32_t slot = 0; slot < pool->slots.list.count; slot++) {
        const struct ad_view ad = slot_ad(pool, slot);
        const uint64_t key = text_hash(pool_string(pool, &ad, NAME("Name")));
        map_at(&shadow->slots, key)->number = (uint64_t)slot + 1;
        shadow->has_changed[slot] = may_have_changed(&survey, &ad, key);
    }
    for (size_t i = 0; i < pool->queues.count; i++) {
        const struct queue *queue = &pool->queues.items[i];
        may_have_changed(&survey, &queue->ad,
                         hash_mix(text_hash(queue->account), text_hash(queue->schedd->address)));
    }
    /* With USE_GLOBAL_JOB_PRIOS, HTCondor counts a submitter once for each priority. */
    shadow->pool_has_changed |= shadow->stock.was_disturbed ||
                                shadow->stock.slots != pool->slots.list.count ||
                                (shadow->stock.submitters != (int64_t)pool->queues.count &&
                                 !pool->live->setup.settings->global_job_priorities);
    keep_look(pool->live, &survey.look);
}
