#include "policy/group_rounds.h"

#include "base/sort.h"
#include "policy/fair_share.h"
#include "policy/quotas.h"

#include <float.h>
#include <math.h>

static double pool_size(const struct cycle *cycle) {
    return cycle->settings->use_slot_weights ? cycle->offers.pool_weight : cycle->offers.pool_slots;
}

void group_rounds_prepare(struct cycle *cycle) {
    quotas_assign(groups_root(&cycle->groups), pool_size(cycle),
                  cycle->settings->oversubscribe_quotas);
    /* A negotiator that has just started knows no quotas until its first round. */
    struct groups *groups = &cycle->groups;
    cycle->quotas_are_known = groups->have_last_quotas || cycle->settings->remote_group_attributes;
    for (size_t i = 0; !groups->have_last_quotas && i < groups->all.count; i++) {
        groups->all.items[i]->last_quota = groups->all.items[i]->quota;
    }
}

static void enrol(struct cycle *cycle, struct participant **participants, size_t count) {
    const struct groups *groups = &cycle->groups;
    for (size_t i = 0; i < count; i++) {
        const struct submitter *submitter = participants[i]->submitter;
        struct group *group = participants[i]->account->group;
        LIST_PUSH(&cycle->arena, &group->members, participants[i]);
        group->unmet += cycle->settings->use_weighted_demand
                            ? submitter->running_weight + submitter->idle_weight
                            : submitter->running_jobs + submitter->idle_jobs;
        cycle->source->methods->hold_back(cycle->source, submitter, HAGGLE_REASON_QUOTA);
    }
    for (size_t i = 0; i < groups->all.count; i++) {
        struct group *group = groups->all.items[i];
        group->usage = group->account->usage;
        group->demand = group->unmet;
        for (size_t member = 0; group->autoregroups && member < group->members.count; member++) {
            LIST_PUSH(&cycle->arena, &groups_root(groups)->members, group->members.items[member]);
        }
    }
}

static double sort_key_of(struct cycle *cycle, const struct group *group) {
    struct arena *scratch = &cycle->main->scratch;
    const struct attribute attributes[] = {
        {NAME("AccountingGroup"), expr_literal(scratch, value_string(group->name))},
        {NAME("GroupQuota"), expr_literal(scratch, value_real(group->quota))},
        {NAME("GroupResourcesAllocated"), expr_literal(scratch, value_real(group->allocated))},
        {NAME("GroupResourcesInUse"), expr_literal(scratch, value_real(group->account->usage))},
    };
    const struct overlay_ad ad = overlay_ad(NULL, attributes, COUNT_OF(attributes));
    const struct expr *expr = cycle->settings->group_sort;
    double key;
    evaluator_seed(cycle->main->evaluator, hash_mix(cycle->matcher.seed, text_hash(group->name)));
    return expr && value_as_real(
                       evaluate(cycle->main->evaluator, expr, (struct ad_pair){.my = &ad.ad}), &key)
               ? key
               : FLT_MAX;
}

static int by_sort_key(const void *first, const void *second) {
    const double a = (*(struct group *const *)first)->sort_key,
                 b = (*(struct group *const *)second)->sort_key;
    return (a > b) - (a < b);
}

static struct group **in_turn(struct cycle *cycle) {
    const struct groups *groups = &cycle->groups;
    struct arena *scratch = &cycle->main->scratch;
    struct group **order =
        arena_copy(scratch, groups->all.items, groups->all.count * sizeof(struct group *));
    for (size_t i = 0; i < groups->all.count; i++) {
        const bool goes_last = groups->any_autoregroups && !order[i]->parent;
        order[i]->sort_key = goes_last ? HUGE_VAL : sort_key_of(cycle, order[i]);
    }
    sort_stably(scratch, order, groups->all.count, sizeof(struct group *), by_sort_key);
    return order;
}

static double subtree_usage(const struct group *group) {
    double usage = 0;
    for (size_t i = 0; i < group->children.count; i++) {
        usage += subtree_usage(group->children.items[i]);
    }
    return usage + group->account->usage;
}

