/* Jobs against what HTCondor 25.14.1 made of the same files. `record` makes the answers. */
#include "ingest/ad_file.h"
#include "jobs.h"

#include <glob.h>
#include <stdlib.h>

#define IDS " ClusterId ProcId "

static const char *path_of(struct reading *reading, const char *stem, const char *ending) {
    return text_format(&reading->scratch, "%s%s", stem, ending).data;
}

static const struct arriving_job *find_job(struct reading *reading, const struct jobs *jobs,
                                           const struct ad *ad) {
    const int64_t cluster = attribute_in(reading, ad, "ClusterId").integer;
    const int64_t proc = attribute_in(reading, ad, "ProcId").integer;
    for (size_t i = 0; i < jobs->count; i++) {
        if (jobs->items[i].cluster == cluster && jobs->items[i].proc == proc) {
            return &jobs->items[i];
        }
    }
    fail_msg("job %d.%d is missing", (int)cluster, (int)proc);
    abort();
}

/* A job that the schedd refused is not in the recording. */
static void replay(struct reading *reading, const char *stem, const char *excused) {
    struct jobs *jobs =
        jobs_of_file(path_of(reading, stem, ".sub"), path_of(reading, stem, ".conf"));
    struct ad_file *file = reading_read_ads(reading, path_of(reading, stem, ".ads"));
    assert_non_null(file);
    int faults = 0;
    for (size_t i = 0; i < ad_file_count(file); i++) {
        const struct ad_view real = ad_view(file, 0, &ad_file_ads(file)[i]);
        const struct arriving_job *job = find_job(reading, jobs, &real.ad);
        const char *label =
            text_format(&reading->scratch, "%s %d.%d", stem, job->cluster, job->proc).data;
        assert_null(job->shared->refusal);
        faults += count_differences(reading, &real.ad, job->shared->ad, excused, label);
        faults +=
            count_extras(reading, &real.ad, job->shared->ad, "tests/submit/unrecorded.txt", label);
    }
    size_t queued = 0;
    for (size_t i = 0; i < jobs->count; i++) {
        queued += !jobs->items[i].shared->refusal;
    }
    assert_int_equal(faults, 0);
    assert_int_equal(queued, ad_file_count(file));
    ad_file_destroy(file);
    free_jobs(jobs);
}

static void commands(void **state) {
    replay(*state, "tests/submit/recorded/commands", IDS);
}

static void queue_statements_and_macros(void **state) {
    /* Of several `queue` statements, only the first counts towards our total. */
    replay(*state, "tests/submit/recorded/queues", IDS "TotalSubmitProcs ");
}

static void knobs_of_condor_submit(void **state) {
    replay(*state, "tests/submit/recorded/knobs", IDS);
}

static void transforms_and_submit_requirements(void **state) {
    replay(*state, "tests/submit/recorded/transforms", IDS);
}

static void everyday_gpu_container(void **state) {
    struct jobs *jobs = jobs_of_file("tests/submit/everyday/gpu-container.sub", NULL);
    struct ad_file *file = reading_read_ads(*state, "tests/submit/everyday/gpu-container.expected");
    assert_non_null(file);
    const struct ad_view real = ad_view(file, 0, ad_file_ads(file));
    assert_int_equal(jobs->count, 1);
    assert_int_equal(
        count_differences(*state, &real.ad, jobs->items[0].shared->ad, " ProcId ", "gpu-container"),
        0);
    ad_file_destroy(file);
    free_jobs(jobs);
}

static void everyday_transform(void **state) {
    char *config = write_file(
        TEXT("include : tests/submit/everyday/transform.conf\nHAGGLE_DEFAULT_RUN_TIME = 1"));
    struct jobs *jobs = jobs_of_file("tests/submit/everyday/transform.ads", config);
    struct ad_file *file = reading_read_ads(*state, "tests/submit/everyday/transform.expected");
    assert_non_null(file);
    assert_int_equal(jobs->count, 2);
    for (size_t i = 0; i < jobs->count; i++) {
        const struct ad_view real = ad_view(file, 0, &ad_file_ads(file)[i]);
        assert_int_equal(count_differences(*state, &real.ad, jobs->items[i].shared->ad,
                                           " ClusterId ", "transform"),
                         0);
    }
    ad_file_destroy(file);
    free_jobs(jobs);
    remove_file(config);
}

static void compare_forms(struct reading *reading, const char *folder) {
    static const char *const deciding[] = {
        "Requirements",
        "Rank",
        "RequestCpus",
        "RequestMemory",
        "RequestDisk",
        "RequestGPUs",
        "JobPrio",
        "Owner",
        "User",
        "AccountingGroup",
        "ConcurrencyLimits",
        "KeepClaimIdle",
        "JobLeaseDuration",
        "FileSystemDomain",
        "PeriodicRemove",
    };
    const char *config = path_of(reading, folder, "/pool.conf");
    struct jobs *real = jobs_of_file(path_of(reading, folder, "/jobs.ads"), config);
    struct jobs *ours = jobs_of_file(path_of(reading, folder, "/job.sub"), config);
    assert_int_equal(ours->stream->count, real->stream->count);
    for (size_t i = 0; i < real->count; i++) {
        const struct arriving_job *wanted = &real->items[i], *got = &ours->items[i];
        assert_int_equal(got->cluster, wanted->cluster);
        assert_int_equal(got->proc, wanted->proc);
        assert_true(got->run_time == wanted->run_time);
        for (size_t j = 0; j < COUNT_OF(deciding); j++) {
            assert_string_equal(tree_of(reading, got->shared->ad, deciding[j]),
                                tree_of(reading, wanted->shared->ad, deciding[j]));
        }
    }
    free_jobs(real);
    free_jobs(ours);
}

static void each_trace_submits_its_recorded_ads(void **state) {
    glob_t found;
    assert_int_equal(glob("traces/*/*/job.sub", 0, NULL, &found), 0);
    assert_in_range(found.gl_pathc, 27, SIZE_MAX);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        *strrchr(found.gl_pathv[i], '/') = '\0';
        compare_forms(*state, found.gl_pathv[i]);
    }
    globfree(&found);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands),
        cmocka_unit_test(queue_statements_and_macros),
        cmocka_unit_test(knobs_of_condor_submit),
        cmocka_unit_test(transforms_and_submit_requirements),
        cmocka_unit_test(everyday_gpu_container),
        cmocka_unit_test(everyday_transform),
        cmocka_unit_test(each_trace_submits_its_recorded_ads),
    };
    return cmocka_run_group_tests(tests, open_reading, close_reading);
}
