#include "sim/defrag.h"

#include "base/sort.h"
#include "sim/machines.h"
#include "sim/retirement.h"
#include "sim/slots.h"
#include "sim/views.h"

enum { HOUR = 3600, DAY = 24 * HOUR };

/* What a poll that has crossed into a new hour or day adds of `machines`, which is more than all of
 * them only if polls were missed. */
static double prorated(const struct simulation *sim, double machines, int64_t period) {
    const int64_t interval = sim->knobs.defrag.interval / SECOND;
    const int64_t into_period = unix_time(sim, sim->now) % period;
    if (!sim->now || into_period >= interval) {
        return 0;
    }
    return fmin(machines,
                floor(machines * (double)(period - into_period + interval) / (double)period + 0.5));
}

/* HTCondor splits the rate into whole machines a poll, an hour and a day. */
static double machines_to_drain(const struct simulation *sim) {
    const double interval = seconds_of(sim->knobs.defrag.interval), nudge = 0.00001;
    const double rate = sim->knobs.defrag.machines_per_hour / HOUR * interval;
    const double each_poll = floor(rate + nudge);
    const double left_each_hour = (rate - each_poll) / interval * HOUR;
    const double each_hour = floor(left_each_hour + nudge);
    const double each_day = fmax(floor((left_each_hour - each_hour) * 24 + 0.5), 0);
    return interval > HOUR
               ? 0
               : each_poll + prorated(sim, each_hour, HOUR) + prorated(sim, each_day, DAY);
}

/* HTCondor's ResMgr::compute_draining_attrs, in seconds and core-seconds. */
struct draining_cost {
    double graceful_badput, quick_badput, graceful_time, quick_time;
};

static void add_cost(struct simulation *sim, struct slot *slot, void *context) {
    struct draining_cost *cost = context;
    if (slot->job) {
        const double cpus = trunc(slot->portions[RESOURCE_CPUS].amount);
        const double done = (double)run_seconds(sim, slot), quick = (double)vacate_time(sim, slot);
        const double graceful = fmax((double)retirement_left(sim, slot), quick);
        cost->graceful_badput += cpus * (done + graceful);
        cost->quick_badput += cpus * (done + quick);
        cost->graceful_time = fmax(cost->graceful_time, graceful);
        cost->quick_time = fmax(cost->quick_time, quick);
    }
}

struct candidate_machine {
    struct machine *machine;
    double rank;
    uint64_t lot; /* HTCondor shuffles those that tie */
};

/* False if the slot does not pass DEFRAG_REQUIREMENTS. */
static bool appraise(struct simulation *sim, const struct slot *slot, double *rank) {
    struct draining_cost cost = {0};
    machine_visit(sim, slot->machine, add_cost, &cost);
    const double now = (double)unix_time(sim, sim->now);
    const struct attribute costs[] = {
        {NAME("ExpectedMachineGracefulDrainingBadput"),
         number_literal(sim, fmin(cost.graceful_badput, INT32_MAX))},
        {NAME("ExpectedMachineQuickDrainingBadput"),
         number_literal(sim, fmin(cost.quick_badput, INT32_MAX))},
        {NAME("ExpectedMachineGracefulDrainingCompletion"),
         number_literal(sim, now + cost.graceful_time)},
        {NAME("ExpectedMachineQuickDrainingCompletion"),
         number_literal(sim, now + cost.quick_time)},
    };
    unsigned read = 0;
    const struct slot_view view = slot_view(sim, slot, &read);
    const struct overlay_ad ad = overlay_ad(&view.ad, costs, COUNT_OF(costs));
    const struct overlay_ad nobody = overlay_ad(NULL, NULL, 0);
    const struct defrag_knobs *knobs = &sim->knobs.defrag;
    *rank = knobs->rank ? number_or(evaluate(sim->evaluator, knobs->rank,
                                             (struct ad_pair){.my = &nobody.ad, .target = &ad.ad}),
                                    0)
                        : 0;
    return !knobs->requirements || value_is_true(evaluate(sim->evaluator, knobs->requirements,
                                                          (struct ad_pair){.my = &ad.ad}));
}

static int by_rank(const void *first, const void *second) {
    const struct candidate_machine *a = first, *b = second;
    return a->rank != b->rank ? (a->rank < b->rank) - (a->rank > b->rank)
                              : (a->lot > b->lot) - (a->lot < b->lot);
}

static bool any_partitionable_slot(struct simulation *sim, const struct machine *machine,
                                   const struct expr *test) {
    for (uint32_t i = 0; i < machine->host->slot_count; i++) {
        struct meeting meeting;
        meet(&meeting, sim, machine->slots[i], NULL);
        if (machine->slots[i]->class->is_partitionable && meeting_holds(&meeting, test, IN_SLOT)) {
            return true;
        }
    }
    return false;
}

typedef LIST(struct candidate_machine) candidate_list;

static void drain_best(struct simulation *sim, candidate_list *candidates, double wanted) {
    size_t kept = 0;
    for (size_t i = 0; i < candidates->count; i++) {
        struct candidate_machine candidate = candidates->items[i];
        bool passes = false;
        for (uint32_t j = 0; j < candidate.machine->host->slot_count; j++) {
            const struct slot *slot = candidate.machine->slots[j];
            double rank;
            if (slot->class->is_partitionable && appraise(sim, slot, &rank)) {
                candidate.rank = passes ? fmax(candidate.rank, rank) : rank;
                passes = true;
            }
        }
        candidates->items[kept] = candidate;
        kept += passes;
    }
    sort_stably(&sim->scratch, candidates->items, kept, sizeof *candidates->items, by_rank);
    for (size_t i = 0; i < kept && (double)i < wanted; i++) {
        machine_drain(sim, candidates->items[i].machine);
    }
}

static bool is_below(int64_t count, int64_t limit) {
    return limit < 0 || count < limit;
}

static void on_poll(struct simulation *sim, struct timer *timer) {
    const struct defrag_knobs *knobs = &sim->knobs.defrag;
    const uint64_t seed = hash_mix(sim->options.seed, (uint64_t)sim->now);
    int64_t draining = 0, whole = 0;
    candidate_list candidates = {0};
    for (uint32_t i = 0; i < sim->options.hosts->count; i++) {
        struct machine *machine = &sim->machines[i];
        if (!machine->is_present) {
            continue;
        }
        const bool is_whole = any_partitionable_slot(sim, machine, knobs->whole_machine);
        whole += is_whole;
        draining += machine->is_draining;
        if (!machine->is_draining && !is_whole) {
            LIST_PUSH(&sim->scratch, &candidates,
                      (struct candidate_machine){machine, 0, hash_mix(seed, i)});
        } else if (machine->is_draining && any_partitionable_slot(sim, machine, knobs->cancel)) {
            machine_stop_draining(sim, machine);
        }
    }
    const double wanted = machines_to_drain(sim);
    if (wanted > 0 && is_below(draining, knobs->most_draining) &&
        is_below(whole, knobs->most_whole)) {
        drain_best(sim, &candidates, wanted);
    }
    timer_set_in_background(&sim->timers, timer, sim->now + knobs->interval, on_poll);
}

void defrag_begin(struct simulation *sim) {
    if (sim->knobs.defrag.is_running) {
        timer_set_in_background(&sim->timers, &sim->defrag_poll, sim->knobs.defrag.interval,
                                on_poll);
    }
}
