/* A whole simulation, as `haggle simulate` runs it, with a row written for each job. */
#include "simulator.h"

#include "api/call.h"
#include "base/clock.h"
#include "random.h"
#include "replay/run.h"
#include "simulate_rows.h"

#include <sys/resource.h>

enum { USUAL_CORES = 5000, SECONDS_PER_DAY = 86400 };
static const double USUAL_DAYS = 0.25;

struct trial {
    const haggle_simulation_options *setup;
    uint32_t cores;

    haggle_simulation_options options;
    struct run run;
    struct rows rows;
    struct arena results;
    haggle_simulation_summary summary;
    uint64_t digest;
};

static bool take_job(void *context, const haggle_job_record *job) {
    struct trial *trial = context;
    const uint64_t facts[] = {(uint64_t)job->cluster << 32 | (uint64_t)job->proc, job->claim,
                              (uint64_t)job->end};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        trial->digest = random_next(&(uint64_t){trial->digest ^ facts[i]});
    }
    busy_users_note_end(trial->run.jobs, job);
    return write_job_row(&trial->rows, job);
}

static bool simulate(void *argument, haggle_error *error) {
    struct trial *trial = argument;
    trial->options = *trial->setup;
    trial->options.on_job = take_job;
    trial->options.context = trial;
    return busy_users_open(&trial->run.jobs, trial->cores, &trial->options.config, error) &&
           run_simulation(&trial->run, &trial->options, &trial->results, &trial->summary, error);
}

static struct tally tally_of(const struct trial *trial, double seconds) {
    const haggle_period *whole = &trial->summary.whole;
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return (struct tally){
        .items = whole->events.completions,
        .counters = {
            {"times_real", whole->end / seconds, false},
            {"jobs", (double)whole->events.completions, false},
            {"resident_mib", (double)usage.ru_maxrss / 1024, false}, /* of the whole process */
            {"use", whole->mean.cpus_used / whole->mean.cpus, false},
            {"idle_jobs", whole->mean.idle_jobs, true},
            {"cycles", (double)whole->events.cycles, true},
            {"matches", (double)whole->events.matches, true},
            {"digest", (double)(uint32_t)trial->digest, true},
        }};
}

static bool run_simulations(const void *argument, uint64_t iterations, struct tally *tally) {
    FILE *sink = fopen("/dev/null", "w");
    if (!sink) {
        report_system_error("/dev/null", "open");
        return false;
    }
    const double start = clock_seconds();
    bool succeeded = true;
    for (uint64_t done = 1; succeeded && done <= iterations; done++) {
        struct trial trial = *(const struct trial *)argument;
        haggle_error error;
        trial.rows.stream = sink;
        succeeded = api_call(simulate, &trial, &error) == HAGGLE_OK;
        if (succeeded) {
            *tally = tally_of(&trial, (clock_seconds() - start) / (double)done);
        } else {
            report_error(&error);
        }
        run_release(&trial.run);
        arena_release(&trial.results);
    }
    fclose(sink);
    return succeeded;
}

/* Three kinds of host, which have 64%, 25.6% and 10.4% of the cores. */
static haggle_config_options pool_of(struct arena *arena, uint32_t cores,
                                     const haggle_config_options *own) {
    static const char *const common[] = {
        "HAGGLE_HOST_KINDS = node, big, gpu",
        "node.NUM_CPUS = 64",
        "big.NUM_CPUS = 128",
        "gpu.NUM_CPUS = 32",
        "gpu.MACHINE_RESOURCE_GPUs = GPU-0, GPU-1",
        "MEMORY = 4096 * $(NUM_CPUS)",
        "NEGOTIATOR_INTERVAL = 60",
        "NEGOTIATOR_CYCLE_DELAY = 60",
        "MAX_JOBS_RUNNING = 10000000",
    };
    LIST(const char *) lines = {0};
    for (size_t i = 0; i < COUNT_OF(common); i++) {
        LIST_PUSH(arena, &lines, common[i]);
    }
    const uint32_t nodes = cores / 100, big = cores / 500;
    const uint32_t gpu = (cores - 64 * nodes - 128 * big + 31) / 32;
    LIST_PUSH(arena, &lines, text_format(arena, "node.HAGGLE_HOST_COUNT = %u", nodes).data);
    LIST_PUSH(arena, &lines, text_format(arena, "big.HAGGLE_HOST_COUNT = %u", big).data);
    LIST_PUSH(arena, &lines, text_format(arena, "gpu.HAGGLE_HOST_COUNT = %u", gpu).data);
    for (size_t i = 0; i < own->override_count; i++) {
        LIST_PUSH(arena, &lines, own->overrides[i]);
    }
    return (haggle_config_options){.overrides = lines.items, .override_count = lines.count};
}

struct measurement simulator_measurement(struct arena *arena, struct simulator_size size,
                                         haggle_simd simd, const haggle_config_options *config) {
    struct trial *trial = ARENA_NEW(arena, struct trial);
    haggle_simulation_options *setup = ARENA_NEW(arena, haggle_simulation_options);
    const double days = size.days > 0 ? size.days : USUAL_DAYS;
    trial->setup = setup;
    trial->cores = size.cores ? size.cores : USUAL_CORES;
    setup->config = pool_of(arena, trial->cores, config);
    setup->duration = days * SECONDS_PER_DAY;
    setup->simd = simd;
    struct measurement measurement = {.run = run_simulations, .argument = trial};
    snprintf(measurement.name, sizeof measurement.name, "cores:%u/days:%g", trial->cores, days);
    return measurement;
}
