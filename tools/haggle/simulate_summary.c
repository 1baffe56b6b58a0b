/* A run for people: a screen or two, whatever its size. */
#include "simulate_summary.h"

#include <inttypes.h>
#include <math.h>

enum { SHOWN_SUBMITTERS = 12, SHOWN_REASONS = 10 };

struct duration spell_duration(double seconds) {
    static const struct {
        double seconds, from;
        const char *name;
    } units[] = {{86400, 2 * 86400, "d"}, {3600, 2 * 3600, "h"}, {60, 600, "min"}, {1, 0, "s"}};
    size_t unit = 0;
    while (unit < 3 && seconds < units[unit].from) {
        unit++;
    }
    struct duration spelt;
    snprintf(spelt.text, sizeof spelt.text, "%.10g %s",
             round(seconds / units[unit].seconds * 10) / 10, units[unit].name);
    return spelt;
}

void print_job_line(FILE *stream, const haggle_job_record *job, bool is_first) {
    char id[48];
    if (is_first) {
        fputs("     Job  CPUs  Arrival    Start      End  Slot CPUs   Memory  Weight  Claim  "
              "Outcome    Submitter\n",
              stream);
    }
    snprintf(id, sizeof id, "%" PRId64 ".%" PRId64, job->cluster, job->proc);
    fprintf(stream, "%8s %5.6g %8.0f ", id, job->request_cpus, floor(job->arrival));
    if (job->starts) {
        fprintf(stream, "%8.0f %8.0f %10.6g %8.0f %7.6g %6" PRIu64, floor(job->start),
                floor(job->end), job->slot_cpus, job->slot_memory, job->slot_weight, job->claim);
    } else {
        fprintf(stream, "%8s %8s %10s %8s %7s %6s", "-", "-", "-", "-", "-", "-");
    }
    fprintf(stream, "  %-10s ", haggle_outcome_name(job->outcome));
    print_text(stream, job->submitter);
    fputc('\n', stream);
}

static double percent(double part, double whole) {
    return whole > 0 ? 100 * fmax(part, 0) / whole : 0;
}

static void print_jobs(const haggle_simulation_summary *summary) {
    static const char *const endings[] = {"no job is left", "the jobs left can never finish",
                                          "the time is up", "it was stopped"};
    const haggle_pool_events *events = &summary->whole.events;
    printf("Time       %s, until %s\nJobs       %" PRIu64, spell_duration(summary->whole.end).text,
           endings[summary->ending], summary->jobs);
    const char *separator = ": ";
    for (haggle_outcome outcome = 0; outcome <= HAGGLE_OUTCOME_HELD; outcome++) {
        if (summary->outcomes[outcome]) {
            printf("%s%" PRIu64 " %s", separator, summary->outcomes[outcome],
                   haggle_outcome_name(outcome));
            separator = ", ";
        }
    }
    printf("\nStarts     %" PRIu64 ", of which %" PRIu64 " on a reused claim\n", events->starts,
           events->claim_reuses);
    printf("Claims     %" PRIu64 ", from %" PRIu64 " match%s in %" PRIu64 " cycle%s\n",
           events->claims, events->matches, events->matches == 1 ? "" : "es", events->cycles,
           events->cycles == 1 ? "" : "s");
}

static void print_use(const haggle_pool_levels *mean) {
    printf("Cores      %.6g: %.1f%% used, %.1f%% claimed but idle, %.1f%% stranded, ", mean->cpus,
           percent(mean->cpus_used, mean->cpus), percent(mean->cpus_claimed_idle, mean->cpus),
           percent(mean->cpus_stranded, mean->cpus));
    if (mean->cpus_draining > 0) {
        printf("%.1f%% draining, ", percent(mean->cpus_draining, mean->cpus));
    }
    printf("%.1f%% free\nMemory     %.1f GiB: %.1f%% used\n", percent(mean->cpus_free, mean->cpus),
           mean->memory / 1024, percent(mean->memory_used, mean->memory));
    if (mean->gpus > 0) {
        printf("GPUs       %.6g: %.1f%% used\n", mean->gpus, percent(mean->gpus_used, mean->gpus));
    }
}

