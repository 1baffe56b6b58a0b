#include "explain/remedies.h"

#include "match/term.h"
#include "policy/accountant.h"
#include "policy/limits.h"
#include "snapshot/jobs.h"

#include <math.h>

static void add(struct job_case *job_case, edit_list *edits, struct edit edit) {
    struct arena *arena = &job_case->triage.arena;
    edit.subject = text_copy(arena, edit.subject);
    edit.name = text_copy(arena, edit.name);
    LIST_PUSH(arena, edits, edit);
}

static struct edit edit_of_slot(struct job_case *job_case, haggle_edit_kind kind, uint32_t slot) {
    return (struct edit){.kind = kind,
                         .subject = slot_string(&job_case->triage.hosts, slot, NAME("Name")),
                         .slot = slot};
}

/* For a slot of the triage's view: nothing if it is one of the free ones. */
static void add_drain_for(struct job_case *job_case, edit_list *edits, uint32_t entry) {
    if (entry >= job_case->triage.first_drained) {
        add(job_case, edits,
            edit_of_slot(job_case, HAGGLE_EDIT_DRAIN,
                         job_case->triage.view.entries.items[entry].index));
    }
}

static bool entry_fits(struct job_case *job_case, const struct ad *job, struct view_entry entry) {
    const struct listed_ad below = listed_ad(entry.list, 0, entry.index);
    const struct overlay_ad slot = overlay_ad(&below.ad, entry.changes, entry.change_count);
    return accept_each_other(&job_case->triage.hosts, job, &slot.ad);
}

bool by_partitioning(struct job_case *job_case, edit_list *edits) {
    struct hosts *hosts = &job_case->triage.hosts;
    const static_host_list machines = static_hosts(hosts);
    for (size_t i = 0; i < machines.count; i++) {
        const struct static_host *host = machines.items[i];
        if (entry_fits(job_case, job_case->request->ad,
                       slots_partitioned(hosts, host->slots.items, host->slots.count))) {
            add(job_case, edits,
                (struct edit){
                    .kind = HAGGLE_EDIT_PARTITION, .subject = host->machine, .host = host});
            return true;
        }
    }
    return false;
}

/* Lowers each request to what the slot has. Returns the product of the parts that are kept. */
static double shrink_to(struct job_case *job_case, const struct ad *slot, struct arena *arena,
                        attribute_list *lowered) {
    struct hosts *hosts = &job_case->triage.hosts;
    const text_list *resources = resources_of(hosts, slot);
    double kept = 1, wanted, there;
    for (size_t i = 0; i < resources->count; i++) {
        const struct name request =
            name_of(text_format(arena, "Request%s", resources->items[i].data));
        if (value_as_real(ad_value(hosts, job_case->request->ad, request), &wanted) &&
            value_as_real(ad_value(hosts, slot, name_of(resources->items[i])), &there) &&
            there < wanted) {
            kept *= fmax(there, 0) / wanted;
            LIST_PUSH(arena, lowered,
                      (struct attribute){request, expr_literal(arena, whole_if_possible(there))});
        }
    }
    return kept;
}

