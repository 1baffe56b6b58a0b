/* What haggle adds to HTCondor's rules for jobs, and what it says of bad ones. */
#include "jobs.h"

#include <stdio.h>

#define SLEEP "executable = /bin/sleep\narguments = 5\n"
#define JOB "Owner = \"alice\"\nRequirements = true\n"

static struct jobs *opened(enum job_file_form form, const char *contents, const char *config) {
    struct jobs *jobs = jobs_of_text(form, contents, config);
    if (!jobs->is_open) {
        fail_msg("%ld: %s", jobs->error.line, jobs->error.message);
    }
    return jobs;
}

static void assert_job(const struct arriving_job *job, int cluster, int proc, int64_t arrival,
                       double run_time) {
    assert_int_equal(job->cluster, cluster);
    assert_int_equal(job->proc, proc);
    assert_int_equal(job->arrival, arrival);
    assert_float_equal(job->run_time, run_time, 0);
}

static void submissions_arrive_in_order_and_share_no_macros(void **state) {
    struct jobs *jobs =
        opened(JOB_FILE_SUBMIT,
               "\xEF\xBB\xBF# Submission 1: by alice, at 30 s\r\nrequest_cpus = "
               "4\r\nexecutable = sleep\r\narguments = 1m 0.5\r\nqueue\r\n\r\n"
               "# submission 2:\xC2\xA0"
               "by bob@far.example, at 7 s\n" SLEEP "+HaggleRunTime = 10 * (ProcId + 1)\nqueue 2",
               "HAGGLE_NOW = 1000");
    assert_int_equal(jobs->count, 3);
    assert_job(&jobs->items[0], 2, 0, 1007, 10);
    assert_job(&jobs->items[1], 2, 1, 1007, 20);
    assert_job(&jobs->items[2], 1, 0, 1030, 60.5);
    assert_string_equal(value_text(*state, jobs->items[0].shared->ad,
                                   "strcat(Owner, User, RequestCpus, HaggleRunTime ?: 0)"),
                        "\"bobbob@far.example10\"");
    assert_string_equal(tree_of(*state, jobs->items[2].shared->ad, "User"),
                        "\"alice@pool.example\"");
    assert_string_equal(jobs->warnings.text, "");
    free_jobs(jobs);
}

static void a_large_cluster_has_one_ad(void **state) {
    (void)state;
    struct jobs *jobs =
        opened(JOB_FILE_SUBMIT, SLEEP "name = x\noutput = $(name).$(Process)\nqueue 1000000", "");
    assert_int_equal(jobs->stream->count, 1000000);
    struct arriving_job job, last = {0};
    while (job_stream_next(jobs->stream, &job)) {
        last = job;
    }
    assert_job(&last, 1, 999999, DEFAULT_SUBMIT_TIME, 5);
    assert_ptr_equal(last.shared, jobs->items[0].shared);
    assert_string_equal(jobs->warnings.text, "");
    free_jobs(jobs);
}

static void random_macros_differ_by_job_but_not_by_run(void **state) {
    (void)state;
    static const char text[] = SLEEP "+HaggleRunTime = $RANDOM_INTEGER(1, 1000000)\nqueue 2";
    struct jobs *first = opened(JOB_FILE_SUBMIT, text, ""),
                *second = opened(JOB_FILE_SUBMIT, text, "");
    assert_true(first->items[0].run_time != first->items[1].run_time);
    assert_true(first->items[1].run_time == second->items[1].run_time);
    assert_ptr_equal(first->items[0].shared, first->items[1].shared);
    free_jobs(first);
    free_jobs(second);
}

