#include "explain/variant.h"

#include "policy/accountant.h"
#include "snapshot/jobs.h"

struct variant {
    struct job_case *job_case;
    const edit_list *edits;
    struct arena *arena;
    haggle_snapshot snapshot; /* shares all but its source with the real one */
    uint32_t request, position;
};

static const struct edit *edit_of(const edit_list *edits, haggle_edit_kind kind, const char *name) {
    for (size_t i = 0; i < edits->count; i++) {
        if (edits->items[i].kind == kind &&
            (!name || text_equal_nocase(edits->items[i].name, text_of(name)))) {
            return &edits->items[i];
        }
    }
    return NULL;
}

const struct ad *edited_job(struct job_case *job_case, const edit_list *edits) {
    struct arena *arena = &job_case->triage.arena;
    LIST(struct attribute) changes = {0};
    for (size_t i = 0; i < edits->count; i++) {
        if (edits->items[i].kind == HAGGLE_EDIT_JOB) {
            LIST_PUSH(arena, &changes,
                      (struct attribute){name_of(edits->items[i].name), edits->items[i].value});
        }
    }
    const struct overlay_ad edited =
        overlay_ad(job_case->request->ad, changes.items, changes.count);
    return arena_copy(arena, &edited, sizeof edited);
}

/* The job leaves its request, whose later jobs become a request too. */
static void edit_job(struct variant *variant) {
    struct job_case *job_case = variant->job_case;
    struct source *source = &variant->snapshot.source;
    struct submitter *submitters = arena_copy(variant->arena, source->submitters,
                                              source->submitter_count * sizeof *submitters);
    struct submitter *own = &submitters[job_case->submitter - source->submitters];
    const struct job **first_jobs =
        ARENA_ARRAY(variant->arena, const struct job *, source->request_count + 2);
    memcpy(first_jobs, variant->snapshot.jobs_of_request,
           source->request_count * sizeof(const struct job *));

    struct request before = *job_case->request, job = before, after = before;
    before.jobs = job_case->position;
    job.ad = edited_job(job_case, variant->edits);
    job.index = (uint32_t)source->request_count++;
    job.autocluster = (uint32_t)source->autocluster_count++;
    job.jobs = 1;
    after.index = (uint32_t)source->request_count++;
    after.jobs -= before.jobs + 1;
    first_jobs[job.index] = first_jobs[before.index] + before.jobs;
    first_jobs[after.index] = first_jobs[job.index] + 1;

    const struct edit *promotion = edit_of(variant->edits, HAGGLE_EDIT_JOB, "JobPrio");
    const struct edit *cpus = edit_of(variant->edits, HAGGLE_EDIT_JOB, "RequestCpus");
    struct request *requests = ARENA_ARRAY(variant->arena, struct request, own->request_count + 2),
                   *next = requests;
    if (promotion) {
        job.priority = variant->snapshot.settings.global_job_priorities
                           ? (int32_t)promotion->value->literal.integer
                           : 0;
        *next++ = job;
    }
    for (const struct request *request = own->requests;
         request < own->requests + own->request_count; request++) {
        const struct request parts[] = {before, promotion ? (struct request){0} : job, after};
        for (size_t i = 0; request == job_case->request && i < COUNT_OF(parts); i++) {
            *next = parts[i];
            next += parts[i].jobs > 0;
        }
        if (request != job_case->request) {
            *next++ = *request;
        }
    }
    double weight;
    if (cpus && value_as_real(cpus->value->literal, &weight)) {
        own->idle_weight += weight - job_case->job->kind->weight;
    }
    own->requests = requests;
    own->request_count = (size_t)(next - requests);
    source->submitters = submitters;
    variant->snapshot.jobs_of_request = first_jobs;
    variant->request = job.index;
    variant->position = 0;
}

static void edit_standing(struct variant *variant) {
    struct source *source = &variant->snapshot.source;
    const struct account *account =
        cycle_position(variant->job_case->triage.trial.cycle, variant->job_case->submitter).account;
    const struct edit *ceiling = edit_of(variant->edits, HAGGLE_EDIT_SUBMITTER, "Ceiling");
    const struct edit *factor = edit_of(variant->edits, HAGGLE_EDIT_SUBMITTER, "PriorityFactor");
    struct standing *standings =
        ARENA_ARRAY(variant->arena, struct standing, source->standing_count + 1);
    for (size_t i = 0; i < source->standing_count; i++) {
        standings[i] = source->standings[i];
    }
    standings[source->standing_count++] = (struct standing){
        .name = account->name,
        .real_priority = account->priority / account->factor,
        .factor = factor ? (double)factor->value->literal.integer : account->factor,
        .ceiling = ceiling ? (int32_t)ceiling->value->literal.integer : account->ceiling,
        .floor = account->floor,
    };
    source->standings = standings;
}

