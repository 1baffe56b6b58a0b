/* haggle profile */
#include "cli.h"
#include "snapshot_options.h"

#include "haggle/profile.h"

#include <inttypes.h>

enum { SHOWN_ROWS = 8, SHOWN_BYTES = 100 };

static const struct {
    const char *name, *heading;
} views[] = {
    [HAGGLE_BY_SUBMITTER] = {"submitters", "Submitter"},
    [HAGGLE_BY_EXPRESSION] = {"expressions", "Expression"},
    [HAGGLE_BY_ATTRIBUTE] = {"attributes", "Attribute"},
    [HAGGLE_BY_SCALAR_PART] = {"scalar_parts", "Left the vector path"},
};

enum { VIEWS = sizeof views / sizeof *views };

static void print_help(void) {
    printf("Usage: haggle profile SNAPSHOT [OPTION...]\n"
           "Shows a cycle's cost by submitter, expression and attribute, and the parts of\n"
           "expressions that left the vector path.\n\n"
           "  --format FORMAT       table (the default; the dearest few), tsv or json\n%s%s",
           snapshot_options_help, config_options_help);
}

static void print_shortened(const char *text) {
    char start[SHOWN_BYTES + 1];
    size_t size = (size_t)snprintf(start, sizeof start, "%s", text);
    const bool is_cut = size > SHOWN_BYTES;
    for (size = is_cut ? SHOWN_BYTES : size; size && (text[size] & 0xc0) == 0x80;) {
        start[--size] = '\0'; /* not within a UTF-8 character */
    }
    print_text(stdout, start);
    puts(is_cut ? "..." : "");
}

static void print_table(const haggle_profile *profile) {
    const haggle_cost *total = haggle_profile_total(profile);
    printf("The cycle took %.1f ms on one thread, with %" PRIu64 " vector and %" PRIu64
           " scalar evaluations.\n",
           1000 * total->seconds, total->vector_evaluations, total->scalar_evaluations);
    for (unsigned view = 0; view < VIEWS; view++) {
        size_t count;
        const haggle_cost *cost = haggle_profile_costs(profile, view, &count);
        printf("\n%9s %6s %11s %9s  %s%s\n", "ms", "Share", "Vector", "Scalar", views[view].heading,
               count ? "" : ": none");
        for (size_t row = 0; row < count && row < SHOWN_ROWS; row++, cost++) {
            printf("%9.2f %5.1f%% %11" PRIu64 " %9" PRIu64 "  %s%s", 1000 * cost->seconds,
                   100 * cost->seconds / total->seconds, cost->vector_evaluations,
                   cost->scalar_evaluations, cost->side, *cost->side ? ": " : "");
            print_shortened(cost->name);
        }
        if (count > SHOWN_ROWS) {
            printf("%40sand %zu more\n", "", count - SHOWN_ROWS);
        }
    }
}

static void print_row(const char *view, const haggle_cost *cost) {
    printf("%s\t%.9f\t%" PRIu64 "\t%" PRIu64 "\t%s\t", view, cost->seconds,
           cost->vector_evaluations, cost->scalar_evaluations, cost->side);
    print_text(stdout, cost->name);
    putchar('\n');
}

static void print_rows(const haggle_profile *profile) {
    puts("view\tseconds\tvector_evaluations\tscalar_evaluations\tside\tname");
    print_row("total", haggle_profile_total(profile));
    for (unsigned view = 0; view < VIEWS; view++) {
        size_t count;
        for (const haggle_cost *cost = haggle_profile_costs(profile, view, &count); count--;) {
            print_row(views[view].name, cost++);
        }
    }
}

static json_t *cost_as_json(const haggle_cost *cost) {
    return json_pack("{so ss sf sI sI}", "name", json_of_text(cost->name), "side", cost->side,
                     "seconds", cost->seconds, "vector_evaluations",
                     (json_int_t)cost->vector_evaluations, "scalar_evaluations",
                     (json_int_t)cost->scalar_evaluations);
}

static json_t *profile_as_json(const haggle_profile *profile) {
    json_t *document = json_pack("{so}", "total", cost_as_json(haggle_profile_total(profile)));
    for (unsigned view = 0; document && view < VIEWS; view++) {
        json_t *list = json_array();
        size_t count;
        for (const haggle_cost *cost = haggle_profile_costs(profile, view, &count); count--;) {
            list = json_appended(list, cost_as_json(cost++));
        }
        if (json_object_set_new(document, views[view].name, list) != 0) {
            json_decref(document);
            document = NULL;
        }
    }
    return document;
}

static int report(enum format format, const haggle_profile *profile) {
    if (format == FORMAT_JSON) {
        return print_json(stdout, profile_as_json(profile)) ? 0 : EXIT_BAD_INPUT;
    }
    (format == FORMAT_TSV ? print_rows : print_table)(profile);
    return 0;
}

static int run(const struct snapshot_options *options) {
    haggle_snapshot *snapshot = NULL;
    haggle_profile *profile = NULL;
    haggle_error error;
    const bool ran = haggle_snapshot_load(&options->load, &snapshot, &error) == HAGGLE_OK &&
                     haggle_profile_cycle(snapshot, &profile, &error) == HAGGLE_OK;
    const int status = ran ? report(options->format, profile) : report_error(&error);
    haggle_profile_destroy(profile);
    haggle_snapshot_destroy(snapshot);
    return status;
}

int profile_command(int argc, char **argv) {
    static const struct option known[] = {SNAPSHOT_OPTIONS, {0}};
    struct snapshot_options options = {0};
    int status = snapshot_options_parse(
        &options, argc, argv, &(struct command_line){.known = known, .print_help = print_help});
    status = status == CONTINUE ? snapshot_options_take_folder(&options, argc, argv) : status;
    status = status == CONTINUE ? snapshot_options_require(&options, argv[0]) : status;
    status = status == CONTINUE ? run(&options) : status;
    snapshot_options_release(&options);
    return status;
}