static void ads_are_submitted_afresh(void **state) {
    struct jobs *jobs = opened(
        JOB_FILE_ADS,
        JOB "ClusterId = 7\nProcId = 1\nQDate = 50\nHaggleRunTime = 2.5\nJobStatus = 2\nRemoteHost "
            "= \"a\"\n\n" JOB "ClusterId = 7\nProcId = 0\nQDate = 50\nJobStatus = "
            "2\nJobCurrentStartDate = 60\nCompletionDate = 90\n\n"
            "MyType = \"Scheduler\"\n\n"
            "User = \"bob@far\"\nClusterId = 9\nJobStatus = 5\nGlobalJobId = "
            "\"ap1#9.0#5\"\nRequestCpus = 3\n",
        "HAGGLE_DEFAULT_RUN_TIME = RequestCpus * 100\nJOB_DEFAULT_REQUESTMEMORY = 0.5G");
    assert_int_equal(jobs->count, 3);
    assert_job(&jobs->items[0], 7, 0, 50, 30);
    assert_job(&jobs->items[1], 7, 1, 50, 2.5);
    assert_job(&jobs->items[2], 9, 0, 50, 300);
    assert_ptr_equal(jobs->items[0].shared, jobs->items[1].shared);
    assert_string_equal(
        value_text(*state, jobs->items[0].shared->ad,
                   "JobStatus == 1 && RemoteHost is undefined && QDate is undefined"),
        "true");
    assert_string_equal(
        value_text(*state, jobs->items[0].shared->ad,
                   "strcat(RequestCpus, \" \", RequestMemory, \" \", int(RequestDisk))"),
        "\"1 512 1048576\"");
    assert_string_equal(value_text(*state, jobs->items[2].shared->ad, "strcat(Owner, JobStatus)"),
                        "\"bob5\"");
    assert_string_equal(jobs->items[2].shared->schedd.data, "ap1");
    assert_contains(jobs->warnings.text, "19: ads of type Scheduler are not jobs");
    assert_contains(jobs->warnings.text, "21: a job without a QDate");
    free_jobs(jobs);
}

static void a_transform_can_tell_like_ads_apart(void **state) {
    static const char ads[] =
        "[{\"Owner\": \"a\", \"ClusterId\": 1, \"ProcId\": 0, \"QDate\": 1, \"HaggleRunTime\": 9},"
        "{\"Owner\": \"a\", \"ClusterId\": 1, \"ProcId\": 1, \"QDate\": 1, \"HaggleRunTime\": 9, "
        "\"JobStatus\": 1},"
        "{\"Owner\": \"a\", \"ClusterId\": 1, \"ProcId\": 2, \"QDate\": 1, \"HaggleRunTime\": 99}]";
#define RULES                                                                                      \
    "JOB_TRANSFORM_NAMES = t\nJOB_TRANSFORM_t @=x\nEVALSET Long HaggleRunTime > 10\nRENAME "       \
    "/^Request(Cpus)/ Old\\1\nDELETE RequestDisk\n@x\n"
    struct jobs *jobs = opened(JOB_FILE_ADS, ads, RULES);
    assert_string_equal(tree_of(*state, jobs->items[0].shared->ad, "Long"), "false");
    assert_string_equal(tree_of(*state, jobs->items[2].shared->ad, "Long"), "true");
    assert_string_equal(
        value_text(*state, jobs->items[2].shared->ad, "RequestCpus ?: RequestDisk ?: OldCpus + 1"),
        "2");
    free_jobs(jobs);
    jobs = opened(JOB_FILE_ADS, ads, RULES "HAGGLE_TRANSFORM_JOB_ADS = false");
    assert_string_equal(tree_of(*state, jobs->items[2].shared->ad, "Long"), "absent");
    free_jobs(jobs);
}

struct example {
    enum job_file_form form;
    const char *contents, *config, *message; /* the message comes with its line */
};

