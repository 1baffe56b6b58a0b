#include "sim/periodic.h"

#include "policy/vocabulary.h"
#include "sim/jobs.h"
#include "sim/outlook.h"
#include "sim/schedd.h"

struct periodic_rule {
    const struct expr *condition;
    struct name attribute; /* without which it cannot hold; empty for a rule of the schedd's */
    enum periodic_action action;
    uint32_t hold_code;
};

/* In the order of HTCondor's UserPolicy::AnalyzePolicy. The schedd's rules for an action follow
 * the job's own. */
static const struct {
    const char *attribute, *condition;
    enum periodic_action action;
    uint32_t hold_code;
} job_rules[] = {
    {"AllowedJobDuration", "JobStatus == 2 && time() - ShadowBday >= AllowedJobDuration",
     PERIODIC_HOLD, HELD_FOR_JOB_DURATION},
    {"AllowedExecuteDuration", "JobStatus == 2 && time() - ShadowBday > AllowedExecuteDuration",
     PERIODIC_HOLD, HELD_FOR_EXECUTE_DURATION},
    {"PeriodicVacate", NULL, PERIODIC_VACATE, 0},
    {"TimerRemove", "TimerRemove >= 0 && TimerRemove < time()", PERIODIC_REMOVE, 0},
    {"PeriodicHold", NULL, PERIODIC_HOLD, HELD_BY_JOB_POLICY},
    {"PeriodicRelease", NULL, PERIODIC_RELEASE, 0},
    {"PeriodicRemove", NULL, PERIODIC_REMOVE, 0},
};

void periodic_init(struct simulation *sim) {
    LIST(struct periodic_rule) rules = {0};
    for (size_t i = 0; i < COUNT_OF(job_rules); i++) {
        const char *attribute = job_rules[i].attribute, *condition = job_rules[i].condition;
        const enum periodic_action action = job_rules[i].action;
        LIST_PUSH(
            &sim->arena, &rules,
            (struct periodic_rule){parse_builtin(&sim->arena, condition ? condition : attribute),
                                   name_of(text_of(attribute)), action, job_rules[i].hold_code});
        const policy_list *system = &sim->knobs.system_periodic[action];
        for (size_t j = 0; !condition && j < system->count; j++) {
            LIST_PUSH(&sim->arena, &rules,
                      (struct periodic_rule){.condition = system->items[j],
                                             .action = action,
                                             .hold_code = HELD_BY_SYSTEM_POLICY});
        }
    }
    sim->words->periodic_rules = rules.items;
    sim->words->periodic_rule_count = rules.count;
}

static bool is_live(const struct periodic_rule *rule, const struct ad *ad) {
    if (!rule->attribute.text.size) {
        return !is_never_true(rule->condition);
    }
    const struct expr *value = ad_find(ad, &rule->attribute);
    return rule->condition->kind == EXPR_NAME ? !is_never_true(value) : value != NULL;
}

bool has_periodic_policy(const struct simulation *sim, const struct ad *ad) {
    for (size_t i = 0; i < sim->words->periodic_rule_count; i++) {
        if (is_live(&sim->words->periodic_rules[i], ad)) {
            return true;
        }
    }
    return false;
}

static bool applies(const struct simulation *sim, const struct periodic_rule *rule,
                    const struct job *job) {
    const bool suits_state = rule->action == PERIODIC_VACATE ? job->state == JOB_RUNNING
                             : rule->action == PERIODIC_HOLD ? job->state != JOB_HELD
                             : rule->action == PERIODIC_RELEASE
                                 ? job->state == JOB_HELD && job->holds < sim->knobs.most_releases
                                 : true;
    return suits_state && is_live(rule, job->shape->shared->ad);
}

static void act(struct simulation *sim, const struct periodic_rule *rule, struct job *job) {
    switch (rule->action) {
    case PERIODIC_VACATE:
        job_count_eviction(sim, job, EVICTED_BY_POLICY);
        job_requeue(sim, job);
        break;
    case PERIODIC_HOLD:
        job_hold(sim, job, rule->hold_code);
        break;
    case PERIODIC_RELEASE:
        job_requeue(sim, job);
        schedd_ask_for_cycle(sim, job->shape->queue->schedd);
        break;
    case PERIODIC_REMOVE:
        job_remove(sim, job,
                   rule->attribute.text.size ? "removed by its own periodic expression"
                                             : "removed by SYSTEM_PERIODIC_REMOVE");
        break;
    }
}

static bool acts(struct simulation *sim, struct job *job, bool has_exited) {
    struct meeting meeting;
    meet(&meeting, sim, NULL, job);
    for (size_t i = 0; i < sim->words->periodic_rule_count; i++) {
        const struct periodic_rule *rule = &sim->words->periodic_rules[i];
        if (!(has_exited && rule->action == PERIODIC_VACATE) && applies(sim, rule, job) &&
            meeting_holds(&meeting, rule->condition, IN_JOB)) {
            act(sim, rule, job);
            return true;
        }
    }
    return false;
}

bool periodic_acts_at_exit(struct simulation *sim, struct job *job) {
    return acts(sim, job, true);
}

static ticks first_chance(struct simulation *sim, const struct job *job) {
    struct meeting meeting;
    meet(&meeting, sim, NULL, job);
    ticks chance = NEVER;
    for (size_t i = 0; i < sim->words->periodic_rule_count; i++) {
        const struct periodic_rule *rule = &sim->words->periodic_rules[i];
        if (applies(sim, rule, job)) {
            chance = earlier(chance, meeting_holds(&meeting, rule->condition, IN_JOB)
                                         ? sim->now + 1
                                         : outlook(&meeting, rule->condition, IN_JOB));
        }
    }
    return chance;
}

static void on_look(struct simulation *sim, struct timer *timer);

/* A running job's shadow has a timer of its own; the schedd has one for all other jobs. */
static ticks look_again(struct simulation *sim, struct job *job) {
    const ticks interval = sim->knobs.periodic_interval;
    const ticks time = job->state == JOB_GONE || !interval
                           ? NEVER
                           : next_beat(job->state == JOB_RUNNING ? job->start : 0, interval,
                                       first_chance(sim, job));
    timer_set(&sim->timers, &job->periodic, time, on_look);
    return time;
}

static void on_look(struct simulation *sim, struct timer *timer) {
    struct job *job = OWNER_OF(timer, struct job, periodic);
    if (!acts(sim, job, false)) {
        look_again(sim, job);
    }
}

void periodic_watch(struct simulation *sim, struct job *job) {
    const ticks time = look_again(sim, job);
    if (time < NEVER && job->state != JOB_RUNNING && job->starts <= 1 && job->holds <= 1) {
        keep_hope(sim, time);
    }
}
