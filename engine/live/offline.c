#include "live/offline.h"

#include "base/clock.h"
#include "ingest/old_syntax.h"
#include "live/collectors.h"
#include "wire/ads.h"

struct offline_slot {
    struct ad_view ad;
    int64_t jobs;
    struct text_buffer requests; /* the items of OfflineMatches */
};

void offline_note(struct offline_matches *matches, const struct match *match) {
    struct pool *pool = matches->pool;
    const struct ad_view ad = slot_ad(pool, match->slot);
    if (!pool_integer(pool, &ad, NAME("Offline"), 0)) {
        return;
    }
    matches->by_slot.arena = &pool->arena;
    union map_value *entry = map_at(&matches->by_slot, match->slot);
    if (!entry->pointer) {
        struct offline_slot *slot = entry->pointer = ARENA_NEW(&pool->arena, struct offline_slot);
        *slot = (struct offline_slot){.ad = ad, .requests.arena = &pool->arena};
        LIST_PUSH(&pool->arena, &matches->slots, slot);
    }
    struct offline_slot *slot = entry->pointer;
    const struct request_ad *request = ad_of_request(match->request);
    slot->jobs += match->request->jobs;
    buffer_format(&slot->requests, "%s[ Scheduler = ", slot->requests.size ? ", " : "");
    write_string(&slot->requests, request->queue->schedd->address);
    buffer_format(&slot->requests, "; AutoclusterID = %lld; RequestCount = %u ]",
                  (long long)request->autocluster, match->request->jobs);
}

typedef LIST(struct wire_ad) update_list;

static struct wire_ad *add_update(struct pool *pool, update_list *updates,
                                  const struct offline_slot *slot, struct text name) {
    LIST_PUSH(&pool->arena, updates, (struct wire_ad){.arena = &pool->arena});
    struct wire_ad *ad = &updates->items[updates->count - 1];
    const struct text address = pool_string(pool, &slot->ad, NAME("StartdIpAddr"));
    wire_ad_add_string(ad, "Name", name);
    if (address.data) {
        wire_ad_add_string(ad, "StartdIpAddr", address);
    }
    return ad;
}

/* `slot1@host` for `slot7@host`. It gathers the times of all the machine's slots. */
static struct text primary_name(struct pool *pool, const struct offline_slot *slot) {
    const struct text stated = pool_string(pool, &slot->ad, NAME("OfflinePrimarySlotName"));
    const char *name = text_copy(&pool->arena, pool_string(pool, &slot->ad, NAME("Name"))).data;
    const char *at = strchr(name, '@');
    const size_t prefix = strcspn(name, "0123456789");
    return stated.data || !at || name + prefix >= at
               ? stated
               : text_format(&pool->arena, "%.*s1%s", (int)prefix, name, at);
}

static void list_updates(struct pool *pool, update_list *updates, struct offline_slot *slot) {
    struct wire_ad *ad =
        add_update(pool, updates, slot, pool_string(pool, &slot->ad, NAME("Name")));
    wire_ad_add_integer(ad, "MachineLastMatchTime", pool->start_time);
    wire_ad_add_integer(ad, "MachineMatchCount", slot->jobs);
    wire_ad_add(ad, "OfflineMatches",
                text_format(&pool->arena, "{ %s }", buffer_text(&slot->requests).data));
    const struct text primary = primary_name(pool, slot);
    const int64_t id = pool_integer(pool, &slot->ad, NAME("SlotID"), -1);
    if (primary.size && id >= 0) {
        const char *name =
            text_format(&pool->arena, "slot%lld_MachineLastMatchTime", (long long)id).data;
        wire_ad_add_integer(add_update(pool, updates, slot, primary), name, pool->start_time);
    }
}

static bool send_updates(struct pool *pool, const struct collector *collector,
                         const update_list *updates, haggle_error *error) {
    if (!pool_call(pool, MERGE_STARTD_AD, collector->address, error)) {
        return false;
    }
    for (size_t i = 0; i < updates->count; i++) {
        if (i) {
            wire_put_int(pool->query, MERGE_STARTD_AD);
        }
        wire_put_ad(pool->query, &updates->items[i]);
        wire_send(pool->query);
    }
    return pool_hang_up(pool, error);
}

void offline_report(const struct offline_matches *matches) {
    struct pool *pool = matches->pool;
    update_list updates = {0};
    for (size_t i = 0; i < matches->slots.count; i++) {
        list_updates(pool, &updates, matches->slots.items[i]);
    }
    for (size_t i = 0; updates.count && i < pool->live->setup.collectors.count; i++) {
        const struct collector *collector = &pool->live->setup.collectors.items[i];
        haggle_error error;
        if (collector->avoided_until < clock_seconds() &&
            !send_updates(pool, collector, &updates, &error)) {
            live_log(pool->live, LIVE_ALWAYS,
                     "Couldn't tell the collector %s of matches with offline slots: %s",
                     collector->address.data, error.message);
        }
    }
}