bool by_asking_for_less(struct job_case *job_case, edit_list *edits) {
    struct triage *triage = &job_case->triage;
    struct arena *scratch = &job_case->snapshot->loaders[0].scratch;
    /* A job that fits a drained host need not shrink to fit another. */
    const uint32_t entries =
        job_case->result->fits_drained ? triage->first_drained : triage->view.list.count;
    double most_kept = 0;
    uint32_t best = 0;
    for (uint32_t entry = 0; entry < entries; entry++) {
        const struct arena_mark mark = arena_mark(scratch);
        const struct listed_ad slot = listed_ad(&triage->view.list, 0, entry);
        attribute_list lowered = {0};
        const double kept = shrink_to(job_case, &slot.ad, scratch, &lowered);
        const struct overlay_ad job =
            overlay_ad(job_case->request->ad, lowered.items, lowered.count);
        if (lowered.count && kept > most_kept &&
            accept_each_other(&triage->hosts, &job.ad, &slot.ad)) {
            most_kept = kept;
            best = entry;
        }
        arena_rewind(scratch, mark);
    }
    if (most_kept == 0) {
        return false;
    }
    const struct listed_ad slot = listed_ad(&triage->view.list, 0, best);
    attribute_list lowered = {0};
    shrink_to(job_case, &slot.ad, &triage->arena, &lowered);
    for (size_t i = 0; i < lowered.count; i++) {
        add(job_case, edits,
            (struct edit){.kind = HAGGLE_EDIT_JOB,
                          .name = lowered.items[i].name.text,
                          .value = lowered.items[i].value});
    }
    add_drain_for(job_case, edits, best);
    return true;
}

/* A near miss on a drained host is no news to a job that fits one as it is. */
static bool is_worth_trying(const struct job_case *job_case, const struct near_miss *miss) {
    return miss->found &&
           (miss->entry < job_case->triage.first_drained || !job_case->result->fits_drained);
}

bool by_dropping_a_clause(struct job_case *job_case, edit_list *edits) {
    const struct near_miss *miss = &job_case->by_job;
    if (!is_worth_trying(job_case, miss)) {
        return false;
    }
    add(job_case, edits,
        (struct edit){.kind = HAGGLE_EDIT_JOB,
                      .name = miss->clause.owner.text,
                      .struck = miss->clause.tree,
                      .value = without_clause(&job_case->triage.arena, job_case->request->ad,
                                              &miss->clause)});
    add_drain_for(job_case, edits, miss->entry);
    return true;
}

bool by_relaxing_a_slot(struct job_case *job_case, edit_list *edits) {
    const struct near_miss *miss = &job_case->by_slot;
    if (!is_worth_trying(job_case, miss)) {
        return false;
    }
    const struct listed_ad slot = listed_ad(&job_case->triage.view.list, 0, miss->entry);
    struct edit edit = edit_of_slot(job_case, HAGGLE_EDIT_SLOT,
                                    job_case->triage.view.entries.items[miss->entry].index);
    edit.name = miss->clause.owner.text;
    edit.struck = miss->clause.tree;
    edit.value = without_clause(&job_case->triage.arena, &slot.ad, &miss->clause);
    add(job_case, edits, edit);
    add_drain_for(job_case, edits, miss->entry);
    return true;
}

bool by_draining(struct job_case *job_case, edit_list *edits) {
    struct triage *triage = &job_case->triage;
    const haggle_snapshot *snapshot = job_case->snapshot;
    uint32_t *jobs_on = ARENA_ARRAY(&triage->arena, uint32_t, snapshot->slots.list.count);
    for (uint32_t slot = 0; slot < snapshot->slots.list.count; slot++) {
        jobs_on[snapshot->parent_of_slot[slot]] += !slot_is_free(&triage->hosts, slot);
    }
    uint32_t best = 0, fewest = UINT32_MAX;
    for (uint32_t entry = triage->first_drained; entry < triage->view.list.count; entry++) {
        const struct view_entry *drained = &triage->view.entries.items[entry];
        if (jobs_on[drained->index] < fewest &&
            (jobs_on[drained->index] || !job_case->result->fits_free) &&
            entry_fits(job_case, job_case->request->ad, *drained)) {
            fewest = jobs_on[drained->index];
            best = entry;
        }
    }
    if (fewest != UINT32_MAX) {
        add_drain_for(job_case, edits, best);
    }
    return fewest != UINT32_MAX;
}

