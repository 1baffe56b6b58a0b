/* haggle explain, as a user runs it.
 *
 * Each folder of pools/ is a pool in which one job stays idle. Its cured/ holds the file that the
 * expected cure changes, edited accordingly. Each htcondor.tsv is what HTCondor 25.14.1 decided. */
#include "support.h"

struct example {
    const char *pool, *job, *cause;
    const char *kind, *subject, *name, *value; /* the one edit of the first cure */
    const char *option, *file;                 /* that it changes */
};

static const struct example examples[] = {
    {"clause", "1.0", "job-clause", "job", "", "Requirements",
     "TARGET.Cpus >= RequestCpus && TARGET.Memory >= RequestMemory", "--jobs", "jobs.ads"},
    {"size", "1.0", "job-clause", "job", "", "RequestMemory", "4096", "--jobs", "jobs.ads"},
    {"static", "1.0", "job-clause", "partition", "a", "", "", "--slots", "slots.ads"},
    {"policy", "1.0", "slot-policy", "slot", "slot1@a", "Start", "TARGET.RequestCpus < 8",
     "--slots", "slots.ads"},
    {"no-room", "1.0", "no-room", "drain", "slot1@a", "", "", "--slots", "slots.ads"},
    /* 10 x 100 is the last to beat bob's 1005.5. */
    {"taken", "1.0", "taken", "submitter", "ann@x", "PriorityFactor", "100", "--priorities",
     "priorities.ads"},
    {"share", "1.1", "share", "job", "", "JobPrio", "1", "--jobs", "jobs.ads"},
    {"quota", "1.1", "quota", "knob", "", "GROUP_ACCEPT_SURPLUS_g", "true", "--config",
     "pool.conf"},
    {"ceiling", "1.1", "ceiling", "submitter", "ann@x", "Ceiling", "2", "--priorities",
     "priorities.ads"},
    {"limit", "1.1", "limit", "knob", "", "matlab_LIMIT", "4", "--config", "pool.conf"},
};

static const char *pool(const char *name) {
    return formatted("%s/%s", POOLS, name);
}

static const char *text_at(json_t *document, const char *path) {
    return json_string_value(json_at(document, path));
}

static json_int_t count_at(json_t *document, const char *path) {
    return json_integer_value(json_at(document, path));
}

static json_t *explained(const char *folder, const char *job) {
    return parse_json(output_of(HAGGLE("explain", folder, job, "--format", "json")));
}

static void check_cure(const struct example *example) {
    const char *folder = pool(example->pool);
    json_t *report = explained(folder, example->job);
    assert_string_equal(text_at(report, "cause"), example->cause);
    assert_int_equal(json_array_size(json_at(report, "cures.0.edits")), 1);
    assert_string_equal(text_at(report, "cures.0.edits.0.kind"), example->kind);
    assert_string_equal(text_at(report, "cures.0.edits.0.subject"), example->subject);
    assert_string_equal(text_at(report, "cures.0.edits.0.name"), example->name);
    assert_string_equal(text_at(report, "cures.0.edits.0.value"), example->value);

    const char *job = formatted("s#%s\t%s\t", example->job, text_at(report, "submitter"));
    const char *row = formatted("%s%s", job, text_at(report, "cures.0.slot"));
    assert_lacks(read_file(formatted("%s/htcondor.tsv", folder)), job);
    assert_contains(read_file(formatted("%s/cured/htcondor.tsv", folder)), row);
    assert_contains(
        output_of(HAGGLE("match", folder, example->option,
                         formatted("%s/cured/%s", folder, example->file), "--format", "tsv")),
        row);
    assert_contains(output_of(HAGGLE("explain", folder, "--format", "tsv")),
                    formatted("%s%s\t\n", job, example->cause));
}

static void each_cure_starts_its_job_under_htcondor(void **state) {
    (void)state;
    for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
        print_message("%s\n", examples[i].pool);
        check_cure(&examples[i]);
    }
}

static const char *trace(const char *name) {
    return formatted("%s/static-slots/%s", TRACES, name);
}

static void names_the_slots_the_clause_and_the_cure(void **state) {
    (void)state;
    const char *text = output_of(HAGGLE("explain", trace("problem"), "1.0"));
    assert_contains(text, "0 of 64 slots pass TARGET.Cpus >= RequestCpus (the largest Cpus "
                          "is 1; RequestCpus is 16)");
    assert_contains(text, "1. give host1.pool.example one partitionable slot");
    assert_contains(output_of(HAGGLE("explain", trace("partitionable"), "1.0")),
                    "It matches slot1@");
    assert_contains(output_of(HAGGLE("explain", pool("clause"), "1.0")),
                    "no slot defines HasLicence");
}

