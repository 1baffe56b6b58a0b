/* What HTCondor's rows do not show: warnings, errors, the seed, and what a match costs. */
#include "base/text.h"
#include "haggle/match.h"
#include "policy/knobs.h"
#include "policy/settings.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

#include <cmocka.h>

struct run {
    haggle_status status;
    haggle_error error;
    int warnings;
    char warning[1024]; /* the last */
    haggle_cycle *cycle;
};

static void note_warning(void *context, const char *file, long line, const char *message) {
    struct run *run = context;
    run->warnings++;
    snprintf(run->warning, sizeof run->warning, "%s:%ld: %s", file, line, message);
}

static struct run run_on(const char *folder, const char *settings) {
    struct run run = {0};
    const haggle_snapshot_options options = {
        .folder = folder,
        .config = {.overrides = &settings, .override_count = 1},
        .threads = 1,
        .warn = note_warning,
        .warn_context = &run};
    haggle_snapshot *snapshot;
    run.status = haggle_snapshot_load(&options, &snapshot, &run.error);
    if (run.status == HAGGLE_OK) {
        run.status = haggle_cycle_run(snapshot, &run.cycle, &run.error);
    }
    haggle_snapshot_destroy(snapshot);
    return run;
}

static void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("`%s` is not in `%s`", part, text);
    }
}

/* `warning` is NULL for none. */
static void assert_warning(const char *settings, const char *warning) {
    const struct run run = run_on("pools/maps", settings);
    haggle_cycle_destroy(run.cycle);
    assert_int_equal(run.status, HAGGLE_OK);
    assert_int_equal(run.warnings, warning != NULL);
    if (warning) {
        assert_contains(run.warning, warning);
    }
}

static void warns_of_ignored_knobs_that_matter(void **state) {
    (void)state;
    assert_warning("\nNEGOTIATOR.CLASSAD_USER_LIBS = /lib/site.so",
                   "--set:2: NEGOTIATOR.CLASSAD_USER_LIBS is not honoured");
    assert_warning("strict_classad_evaluation = true", "is not honoured");
    assert_warning("STRICT_CLASSAD_EVALUATION = FALSE", NULL);
    assert_warning("SCHEDD.CLASSAD_USER_LIBS = /lib/site.so", NULL);
    assert_warning("NEGOTIATOR_INTERVAL = 7", NULL);
}

static void no_knob_is_both_honoured_and_ignored(void **state) {
    (void)state;
    for (size_t i = 0; settings_knob(i); i++) {
        assert_null(knob_not_honoured(settings_knob(i)));
    }
    assert_non_null(knob_not_honoured("negotiator_interval"));
    assert_null(knob_not_honoured("NEGOTIATOR"));
}

static void warns_of_bad_user_maps(void **state) {
    (void)state;
    assert_warning("NEGOTIATOR_CLASSAD_USER_MAP_NAMES = Teams\n"
                   "CLASSAD_USER_MAPFILE_Teams = absent.map",
                   "absent.map:0: cannot read this user map");
    assert_warning("NEGOTIATOR_CLASSAD_USER_MAP_NAMES = Teams\n"
                   "CLASSAD_USER_MAPFILE_Teams = pools",
                   "must be a plain file");
    assert_warning("NEGOTIATOR_CLASSAD_USER_MAP_NAMES = Teams\n"
                   "CLASSAD_USER_MAPDATA_Teams = * ann",
                   "CLASSAD_USER_MAPDATA_Teams:1: expected a method");
}

static void assert_refused(const char *folder, const char *setting, const char *knob) {
    const struct run run = run_on(folder, setting);
    assert_int_equal(run.status, HAGGLE_BAD_INPUT);
    assert_string_equal(run.error.file, "--set");
    assert_contains(run.error.message, knob);
}

static void refuses_malformed_knobs(void **state) {
    (void)state;
    assert_refused("pools/ranks", "PREEMPTION_RANK = (1", "PREEMPTION_RANK");
    assert_refused("pools/ranks", "DEFAULT_PRIO_FACTOR = 0", "DEFAULT_PRIO_FACTOR");
    assert_refused("pools/ranks", "REMOVE_SIGNIFICANT_ATTRIBUTES_REGEX = (\nPREEMPTION_RANK = X",
                   "_REGEX");
    assert_refused("pools/groups", "GROUP_QUOTA_DYNAMIC_phy = 1.5", "GROUP_QUOTA_DYNAMIC_phy");
    assert_refused("pools/limits", "MATLAB_LIMIT = many", "_LIMIT");
}

static uint64_t digest_of_slots(const char *settings) {
    const struct run run = run_on("pools/bounds", settings);
    assert_int_equal(run.status, HAGGLE_OK);
    uint64_t digest = 0;
    size_t count;
    for (const haggle_match *match = haggle_cycle_matches(run.cycle, &count); count--; match++) {
        digest = hash_mix(digest, text_hash(text_of(match->slot)));
    }
    haggle_cycle_destroy(run.cycle);
    return digest;
}

/* Two seeds put the nine slots in the same order once in 362,880 times. */
static void the_seed_decides_random_ranks(void **state) {
    (void)state;
    const char *one = "NEGOTIATOR_PRE_JOB_RANK = random()\nHAGGLE_SEED = 1",
               *other = "NEGOTIATOR_PRE_JOB_RANK = random()\nHAGGLE_SEED = 2";
    assert_int_equal(digest_of_slots(one), digest_of_slots(one));
    assert_int_not_equal(digest_of_slots(one), digest_of_slots(other));
}

/* ann needs three cores: on c, that takes bob's two slots of one and cat's of two. */
static void a_merged_slot_costs_all_its_children(void **state) {
    (void)state;
    const struct run run = run_on("pools/merging", "ALLOW_PSLOT_PREEMPTION = true");
    assert_int_equal(run.status, HAGGLE_OK);
    size_t count;
    const haggle_match *first = haggle_cycle_matches(run.cycle, &count);
    assert_int_not_equal(count, 0);
    assert_string_equal(first->slot, "slot1@c");
    assert_int_equal(first->kind, HAGGLE_MATCH_PRIORITY_PREEMPTION);
    assert_true(first->weight == 4);
    assert_string_equal(first->preempts, "bob@x,cat@x");
    haggle_cycle_destroy(run.cycle);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(warns_of_ignored_knobs_that_matter),
        cmocka_unit_test(no_knob_is_both_honoured_and_ignored),
        cmocka_unit_test(warns_of_bad_user_maps),
        cmocka_unit_test(refuses_malformed_knobs),
        cmocka_unit_test(the_seed_decides_random_ranks),
        cmocka_unit_test(a_merged_slot_costs_all_its_children),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