static void print_losses(const haggle_period *whole) {
    const haggle_pool_events *events = &whole->events;
    const struct {
        uint64_t count;
        const char *cause;
    } evictions[] = {
        {events->rank_preemptions, "for rank"},
        {events->priority_preemptions, "for priority"},
        {events->policy_evictions, "by a host's policy"},
        {events->drain_evictions, "by draining"},
        {events->departure_evictions, "as a host left"},
    };
    if (whole->cpu_seconds_lost > 0) {
        printf("Work lost  %s of a core, %.1f%% of what was used",
               spell_duration(whole->cpu_seconds_lost).text,
               percent(whole->cpu_seconds_lost, whole->mean.cpus_used * whole->end));
    } else {
        fputs("Work lost  none", stdout);
    }
    const char *separator = "\nEvictions  ";
    for (size_t i = 0; i < sizeof evictions / sizeof *evictions; i++) {
        if (evictions[i].count) {
            printf("%s%" PRIu64 " %s", separator, evictions[i].count, evictions[i].cause);
            separator = ", ";
        }
    }
    putchar('\n');
}

static void print_wait_line(const char *label, const haggle_waits *waits) {
    printf("%-14s %9" PRIu64 " %10s %10s %10s %10s %10s\n", label, waits->jobs,
           spell_duration(waits->mean).text, spell_duration(waits->median).text,
           spell_duration(waits->p90).text, spell_duration(waits->p99).text,
           spell_duration(waits->longest).text);
}

static void print_waits(const haggle_simulation_summary *summary) {
    if (!summary->waits.jobs) {
        return;
    }
    puts("\nWait to start    Started       Mean     Median        90%        99%    Longest");
    print_wait_line("All jobs", &summary->waits);
    for (size_t i = 0; summary->size_count > 1 && i < summary->size_count; i++) {
        const double most = summary->size_waits[i].most_cpus;
        char label[64];
        if (most > 2) {
            snprintf(label, sizeof label, "%.0f-%.0f CPUs", most / 2 + 1, most);
        } else {
            snprintf(label, sizeof label, "%s", most > 1 ? "2 CPUs" : "1 CPU");
        }
        print_wait_line(label, &summary->size_waits[i].waits);
    }
}

static bool is_shown_before(const haggle_share *a, const haggle_share *b) {
    const double first = fmax(a->promised, a->delivered), second = fmax(b->promised, b->delivered);
    return first != second ? first > second : a < b;
}

/* The largest share after `last`, or of all if that is NULL. */
static const haggle_share *next_share(const haggle_period *whole, const haggle_share *last) {
    const haggle_share *next = NULL;
    for (const haggle_share *share = whole->shares; share < whole->shares + whole->share_count;
         share++) {
        if ((!last || is_shown_before(last, share)) && (!next || is_shown_before(share, next))) {
            next = share;
        }
    }
    return next;
}

static void print_shares(const haggle_simulation_summary *summary) {
    const haggle_period *whole = &summary->whole;
    if (!whole->share_count) {
        return;
    }
    puts("\n Promised  Delivered    Started  Mean wait  Submitter (shares are mean slot weights)");
    const haggle_share *share = NULL;
    for (size_t shown = 0; shown < SHOWN_SUBMITTERS && (share = next_share(whole, share));
         shown++) {
        const haggle_waits *waits = &summary->submitter_waits[share - whole->shares];
        printf("%9.1f %10.1f %10" PRIu64 " %10s  ", share->promised, share->delivered, waits->jobs,
               waits->jobs ? spell_duration(waits->mean).text : "-");
        print_text(stdout, share->submitter);
        putchar('\n');
    }
    if (whole->share_count > SHOWN_SUBMITTERS) {
        printf("  (%zu more; --summary FILE has all)\n", whole->share_count - SHOWN_SUBMITTERS);
    }
}

void print_unfinished_jobs(FILE *stream, const haggle_simulation_summary *summary) {
    if (summary->unfinished_count) {
        fputs("Not completed:\n", stream);
    }
    for (size_t i = 0; i < summary->unfinished_count && i < SHOWN_REASONS; i++) {
        const haggle_unfinished_jobs *jobs = &summary->unfinished[i];
        fprintf(stream, "%9" PRIu64 " %s (%s): ", jobs->count, haggle_outcome_name(jobs->outcome),
                jobs->examples);
        print_text(stream, jobs->why);
        fputc('\n', stream);
    }
    if (summary->unfinished_count > SHOWN_REASONS) {
        fputs("  (and more; each job's row says why)\n", stream);
    }
}

void print_simulation_summary(const haggle_simulation_summary *summary) {
    print_jobs(summary);
    print_use(&summary->whole.mean);
    print_losses(&summary->whole);
    print_waits(summary);
    print_shares(summary);
    if (summary->unfinished_count) {
        putchar('\n');
    }
    print_unfinished_jobs(stdout, summary);
}
