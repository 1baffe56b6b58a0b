/* What the schedds would make of the jobs: a queue for each submitter, cut into requests. */
#include "base/error.h"
#include "base/sort.h"
#include "snapshot/jobs.h"
#include "snapshot/submitter_ads.h"

struct queues {
    haggle_snapshot *snapshot;
    LIST(struct queue *) all;
};

static bool refuse(const haggle_snapshot *snapshot, const struct job *job, haggle_error *error) {
    return fail(error, ad_file_path(snapshot->job_file),
                ad_file_ads(snapshot->job_file)[job->ad].first_line,
                "this job has no usable %s; dump the queue again with all its attributes: "
                "condor_q -global -allusers -long",
                job->kind->missing);
}

static void count_job(struct queues *queues, const struct job_kind *kind) {
    struct queue *queue = kind->queue;
    if (!queue->is_listed) {
        queue->is_listed = true;
        LIST_PUSH(&queues->snapshot->arena, &queues->all, queue);
    }
    if (kind->state == JOB_RUNNING) {
        queue->submitter.running_jobs++;
        queue->submitter.running_weight += kind->weight;
    } else {
        queue->submitter.idle_jobs++;
        queue->submitter.idle_weight += kind->weight;
    }
}

static bool distribute(struct queues *queues, const struct job *jobs, size_t count,
                       haggle_error *error) {
    haggle_snapshot *snapshot = queues->snapshot;
    for (size_t i = 0; i < count; i++) {
        const struct job_kind *kind = jobs[i].kind;
        if (kind && kind->missing) {
            return refuse(snapshot, &jobs[i], error);
        }
        snapshot->summary.jobs += kind != NULL;
        if (kind && kind->queue) {
            count_job(queues, kind);
        }
    }
    if (count && !snapshot->summary.jobs) {
        snapshot_warn(snapshot, snapshot->job_file, NULL, "none of its %zu ads is a job", count);
    }
    for (size_t i = 0; i < queues->all.count; i++) {
        struct queue *queue = queues->all.items[i];
        queue->jobs =
            arena_alloc(&snapshot->arena, queue->submitter.idle_jobs * sizeof *queue->jobs);
    }
    for (size_t i = 0; i < count; i++) {
        if (jobs[i].kind && jobs[i].kind->queue && jobs[i].kind->autocluster) {
            struct queue *queue = jobs[i].kind->queue;
            queue->jobs[queue->filled++] = jobs[i];
        }
    }
    return true;
}

