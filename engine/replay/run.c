#include "replay/run.h"

#include "base/error.h"
#include "base/guard.h"
#include "base/sort.h"
#include "snapshot/folder.h"
#include "submit/job_file.h"

#include <errno.h>
#include <math.h>
#include <sys/stat.h>

enum { USUAL_PERIOD = 60, PROGRESS_PERIOD = 600 };

/* Each daemon reads the configuration for itself, and would repeat the others' warnings. */
static void warn_once(void *context, const char *file, long line, const char *message) {
    struct run *run = context;
    const uint64_t place = hash_mix(text_hash(text_of(file ? file : "")), (uint64_t)line);
    union map_value *seen = map_at(&run->warnings, hash_mix(place, text_hash(text_of(message))));
    if (!seen->number++ && run->options->warn) {
        run->options->warn(run->options->context, file, line, message);
    }
}

static bool check_options(const haggle_simulation_options *options, haggle_error *error) {
    struct stat status;
    if (!(options->duration >= 0 && isfinite(options->duration)) ||
        !(options->period >= 0 && isfinite(options->period))) {
        return fail(error, NULL, 0, "a duration or a period must be finite and not negative");
    }
    if (!options->folder) {
        return true;
    }
    if (stat(options->folder, &status) != 0) {
        return fail_system(error, options->folder, "open", errno);
    }
    return S_ISDIR(status.st_mode) || fail_system(error, options->folder, "open", ENOTDIR);
}

static const char *locate(struct run *run, const char *named, const char *name) {
    return named ? named : folder_find(&run->arena, run->options->folder, name);
}

static bool open_jobs(struct run *run, haggle_error *error) {
    const haggle_simulation_options *options = run->options;
    const struct job_file_options file = {
        .path = locate(run, locate(run, options->jobs, "jobs.ads"), "job.sub"),
        .config = &run->config,
        .seed = options->seed,
        .warn = warn_once,
        .warn_context = run,
    };
    return file.path ? job_file_open(&run->jobs, &file, error)
                     : fail(error, options->folder, 0, "no jobs: neither jobs.ads nor job.sub");
}

static bool read_standings(struct run *run, haggle_error *error) {
    const char *path =
        locate(run, locate(run, run->options->priorities, "priorities.ads"), "Accountantnew.log");
    if (!path) {
        return true;
    }
    const haggle_snapshot_options options = {
        .slots = "/dev/null", .jobs = "/dev/null", .priorities = path, .threads = 1};
    run->priorities = ARENA_NEW(&run->arena, haggle_snapshot);
    if (!snapshot_load(run->priorities, &options, error)) {
        return false;
    }
    if (!run->priorities->source.standing_count) {
        warn_once(run, path, 0, "it holds no priorities");
    }
    return true;
}

static bool open_inputs(struct run *run, haggle_error *error) {
    const haggle_simulation_options *options = run->options;
    run->config = options->config;
    run->config.path = locate(run, options->config.path, "pool.conf");
    const struct hosts_options hosts = {
        .config = &run->config,
        .slots_path = locate(run, options->slots, "slots.ads"),
        .seed = options->seed,
        .warn = warn_once,
        .warn_context = run,
    };
    if (!run->config.path && !run->config.override_count && !hosts.slots_path) {
        return fail(error, options->folder, 0, "no hosts: neither pool.conf nor slots.ads");
    }
    return hosts_load(&run->hosts, &hosts, error) && (run->jobs || open_jobs(run, error)) &&
           read_standings(run, error);
}

static haggle_job_record record_of(const struct job_report *job, struct arena *arena) {
    return (haggle_job_record){
        .schedd = text_copy(arena, job->shared->schedd).data,
        .cluster = job->cluster,
        .proc = job->proc,
        .submitter = text_copy(arena, job->submitter_name).data,
        .outcome = outcome_of(job->fate),
        .why = text_copy(arena, text_of(job->why)).data,
        .request_cpus = job->request_cpus,
        .request_memory = job->request_memory,
        .request_gpus = job->request_gpus,
        .arrival = job->arrival,
        .end = job->starts ? job->stop : job->end,
        .waited = job->waited,
        .work_lost = job->work_lost,
        .starts = job->starts,
        .evictions = job->evictions,
        .first_start = job->first_start,
        .start = job->start,
        .claim = job->claim,
        .slot = text_copy(arena, job->slot).data,
        .dynamic_slot = job->dynamic_slot,
        .slot_cpus = job->slot_cpus,
        .slot_memory = job->slot_memory,
        .slot_gpus = job->slot_gpus,
        .slot_weight = job->slot_weight,
    };
}

