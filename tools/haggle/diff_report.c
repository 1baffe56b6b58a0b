#include "diff_report.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SHOWN_JOBS = 10 };

static const char *kind_of(const haggle_difference *difference) {
    return difference->is_tie ? "tie" : "disagreement";
}

/* `separator` stands between the job and its submitter. */
static void print_job(const haggle_difference *difference, char separator) {
    print_text(stdout, difference->schedd);
    printf("#%" PRId64 ".%" PRId64 "%c", difference->cluster, difference->proc, separator);
    print_text(stdout, difference->submitter);
}

static void print_rows(const haggle_diff_report *report) {
    puts("job\tsubmitter\told_slot\tnew_slot\tkind");
    for (size_t i = 0; i < report->difference_count; i++) {
        const haggle_difference *one = &report->differences[i];
        print_job(one, '\t');
        putchar('\t');
        print_text(stdout, one->old_slot ? one->old_slot : "");
        putchar('\t');
        print_text(stdout, one->new_slot ? one->new_slot : "");
        printf("\t%s\n", kind_of(one));
    }
}

static void print_disagreements(const haggle_diff_report *report) {
    const size_t count = report->difference_count - report->tie_count;
    size_t shown = 0;
    for (size_t i = 0; i < report->difference_count && shown < SHOWN_JOBS; i++) {
        const haggle_difference *one = &report->differences[i];
        if (!one->is_tie) {
            fputs(shown++ ? "  " : "\nDisagreements, old -> new:\n  ", stdout);
            print_job(one, ' ');
            fputs(": ", stdout);
            print_text(stdout, one->old_slot ? one->old_slot : "(idle)");
            fputs(" -> ", stdout);
            print_text(stdout, one->new_slot ? one->new_slot : "(idle)");
            putchar('\n');
        }
    }
    if (count > shown) {
        printf("  (%zu more; add --format tsv for all)\n", count - shown);
    }
}

static void print_summary(const haggle_diff_report *report) {
    if (report->log_cycle) {
        printf("Log            cycle %zu of %zu\n", report->log_cycle, report->log_cycle_count);
    }
    printf("Matches        %zu old, %zu new\nTies           %zu\nDisagreements  %zu\n",
           report->old_matches, report->new_matches, report->tie_count,
           report->difference_count - report->tie_count);
    if (report->submitter_count) {
        puts("\n      Old       New    Change  Submitter");
    }
    for (size_t i = 0; i < report->submitter_count; i++) {
        const haggle_submitter_change *one = &report->submitters[i];
        printf("%9zu %9zu %+9lld  ", one->old_matches, one->new_matches,
               (long long)one->new_matches - (long long)one->old_matches);
        print_text(stdout, one->name);
        putchar('\n');
    }
    print_disagreements(report);
}

static json_t *difference_as_json(const haggle_difference *one) {
    char *job;
    if (asprintf(&job, "%s#%" PRId64 ".%" PRId64, one->schedd, one->cluster, one->proc) < 0) {
        return NULL;
    }
    json_t *object = json_pack(
        "{so so so so ss}", "job", json_of_text(job), "submitter", json_of_text(one->submitter),
        "old_slot", one->old_slot ? json_of_text(one->old_slot) : json_null(), "new_slot",
        one->new_slot ? json_of_text(one->new_slot) : json_null(), "kind", kind_of(one));
    free(job);
    return object;
}

static json_t *report_as_json(const haggle_diff_report *report) {
    json_t *submitters = json_array(), *jobs = json_array();
    for (size_t i = 0; i < report->submitter_count; i++) {
        const haggle_submitter_change *one = &report->submitters[i];
        submitters =
            json_appended(submitters, json_pack("{so sI sI}", "name", json_of_text(one->name),
                                                "old_matches", (json_int_t)one->old_matches,
                                                "new_matches", (json_int_t)one->new_matches));
    }
    for (size_t i = 0; i < report->difference_count; i++) {
        jobs = json_appended(jobs, difference_as_json(&report->differences[i]));
    }
    json_t *log = report->log_cycle ? json_pack("{sI sI}", "cycle", (json_int_t)report->log_cycle,
                                                "cycles", (json_int_t)report->log_cycle_count)
                                    : json_null();
    return json_pack("{sI sI sI sI so so so}", "old_matches", (json_int_t)report->old_matches,
                     "new_matches", (json_int_t)report->new_matches, "ties",
                     (json_int_t)report->tie_count, "disagreements",
                     (json_int_t)(report->difference_count - report->tie_count), "log", log,
                     "submitters", submitters, "jobs", jobs);
}

bool print_diff(const haggle_diff_report *report, enum format format) {
    if (format == FORMAT_JSON) {
        return print_json(stdout, report_as_json(report));
    }
    (format == FORMAT_TSV ? print_rows : print_summary)(report);
    return true;
}