static int compare_integers(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static int in_schedd_order(const void *first, const void *second) {
    const struct job *a = first, *b = second;
    int order = 0;
    if (a->kind != b->kind) {
        for (unsigned i = 0; !order && i < JOB_PRIORITIES; i++) {
            order = compare_integers(b->kind->priorities[i], a->kind->priorities[i]);
        }
        order = order ? order : compare_integers(a->kind->cluster, b->kind->cluster);
    }
    return order ? order : compare_integers(a->proc, b->proc);
}

static void sort_queue(void *argument, unsigned worker, size_t item) {
    const struct queues *queues = argument;
    struct queue *queue = queues->all.items[item];
    sort_stably(&queues->snapshot->loaders[worker].scratch, queue->jobs, queue->filled,
                sizeof *queue->jobs, in_schedd_order);
}

static int by_submitter(const void *first, const void *second) {
    return submitter_compare(&(*(struct queue *const *)first)->submitter,
                             &(*(struct queue *const *)second)->submitter);
}

/* The submitters' own ads say who takes part, with what demand, and how ties between them go. */
static void adopt_submitter_ads(struct queues *queues) {
    haggle_snapshot *snapshot = queues->snapshot;
    struct ad_file *file = snapshot->submitter_file;
    struct map known = {.arena = &snapshot->arena};
    for (size_t i = 0; i < queues->all.count; i++) {
        map_at(&known, submitter_hash(&queues->all.items[i]->submitter))->pointer =
            queues->all.items[i];
    }
    queues->all.count = 0;
    for (size_t i = 0; i < ad_file_count(file); i++) {
        const struct ad_view ad = ad_view(file, 0, &ad_file_ads(file)[i]);
        struct submitter submitter;
        if (submitter_of_ad(&ad, snapshot->loaders[0].evaluator, &snapshot->arena, &submitter) !=
            SUBMITTER_TAKES_PART) {
            continue;
        }
        struct queue *queue = map_get(&known, submitter_hash(&submitter)).pointer;
        if (!queue || !queue->is_listed) {
            queue = ARENA_NEW(&snapshot->arena, struct queue);
        }
        queue->is_listed = false; /* a second ad of that name gets no jobs */
        queue->submitter = submitter;
        LIST_PUSH(&snapshot->arena, &queues->all, queue);
    }
}

/* Judged on the ad that its schedd would send to the collector. */
static bool passes_constraint(haggle_snapshot *snapshot, const struct submitter *submitter) {
    const struct expr *constraint = snapshot->settings.submitter_constraint;
    if (!constraint) {
        return true;
    }
    struct arena *arena = &snapshot->arena;
    const struct attribute attributes[] = {
        {NAME("MyType"), expr_literal(arena, value_string(TEXT("Submitter")))},
        {NAME("Name"), expr_literal(arena, value_string(submitter->name))},
        {NAME("ScheddName"), expr_literal(arena, value_string(submitter->schedd))},
        {NAME("Machine"), expr_literal(arena, value_string(submitter->schedd))},
        {NAME("IdleJobs"), expr_literal(arena, value_integer(submitter->idle_jobs))},
        {NAME("RunningJobs"), expr_literal(arena, value_integer(submitter->running_jobs))},
        {NAME("WeightedIdleJobs"), expr_literal(arena, value_real(submitter->idle_weight))},
        {NAME("WeightedRunningJobs"), expr_literal(arena, value_real(submitter->running_weight))},
    };
    const struct overlay_ad ad = overlay_ad(NULL, attributes, COUNT_OF(attributes));
    return value_is_true(
        evaluate(snapshot->loaders[0].evaluator, constraint, (struct ad_pair){.my = &ad.ad}));
}

struct cutter {
    haggle_snapshot *snapshot;
    LIST(const struct job *) first_jobs;
    struct map trees_seen;
    struct name_set mentions;
    const struct ad *job;
    const struct job *repeated;
};

static void note_mention(void *context, const struct name *name, enum reference_kind kind) {
    struct cutter *cutter = context;
    if (kind == REFERENCE_TARGET || (kind == REFERENCE_BARE && !ad_find(cutter->job, name))) {
        name_set_add(&cutter->mentions, name);
    }
}

static void number_autocluster(struct cutter *cutter, struct autocluster *autocluster) {
    autocluster->number = (uint32_t)++cutter->snapshot->source.autocluster_count;
    cutter->job = &autocluster->ad;
    for (size_t i = 0; i < autocluster->attributes.count; i++) {
        const struct expr *tree = autocluster->attributes.attributes[i].value;
        const size_t seen = cutter->trees_seen.count;
        if (tree->traits & TRAIT_REFERS &&
            map_number(&cutter->trees_seen, (uintptr_t)tree) == seen) {
            expr_visit_names(tree, note_mention, cutter);
        }
    }
}

static int32_t global_priority(const struct cutter *cutter, const struct job *job) {
    return cutter->snapshot->settings.global_job_priorities
               ? (int32_t)job->kind->priorities[JOB_PRIO_INDEX]
               : 0;
}

static void cut_into_requests(struct cutter *cutter, struct queue *queue) {
    struct arena *arena = &cutter->snapshot->arena;
    LIST(struct request) requests = {0};
    for (const struct job *job = queue->jobs; job < queue->jobs + queue->filled; job++) {
        struct autocluster *autocluster = job->kind->autocluster;
        if (job > queue->jobs && !cutter->repeated && in_schedd_order(job - 1, job) == 0) {
            cutter->repeated = job;
        }
        if (!requests.count || job[-1].kind->autocluster != autocluster ||
            global_priority(cutter, job - 1) != global_priority(cutter, job)) {
            if (!autocluster->number) {
                number_autocluster(cutter, autocluster);
            }
            LIST_PUSH(arena, &requests,
                      (struct request){&autocluster->ad, (uint32_t)cutter->first_jobs.count,
                                       autocluster->number - 1, 0, global_priority(cutter, job),
                                       0});
            LIST_PUSH(arena, &cutter->first_jobs, job);
        }
        requests.items[requests.count - 1].jobs++;
    }
    queue->submitter.requests = requests.items;
    queue->submitter.request_count = requests.count;
}

static void publish(struct queues *queues) {
    haggle_snapshot *snapshot = queues->snapshot;
    struct source *source = &snapshot->source;
    struct cutter cutter = {.snapshot = snapshot,
                            .trees_seen.arena = &snapshot->arena,
                            .mentions.seen.arena = &snapshot->arena};
    struct submitter *submitters =
        ARENA_ARRAY(&snapshot->arena, struct submitter, queues->all.count);
    for (size_t i = 0; i < queues->all.count; i++) {
        struct queue *queue = queues->all.items[i];
        if (passes_constraint(snapshot, &queue->submitter)) {
            cut_into_requests(&cutter, queue);
            if (!snapshot->submitter_file) {
                queue->submitter.tie_break = (uint32_t)source->submitter_count;
            }
            submitters[source->submitter_count++] = queue->submitter;
            snapshot->summary.idle_jobs += queue->filled;
            snapshot->summary.running_jobs += queue->submitter.running_jobs;
        }
    }
    if (cutter.repeated) {
        snapshot_warn(snapshot, snapshot->job_file,
                      &ad_file_ads(snapshot->job_file)[cutter.repeated->ad],
                      "job %lld.%d is a duplicate; each ad counts as a job",
                      (long long)cutter.repeated->kind->cluster, cutter.repeated->proc);
    }
    source->submitters = submitters;
    source->request_count = cutter.first_jobs.count;
    source->mentions = cutter.mentions.names.items;
    source->mention_count = cutter.mentions.names.count;
    snapshot->jobs_of_request = cutter.first_jobs.items;
}

bool build_queues(haggle_snapshot *snapshot, haggle_error *error) {
    struct config_value domain;
    if (!config_get(snapshot->config, "UID_DOMAIN", &domain, error)) {
        return false;
    }
    const struct job *jobs = snapshot->jobs = read_jobs(snapshot, domain.text);
    struct queues queues = {.snapshot = snapshot};
    if (!snapshot_check(snapshot, error) ||
        !distribute(&queues, jobs, ad_file_count(snapshot->job_file), error)) {
        return false;
    }
    if (snapshot->submitter_file) {
        adopt_submitter_ads(&queues);
    }
    workers_for_each(snapshot->threads, queues.all.count, sort_queue, &queues);
    sort_stably(&snapshot->arena, queues.all.items, queues.all.count, sizeof(struct queue *),
                by_submitter);
    publish(&queues);
    return true;
}
