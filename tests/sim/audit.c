#include "audit.h"

#include "policy/left_out.h"
#include "sim/collector.h"
#include "sim/lines.h"
#include "sim/retirement.h"
#include "sim/slots.h"
#include "sim/views.h"
#include "trial.h"

enum { MOST_USERS = 16 };

static const double CLOSE = 1e-6;

struct tally {
    struct pool_levels levels;
    double unclaimed_cpus, claimed_cpus, unlisted_weight;
    double weights[MOST_USERS];
    size_t slots, listed, claims, successors, cleaning, busy;
};

static void audit_resources(const struct slot *slot) {
    const struct slot_type *type = slot->class->type;
    for (uint32_t i = 0; i < type->resource_count; i++) {
        struct portion sum = slot->portions[i];
        assert_true(sum.amount >= 0);
        assert_true(advertised_portions(slot)[i].amount <= sum.amount);
        for (size_t j = 0; j < slot->children.count; j++) {
            const struct slot *child = slot->children.items[j];
            if (child) {
                assert_true(slot_is_claimed(child) && child->parent == slot);
                assert_true(child->portions[i].amount >= 0);
                assert_false(sum.units & child->portions[i].units);
                sum.amount += child->portions[i].amount;
                sum.units |= child->portions[i].units;
                assert_true(!type->resources[i].ids ||
                            __builtin_popcountll(child->portions[i].units) ==
                                child->portions[i].amount);
            }
        }
        assert_near(sum.amount, type->resources[i].amount, CLOSE);
        assert_int_equal(sum.units, all_units(&type->resources[i]));
    }
}

static void audit_claim(const struct slot *slot, struct tally *tally) {
    assert_int_equal(slot->job != NULL, slot->activity == SLOT_BUSY);
    if (slot->job) {
        const struct sizes sizes = slot_sizes(slot), *request = &slot->job->request;
        assert_true(slot->job->state == JOB_RUNNING && slot->job->slot == slot);
        assert_true(request->cpus <= sizes.cpus && request->memory <= sizes.memory &&
                    request->disk <= sizes.disk && request->gpus <= sizes.gpus);
        assert_ptr_equal(slot->job->shape->queue, slot->claim.shape->queue);
        tally->levels.cpus_used += request->cpus;
        tally->levels.memory_used += request->memory;
        tally->levels.gpus_used += request->gpus;
        tally->busy++;
    }
    if (slot->successor) {
        assert_true(slot->successor->state == JOB_MATCHED && slot->successor->slot == slot);
        tally->successors++;
    }
    tally->cleaning += slot->activity == SLOT_CLEANING;
    tally->claims += slot_is_claimed(slot);
}

/* Against what the negotiator itself would read from the slot's ad. */
static void audit_listing(struct simulation *sim, const struct slot *slot, struct tally *tally) {
    unsigned read = 0;
    struct slot_view view = slot_view(sim, slot, &read);
    view.portions = advertised_portions(slot);
    const struct contribution truth =
        slot_contribution(&sim->settings, sim->evaluator, &sim->scratch, &view.ad);
    const struct listing *listing = &slot->listing;
    assert_int_equal(truth.payer.data != NULL, listing->payer != NULL);
    if (listing->payer) {
        assert_true(truth.payer.data && text_equal(truth.payer, listing->payer->customer->name));
        tally->weights[listing->payer->number] += truth.weight;
    }
    for (size_t i = 0; i < COUNT_OF(truth.limits); i++) {
        assert_int_equal(truth.limits[i].size,
                         listing->limits[i] ? listing->limits[i]->text.size : 0);
    }
    if (!listing->is_pending) {
        assert_near(listing->weight, truth.weight, CLOSE);
        const bool is_used_up =
            slot->class->is_partitionable && (slot->portions[RESOURCE_CPUS].amount <= 0 ||
                                              slot->portions[RESOURCE_MEMORY].amount <= 0);
        assert_true(listing->is_listed || is_used_up || retirement_left(sim, slot) ||
                    !slot_is_open(slot) ||
                    slot_may_be_left_out(&sim->settings, sim->evaluator, &sim->scratch, &view.ad));
    }
    assert_true(!listing->is_listed || sim->collector.listed.items[listing->index] == slot);
    tally->listed += listing->is_listed;
    tally->unlisted_weight += listing->is_listed ? 0 : listing->weight;
}

/* What is remembered of each pair, against the evaluator. */
static void audit_fits(struct simulation *sim, const struct slot *slot) {
    for (size_t i = 0; i < sim->lines.all.count; i++) {
        const struct line *line = sim->lines.all.items[i];
        if (line->queue) {
            const struct job *job = line->places[line->count - 1].job;
            struct meeting meeting;
            meet(&meeting, sim, slot, job);
            const bool accepts = meeting_holds(&meeting, sim->words->requirements, IN_SLOT);
            assert_int_equal(slot_accepts(sim, slot, job, NULL), accepts);
            assert_int_equal(job_and_slot_match(sim, slot, &line->places[line->count - 1]),
                             accepts && meeting_holds(&meeting, sim->words->requirements, IN_JOB));
            assert_exact(slot_rank(sim, slot, job),
                         number_or(meeting_value(&meeting, slot->class->rank, IN_SLOT), 0));
        }
    }
}

