#include "policy/fair_share.h"

#include "base/sort.h"
#include "policy/job_priorities.h"
#include "policy/look_ahead.h"
#include "policy/turn.h"

#include <float.h>
#include <math.h>

struct pie {
    struct cycle *cycle;
    struct participant **participants;
    size_t count;
    const struct group *group;
    double quota;
    bool is_floor_round;

    /* Of the present spin. */
    double worst_priority, normaliser, group_usage, left;
};

static bool group_is_full(const struct pie *pie) {
    return pie->group && pie->group->account->usage >= pie->quota;
}

static double fraction_of(const struct pie *pie, const struct account *account) {
    return pie->worst_priority / (account->priority * pie->normaliser);
}

static double size_of(const struct pie *pie) {
    return fmin(pie->cycle->offers.pool_weight, pie->quota);
}

static struct share share_of(const struct pie *pie, const struct account *account) {
    const struct settings *settings = pie->cycle->settings;
    const double fraction = fraction_of(pie, account), size = size_of(pie);
    struct share share = {.limit = settings->ignore_user_priorities
                                       ? DBL_MAX
                                       : fmax(0, fraction * size - account->usage)};
    share.unoccupied_limit = share.limit;
    if (pie->group) { /* HTCondor works this out in single precision */
        const float room = (float)pie->quota - (float)pie->group_usage;
        share.unoccupied_limit = fmin(share.limit, fmaxf(0, room));
    }
    if (!settings->consider_preemption) {
        share.limit = share.unoccupied_limit;
    }
    const double below_ceiling = fmin(fmax(0, account->ceiling - trunc(account->usage)), INT32_MAX);
    share.headroom = account->ceiling < 0 ? INT32_MAX : (int32_t)below_ceiling;
    return share;
}

static void drop_those_without_idle_jobs(struct pie *pie) {
    size_t kept = 0;
    for (size_t i = 0; i < pie->count; i++) {
        if (pie->participants[i]->submitter->idle_jobs) {
            pie->participants[kept++] = pie->participants[i];
        }
    }
    pie->count = kept;
}

/* False if there is nothing to hand out. */
static bool cut_pie(struct pie *pie, bool is_first_spin) {
    const bool may_preempt = pie->cycle->settings->consider_preemption;
    pie->cycle->spins++;
    if (group_is_full(pie) && !(is_first_spin && may_preempt)) {
        return false;
    }
    /* The list left out what the last share could not afford. */
    pie->cycle->kept.participant = NULL;
    pie->group_usage = pie->group ? pie->group->account->usage : 0;
    if (!may_preempt) {
        drop_those_without_idle_jobs(pie);
    }
    pie->worst_priority = DBL_MIN;
    pie->normaliser = pie->left = 0;
    for (size_t i = 0; i < pie->count; i++) {
        pie->worst_priority = fmax(pie->worst_priority, pie->participants[i]->account->priority);
    }
    for (size_t i = 0; i < pie->count; i++) {
        struct account *account = pie->participants[i]->account;
        if (account->last_counted != pie->cycle->spins) { /* once, on however many schedds */
            account->last_counted = pie->cycle->spins;
            pie->normaliser += pie->worst_priority / account->priority;
        }
    }
    for (size_t i = 0; i < pie->count; i++) {
        struct participant *participant = pie->participants[i];
        const double usage = participant->account->usage,
                     limit = share_of(pie, participant->account).limit;
        participant->starvation = usage + limit > 0 ? usage / (usage + limit) : FLT_MAX;
        pie->left += limit;
    }
    return may_preempt || pie->left > 0;
}

static int compare_numbers(double a, double b) {
    return (a > b) - (a < b);
}

static int by_entitlement(const void *first, const void *second) {
    const struct participant *a = *(struct participant *const *)first,
                             *b = *(struct participant *const *)second;
    int order = compare_numbers(a->account->priority, b->account->priority);
    order = order ? order : compare_numbers(b->job_priority, a->job_priority);
    order = order ? order : compare_numbers(a->starvation, b->starvation);
    return order ? order : compare_numbers(a->submitter->tie_break, b->submitter->tie_break);
}

/* Returns whether the participant stays for the next spin. */
static bool serve(struct pie *pie, const struct participant *participant, bool is_first_spin) {
    struct cycle *cycle = pie->cycle;
    const double least_weight = cycle->offers.least_weight;
    struct share share = share_of(pie, participant->account);
    if (is_first_spin) {
        participant->account->share = fraction_of(pie, participant->account);
        participant->account->share_weight = participant->account->share * size_of(pie);
    }
    if (pie->is_floor_round) {
        share.limit = fmin(share.limit, participant->account->floor);
    }
    share.limit = fmin(share.limit, pie->left);
    share.may_exceed_for_rank = is_first_spin && cycle->settings->consider_preemption;
    if (!participant->submitter->idle_jobs) {
        return false;
    }
    if (!is_first_spin && share.limit < least_weight) {
        return true;
    }
    if (share.headroom == 0 || share.headroom < least_weight) {
        cycle->source->methods->hold_back(cycle->source, participant->submitter,
                                          HAGGLE_REASON_CEILING);
        return false;
    }
    return take_turn(cycle, participant, &share, &pie->left);
}

/* Returns whether anything came of it. */
static bool spin(struct pie *pie, bool is_first) {
    const double was_left = pie->left;
    const size_t were_present = pie->count;
    const bool heeds_quota = !(is_first && pie->cycle->settings->consider_preemption);
    size_t kept = 0;
    for (size_t i = 0; i < pie->count; i++) {
        if ((heeds_quota && group_is_full(pie)) || serve(pie, pie->participants[i], is_first)) {
            pie->participants[kept++] = pie->participants[i];
        }
    }
    pie->count = kept;
    return pie->left < was_left || kept < were_present;
}

static void spin_until_done(void *argument) {
    struct pie *pie = argument;
    for (bool is_first = true; spin(pie, is_first); is_first = false) {
        if (pie->is_floor_round || !pie->count || !pie->cycle->offers.available_count ||
            !cut_pie(pie, false)) {
            return;
        }
    }
}

static void negotiate(struct pie *pie) {
    pie->cycle->pies++;
    if (cut_pie(pie, true)) {
        sort_stably(&pie->cycle->main->scratch, pie->participants, pie->count,
                    sizeof(struct participant *), by_entitlement);
        if (pie->cycle->settings->global_job_priorities) {
            pie->count = job_priorities_join(pie->participants, pie->count);
        }
        look_ahead_during(pie->cycle, pie->participants, pie->count, spin_until_done, pie);
    }
}

void share_pie(struct cycle *cycle, struct participant **participants, size_t *count,
               const struct group *group, double quota) {
    struct pie pie = {.cycle = cycle,
                      .participants = participants,
                      .count = *count,
                      .group = group,
                      .quota = quota};
    const struct arena_mark mark = arena_mark(&cycle->main->scratch);
    struct pie floor_round = pie;
    floor_round.participants = ARENA_ARRAY(&cycle->main->scratch, struct participant *, *count);
    floor_round.count = 0;
    floor_round.is_floor_round = true;
    for (size_t i = 0; i < *count; i++) {
        const struct account *account = participants[i]->account;
        if (account->floor > 0 && account->usage < account->floor) {
            floor_round.participants[floor_round.count++] = participants[i];
        }
    }
    cycle->negotiating_group = group ? group : groups_root(&cycle->groups);
    if (floor_round.count) {
        negotiate(&floor_round);
    }
    arena_rewind(&cycle->main->scratch, mark);
    negotiate(&pie);
    *count = pie.count;
}
