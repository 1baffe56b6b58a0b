/* HTCondor's Resource::retirementExpired and what it calls. */
#include "sim/retirement.h"

#include "sim/outlook.h"
#include "sim/slots.h"

static int64_t seconds_or(struct meeting *meeting, const struct expr *tree, enum party party,
                          int64_t otherwise) {
    const double seconds = number_or(meeting_value(meeting, tree, party), (double)otherwise);
    return (int64_t)fmax(fmin(seconds, INT32_MAX), 0);
}

static void meet_inside(struct meeting *meeting, struct simulation *sim, const struct slot *slot) {
    meet(meeting, sim, slot, slot->job);
    meeting->slot.is_inner = true;
}

int64_t retirement_left(struct simulation *sim, const struct slot *slot) {
    if (!slot->job) {
        return 0;
    }
    struct meeting meeting;
    meet_inside(&meeting, sim, slot);
    const int64_t offered = seconds_or(&meeting, sim->words->retirement, IN_SLOT, 0);
    const int64_t wanted =
        offered ? seconds_or(&meeting, sim->words->retirement, IN_JOB, offered) : 0;
    return later(earlier(offered, wanted) - run_seconds(sim, slot), 0);
}

/* A job that wants longer than the machine allows may use its retirement for it. */
int64_t vacate_time(struct simulation *sim, const struct slot *slot) {
    if (!slot->job) {
        return 0;
    }
    struct meeting meeting;
    meet_inside(&meeting, sim, slot);
    const int64_t offered = seconds_or(&meeting, sim->words->machine_vacate_time, IN_SLOT, 0);
    const int64_t wanted = seconds_or(&meeting, sim->words->vacate_time, IN_JOB, offered);
    return wanted <= offered ? wanted : earlier(wanted, later(offered, retirement_left(sim, slot)));
}

static void note_longest(struct simulation *sim, struct slot *slot, void *longest) {
    if (!slot->claim.accepted_while_draining) {
        *(int64_t *)longest = later(*(int64_t *)longest, retirement_left(sim, slot));
    }
}

ticks retirement_end(struct simulation *sim, const struct slot *slot) {
    struct meeting meeting;
    meet(&meeting, sim, slot, slot->job);
    const struct ad_words *words = sim->words;
    int64_t left = retirement_left(sim, slot);
    /* A job that the draining machine would still start may stay as long as any other. */
    const bool waits_for_others =
        left && slot->machine->is_draining &&
        (slot->claim.accepted_while_draining ||
         (!slot->class->is_closed && meeting_holds(&meeting, words->start, IN_SLOT)));
    if (waits_for_others) {
        left = 0;
        machine_visit(sim, slot->machine, note_longest, &left);
    }
    /* Eviction begins early enough for the job to have gone when its retirement ends. */
    left -= vacate_time(sim, slot);
    if (left <= 0 || waits_for_others) {
        return left <= 0 ? sim->now : sim->now + 1;
    }
    const ticks end =
        slot->claim.is_suspended ? NEVER : sim->now - sim->now % SECOND + left * SECOND;
    return earlier(earlier(end, outlook(&meeting, words->vacate_time, IN_JOB)),
                   earlier(outlook(&meeting, words->retirement, IN_SLOT),
                           outlook(&meeting, words->retirement, IN_JOB)));
}
