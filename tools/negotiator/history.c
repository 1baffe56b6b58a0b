#include "history.h"

static struct live_report copy_of(struct arena *arena, struct live_report cycle) {
    struct text *const lists[] = {&cycle.submitters_failed, &cycle.submitters_out_of_time,
                                  &cycle.submitters_share_limit, &cycle.schedds_out_of_time};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        *lists[i] = lists[i]->size ? text_copy(arena, *lists[i]) : TEXT("");
    }
    return cycle;
}

void history_add(struct history *history, const struct live_report *cycle, size_t kept) {
    struct totals *totals = &history->totals;
    struct arena *arena = &history->arenas[totals->cycles % 2];
    const size_t older = kept > history->count ? history->count : kept - (kept > 0);
    for (size_t i = older; i > 0; i--) {
        history->cycles[i] = copy_of(arena, history->cycles[i - 1]);
    }
    history->cycles[0] = copy_of(arena, *cycle);
    history->count = older + 1;
    totals->cycles++;
    arena_release(&history->arenas[totals->cycles % 2]);
    totals->matches += cycle->matches;
    totals->rejections += cycle->rejections;
    totals->seconds += cycle->whole.wall;
    totals->processor_seconds += cycle->whole.processor;
}

void history_release(struct history *history) {
    arena_release(&history->arenas[0]);
    arena_release(&history->arenas[1]);
}

static const char *attribute(struct wire_ad *ad, const char *stem, size_t age) {
    return text_format(ad->arena, "LastNegotiationCycle%s%zu", stem, age).data;
}

static void publish_integers(const struct live_report *cycle, size_t age, int64_t period,
                             struct wire_ad *ad) {
    const struct {
        const char *stem;
        int64_t value;
    } integers[] = {
        {"Time", cycle->start_time},
        {"End", cycle->end_time},
        {"Period", period},
        {"Duration", cycle->end_time - cycle->start_time},
        {"Phase1Duration", (int64_t)cycle->phases[0].wall},
        {"Phase2Duration", (int64_t)cycle->phases[1].wall},
        {"Phase3Duration", (int64_t)cycle->phases[2].wall},
        {"Phase4Duration", (int64_t)cycle->phases[3].wall},
        {"PrefetchDuration", (int64_t)cycle->prefetch.wall},
        {"TotalSlots", cycle->total_slots},
        {"TrimmedSlots", cycle->trimmed_slots},
        {"CandidateSlots", cycle->candidate_slots},
        {"SlotShareIter", cycle->slot_share_iterations},
        {"NumSchedulers", cycle->schedds},
        {"NumIdleJobs", (int64_t)cycle->idle_jobs},
        {"NumJobsConsidered", (int64_t)cycle->jobs_considered},
        {"Matches", cycle->matches},
        {"Rejections", cycle->rejections},
        {"ActiveSubmitterCount", cycle->active_submitters},
        {"Pies", cycle->pies},
        {"PieSpins", cycle->pie_spins},
    };
    for (size_t i = 0; i < COUNT_OF(integers); i++) {
        wire_ad_add_integer(ad, attribute(ad, integers[i].stem, age), integers[i].value);
    }
}

static double rate(uint32_t count, double seconds) {
    return seconds > 0 ? count / seconds : 0;
}

static void publish_cycle(const struct live_report *cycle, size_t age, int64_t period,
                          struct wire_ad *ad) {
    const struct {
        const char *stem;
        double value;
    } reals[] = {
        {"MatchRate", rate(cycle->matches, cycle->whole.wall)},
        {"MatchRateSustained", rate(cycle->matches, (double)period)},
        {"CpuTime", cycle->whole.processor},
        {"Phase1CpuTime", cycle->phases[0].processor},
        {"Phase2CpuTime", cycle->phases[1].processor},
        {"Phase3CpuTime", cycle->phases[2].processor},
        {"Phase4CpuTime", cycle->phases[3].processor},
        {"PrefetchCpuTime", cycle->prefetch.processor},
    };
    publish_integers(cycle, age, period, ad);
    for (size_t i = 0; i < COUNT_OF(reals); i++) {
        wire_ad_add_real(ad, attribute(ad, reals[i].stem, age), reals[i].value);
    }
    wire_ad_add_string(ad, attribute(ad, "ScheddsOutOfTime", age), cycle->schedds_out_of_time);
    wire_ad_add_string(ad, attribute(ad, "SubmittersFailed", age), cycle->submitters_failed);
    wire_ad_add_string(ad, attribute(ad, "SubmittersOutOfTime", age),
                       cycle->submitters_out_of_time);
    wire_ad_add_string(ad, attribute(ad, "SubmittersShareLimit", age),
                       cycle->submitters_share_limit);
}

void history_publish(const struct history *history, size_t shown, struct wire_ad *ad) {
    const size_t count = shown < history->count ? shown : history->count;
    for (size_t age = 0; age < count; age++) {
        const struct live_report *cycle = &history->cycles[age];
        publish_cycle(cycle, age, age + 1 < count ? cycle->end_time - cycle[1].end_time : 0, ad);
    }
}
