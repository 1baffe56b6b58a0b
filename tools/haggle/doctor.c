/* haggle doctor */
#include "cli.h"
#include "snapshot_options.h"

#include "haggle/doctor.h"

#include <stdlib.h>
#include <string.h>

enum { PAGE_WIDTH = 100 };

static void print_help(void) {
    printf("Usage: haggle doctor SNAPSHOT [OPTION...]\n"
           "Reports what is wrong with a pool, each finding with its evidence and a remedy.\n"
           "The exit status is 1 if there is a finding, and 0 if there is none.\n\n"
           "  --format FORMAT       table (the default), tsv (a row an example) or json\n%s%s",
           snapshot_options_help, config_options_help);
}

static int parse_options(int argc, char **argv, struct snapshot_options *options) {
    static const struct option known[] = {SNAPSHOT_OPTIONS, {0}};
    int status = snapshot_options_parse(
        options, argc, argv, &(struct command_line){.known = known, .print_help = print_help});
    status = status == CONTINUE ? snapshot_options_take_folder(options, argc, argv) : status;
    return status == CONTINUE ? snapshot_options_require(options, argv[0]) : status;
}

/* Up to the next space outside backquotes, so that what is to be pasted stays on one line. */
static size_t word_size(const char *text) {
    size_t size = 0;
    for (bool is_quoted = false; text[size] && (is_quoted || text[size] != ' '); size++) {
        is_quoted ^= text[size] == '`';
    }
    return size;
}

static bool print_paragraph(const char *lead, const char *text) {
    int column = printf("  %s", lead);
    for (bool is_first = true; *text; is_first = false) {
        const size_t size = word_size(text);
        char *word = strndup(text, size);
        if (!word) {
            return false;
        }
        if (!is_first && column + 1 + print_text(NULL, word) > PAGE_WIDTH) {
            column = printf("\n  ") - 1;
        } else if (!is_first) {
            column += printf(" ");
        }
        column += print_text(stdout, word);
        free(word);
        text += size + (text[size] == ' ');
    }
    putchar('\n');
    return true;
}

static void print_example(const haggle_evidence *evidence) {
    fputs("    ", stdout);
    if (evidence->file) {
        print_text(stdout, evidence->file);
        if (evidence->line) {
            printf(":%ld", evidence->line);
        }
        fputs(": ", stdout);
    }
    print_text(stdout, evidence->text);
    putchar('\n');
}

static bool print_table(const haggle_findings *findings) {
    if (!findings->count) {
        puts("No findings.");
    }
    for (size_t i = 0; i < findings->count; i++) {
        const haggle_finding *finding = &findings->items[i];
        /* Each unit is a plural in -s. */
        const int unit_size = (int)strlen(finding->unit) - (finding->count == 1);
        printf("%s%s: %zu %.*s\n", i ? "\n" : "", finding->name, finding->count, unit_size,
               finding->unit);
        if (!print_paragraph("", finding->summary)) {
            return false;
        }
        for (size_t j = 0; j < finding->evidence_count; j++) {
            print_example(&finding->evidence[j]);
        }
        if (!print_paragraph("Remedy: ", finding->remedy)) {
            return false;
        }
    }
    return true;
}

static void print_rows(const haggle_findings *findings) {
    puts("finding\tcount\tunit\tfile\tline\tevidence\tsummary\tremedy");
    for (size_t i = 0; i < findings->count; i++) {
        const haggle_finding *finding = &findings->items[i];
        for (size_t j = 0; j < finding->evidence_count; j++) {
            const haggle_evidence *evidence = &finding->evidence[j];
            printf("%s\t%zu\t%s\t", finding->name, finding->count, finding->unit);
            print_text(stdout, evidence->file ? evidence->file : "");
            putchar('\t');
            if (evidence->line) {
                printf("%ld", evidence->line);
            }
            const char *const texts[] = {evidence->text, finding->summary, finding->remedy};
            for (size_t k = 0; k < sizeof texts / sizeof *texts; k++) {
                putchar('\t');
                print_text(stdout, texts[k]);
            }
            putchar('\n');
        }
    }
}

static json_t *evidence_as_json(const haggle_evidence *evidence) {
    return json_pack("{so so so}", "text", json_of_text(evidence->text), "file",
                     evidence->file ? json_of_text(evidence->file) : json_null(), "line",
                     evidence->line ? json_integer(evidence->line) : json_null());
}

static json_t *findings_as_json(const haggle_findings *findings) {
    json_t *list = json_array();
    for (size_t i = 0; i < findings->count; i++) {
        const haggle_finding *finding = &findings->items[i];
        json_t *evidence = json_array();
        for (size_t j = 0; j < finding->evidence_count; j++) {
            evidence = json_appended(evidence, evidence_as_json(&finding->evidence[j]));
        }
        list = json_appended(list, json_pack("{ss sI ss so so so}", "name", finding->name, "count",
                                             (json_int_t)finding->count, "unit", finding->unit,
                                             "summary", json_of_text(finding->summary), "evidence",
                                             evidence, "remedy", json_of_text(finding->remedy)));
    }
    return json_pack("{so}", "findings", list);
}

static int report(enum format format, const haggle_findings *findings) {
    if (format == FORMAT_TSV) {
        print_rows(findings);
    } else if (format == FORMAT_TABLE && !print_table(findings)) {
        return report_system_error(NULL, "print the findings");
    } else if (format == FORMAT_JSON && !print_json(stdout, findings_as_json(findings))) {
        return EXIT_BAD_INPUT;
    }
    return findings->count ? EXIT_CHECK_FAILED : 0;
}

static int run(const struct snapshot_options *options) {
    haggle_snapshot *snapshot = NULL;
    haggle_findings *findings = NULL;
    haggle_error error;
    const bool diagnosed = haggle_snapshot_load(&options->load, &snapshot, &error) == HAGGLE_OK &&
                           haggle_diagnose(snapshot, &findings, &error) == HAGGLE_OK;
    const int status = diagnosed ? report(options->format, findings) : report_error(&error);
    haggle_findings_destroy(findings);
    haggle_snapshot_destroy(snapshot);
    return status;
}

int doctor_command(int argc, char **argv) {
    struct snapshot_options options = {0};
    int status = parse_options(argc, argv, &options);
    status = status == CONTINUE ? run(&options) : status;
    snapshot_options_release(&options);
    return status;
}