static void oddities_are_named(void **state) {
    (void)state;
    static const struct example examples[] = {
        {JOB_FILE_SUBMIT, SLEEP "reqeust_cpus = 2\nqueue", "",
         "3: reqeust_cpus is not a submit command"},
        {JOB_FILE_SUBMIT, SLEEP "ReqeustCpus = 2\nqueue", "",
         "3: ReqeustCpus is not a submit command"},
        {JOB_FILE_SUBMIT, SLEEP "request_cpu = 2\nqueue", "", "did you mean request_cpus?"},
        {JOB_FILE_SUBMIT, SLEEP "max_idle = 2\nqueue", "",
         "4: JobMaterializeMaxIdle is not modelled"},
        {JOB_FILE_SUBMIT, SLEEP "on_exit_remove = ExitCode == 0\nqueue", "",
         "4: OnExitRemove is not modelled"},
        {JOB_FILE_SUBMIT, SLEEP "queue matching *.nothing", "", "3: *.nothing matches no file"},
        {JOB_FILE_SUBMIT, SLEEP "queue\nqueue", "", "4: a submission with a second `queue`"},
        {JOB_FILE_SUBMIT, "executable = fit\nqueue", "",
         "2: jobs that are not a sleep run for 3600 s"},
        {JOB_FILE_SUBMIT, SLEEP "queue",
         "JOB_TRANSFORM_NAMES = old\nJOB_TRANSFORM_old = [set_A = 1]",
         "2: JOB_TRANSFORM_old is ignored"},
        {JOB_FILE_SUBMIT, SLEEP "queue",
         "SUBMIT_REQUIREMENT_NAMES = r\nSUBMIT_REQUIREMENT_r = false\nSUBMIT_REQUIREMENT_r_REASON "
         "= Owner",
         "3: this job and its like are refused: SUBMIT_REQUIREMENT_r is not met: user"},
        {JOB_FILE_ADS, "ClusterId = 1\nHaggleRunTime = 1\n\nClusterId = 1\nHaggleRunTime = 1\n", "",
         "4: a job id is repeated"},
    };
    for (const struct example *example = examples; example < examples + COUNT_OF(examples);
         example++) {
        struct jobs *jobs = opened(example->form, example->contents, example->config);
        assert_contains(jobs->warnings.text, example->message);
        free_jobs(jobs);
    }
}