/* No group may take its ancestors past a quota at which they accept no surplus. */
static double within_ancestors(const struct group *group, double size) {
    double growth = size - group->usage;
    for (const struct group *above = group; above; above = above->parent) {
        if (!above->accepts_surplus) {
            const double quota = above->is_static ? above->configured_quota : above->subtree_quota;
            growth = fmin(growth, fmax(0, quota - subtree_usage(above)));
        }
    }
    return growth + group->usage;
}

/* `progress` is the part of the way from its usage to its target that the group may go now. */
static void serve_group(struct cycle *cycle, struct group *group, double progress) {
    const struct settings *settings = cycle->settings;
    if (group->allocated <= 0 || !group->members.count ||
        (group->usage >= group->allocated && !settings->consider_preemption)) {
        return;
    }
    const double target = fmax(group->allocated, group->quota), gap = target - group->usage;
    double size = gap > 0 ? group->usage + gap * progress : target;
    size = target < size ? target : size;
    size = settings->use_slot_weights ? size : floor(size);
    size = settings->strict_quotas && !isnan(size) ? within_ancestors(group, size) : size;
    /* HTCondor passes the size as an int, which is the least one if there was no gap to divide by.
     */
    size = fabs(size) < INT32_MAX ? trunc(size) : INT32_MIN;
    const bool takes_all = cycle->groups.any_autoregroups && !group->parent;
    share_pie(cycle, group->members.items, &group->members.count, takes_all ? NULL : group, size);
}

/* Returns the widest gap between a group's usage and its target. */
static double allocate(struct cycle *cycle) {
    const struct groups *groups = &cycle->groups;
    struct group *root = groups_root(groups);
    quotas_allocate(root, &cycle->main->scratch, !cycle->settings->use_slot_weights);
    if (groups->any_autoregroups) {
        root->quota = root->allocated = pool_size(cycle);
    }
    double widest = 0;
    for (size_t i = 0; i < groups->all.count; i++) {
        const struct group *group = groups->all.items[i];
        widest = fmax(widest, (groups->any_accepts_surplus ? group->allocated : group->quota) -
                                  group->usage);
    }
    return widest;
}

/* A group that left some of its allocation unused asks for no more. Returns whether any did. */
static bool revise_demand(const struct groups *groups) {
    double allocated = 0, used = 0;
    for (size_t i = 0; i < groups->all.count; i++) {
        struct group *group = groups->all.items[i];
        group->usage = group->account->usage;
        group->unmet =
            group->usage < group->allocated ? group->usage : group->unmet + group->allocated;
        allocated += group->allocated;
        used += fmin(group->usage, group->allocated);
    }
    return used < allocated;
}

static void leave_for_next_cycle(struct groups *groups, int64_t now) {
    for (size_t i = 0; i < groups->all.count; i++) {
        struct group *group = groups->all.items[i];
        group->last_quota = group->quota;
        group->last_turn = group->had_turn || group->unmet <= 0 ? (double)now : group->last_turn;
    }
    groups->have_last_quotas = true;
}

void group_rounds_run(struct cycle *cycle, struct participant **participants, size_t count) {
    enrol(cycle, participants, count);
    cycle->quotas_are_known = true;
    int64_t round = 0;
    do {
        const struct arena_mark mark = arena_mark(&cycle->main->scratch);
        const double widest_gap = allocate(cycle);
        struct group **order = in_turn(cycle);
        double step = 0;
        do {
            step = fmin(step + cycle->settings->round_robin_rate, widest_gap);
            for (size_t i = 0; i < cycle->groups.all.count; i++) {
                serve_group(cycle, order[i], step / widest_gap);
            }
        } while (step < widest_gap);
        arena_rewind(&cycle->main->scratch, mark);
    } while (revise_demand(&cycle->groups) && ++round < cycle->settings->allocation_rounds);
    leave_for_next_cycle(&cycle->groups, cycle->world.now);
}