static void edit_slots(struct variant *variant) {
    struct hosts *hosts = &variant->job_case->triage.hosts;
    const struct edit *drain = edit_of(variant->edits, HAGGLE_EDIT_DRAIN, NULL);
    const struct edit *partition = edit_of(variant->edits, HAGGLE_EDIT_PARTITION, NULL);
    const struct edit *change = edit_of(variant->edits, HAGGLE_EDIT_SLOT, NULL);
    if (!drain && !partition && !change) {
        return;
    }
    struct pool_view *view = ARENA_NEW(variant->arena, struct pool_view);
    pool_view_init(view, variant->arena);
    size_t merged = 0;
    for (uint32_t slot = 0; slot < variant->snapshot.slots.list.count; slot++) {
        struct view_entry entry = slot_as_it_is(hosts, slot);
        if (partition && merged < partition->host->slots.count &&
            slot == partition->host->slots.items[merged]) {
            if (merged++) {
                continue;
            }
            entry = slots_partitioned(hosts, partition->host->slots.items,
                                      partition->host->slots.count);
        } else if (drain && variant->snapshot.parent_of_slot[slot] == drain->slot) {
            if (slot != drain->slot) {
                continue;
            }
            entry = slot_drained(hosts, slot);
        }
        pool_view_add(view,
                      change && slot == change->slot
                          ? entry_with(variant->arena, entry, name_of(change->name), change->value)
                          : entry);
    }
    variant->snapshot.source.slots = &view->list;
}

/* Knobs of groups and limits are read in each cycle. The prefix overrides the knob however it is
 * set. */
static bool set_knob(struct variant *variant, struct text name, const char *value,
                     haggle_error *error) {
    return config_read_text(variant->snapshot.config,
                            text_format(variant->arena, "NEGOTIATOR.%s = %s", name.data, value),
                            "a cure", error);
}

/* Sets the knobs from the nth edit on, runs the cycle, and sets them back. */
static bool run_with_knobs(struct variant *variant, size_t nth, haggle_error *error) {
    if (nth == variant->edits->count) {
        return trial_run(&variant->job_case->rerun, &variant->snapshot, error);
    }
    const struct edit *edit = &variant->edits->items[nth];
    struct config_value old;
    if (edit->kind != HAGGLE_EDIT_KNOB) {
        return run_with_knobs(variant, nth + 1, error);
    }
    if (!config_get(variant->snapshot.config, edit->name.data, &old, error) ||
        !set_knob(variant, edit->name, printed(variant->arena, edit->value), error)) {
        return false;
    }
    const bool ran = run_with_knobs(variant, nth + 1, error);
    return set_knob(variant, edit->name, old.text.data, ran ? error : NULL) && ran;
}

bool rerun_with(struct job_case *job_case, const edit_list *edits, const char **slot,
                haggle_error *error) {
    struct variant variant = {job_case,
                              edits,
                              &job_case->rerun.arena,
                              *job_case->snapshot,
                              job_case->request->index,
                              job_case->position};
    if (edit_of(edits, HAGGLE_EDIT_JOB, NULL)) {
        edit_job(&variant);
    }
    if (edit_of(edits, HAGGLE_EDIT_SUBMITTER, NULL)) {
        edit_standing(&variant);
    }
    edit_slots(&variant);
    const bool ran = run_with_knobs(&variant, 0, error);
    const struct match *match =
        ran ? trial_match(&job_case->rerun, variant.request, variant.position) : NULL;
    *slot = NULL;
    if (match) {
        const struct listed_ad ad = listed_ad(variant.snapshot.source.slots, 0, match->slot);
        const struct value name = ad_value(&job_case->triage.hosts, &ad.ad, NAME("Name"));
        *slot = name.type == VALUE_STRING ? text_copy(job_case->arena, name.string).data : "";
    }
    trial_release(&job_case->rerun);
    return ran;
}