static bool take_job(void *context, const struct job_report *job) {
    struct run *run = context;
    metrics_add(&run->metrics, job);
    if (run->keeps_jobs) {
        LIST_PUSH(&run->arena, &run->records, record_of(job, &run->arena));
    } else if (run->options->on_job) {
        const struct arena_mark mark = arena_mark(&run->scratch);
        const haggle_job_record record = record_of(job, &run->scratch);
        const bool goes_on = run->options->on_job(run->options->context, &record);
        arena_rewind(&run->scratch, mark);
        return goes_on;
    }
    return true;
}

static bool take_sample(void *context, const struct pool_report *pool) {
    struct run *run = context;
    const haggle_simulation_options *options = run->options;
    if (options->on_progress) {
        options->on_progress(options->context, pool->time, run->metrics.jobs, run->jobs->count);
    }
    if (!options->on_period || pool->time <= run->periods.before.time) {
        return true;
    }
    const haggle_period period = periods_next(&run->periods, pool, &run->arena);
    return options->on_period(options->context, &period);
}

static double sample_interval(const haggle_simulation_options *options) {
    if (options->on_period) {
        return options->period > 0 ? options->period : USUAL_PERIOD;
    }
    return options->on_progress ? PROGRESS_PERIOD : 0;
}

static int by_job(const void *a, const void *b) {
    const haggle_job_record *first = a, *second = b;
    const int order = strcmp(first->schedd, second->schedd);
    const int64_t gap = first->cluster != second->cluster ? first->cluster - second->cluster
                                                          : first->proc - second->proc;
    return order ? order : (gap > 0) - (gap < 0);
}

static void report_kept_jobs(struct run *run) {
    const haggle_simulation_options *options = run->options;
    struct map claims = {.arena = &run->arena};
    sort_stably(&run->scratch, run->records.items, run->records.count, sizeof *run->records.items,
                by_job);
    bool is_wanted = options->on_job != NULL;
    for (size_t i = 0; i < run->records.count; i++) {
        haggle_job_record *job = &run->records.items[i];
        job->claim = job->starts ? map_number(&claims, job->claim) + UINT64_C(1) : 0;
        is_wanted = is_wanted && options->on_job(options->context, job);
    }
}

bool run_simulation(struct run *run, const haggle_simulation_options *options,
                    struct arena *results, haggle_simulation_summary *summary,
                    haggle_error *error) {
    run->options = options;
    run->metrics.arena = run->warnings.arena = &run->arena;
    if (!check_options(options, error) || !open_inputs(run, error)) {
        return false;
    }
    run->keeps_jobs |= run->jobs->count && run->jobs->count <= HAGGLE_MAX_SORTED_JOBS;
    run->simulation = simulation_create();
    if (!run->simulation) {
        out_of_memory();
    }
    const struct simulation_options setup = {
        .config = &run->config,
        .hosts = run->hosts,
        .jobs = run->jobs,
        .standings = run->priorities ? run->priorities->source.standings : NULL,
        .standing_count = run->priorities ? run->priorities->source.standing_count : 0,
        .observer = {.context = run, .job = take_job, .sample = take_sample, .warn = warn_once},
        .seed = options->seed,
        .duration = options->duration,
        .sample_interval = sample_interval(options),
        .simd = options->simd,
    };
    struct simulation_result result;
    if (!simulation_run(run->simulation, &setup, &result, error)) {
        return false;
    }
    if (result.ending != ENDING_STOPPED) {
        report_kept_jobs(run);
    }
    *summary = metrics_summarize(&run->metrics, &result, results);
    return true;
}

void run_release(struct run *run) {
    simulation_destroy(run->simulation);
    job_stream_destroy(run->jobs);
    hosts_destroy(run->hosts);
    if (run->priorities) {
        snapshot_release(run->priorities);
    }
    arena_release(&run->scratch);
    arena_release(&run->arena);
    *run = (struct run){0};
}
