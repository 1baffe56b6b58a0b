/* Without a consumption policy the negotiator hands out a partitionable slot once a cycle. Either
 * the schedd fills the rest, heedless of quotas, or nobody does. */
#include "doctor/checks.h"

#include "policy/groups.h"

static const char leftovers_knob[] = "CLAIM_PARTITIONABLE_LEFTOVERS";

static bool is_handed_out_whole(const struct examined_slot *slot) {
    return slot_is_divisible(slot) && !slot->has_consumption_policy;
}

bool check_one_job_a_cycle(struct exam *exam, struct draft *draft) {
    bool claims_leftovers;
    if (!config_boolean(exam->snapshot->config, leftovers_knob, true, &claims_leftovers,
                        exam->error)) {
        return false;
    }
    if (claims_leftovers) {
        return true;
    }
    exam_cite_knob(exam, draft, leftovers_knob);
    if (!draft->evidence.count) {
        exam_cite_knob(exam, draft, "NEGOTIATOR_USE_SLOT_WEIGHTS"); /* its default */
    }
    for (size_t i = 0; i < exam->slot_count; i++) {
        const struct examined_slot *slot = &exam->slots[i];
        if (is_handed_out_whole(slot)) {
            draft->count++;
            draft_cite(draft, origin_in_ad(&slot->view, NULL),
                       "%s needs %.10g cycles to fill with 1-CPU jobs", exam_slot_label(exam, slot),
                       slot->whole[SIZE_CPUS]);
        }
    }
    buffer_add(&draft->summary, TEXT("Partitionable slots gain one job a cycle: schedds do not "
                                     "claim leftovers, and the slots have no consumption policy."));
    buffer_add(&draft->remedy,
               TEXT("Set `CONSUMPTION_POLICY = true` on the execute hosts, so that the negotiator "
                    "fills them. `CLAIM_PARTITIONABLE_LEFTOVERS = true` on the access points does "
                    "as well, but lets groups overrun their quotas."));
    return true;
}

/* In slot weight, with that of the subgroups. */
struct demand {
    double running, idle;
};

static struct demand *demand_of(struct map *demands, const struct group *group) {
    union map_value *entry = map_at(demands, (uintptr_t)group);
    if (!entry->pointer) {
        entry->pointer = ARENA_NEW(demands->arena, struct demand);
    }
    return entry->pointer;
}

static void add_demands(const struct source *source, const struct groups *groups,
                        struct map *demands) {
    for (size_t i = 0; i < source->submitter_count; i++) {
        const struct submitter *submitter = &source->submitters[i];
        for (const struct group *group = group_of_submitter(groups, submitter->name); group;
             group = group->parent) {
            struct demand *demand = demand_of(demands, group);
            demand->running += submitter->running_weight;
            demand->idle += submitter->idle_weight;
        }
    }
}

/* The most that the group can be given: the negotiator may scale quotas down, but never up. */
static double nominal_quota(const struct group *group, double pool_weight) {
    return !group->parent     ? pool_weight
           : group->is_static ? group->configured_quota
                              : group->configured_quota * nominal_quota(group->parent, pool_weight);
}

static void audit_group(struct exam *exam, struct draft *draft, const struct group *group,
                        const struct demand *demand, double pool_weight) {
    const double quota = nominal_quota(group, pool_weight);
    /* With no quota a group gets no match to start from; with the whole pool, it has no more. */
    if (group->accepts_surplus || group->autoregroups || quota <= 0 || quota >= pool_weight ||
        demand->running + demand->idle <= quota) {
        return;
    }
    const struct text knob =
        text_format(&exam->scratch, "GROUP_QUOTA_%s%.*s", group->is_static ? "" : "DYNAMIC_",
                    TEXT_ARGS(group->name));
    struct config_value value = {0};
    config_get(exam->snapshot->config, knob.data, &value, NULL);
    draft->count++;
    draft_cite(draft, (struct origin){value.file, value.line},
               "%s allows a weight of %.10g; the group runs %.10g and waits for %.10g more",
               knob.data, quota, demand->running, demand->idle);
}

bool check_quota_overrun(struct exam *exam, struct draft *draft) {
    struct config *config = exam->snapshot->config;
    struct groups groups;
    bool claims_leftovers, has_leftovers = false;
    if (!config_boolean(config, leftovers_knob, true, &claims_leftovers, exam->error) ||
        !groups_read(&groups, &exam->scratch, config, exam->error)) {
        return false;
    }
    if (!claims_leftovers || !groups_are_used(&groups)) {
        return true;
    }
    double pool_weight = 0;
    for (size_t i = 0; i < exam->slot_count; i++) {
        has_leftovers |= is_handed_out_whole(&exam->slots[i]);
        pool_weight += charged_weight(exam, &exam->slots[i].view.ad);
    }
    struct map demands = {.arena = &exam->scratch};
    add_demands(&exam->snapshot->source, &groups, &demands);
    for (size_t i = 1; has_leftovers && i < groups.all.count; i++) {
        const struct group *group = groups.all.items[i];
        audit_group(exam, draft, group, demand_of(&demands, group), pool_weight);
    }
    buffer_add(&draft->summary,
               TEXT("Groups that may not take surplus want more than their quota, and can get it: "
                    "after one match the schedd fills the rest of a partitionable slot, and "
                    "checks no quota."));
    buffer_add(
        &draft->remedy,
        TEXT("Set `CLAIM_PARTITIONABLE_LEFTOVERS = false` on the access points. So that "
             "hosts still gain more than one job a cycle, set `CONSUMPTION_POLICY = true` on "
             "the execute hosts."));
    return true;
}