static void faults_have_a_line_and_a_cause(void **state) {
    (void)state;
    static const struct example examples[] = {
        {JOB_FILE_SUBMIT, "# nothing\n", "", "0: this submit file is empty"},
        {JOB_FILE_SUBMIT, SLEEP, "", "1: this submission has no `queue`"},
        {JOB_FILE_SUBMIT, "arguments = 1\nqueue", "", "2: this job has no executable"},
        {JOB_FILE_SUBMIT, SLEEP "request memory\nqueue", "", "3: expected `NAME = value`"},
        {JOB_FILE_SUBMIT, SLEEP "request_memory = 2 GiB\nqueue", "",
         "3: request_memory does not parse"},
        {JOB_FILE_SUBMIT, SLEEP "request_memory = 2\nqueue", "SUBMIT_REQUEST_MISSING_UNITS = error",
         "3: request_memory has no unit"},
        {JOB_FILE_SUBMIT, SLEEP "requirements = Cpus >\nqueue", "",
         "3: requirements does not parse"},
        {JOB_FILE_SUBMIT, SLEEP "requirements = Requirements && true\nqueue", "",
         "3: requirements refers to itself"},
        {JOB_FILE_SUBMIT, SLEEP "queue", "\nAPPEND_REQUIREMENTS = (",
         "2: APPEND_REQUIREMENTS does not parse"},
        {JOB_FILE_SUBMIT, SLEEP "+Site = two words\nqueue", "", "3: MY.Site does not parse"},
        {JOB_FILE_SUBMIT, SLEEP "+HaggleRunTime = -1\nqueue", "", "3: HaggleRunTime does not give"},
        {JOB_FILE_SUBMIT, SLEEP "a = $(b)\nb = $(a)\nrank = $(a)\nqueue", "",
         "macros refer to each other without end"},
        {JOB_FILE_SUBMIT, SLEEP "universe = standard\nqueue", "", "3: universe is not a universe"},
        {JOB_FILE_SUBMIT, SLEEP "universe = container\nqueue", "",
         "4: a job of this universe needs a container_image"},
        {JOB_FILE_SUBMIT, SLEEP "concurrency_limits = a-b\nqueue", "",
         "3: concurrency_limits is not a list"},
        {JOB_FILE_SUBMIT, SLEEP "should_transfer_files = no\ntransfer_input_files = a\nqueue", "",
         "4: transfer_input_files cannot go with"},
        {JOB_FILE_SUBMIT, SLEEP "queue -1", "", "3: the count of `queue` is not an integer"},
        {JOB_FILE_SUBMIT, SLEEP "queue 2000000000", "", "3: the file has more than 100000000 jobs"},
        {JOB_FILE_SUBMIT, SLEEP "queue x in [::0] a", "", "3: the step of a slice"},
        {JOB_FILE_SUBMIT, SLEEP "queue x from (\n1\n", "", "3: this list never ends"},
        {JOB_FILE_SUBMIT, SLEEP "queue x from no-such-file", "", "3: cannot open \"no-such-file\""},
        {JOB_FILE_SUBMIT, SLEEP "queue x from seq 3 |", "",
         "3: this would run a command, which a simulation never does"},
        {JOB_FILE_SUBMIT, SLEEP "include command : seq 3\nqueue", "",
         "3: this would run a command, which a simulation never does"},
        {JOB_FILE_SUBMIT, SLEEP "use template : t\nqueue", "SUBMIT_TEMPLATE_t = use template : t",
         "3: templates are nested"},
        {JOB_FILE_SUBMIT, "\n# Submission 1: by alice, at noon\n" SLEEP "queue", "",
         "2: expected `# Submission N"},
        {JOB_FILE_SUBMIT, SLEEP "queue", "JOB_TRANSFORM_NAMES = t\nJOB_TRANSFORM_t = SET A",
         "2: JOB_TRANSFORM_t: `SET A` lacks an argument"},
        {JOB_FILE_SUBMIT, SLEEP "queue", "JOB_TRANSFORM_NAMES = t\nJOB_TRANSFORM_t = STE A 1",
         "2: JOB_TRANSFORM_t: `STE A 1` is not a statement"},
        {JOB_FILE_SUBMIT, SLEEP "queue", "JOB_TRANSFORM_NAMES = t\nJOB_TRANSFORM_t = STE A = 1",
         "2: JOB_TRANSFORM_t: `STE A = 1` is not"},
        {JOB_FILE_ADS, JOB "ClusterId = 3\n", "", "1: job 3.0 has no HaggleRunTime"},
        {JOB_FILE_ADS, JOB "HaggleRunTime = \"long\"\n", "", "3: HaggleRunTime does not give"},
        {JOB_FILE_ADS, JOB "QDate = \"today\"\nHaggleRunTime = 1\n", "",
         "3: QDate is not an integer"},
        {JOB_FILE_ADS, JOB "Rank = 1 +\nHaggleRunTime = 1\n", "", "3: "},
    };
    for (const struct example *example = examples; example < examples + COUNT_OF(examples);
         example++) {
        struct jobs *jobs = jobs_of_text(example->form, example->contents, example->config);
        char message[600];
        (void)snprintf(message, sizeof message, "%ld: %s", jobs->error.line, jobs->error.message);
        assert_contains(message, example->message);
        assert_false(jobs->is_open);
        assert_contains(jobs->error.file, "/");
        free_jobs(jobs);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(submissions_arrive_in_order_and_share_no_macros),
        cmocka_unit_test(a_large_cluster_has_one_ad),
        cmocka_unit_test(random_macros_differ_by_job_but_not_by_run),
        cmocka_unit_test(ads_are_submitted_afresh),
        cmocka_unit_test(a_transform_can_tell_like_ads_apart),
        cmocka_unit_test(oddities_are_named),
        cmocka_unit_test(faults_have_a_line_and_a_cause),
    };
    return cmocka_run_group_tests(tests, open_reading, close_reading);
}
