#include "explain/newcomer.h"

#include "base/error.h"
#include "explain/case.h"
#include "match/term.h"

static bool read_slots(struct newcomer *newcomer, const char *path, struct file_ads *slots,
                       haggle_error *error) {
    haggle_snapshot *pool = &newcomer->pool;
    newcomer->file =
        ad_file_read(path,
                     &(struct read_options){
                         .workers = pool->threads, .simd = pool->summary.simd, .strict = true},
                     error);
    if (!newcomer->file) {
        return false;
    }
    const size_t count = ad_file_count(newcomer->file);
    const struct stored_ad **ads = ARENA_ARRAY(&pool->arena, const struct stored_ad *, count);
    const struct name needed[] = {NAME("Name"), NAME("Requirements")};
    for (size_t i = 0; i < count; i++) {
        ads[i] = &ad_file_ads(newcomer->file)[i];
        for (size_t j = 0; j < COUNT_OF(needed); j++) {
            if (layout_find(ads[i]->layout, &needed[j]) == NO_POSITION) {
                return fail(error, path, ads[i]->first_line, "a slot's ad needs %s",
                            needed[j].text.data);
            }
        }
    }
    file_ads_init(slots, &pool->arena, newcomer->file, ads, (uint32_t)count);
    return count || fail(error, path, 0, "there is no slot's ad in this file");
}

/* The host may look at attributes of jobs that no slot did, so they are grouped again. */
static bool join_pool(struct newcomer *newcomer, const struct file_ads *slots,
                      haggle_error *error) {
    haggle_snapshot *pool = &newcomer->pool;
    struct loader *loader = &pool->loaders[0];
    struct pool_view *view = ARENA_NEW(&pool->arena, struct pool_view);
    struct name_set names = {.seen.arena = &pool->arena};
    pool_view_init(view, &pool->arena);
    for (uint32_t slot = 0; slot < pool->slots.list.count; slot++) {
        pool_view_add(view, slot_as_it_is(&newcomer->hosts, slot));
    }
    for (size_t i = 0; i < pool->significant.names.count; i++) {
        name_set_add(&names, &pool->significant.names.items[i]);
    }
    for (uint32_t slot = 0; slot < slots->list.count; slot++) {
        const struct listed_ad ad = listed_ad(&slots->list, 0, slot);
        pool_view_add(view, (struct view_entry){.list = &slots->list, .index = slot});
        significant_add_slot(&names, loader->evaluator, &loader->scratch, &pool->settings, &ad.ad,
                             false);
    }
    if (!significant_finish(&names, loader->evaluator, &pool->settings, error)) {
        return false;
    }
    pool->significant = names;
    pool->source.slots = &view->list;
    pool->source.submitter_count = pool->source.autocluster_count = 0;
    return build_queues(pool, error);
}

/* The slot, less what the job requests; NULL if that is more than there is, or nothing at all. */
static const struct ad *after_job(struct newcomer *newcomer, const struct ad *original,
                                  const struct ad *slot, const struct ad *job) {
    struct arena *arena = &newcomer->pool.arena;
    const text_list *resources = resources_of(&newcomer->hosts, slot);
    struct attribute *left = ARENA_ARRAY(arena, struct attribute, resources->count);
    bool takes_some = false;
    for (size_t i = 0; i < resources->count; i++) {
        const struct name name = name_of(resources->items[i]),
                          request =
                              name_of(text_format(arena, "Request%s", resources->items[i].data));
        double there = 0, wanted = 0;
        value_as_real(ad_value(&newcomer->hosts, slot, name), &there);
        value_as_real(evaluate_attribute(newcomer->pool.loaders[0].evaluator, &request,
                                         (struct ad_pair){job, slot, false}),
                      &wanted);
        if (wanted > there) {
            return NULL;
        }
        takes_some |= wanted > 0;
        left[i] = (struct attribute){name, expr_literal(arena, whole_if_possible(there - wanted))};
    }
    const struct overlay_ad rest = overlay_ad(original, left, resources->count);
    return takes_some ? arena_copy(arena, &rest, sizeof rest) : NULL;
}

static void place(struct newcomer *newcomer, const struct match *match,
                  const struct request *request, uint32_t job, bool in_leftovers) {
    const struct listed_ad slot = listed_ad(newcomer->pool.source.slots, 0, match->slot);
    const struct value name = ad_value(&newcomer->hosts, &slot.ad, NAME("Name"));
    struct arena *arena = &newcomer->pool.arena;
    LIST_PUSH(
        arena, &newcomer->placements,
        (struct placement){match->submitter, &newcomer->pool.jobs_of_request[request->index][job],
                           name.type == VALUE_STRING ? text_copy(arena, name.string) : TEXT(""),
                           in_leftovers});
}

/* A schedd fills a partitionable slot that it was given with the same submitter's jobs, in order.
 */
static void fill_leftovers(struct newcomer *newcomer, const struct match *match) {
    const struct listed_ad slot = listed_ad(newcomer->pool.source.slots, 0, match->slot);
    if (match->kind != HAGGLE_MATCH_FREE ||
        !value_is_true(ad_value(&newcomer->hosts, &slot.ad, newcomer->hosts.partitionable))) {
        return;
    }
    const struct ad *left = after_job(newcomer, &slot.ad, &slot.ad, match->request->ad), *less;
    for (size_t i = 0; left && i < match->submitter->request_count; i++) {
        const struct request *request = &match->submitter->requests[i];
        uint32_t *started = &newcomer->trial.ledger.outcomes[request->index].matched;
        while (*started < request->jobs && accept_each_other(&newcomer->hosts, request->ad, left) &&
               (less = after_job(newcomer, &slot.ad, left, request->ad))) {
            place(newcomer, match, request, (*started)++, true);
            left = less;
        }
    }
}

static void count_able(struct newcomer *newcomer, const struct ad_list *slots) {
    const struct source *source = &newcomer->pool.source;
    for (const struct submitter *submitter = source->submitters;
         submitter < source->submitters + source->submitter_count; submitter++) {
        for (size_t i = 0; i < submitter->request_count; i++) {
            bool fits = false;
            for (uint32_t slot = 0; !fits && slot < slots->count; slot++) {
                const struct listed_ad ad = listed_ad(slots, 0, slot);
                fits = accept_each_other(&newcomer->hosts, submitter->requests[i].ad, &ad.ad);
            }
            newcomer->able += fits ? submitter->requests[i].jobs : 0;
        }
    }
}

bool newcomer_run(struct newcomer *newcomer, haggle_snapshot *snapshot, const char *path,
                  haggle_error *error) {
    haggle_snapshot *pool = &newcomer->pool;
    *pool = *snapshot;
    pool->arena = (struct arena){0};
    hosts_init(&newcomer->hosts, pool, &pool->arena);
    struct file_ads *slots = ARENA_NEW(&pool->arena, struct file_ads);
    if (!read_slots(newcomer, path, slots, error) || !join_pool(newcomer, slots, error) ||
        !trial_run(&newcomer->trial, pool, error)) {
        return false;
    }
    for (size_t i = 0; i < newcomer->trial.ledger.matches.count; i++) {
        const struct match *match = &newcomer->trial.ledger.matches.items[i];
        if (match->slot >= pool->slots.list.count) {
            place(newcomer, match, match->request, match->job, false);
            fill_leftovers(newcomer, match);
        }
    }
    count_able(newcomer, &slots->list);
    return true;
}

void newcomer_release(struct newcomer *newcomer) {
    trial_release(&newcomer->trial);
    arena_release(&newcomer->pool.arena);
    ad_file_destroy(newcomer->file);
}