static void add_number(struct job_case *job_case, edit_list *edits, struct edit edit,
                       double present, double generous) {
    edit.is_adjustable = true;
    edit.present = (int64_t)fmin(fmax(present, 0), INT32_MAX);
    edit.value = expr_literal(&job_case->triage.arena,
                              value_integer((int64_t)fmin(fmax(generous, 0), INT32_MAX)));
    if (edit.present != edit.value->literal.integer) {
        add(job_case, edits, edit);
    }
}

static struct edit edit_of_knob(struct job_case *job_case, const char *prefix, struct text name,
                                const char *suffix) {
    return (struct edit){
        .kind = HAGGLE_EDIT_KNOB,
        .name = text_format(&job_case->triage.arena, "%s%.*s%s", prefix, TEXT_ARGS(name), suffix)};
}

static void add_group_edits(struct job_case *job_case, edit_list *edits,
                            const struct position *position) {
    for (const struct group *group = position->group; group && group->parent;
         group = group->parent) {
        add_number(job_case, edits, edit_of_knob(job_case, "GROUP_QUOTA_", group->name, ""),
                   group->subtree_quota, ceil(position->pool_weight));
    }
    for (const struct group *group = position->group; group && group->parent;
         group = group->parent) {
        struct edit edit = edit_of_knob(job_case, "GROUP_ACCEPT_SURPLUS_", group->name, "");
        edit.value = expr_literal(&job_case->triage.arena, value_boolean(true));
        if (!group->accepts_surplus) {
            add(job_case, edits, edit);
        }
    }
}

static void add_promotion(struct job_case *job_case, edit_list *edits) {
    enum { JOB_PRIO = 2 }; /* after the two PreJobPrio, which only an administrator sets */
    const struct job *first =
        job_case->snapshot->jobs_of_request[job_case->submitter->requests[0].index];
    const int64_t *ahead = first->kind->priorities, *own = job_case->job->kind->priorities;
    if (first->ad != job_case->job->ad && ahead[0] == own[0] && ahead[1] == own[1] &&
        ahead[JOB_PRIO] < INT32_MAX) {
        add(job_case, edits,
            (struct edit){.kind = HAGGLE_EDIT_JOB,
                          .name = TEXT("JobPrio"),
                          .value = expr_literal(&job_case->triage.arena,
                                                value_integer(ahead[JOB_PRIO] + 1))});
    }
}

static bool add_limit_edits(struct job_case *job_case, edit_list *edits, haggle_error *error) {
    struct arena *arena = &job_case->triage.arena;
    const struct value list =
        ad_value(&job_case->triage.hosts, job_case->request->ad, NAME("ConcurrencyLimits"));
    struct limits limits = {.arena = arena,
                            .config = job_case->snapshot->config,
                            .error = error,
                            .lists.arena = arena,
                            .counters.arena = arena};
    struct text rest = list.type == VALUE_STRING ? text_copy(arena, list.string) : TEXT("");
    for (struct text item, name; text_next_item(&rest, LIST_SEPARATORS, &item);) {
        if (text_next_item(&item, ":", &name)) {
            add_number(job_case, edits, edit_of_knob(job_case, "", name, "_LIMIT"),
                       limits_most(&limits, name), NO_CONCURRENCY_LIMIT);
        }
    }
    return !limits.failed;
}

bool add_precedence(struct job_case *job_case, edit_list *edits, haggle_error *error) {
    const struct position position =
        cycle_position(job_case->triage.trial.cycle, job_case->submitter);
    const struct account *account = position.account;
    struct edit standing = {
        .kind = HAGGLE_EDIT_SUBMITTER, .subject = account->name, .name = TEXT("PriorityFactor")};
    add_number(job_case, edits, standing, ceil(account->factor), 1);
    add_promotion(job_case, edits);
    add_group_edits(job_case, edits, &position);
    standing.name = TEXT("Ceiling");
    if (account->ceiling >= 0) {
        add_number(job_case, edits, standing, account->ceiling,
                   account->ceiling + 2 * ceil(position.pool_weight));
    }
    return add_limit_edits(job_case, edits, error);
}
