#include "base/clock.h"
#include "base/error.h"
#include "base/guard.h"
#include "live/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { USES_CAPABILITIES = NUMERIC_KNOBS, COLLECTORS, FIRST_COLLECTOR, STOCK_LOG, KNOBS };

static const struct {
    const char *name;
    double fallback, least;
} knobs[KNOBS] = {
    [SCHEDD_TIMEOUT] = {"NEGOTIATOR_TIMEOUT", 30, 0},
    [QUERY_TIMEOUT] = {"QUERY_TIMEOUT", 60, 0},
    [PREFETCH_TIMEOUT] = {"NEGOTIATOR_PREFETCH_REQUESTS_TIMEOUT", 0, 0},
    [PREFETCH_TIME] = {"NEGOTIATOR_PREFETCH_REQUESTS_MAX_TIME", 60, -INFINITY},
    [TIME_PER_CYCLE] = {"NEGOTIATOR_MAX_TIME_PER_CYCLE", 1200, -INFINITY},
    [TIME_PER_SUBMITTER] = {"NEGOTIATOR_MAX_TIME_PER_SUBMITTER", 60, -INFINITY},
    [TIME_PER_SCHEDD] = {"NEGOTIATOR_MAX_TIME_PER_SCHEDD", 120, -INFINITY},
    [TIME_PER_SPIN] = {"NEGOTIATOR_MAX_TIME_PER_PIESPIN", 120, -INFINITY},
    [LONGEST_AVOIDANCE] = {"DEAD_COLLECTOR_MAX_AVOIDANCE_TIME", 3600, 0},
    [KEPT_CONNECTIONS] = {"NEGOTIATOR_SOCKET_CACHE_SIZE", 500, 1},
    [THREADS] = {"NEGOTIATOR_NUM_THREADS", 1, -INFINITY},
    [FIXED_CLOCK] = {"HAGGLE_NOW", -1, -1},
    [USES_CAPABILITIES] = {.name = "SEC_ENABLE_MATCH_PASSWORD_AUTHENTICATION"},
    [COLLECTORS] = {.name = "COLLECTOR_HOST"},
    [FIRST_COLLECTOR] = {.name = "COLLECTOR_HOST_FOR_NEGOTIATOR"},
    [STOCK_LOG] = {.name = "NEGOTIATOR_LOG"},
};

const char *live_knob(size_t index) {
    return index < KNOBS ? knobs[index].name : NULL;
}

struct live *live_create(const struct live_options *options) {
    struct live *live = calloc(1, sizeof *live);
    if (live) {
        live->options = *options;
    }
    return live;
}

static void release_setup(void *argument) {
    struct setup *setup = argument;
    workers_destroy(setup->workers);
    arena_release(&setup->arena);
}

static void close_connections(struct live *live) {
    for (; live->connections.count; live->connections.count--) {
        wire_close(live->connections.items[live->connections.count - 1].wire);
    }
}

void live_destroy(struct live *live) {
    if (!live) {
        return;
    }
    close_connections(live);
    cycle_destroy(live->cycle);
    release_setup(&live->setup);
    arena_release(&live->report_arena);
    arena_release(&live->connection_arena);
    arena_release(&live->look_arena);
    free(live);
}

static bool read_numbers(struct setup *setup, haggle_error *error) {
    struct config *config = setup->settings->config;
    double *values = setup->knobs;
    for (unsigned i = 0; i < NUMERIC_KNOBS; i++) {
        struct config_value written;
        if (!config_get(config, knobs[i].name, &written, error) ||
            !config_real(config, knobs[i].name, knobs[i].fallback, &values[i], error)) {
            return false;
        }
        if (values[i] < knobs[i].least) {
            return fail(error, written.file, written.line, "%s is %g, but must be at least %g",
                        knobs[i].name, values[i], knobs[i].least);
        }
    }
    /* To HTCondor, 0 means no limit for these. */
    values[SCHEDD_TIMEOUT] = values[SCHEDD_TIMEOUT] > 0 ? values[SCHEDD_TIMEOUT] : INT32_MAX;
    values[QUERY_TIMEOUT] = values[QUERY_TIMEOUT] > 0 ? values[QUERY_TIMEOUT] : INT32_MAX;
    values[PREFETCH_TIME] = values[PREFETCH_TIME] > 0 ? values[PREFETCH_TIME] : INT32_MAX;
    values[PREFETCH_TIMEOUT] =
        values[PREFETCH_TIMEOUT] > 0 ? values[PREFETCH_TIMEOUT] : values[SCHEDD_TIMEOUT];
    return true;
}

