#include "policy/quotas.h"

#include <math.h>

void quotas_assign(struct group *group, double total, bool oversubscribe) {
    if (total <= 0) {
        return;
    }
    double fixed = 0, fractions = 0;
    for (size_t i = 0; i < group->children.count; i++) {
        const struct group *child = group->children.items[i];
        *(child->is_static ? &fixed : &fractions) += child->configured_quota;
    }
    const double for_fixed = oversubscribe ? fixed : fmin(fixed, total);
    const double fixed_scale = fixed > 0 ? for_fixed / fixed : 0;
    const double fraction_scale = fmax(0, total - for_fixed) / fmax(fractions, 1);
    double handed_down = 0;
    for (size_t i = 0; i < group->children.count; i++) {
        struct group *child = group->children.items[i];
        const double quota =
            child->configured_quota * (child->is_static ? fixed_scale : fraction_scale);
        quotas_assign(child, quota, oversubscribe);
        handed_down += quota;
    }
    group->subtree_quota = total;
    group->quota = oversubscribe && group->parent ? total : fmax(0, total - handed_down);
}

/* A child with its subtree, or the group's own members, in line for what the group has to give. */
struct claimant {
    struct group *group;
    double weight, wants, last_turn, gets;
};

struct division {
    struct claimant *claimants;
    size_t count;
    double spare, wanted;
};

typedef void division_rule(struct division *division, struct arena *scratch);

static void grant(struct claimant *claimant, double amount) {
    claimant->gets += amount;
    claimant->wants -= amount;
}

/* Shares out in proportion, again and again while someone's demand leaves some over. */
static void fill_up(struct division *division, bool by_weight) {
    while (division->spare > 0) {
        double weights = 0, granted = 0;
        for (size_t i = 0; i < division->count; i++) {
            const struct claimant *claimant = &division->claimants[i];
            weights += claimant->wants > 0 ? (by_weight ? claimant->weight : 1) : 0;
        }
        if (weights <= 0) {
            return;
        }
        bool someone_is_full = false;
        for (size_t i = 0; i < division->count; i++) {
            struct claimant *claimant = &division->claimants[i];
            if (claimant->wants > 0) {
                const double share =
                    division->spare * ((by_weight ? claimant->weight : 1) / weights);
                const double amount = fmin(share, claimant->wants);
                someone_is_full |= share > amount;
                granted += amount;
                grant(claimant, amount);
            }
        }
        division->wanted -= granted;
        division->spare = someone_is_full ? fmax(0, division->spare - granted) : 0;
    }
}

static void divide_in_proportion(struct division *division, struct arena *scratch) {
    (void)scratch;
    if (division->spare < division->wanted) {
        fill_up(division, true);
        fill_up(division, false); /* for those without a quota */
        return;
    }
    for (size_t i = 0; i < division->count; i++) {
        grant(&division->claimants[i], division->claimants[i].wants);
    }
    division->spare -= division->wanted;
    division->wanted = 0;
}

static bool has_earlier_turn(const struct claimant *a, const struct claimant *b) {
    if (a->last_turn != b->last_turn) {
        return a->last_turn < b->last_turn;
    }
    return a->weight != b->weight ? a->weight > b->weight : a->wants > b->wants;
}

static void divide_in_turn(struct division *division, struct arena *scratch) {
    struct claimant **line = ARENA_ARRAY(scratch, struct claimant *, division->count);
    double waiting = 0;
    for (size_t i = 0; i < division->count; i++) {
        struct claimant *claimant = &division->claimants[i];
        size_t at = i;
        for (; at > 0 && has_earlier_turn(claimant, line[at - 1]); at--) {
            line[at] = line[at - 1];
        }
        line[at] = claimant;
        waiting += claimant->wants > 0;
    }
    division->wanted = floor(division->wanted);
    for (double granted = 1; granted >= 1 && division->spare >= 1 && division->wanted > 0;) {
        const double portion = fmax(1, floor(division->spare / waiting));
        granted = waiting = 0;
        for (size_t i = 0; i < division->count && (granted == 0 || division->spare >= portion);
             i++) {
            const double amount = fmin(line[i]->wants, portion);
            line[i]->group->had_turn |= amount > 0;
            grant(line[i], amount);
            granted += amount;
            division->spare -= amount;
            division->wanted -= amount;
            waiting += line[i]->wants > 0;
        }
    }
}

/* Hands `spare` down the subtree, and returns what nobody in it wanted. */
static double divide(struct group *group, double spare, division_rule *rule,
                     struct arena *scratch) {
    if (spare <= 0 || group->subtree_unmet <= 0) {
        return fmax(spare, 0);
    }
    const size_t children = group->children.count;
    struct division division = {ARENA_ARRAY(scratch, struct claimant, children + 1), children + 1,
                                spare, group->subtree_unmet};
    for (size_t i = 0; i < children; i++) {
        struct group *child = group->children.items[i];
        division.claimants[i] = (struct claimant){
            child, child->subtree_quota, child->accepts_surplus ? fmax(0, child->subtree_unmet) : 0,
            child->subtree_last_turn, 0};
    }
    struct claimant *members = &division.claimants[children];
    *members = (struct claimant){group, group->quota, fmax(0, group->unmet), group->last_turn, 0};
    rule(&division, scratch);
    for (size_t i = 0; i < children; i++) {
        divide(division.claimants[i].group, division.claimants[i].gets, rule, scratch);
    }
    group->allocated += members->gets;
    group->unmet -= members->gets;
    group->subtree_unmet = division.wanted;
    return division.spare;
}

/* Settles a group's own allocation, and returns what that leaves spare. */
typedef double own_rule(struct group *group);

static double take_quota(struct group *group) {
    group->had_turn = false;
    group->allocated = fmin(group->unmet, group->quota);
    group->unmet -= group->allocated;
    return group->quota - group->allocated;
}

static double give_up_fraction(struct group *group) {
    const double fraction = group->allocated - floor(group->allocated);
    group->allocated = floor(group->allocated);
    group->unmet = floor(0.5 + (group->unmet + fraction));
    return fraction;
}

/* From the leaves up, so that what is spare goes to the nearest relatives first. */
static double settle(struct group *group, own_rule *own, division_rule *rule,
                     struct arena *scratch) {
    double spare = own(group);
    group->subtree_unmet = group->unmet;
    group->subtree_last_turn = group->unmet > 0 ? group->last_turn : HUGE_VAL;
    for (size_t i = 0; i < group->children.count; i++) {
        struct group *child = group->children.items[i];
        spare += settle(child, own, rule, scratch);
        if (child->accepts_surplus && child->subtree_unmet > 0) {
            group->subtree_last_turn = fmin(group->subtree_last_turn, child->subtree_last_turn);
        }
        group->subtree_unmet += child->accepts_surplus ? child->subtree_unmet : 0;
    }
    return group->children.count ? divide(group, spare, rule, scratch) : spare;
}

void quotas_allocate(struct group *root, struct arena *scratch, bool whole_slots) {
    const struct arena_mark mark = arena_mark(scratch);
    settle(root, take_quota, divide_in_proportion, scratch);
    if (whole_slots) {
        settle(root, give_up_fraction, divide_in_turn, scratch);
    }
    arena_rewind(scratch, mark);
}
