/* Telling ties, changes in the pool and faults apart. */
#include "live/shadow.h"

static uint64_t key_of(const void *request, uint32_t job) {
    return hash_mix((uintptr_t)request, job);
}

void picks_add(struct picks *picks, struct arena *arena, struct pick pick) {
    picks->places.arena = arena;
    LIST_PUSH(arena, &picks->in_order, pick);
    map_at(&picks->places, key_of(pick.request, pick.job))->number = picks->in_order.count;
}

const struct pick *picks_find(const struct picks *picks, const void *request, uint32_t job) {
    const uint64_t place = map_get(&picks->places, key_of(request, job)).number;
    return place ? &picks->in_order.items[place - 1] : NULL;
}

/* NULL stands for a job that stays idle. */
static bool same_slot(const struct pick *a, const struct pick *b) {
    return a && b ? text_equal(a->slot_name, b->slot_name) : a == b;
}

static const struct pick *counterpart(const struct picks *picks, const struct pick *pick) {
    return picks_find(picks, pick->request, pick->job);
}

bool picks_agree(const struct picks *a, const struct picks *b) {
    bool agree = a->in_order.count == b->in_order.count;
    for (size_t i = 0; agree && i < a->in_order.count; i++) {
        agree = same_slot(&a->in_order.items[i], counterpart(b, &a->in_order.items[i]));
    }
    return agree;
}

static bool rests_on_change(const struct shadow *shadow, const struct pick *pick) {
    return pick &&
           (pick->is_of_lost_job || pick->slot == NO_SLOT || shadow->has_changed[pick->slot]);
}

/* The first of one side's matches that the other side does not have, or NULL. */
static const struct pick *first_unshared(const struct picks *own, const struct picks *other) {
    for (size_t i = 0; i < own->in_order.count; i++) {
        if (!same_slot(&own->in_order.items[i], counterpart(other, &own->in_order.items[i]))) {
            return &own->in_order.items[i];
        }
    }
    return NULL;
}

/* One different match alters what is left for all later jobs, so the first decides for them too. If
 * both sides were at the same job, only its slots can be the cause; else the shares can, and those
 * depend on the whole pool. */
static bool change_explains_the_rest(const struct shadow *shadow) {
    const struct picks *ours = &shadow->ours[TRIAL_CHANGES];
    const struct pick *their = first_unshared(&shadow->theirs, ours),
                      *our = first_unshared(ours, &shadow->theirs);
    const bool same_job = their && our && their->request == our->request && their->job == our->job;
    return rests_on_change(shadow, their) || rests_on_change(shadow, our) ||
           (!same_job && shadow->pool_has_changed);
}

static struct text job_of(struct arena *arena, const struct pick *pick) {
    return text_format(arena, "job %u of request %lld.%lld of %.*s", pick->job + 1,
                       (long long)pick->cluster, (long long)pick->proc, TEXT_ARGS(pick->account));
}

static void judge(struct shadow *shadow, const struct pick *job, bool is_explained) {
    const struct pick *their = counterpart(&shadow->theirs, job),
                      *our = counterpart(&shadow->ours[TRIAL_OWN], job);
    if (same_slot(their, our)) {
        return;
    }
    struct shadow_report *report = shadow->report;
    const bool is_tie = same_slot(their, counterpart(&shadow->ours[TRIAL_TIES], job));
    const bool is_change =
        is_explained || same_slot(their, counterpart(&shadow->ours[TRIAL_CHANGES], job));
    ++*(is_tie ? &report->ties : is_change ? &report->changes : &report->faults);
    live_log(shadow->pool.live, LIVE_SHADOW, "  %s: %s: HTCondor %.*s, haggle %.*s",
             is_tie      ? "tie"
             : is_change ? "change"
                         : "FAULT",
             job_of(&shadow->pool.arena, job).data,
             TEXT_ARGS(their ? their->slot_name : TEXT("no slot")),
             TEXT_ARGS(our ? our->slot_name : TEXT("no slot")));
}

void shadow_judge(struct shadow *shadow) {
    const struct picks *ours = &shadow->ours[TRIAL_OWN];
    for (size_t i = 0; i < ours->in_order.count; i++) {
        const struct pick *pick = &ours->in_order.items[i];
        live_log(shadow->pool.live, LIVE_SHADOW, "  would match: %s: %.*s",
                 job_of(&shadow->pool.arena, pick).data, TEXT_ARGS(pick->slot_name));
    }
    const bool is_explained = change_explains_the_rest(shadow);
    for (size_t i = 0; i < shadow->theirs.in_order.count; i++) {
        judge(shadow, &shadow->theirs.in_order.items[i], is_explained);
    }
    for (size_t i = 0; i < ours->in_order.count; i++) {
        if (!counterpart(&shadow->theirs, &ours->in_order.items[i])) {
            judge(shadow, &ours->in_order.items[i], is_explained);
        }
    }
}
