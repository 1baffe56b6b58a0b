/* haggle-bench compare */
#include "commands.h"
#include "gate/report.h"
#include "gate/results.h"
#include "snapshot_options.h"

enum { OPTION_FORM = FIRST_OWN_OPTION, OPTION_WORK, OPTION_MEMORY, OPTION_TIME };

struct comparison {
    const struct report_form *form;
    struct thresholds thresholds;
};

static void print_help(void) {
    fputs("Usage: haggle-bench compare OLD NEW [OPTION...]\n"
          "Gates two files of `haggle-bench run --out`. Exit status 1 if decisions changed or a\n"
          "measure grew past its threshold; 2 if a file is damaged or was made from other ads.\n\n"
          "  --format FORM      table, markdown, junit, tsv or json\n"
          "  --work PERCENT     for the work counters (default 5)\n"
          "  --memory PERCENT   for peak memory (default 10)\n"
          "  --time PERCENT     for time (default 3), which only warns unless the files come from\n"
          "                     one `run --against` and a rank test is sure\n",
          stdout);
}

static bool take_percent(const char *command, const char *option, double *fraction) {
    const bool is_valid = take_real(command, option, 0, 1e6, fraction);
    *fraction /= 100;
    return is_valid;
}

static bool take_option(void *own, int option, const char *command) {
    struct comparison *comparison = own;
    switch (option) {
    case OPTION_WORK:
        return take_percent(command, "--work", &comparison->thresholds.work);
    case OPTION_MEMORY:
        return take_percent(command, "--memory", &comparison->thresholds.memory);
    case OPTION_TIME:
        return take_percent(command, "--time", &comparison->thresholds.time);
    default:
        comparison->form = report_form_named(optarg);
        if (!comparison->form) {
            report_usage(command, "--format takes table, markdown, junit, tsv or json, not '%s'",
                         optarg);
        }
        return comparison->form != NULL;
    }
}

static json_t *read_results(const char *path) {
    json_t *document = results_load(path, path);
    json_t *results = document ? results_check(document, path) : NULL;
    json_decref(document);
    return results;
}

static int compare(const struct comparison *comparison, const char *old_path,
                   const char *new_path) {
    json_t *old = read_results(old_path), *new = old ? read_results(new_path) : NULL;
    struct arena arena = {0};
    judgement_list judgements = {0};
    int status = EXIT_BAD_INPUT;
    if (new &&judge(&arena, old, new, comparison->thresholds, &judgements)) {
        comparison->form->print(&arena, &judgements);
        status = count_verdicts(&judgements, VERDICT_FAIL) ? EXIT_CHECK_FAILED : 0;
    }
    arena_release(&arena);
    json_decref(new);
    json_decref(old);
    return status;
}

int compare_command(int argc, char **argv) {
    static const struct option known[] = {
        {"format", required_argument, NULL, OPTION_FORM},
        {"work", required_argument, NULL, OPTION_WORK},
        {"memory", required_argument, NULL, OPTION_MEMORY},
        {"time", required_argument, NULL, OPTION_TIME},
        {"help", no_argument, NULL, 'h'},
        {0},
    };
    struct comparison comparison = {report_form_named("table"), USUAL_THRESHOLDS};
    struct snapshot_options unused;
    int status = snapshot_options_parse(
        &unused, argc, argv, &(struct command_line){known, print_help, take_option, &comparison});
    if (status == CONTINUE) {
        status = argc - optind == 2 ? compare(&comparison, argv[optind], argv[optind + 1])
                                    : report_usage(argv[0], "name two files of results");
    }
    snapshot_options_release(&unused);
    return status;
}
