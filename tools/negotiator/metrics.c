#include "metrics.h"

#include "process.h"

struct metric {
    const char *name; /* a counter's ends in `_total` */
    double value;
    const char *help;
};

struct page {
    struct text_buffer text;
    const char *prefix, *label;
};

/* A label must be UTF-8 and a name need not be, so all but printable ASCII is spelt out. */
static const char *label_of(struct arena *arena, struct text name) {
    struct text_buffer label = {.arena = arena};
    buffer_add(&label, TEXT("negotiator=\""));
    for (size_t i = 0; i < name.size; i++) {
        const unsigned char c = (unsigned char)name.data[i];
        if (c < ' ' || c > '~') {
            buffer_format(&label, "\\\\x%02x", c);
        } else {
            buffer_format(&label, "%s%c", c == '"' || c == '\\' ? "\\" : "", c);
        }
    }
    buffer_add_char(&label, '"');
    return buffer_text(&label).data;
}

static void add_heading(struct page *page, const char *name, const char *help) {
    const bool is_counter = strcmp(strrchr(name, '_') ?: "", "_total") == 0;
    buffer_format(&page->text, "# HELP %s%s %s\n# TYPE %s%s %s\n", page->prefix, name, help,
                  page->prefix, name, is_counter ? "counter" : "gauge");
}

static void add_sample(struct page *page, const char *name, const char *more_labels, double value) {
    buffer_format(&page->text, "%s%s{%s%s} %.15g\n", page->prefix, name, page->label, more_labels,
                  value);
}

static void add_all(struct page *page, const struct metric *metrics, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_heading(page, metrics[i].name, metrics[i].help);
        add_sample(page, metrics[i].name, "", metrics[i].value);
    }
}

static void add_totals(struct page *page, const struct history *history, int64_t start_time) {
    const struct totals *totals = &history->totals;
    const struct metric metrics[] = {
        {"start_time_seconds", (double)start_time, "When the process started."},
        {"resident_memory_bytes", (double)process_usage().resident_bytes, "Memory in use."},
        {"cycles_total", (double)totals->cycles, "Cycles completed."},
        {"failed_cycles_total", (double)totals->failed_cycles, "Cycles given up."},
        {"cycle_seconds_total", totals->seconds, "Time spent in cycles."},
        {"cycle_processor_seconds_total", totals->processor_seconds, "Processor time of cycles."},
        {"matches_total", (double)totals->matches, "Matches made."},
        {"rejections_total", (double)totals->rejections, "Requests rejected."},
        {"failed_updates_total", (double)totals->failed_updates,
         "Attempts to update a collector that failed."},
        {"reconfigurations_total", (double)totals->reconfigurations, "Configurations taken up."},
        {"refused_reconfigurations_total", (double)totals->refused_reconfigurations,
         "Configurations refused."},
        {"configuration_stale", history->is_configuration_stale,
         "1 while an older configuration stays in force because the newest was refused."},
    };
    add_all(page, metrics, COUNT_OF(metrics));
}

static void add_last_cycle(struct page *page, const struct live_report *cycle) {
    static const char *const phases[LIVE_PHASES] = {",phase=\"ads\"", ",phase=\"accounting\"",
                                                    ",phase=\"sorting\"", ",phase=\"matching\""};
    const struct metric metrics[] = {
        {"last_cycle_end_time_seconds", (double)cycle->end_time, "When the last cycle ended."},
        {"last_cycle_seconds", cycle->whole.wall, "How long it took."},
        {"last_cycle_processor_seconds", cycle->whole.processor, "Its processor time."},
        {"last_cycle_slots", cycle->total_slots, "Slots in the pool."},
        {"last_cycle_offered_slots", cycle->trimmed_slots, "Slots that could be matched."},
        {"last_cycle_submitters", cycle->active_submitters, "Submitters negotiated with."},
        {"last_cycle_schedds", cycle->schedds, "Schedds negotiated with."},
        {"last_cycle_idle_jobs", (double)cycle->idle_jobs, "Idle jobs of those submitters."},
        {"last_cycle_matches", cycle->matches, "Matches made."},
        {"last_cycle_rejections", cycle->rejections, "Requests rejected."},
        {"last_cycle_failed_schedds", cycle->failed_schedds, "Schedds that failed to answer."},
        {"last_cycle_failed_collectors", cycle->failed_collectors,
         "Collectors that failed to answer."},
        {"last_cycle_collector_bytes", (double)cycle->collector_bytes, "Size of the ads received."},
    };
    add_all(page, metrics, COUNT_OF(metrics));
    add_heading(page, "last_cycle_phase_seconds", "How long each phase took.");
    for (size_t i = 0; i < LIVE_PHASES; i++) {
        add_sample(page, "last_cycle_phase_seconds", phases[i], cycle->phases[i].wall);
    }
}

static void add_comparison(struct page *page, const struct history *history) {
    const struct totals *totals = &history->totals;
    const struct metric metrics[] = {
        {"ties_total", (double)totals->ties, "Jobs that HTCondor gave an equally good slot."},
        {"changes_total", (double)totals->changes, "Jobs that differ as the pool has changed."},
        {"faults_total", (double)totals->faults, "Jobs that differ for no good reason."},
        {"last_cycle_stock_seconds", history->stock_seconds, "How long HTCondor's cycle took."},
    };
    add_all(page, metrics, COUNT_OF(metrics));
}

struct text metrics_text(struct arena *arena, const struct history *history,
                         const struct metrics_subject *subject) {
    struct page page = {.text.arena = arena,
                        .prefix = subject->is_shadow ? "haggle_shadow_" : "haggle_",
                        .label = label_of(arena, subject->name)};
    add_heading(&page, "build_info", "The release that is running.");
    add_sample(&page, "build_info", text_format(arena, ",version=\"%s\"", haggle_version()).data,
               1);
    add_totals(&page, history, subject->start_time);
    if (history->count) {
        add_last_cycle(&page, history->cycles);
    }
    if (subject->is_shadow) {
        add_comparison(&page, history);
    }
    return buffer_text(&page.text);
}