static void counts_slots_clause_by_clause(void **state) {
    (void)state;
    json_t *report = explained(pool("no-room"), "s#1.0");
    /* The emptied parent has no core, its child has two; drained, only the parent is left. */
    assert_int_equal(count_at(report, "clauses.0.alone"), 1);
    assert_int_equal(count_at(report, "clauses.1.alone"), 2);
    assert_int_equal(count_at(report, "clauses.1.together"), 1);
    assert_int_equal(count_at(report, "clauses.1.drained_together"), 1);
    assert_int_equal(count_at(report, "fits_free"), 0);
    assert_int_equal(count_at(report, "fits_claimed"), 1);
    assert_int_equal(count_at(report, "fits_drained"), 1);
    assert_string_equal(text_at(report, "rivals.0.submitter"), "bob@x");
    assert_int_equal(count_at(report, "rivals.0.held"), 1);

    report = explained(pool("policy"), "1.0");
    assert_string_equal(text_at(report, "refusals.0.attribute"), "Start");
    assert_string_equal(text_at(report, "refusals.0.clause"), "TARGET.Project =?= \"astro\"");
    assert_int_equal(count_at(explained(pool("taken"), "1.0"), "rivals.0.taken"), 1);
}

static void sums_up_the_queue(void **state) {
    (void)state;
    json_t *report = parse_json(output_of(HAGGLE("explain", pool("share"), "--format", "json")));
    assert_int_equal(json_array_size(json_at(report, "jobs")), 4);
    assert_string_equal(text_at(report, "causes.0.cause"), "matched");
    assert_int_equal(count_at(report, "causes.0.jobs"), 3);
    assert_int_equal(count_at(report, "causes.0.submitters"), 2);
    assert_string_equal(text_at(report, "causes.1.cause"), "share");
    assert_contains(output_of(HAGGLE("explain", pool("share"))), "fair share (s#1.1)");
    assert_contains(output_of(HAGGLE("explain", pool("share"), "1.0")), "It matches slot");
}

static const char *job_ad(const char *schedd, int proc, const char *more) {
    return formatted(
        "ClusterId = 1\nProcId = %d\nGlobalJobId = \"%s#1.%d#1\"\nJobStatus = 1\nUser = \"ann@x\"\n"
        "RequestCpus = 2\nRequirements = TARGET.Cpus >= RequestCpus\n%s\n",
        proc, schedd, proc, more);
}

static void finds_the_job_or_says_why_not(void **state) {
    (void)state;
    const char *folder = pool("size");
    write_file("jobs.ads", formatted("%s%s%s", job_ad("s", 0, "JobStatus = 5\n"),
                                     job_ad("t", 0, ""), job_ad("t", 1, "JobUniverse = 7\n")));
    assert_refused(HAGGLE("explain", folder, "1.0", "--jobs", "jobs.ads"), "write s#1.0 or t#1.0");
    assert_refused(HAGGLE("explain", folder, "9.0"), "there is no job 9.0");
    assert_refused(HAGGLE("explain", folder, "1.x"), "not a job");
    assert_contains(output_of(HAGGLE("explain", folder, "s#1.0", "--jobs", "jobs.ads")),
                    "It is held");
    assert_contains(output_of(HAGGLE("explain", "1.1", "--jobs", "jobs.ads", "--slots",
                                     pool("size/slots.ads"))),
                    "takes no slot");
}

static void says_what_a_new_host_would_run(void **state) {
    (void)state;
    const char *astro = "Project = \"astro\"\n";
    write_file("jobs.ads", formatted("%s%s%s%s", job_ad("s", 0, ""), job_ad("s", 1, astro),
                                     job_ad("s", 2, astro), job_ad("s", 3, astro)));
    /* No slot of the pool reads Project. Five cores hold two of the three jobs that have it. */
    write_file("host.ads", "Name = \"slot1@new\"\nPartitionableSlot = true\nCpus = 5\nMemory = "
                           "1\nRequirements = TARGET.Project =?= \"astro\"\n");
    assert_string_equal(output_of(HAGGLE("explain", pool("size"), "--jobs", "jobs.ads", "--host",
                                         "host.ads", "--format", "tsv")),
                        "job\tsubmitter\tcause\tslot\ns#1.1\tann@x\tmatched\tslot1@new\ns#1.2\tann@"
                        "x\tleftovers\tslot1@new\n");
    assert_contains(
        output_of(HAGGLE("explain", pool("size"), "--jobs", "jobs.ads", "--host", "host.ads")),
        "fit the host: 3.");
    write_file("host.ads", "Name = \"slot1@new\"\n");
    assert_refused(HAGGLE("explain", pool("size"), "--host", "host.ads"),
                   "host.ads:1: a slot's ad needs Requirements");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CLI_TEST(each_cure_starts_its_job_under_htcondor),
        CLI_TEST(names_the_slots_the_clause_and_the_cure),
        CLI_TEST(counts_slots_clause_by_clause),
        CLI_TEST(sums_up_the_queue),
        CLI_TEST(finds_the_job_or_says_why_not),
        CLI_TEST(says_what_a_new_host_would_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
