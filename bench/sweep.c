#include "sweep.h"

#include "base/text.h"
#include "cli.h"

#include <stdlib.h>

static const char page[] =
#include "sweep.inc"
    ;

enum { LARGEST_FACTOR = 16 };

static void add_point(struct suite *suite, const char *axis, uint32_t value,
                      const haggle_snapshot_options *load, struct recipe recipe) {
    add_cycle(suite, "sweep", text_format(&suite->arena, "%s/%u", axis, value).data,
              suite_subject(suite, load, recipe));
}

static void add_thread_sweep(struct suite *suite, haggle_snapshot_options load,
                             struct recipe recipe) {
    const unsigned most = load.threads;
    for (unsigned threads = 1; threads < 2 * most; threads *= 2) {
        load.threads = threads < most ? threads : most;
        add_point(suite, "threads", load.threads, &load, recipe);
    }
}

void add_sweeps(struct suite *suite, const haggle_snapshot_options *load, struct recipe base) {
    base = recipe_complete(base);
    struct recipe recipe = base;
    for (; recipe.hosts <= LARGEST_FACTOR * base.hosts; recipe.hosts *= 2) {
        add_point(suite, "hosts", recipe.hosts, load, recipe);
    }
    for (recipe = base; recipe.jobs <= LARGEST_FACTOR * base.jobs; recipe.jobs *= 2) {
        add_point(suite, "jobs", recipe.jobs, load, recipe);
    }
    for (recipe = base;
         recipe.clusters <= LARGEST_FACTOR * base.clusters && recipe.clusters <= recipe.jobs;
         recipe.clusters *= 2) {
        add_point(suite, "clusters", recipe.clusters, load, recipe);
    }
    add_thread_sweep(
        suite, *load,
        (struct recipe){base.kind, .hosts = LARGEST_FACTOR * base.hosts, .seed = base.seed});
}

FILE *open_chart_library(void) {
    FILE *library = fopen(CHART_LIBRARY, "re");
    if (!library) {
        report_system_error(CHART_LIBRARY, "read Chart.js (Debian's libjs-chart.js)");
    }
    return library;
}

/* `<` can only stand in a JSON string, where its escape cannot end the script. */
static bool write_as_script(FILE *file, json_t *results) {
    char *text = json_dumps(results, JSON_COMPACT | JSON_ENSURE_ASCII);
    for (const char *c = text; c && *c; c++) {
        if (*c == '<') {
            fputs("\\u003c", file);
        } else {
            fputc(*c, file);
        }
    }
    const bool was_made = text != NULL;
    free(text);
    return was_made;
}

bool write_sweep_page(const char *path, FILE *chart_library, json_t *results) {
    const char *library_at = strstr(page, "@LIBRARY@"), *results_at = strstr(page, "@RESULTS@");
    const size_t marker_size = strlen("@LIBRARY@");
    FILE *file = fopen(path, "we");
    bool is_whole = file != NULL;
    if (file) {
        fwrite(page, 1, (size_t)(library_at - page), file);
        for (int c; (c = fgetc(chart_library)) != EOF;) {
            fputc(c, file);
        }
        fwrite(library_at + marker_size, 1, (size_t)(results_at - library_at) - marker_size, file);
        is_whole = write_as_script(file, results) && !ferror(chart_library);
        fputs(results_at + marker_size, file);
    }
    return close_output(file, path, "write the page") && is_whole;
}