static bool is_on_host(struct text address, struct text host) {
    return host.size && address.size >= host.size &&
           text_equal_nocase((struct text){address.data, host.size}, host) &&
           (address.size == host.size || strchr(":?", address.data[host.size]));
}

static bool read_collectors(struct setup *setup, haggle_error *error) {
    struct config_value all, first;
    if (!config_get(setup->settings->config, knobs[COLLECTORS].name, &all, error) ||
        !config_get(setup->settings->config, knobs[FIRST_COLLECTOR].name, &first, error)) {
        return false;
    }
    for (int is_first = 1; is_first >= 0; is_first--) {
        struct text rest = all.text;
        for (struct text address; text_next_item(&rest, LIST_SEPARATORS, &address);) {
            if (is_on_host(address, first.text) == is_first) {
                LIST_PUSH(&setup->arena, &setup->collectors,
                          (struct collector){.address = text_copy(&setup->arena, address)});
            }
        }
    }
    return setup->collectors.count ||
           fail(error, all.file, all.line, "COLLECTOR_HOST names no collector");
}

struct configuring {
    struct setup setup; /* first, for release_setup() */
    struct live *live;
    haggle_error *error;
    bool succeeded;
};

static void configure(void *argument) {
    struct configuring *task = argument;
    struct setup *setup = &task->setup;
    struct config *config = setup->settings->config;
    struct config_value log;
    if (!read_numbers(setup, task->error) || !read_collectors(setup, task->error) ||
        !config_boolean(config, knobs[USES_CAPABILITIES].name, true, &setup->uses_capabilities,
                        task->error) ||
        !config_get(config, knobs[STOCK_LOG].name, &log, task->error)) {
        return;
    }
    setup->name = text_copy(&setup->arena, setup->name);
    setup->stock_log = text_copy(&setup->arena, log.text).data;
    const double threads = fmin(fmax(setup->knobs[THREADS], 1), MAX_WORKERS);
    setup->workers = workers_create((unsigned)threads, task->error);
    if (setup->workers) {
        if (task->live->cycle) {
            cycle_reconfigure(task->live->cycle);
        }
        close_connections(task->live); /* they were made under the old security policy */
        const struct setup old = task->live->setup;
        task->live->setup = *setup;
        *setup = old;
        task->succeeded = true;
    }
}

bool live_configure(struct live *live, const struct settings *settings, struct text name,
                    haggle_error *error) {
    struct configuring task = {{.settings = settings, .name = name}, live, error, false};
    live_guard(live, configure, release_setup, &task);
    return task.succeeded;
}

void live_guard(struct live *live, void (*work)(void *argument), void (*release)(void *argument),
                void *argument) {
    const bool had_memory = guarded(work, argument);
    release(argument);
    if (!had_memory) {
        cycle_destroy(live->cycle);
        live->cycle = NULL;
        out_of_memory();
    }
}

bool live_decide(struct live *live, struct source *source, struct cycle_report *report,
                 haggle_error *error) {
    if (!live->cycle && !(live->cycle = cycle_create())) {
        out_of_memory();
    }
    const bool knew_quotas = live->in_effect.remote_group_attributes;
    live->in_effect = *live->setup.settings;
    live->in_effect.remote_group_attributes |= live->knows_quotas;
    if (live->in_effect.remote_group_attributes != knew_quotas) {
        cycle_reconfigure(live->cycle);
    }
    live->knows_quotas = true;
    const struct cycle_options options = {
        .settings = &live->in_effect, .threads = live->setup.workers, .simd = haggle_simd_best()};
    return cycle_run(live->cycle, source, &options, report, error);
}

void live_log(const struct live *live, enum live_topic topic, const char *format, ...) {
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *c = line, *end = line + strlen(line); c < end; c++) { /* names come from peers */
        *c = (char)((unsigned char)*c < ' ' || *c == '\x7f' ? '?' : *c);
    }
    live->options.log(live->options.context, topic, line);
}

struct live_time live_clock(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (struct live_time){clock_seconds(), (double)used.tv_sec + (double)used.tv_nsec / 1e9};
}

void live_lap(struct live_time *total, struct live_time *since) {
    const struct live_time now = live_clock();
    total->wall += now.wall - since->wall;
    total->processor += now.processor - since->processor;
    *since = now;
}
