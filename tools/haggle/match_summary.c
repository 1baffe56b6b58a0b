/* A cycle's result for people: one screen, whatever the size of the pool. */
#include "cli.h"
#include "match_report.h"

enum { SHOWN_SUBMITTERS = 12 };

static const char *plural(size_t count, const char *ending) {
    return count == 1 ? "" : ending;
}

static void print_totals(const haggle_snapshot_summary *pool, const haggle_cycle *cycle) {
    size_t count, by_kind[HAGGLE_MATCH_PRIORITY_PREEMPTION + 1] = {0};
    const haggle_match *matches = haggle_cycle_matches(cycle, &count);
    for (size_t i = 0; i < count; i++) {
        by_kind[matches[i].kind]++;
    }
    printf("Slots     %zu, of which %zu on offer\n", pool->slots,
           haggle_cycle_describe(cycle)->slots_on_offer);
    printf("Jobs      %zu, of which %zu idle and %zu running, from %zu submitter%s\n", pool->jobs,
           pool->idle_jobs, pool->running_jobs, pool->submitters, plural(pool->submitters, "s"));
    printf("Requests  %zu, in %zu autocluster%s\n", pool->requests, pool->autoclusters,
           plural(pool->autoclusters, "s"));
    printf("Matches   %zu", count);
    static const char *const kinds[] = {"of free slots", "carved", "preempting for rank",
                                        "preempting for priority"};
    const char *separator = ": ";
    for (size_t kind = 0;
         count > by_kind[HAGGLE_MATCH_FREE] && kind <= HAGGLE_MATCH_PRIORITY_PREEMPTION; kind++) {
        if (by_kind[kind]) {
            printf("%s%zu %s", separator, by_kind[kind], kinds[kind]);
            separator = ", ";
        }
    }
    const haggle_free_resources *left = haggle_cycle_free_resources(cycle);
    printf("\nFree      %.10g core%s in %zu slot%s, %.1f GiB of memory and %.10g GPU%s stay "
           "unclaimed\n",
           left->cpus, left->cpus == 1 ? "" : "s", left->slots, plural(left->slots, "s"),
           left->memory_mib / 1024, left->gpus, left->gpus == 1 ? "" : "s");
}

static bool is_shown_before(const haggle_submitter *a, const haggle_submitter *b) {
    return a->matches != b->matches ? a->matches > b->matches : a->idle_jobs > b->idle_jobs;
}

static void print_submitter(const haggle_submitter *submitter) {
    printf("%9zu %9.7g %10zu  ", submitter->matches, submitter->weight,
           submitter->idle_jobs - submitter->matches);
    print_text(stdout, submitter->name);
    putchar('\n');
}

static void print_submitters(const haggle_cycle *cycle) {
    size_t count, shown = 0, waiting = 0;
    const haggle_submitter *submitters = haggle_cycle_submitters(cycle, &count),
                           *top[SHOWN_SUBMITTERS + 1];
    char label[48];
    haggle_submitter rest = {.name = label};
    for (const haggle_submitter *submitter = submitters; submitter < submitters + count;
         submitter++) {
        if (!submitter->idle_jobs) {
            continue;
        }
        size_t at = shown;
        for (; at > 0 && is_shown_before(submitter, top[at - 1]); at--) {
            top[at] = top[at - 1];
        }
        top[at] = submitter;
        waiting++;
        if (shown < SHOWN_SUBMITTERS) {
            shown++;
        } else {
            rest.idle_jobs += top[shown]->idle_jobs;
            rest.matches += top[shown]->matches;
            rest.weight += top[shown]->weight;
        }
    }
    if (shown) {
        printf("\n  Matches    Weight Still idle  Submitter\n");
    }
    for (size_t i = 0; i < shown; i++) {
        print_submitter(top[i]);
    }
    if (waiting > shown) {
        snprintf(label, sizeof label, "(%zu more)", waiting - shown);
        print_submitter(&rest);
    }
}

static void print_rejections(const haggle_cycle *cycle) {
    size_t count;
    const haggle_rejection *rejections = haggle_cycle_rejections(cycle, &count);
    if (count) {
        printf("\n Requests      Jobs  Rejected because\n");
    }
    for (size_t i = 0; i < count; i++) {
        printf("%9zu %9zu  %s\n", rejections[i].requests, rejections[i].jobs,
               haggle_reason_text(rejections[i].reason));
    }
}

void print_summary(const haggle_snapshot *snapshot, const haggle_cycle *cycle) {
    const haggle_snapshot_summary *pool = haggle_snapshot_describe(snapshot);
    const haggle_cycle_statistics *cost = haggle_cycle_describe(cycle);
    print_totals(pool, cycle);
    print_submitters(cycle);
    print_rejections(cycle);
    printf("\nTime      read %.1f ms, group %.1f ms, prepare %.1f ms, negotiate %.1f ms (%u "
           "thread%s, %s, %s)\n",
           1e3 * pool->read_seconds, 1e3 * (pool->ingest_seconds - pool->read_seconds),
           1e3 * cost->prepare_seconds, 1e3 * (cost->decide_seconds - cost->prepare_seconds),
           pool->threads, plural(pool->threads, "s"), haggle_simd_name(pool->simd),
           pool->used_io_uring ? "io_uring" : "plain reads");
    printf("Add --format tsv for a row a match.\n");
}