static void audit_slot(struct simulation *sim, struct slot *slot, void *context) {
    struct tally *tally = context;
    const struct sizes sizes = slot_sizes(slot);
    if (!slot->parent) {
        audit_resources(slot);
    }
    audit_claim(slot, tally);
    audit_listing(sim, slot, tally);
    audit_fits(sim, slot);
    tally->slots++;
    tally->levels.cpus += sizes.cpus;
    tally->levels.memory += sizes.memory;
    tally->levels.gpus += sizes.gpus;
    *(slot_is_claimed(slot)        ? &tally->claimed_cpus
      : slot->machine->is_draining ? &tally->levels.cpus_draining
                                   : &tally->unclaimed_cpus) += sizes.cpus;
}

static size_t audit_lines(const struct queue *queue) {
    size_t jobs = 0;
    for (size_t i = 0; i < queue->fronts.count; i++) {
        const struct line *line = queue->fronts.items[i].line;
        assert_ptr_equal(queue->fronts.items[i].place.job, line->places->job);
        assert_true(line->count && line->queue == queue);
        assert_true(!i || place_precedes(&queue->fronts.items[i - 1].place, line->places));
        for (uint32_t j = 0; j < line->count; j++, jobs++) {
            assert_true(line->places[j].job->state == JOB_IDLE &&
                        line->places[j].job->line == line);
            assert_true(!j || place_precedes(&line->places[j - 1], &line->places[j]));
        }
    }
    assert_int_equal(jobs, queue->jobs_in_lines);
    return jobs;
}

static void audit_jobs(const struct simulation *sim, const struct pool_report *pool,
                       const struct tally *tally) {
    size_t by_state[JOB_HELD + 1] = {0}, in_lines = 0, shadows = 0;
    for (size_t i = 0; i < sim->jobs.all.count; i++) {
        const struct job *job = sim->jobs.all.items[i];
        by_state[job->state]++;
        assert_int_equal(job->line != NULL, job->state == JOB_IDLE);
        assert_int_equal(job->slot != NULL, job->state == JOB_RUNNING || job->state == JOB_MATCHED);
    }
    for (size_t i = 0; i < sim->queues.count; i++) {
        in_lines += audit_lines(sim->queues.items[i]);
    }
    for (size_t i = 0; i < sim->schedds.count; i++) {
        shadows += (size_t)sim->schedds.items[i]->shadows;
        assert_true(sim->schedds.items[i]->shadows <= sim->knobs.most_running + 1);
    }
    assert_int_equal(by_state[JOB_IDLE], in_lines);
    assert_int_equal(by_state[JOB_MATCHED], tally->successors);
    assert_int_equal(by_state[JOB_RUNNING], tally->busy);
    assert_int_equal(shadows, tally->busy + tally->successors + tally->cleaning);
    assert_exact(pool->now.idle_jobs, (double)(in_lines + tally->successors));
    assert_exact(pool->now.running_jobs, (double)tally->busy);
    assert_exact(pool->now.held_jobs, (double)by_state[JOB_HELD]);
    assert_int_equal(pool->counts.arrived, pool->counts.completed + pool->counts.removed +
                                               in_lines + tally->successors + tally->busy +
                                               by_state[JOB_HELD]);
}

static void audit_levels(const struct pool_levels *now, const struct tally *tally) {
    assert_near(now->cpus, tally->levels.cpus, CLOSE);
    assert_near(now->memory, tally->levels.memory, CLOSE);
    assert_near(now->gpus, tally->levels.gpus, CLOSE);
    assert_near(now->cpus_used, tally->levels.cpus_used, CLOSE);
    assert_near(now->memory_used, tally->levels.memory_used, CLOSE);
    assert_near(now->gpus_used, tally->levels.gpus_used, CLOSE);
    assert_near(now->cpus_used + now->cpus_claimed_idle, tally->claimed_cpus, CLOSE);
    assert_near(now->cpus_free + now->cpus_stranded, tally->unclaimed_cpus, CLOSE);
    assert_near(now->cpus_draining, tally->levels.cpus_draining, CLOSE);
    assert_true(now->cpus_free >= 0 && now->cpus_stranded >= 0 && now->cpus_claimed_idle >= 0);
    assert_exact(now->hosts, tally->levels.hosts);
}

void audit(struct simulation *sim, const struct pool_report *pool) {
    const struct arena_mark mark = arena_mark(&sim->scratch);
    struct tally tally = {0};
    assert_in_range(sim->users.count, 0, MOST_USERS);
    for (uint32_t i = 0; i < sim->options.hosts->count; i++) {
        if (sim->machines[i].is_present) {
            tally.levels.hosts++;
            machine_visit(sim, &sim->machines[i], audit_slot, &tally);
        }
    }
    audit_jobs(sim, pool, &tally);
    audit_levels(&pool->now, &tally);
    assert_int_equal(tally.slots, sim->slots.all.count - sim->slots.spare.count +
                                      sim->dynamic_slots.all.count -
                                      sim->dynamic_slots.spare.count);
    assert_int_equal(tally.claims, sim->claims_held);
    assert_int_equal(tally.listed, sim->collector.listed.count);
    assert_int_equal(tally.slots - tally.listed, sim->collector.left_out.slots);
    assert_near(sim->collector.left_out.pool_weight, tally.unlisted_weight, CLOSE);
    for (size_t i = 0; i < sim->users.count; i++) {
        assert_near(pool->submitters[i].weight, tally.weights[i], 100 * CLOSE);
        assert_near((double)sim->users.items[i]->customer->held_millionths / 1e6, tally.weights[i],
                    100 * CLOSE);
    }
    arena_rewind(&sim->scratch, mark);
}
