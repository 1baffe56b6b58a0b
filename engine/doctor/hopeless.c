/* Idle jobs that would not match even if every other job ended. */
#include "doctor/checks.h"

#include "base/sort.h"

#include <math.h>

/* The hopeless jobs of one autocluster. */
struct lot {
    const struct job *first;
    size_t jobs;
    haggle_cause cause;
};

/* What a machine would offer if its static slots were one. */
struct merged_host {
    struct text machine;
    size_t slots;
    struct listed_ad ad;
};

struct survey {
    struct exam *exam;
    struct draft *draft;
    struct name requirements;
    double largest[SIZES];
    struct pool_view view;
    struct merged_host merged[SIZES]; /* with the most of each resource; of 0 slots if none */
    size_t split_jobs, other_jobs;
};

bool request_is_hopeless(const struct exam *exam, const struct request *request) {
    const haggle_cause cause = exam->triage.causes[request->index];
    return cause == HAGGLE_CAUSE_JOB_CLAUSE || cause == HAGGLE_CAUSE_SLOT_POLICY;
}

static int most_jobs_first(const void *first, const void *second) {
    const struct lot *a = first, *b = second;
    return (a->jobs < b->jobs) - (a->jobs > b->jobs);
}

/* One for each autocluster, the largest first. */
static const struct lot *gather_lots(struct exam *exam) {
    const struct source *source = &exam->snapshot->source;
    struct lot *lots = ARENA_ARRAY(&exam->scratch, struct lot, source->autocluster_count + 1);
    for (size_t i = 0; i < source->submitter_count; i++) {
        for (size_t j = 0; j < source->submitters[i].request_count; j++) {
            const struct request *request = &source->submitters[i].requests[j];
            struct lot *lot = &lots[request->autocluster];
            if (request_is_hopeless(exam, request)) {
                lot->first =
                    lot->first ? lot->first : exam->snapshot->jobs_of_request[request->index];
                lot->cause = exam->triage.causes[request->index];
                lot->jobs += request->jobs;
            }
        }
    }
    sort_stably(&exam->scratch, lots, source->autocluster_count, sizeof *lots, most_jobs_first);
    return lots;
}

static const struct static_host *host_with_most(const struct exam *exam,
                                                const static_host_list *hosts, unsigned size) {
    const struct static_host *best = NULL;
    double most = 0;
    for (size_t i = 0; i < hosts->count; i++) {
        double total = 0;
        for (size_t slot = 0; slot < hosts->items[i]->slots.count; slot++) {
            total += exam->slots[hosts->items[i]->slots.items[slot]].whole[size];
        }
        best = total > most ? hosts->items[i] : best;
        most = fmax(most, total);
    }
    return best;
}

static void measure_pool(struct survey *survey) {
    struct exam *exam = survey->exam;
    struct hosts *hosts = &exam->triage.hosts;
    const static_host_list candidates = static_hosts(hosts);
    pool_view_init(&survey->view, &exam->scratch);
    for (unsigned size = 0; size < SIZES; size++) {
        for (size_t i = 0; i < exam->slot_count; i++) {
            survey->largest[size] = fmax(survey->largest[size], exam->slots[i].whole[size]);
        }
        const struct static_host *host = host_with_most(exam, &candidates, size);
        if (host) {
            pool_view_add(&survey->view,
                          slots_partitioned(hosts, host->slots.items, host->slots.count));
            survey->merged[size] =
                (struct merged_host){host->machine, host->slots.count,
                                     listed_ad(&survey->view.list, 0, survey->view.list.count - 1)};
        }
    }
}

static const struct merged_host *host_that_would_fit(const struct survey *survey,
                                                     const struct ad *job) {
    for (const struct merged_host *host = survey->merged; host < survey->merged + SIZES; host++) {
        if (host->slots && exam_holds(survey->exam, job, &survey->requirements, &host->ad.ad) &&
            exam_holds(survey->exam, &host->ad.ad, &survey->requirements, job)) {
            return host;
        }
    }
    return NULL;
}

static const char *obstacle(const struct survey *survey, const struct lot *lot,
                            const struct ad *job) {
    struct exam *exam = survey->exam;
    for (unsigned size = 0; size < SIZES; size++) {
        const struct name *name = &exam->sizes[size].request;
        const double request = exam_number(exam, job, name, NULL);
        if (request > survey->largest[size]) {
            return text_format(&exam->scratch, "%s is %.10g, and the largest slot has %.10g",
                               name->text.data, request, survey->largest[size])
                .data;
        }
    }
    return lot->cause == HAGGLE_CAUSE_JOB_CLAUSE ? "no slot passes its Requirements"
                                                 : "every slot that it accepts refuses it";
}

static void judge(struct survey *survey, const struct lot *lot) {
    struct exam *exam = survey->exam;
    const struct ad_view job = exam_job(exam, lot->first);
    const struct merged_host *host = host_that_would_fit(survey, &job.ad);
    *(host ? &survey->split_jobs : &survey->other_jobs) += lot->jobs;
    if (draft_is_full(survey->draft)) {
        return;
    }
    struct text_buffer text = {.arena = &exam->scratch};
    buffer_format(&text, "job %s", exam_job_label(exam, lot->first));
    if (lot->jobs > 1) {
        buffer_format(&text, " and %zu like it", lot->jobs - 1);
    }
    buffer_format(&text, ": %s", obstacle(survey, lot, &job.ad));
    if (host) {
        buffer_format(&text, "; it would fit %.*s if its %zu static slots were one",
                      TEXT_ARGS(host->machine), host->slots);
    }
    draft_cite(survey->draft, origin_in_ad(&job, NULL), "%s", buffer_text(&text).data);
}

bool check_never_matches(struct exam *exam, struct draft *draft) {
    struct survey survey = {.exam = exam, .draft = draft, .requirements = NAME("Requirements")};
    const struct lot *lot = gather_lots(exam);
    if (lot->jobs) {
        measure_pool(&survey);
    }
    for (; lot->jobs; lot++) {
        judge(&survey, lot);
    }
    draft->count = survey.split_jobs + survey.other_jobs;
    buffer_add(
        &draft->summary,
        TEXT("Idle jobs match no slot of this pool, and would not if every other job ended."));
    if (survey.split_jobs) {
        buffer_format(
            &draft->remedy,
            "A job never spans static slots. Set `use FEATURE:PartitionableSlot` on those "
            "hosts and restart their startds; a reconfig keeps the static slots.%s",
            survey.other_jobs ? " " : "");
    }
    if (survey.other_jobs) {
        buffer_format(&draft->remedy,
                      "Change %s with condor_qedit, or remove them. `haggle explain SNAPSHOT JOB` "
                      "names the clause that fails.",
                      survey.split_jobs ? "the other jobs" : "the jobs");
    }
    return true;
}
