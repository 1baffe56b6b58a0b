/* What a source that lives through many cycles may do, on the pools that HTCondor decided. */
#include "cases.h"

#include "policy/accountant.h"
#include "policy/cycle.h"
#include "policy/left_out.h"
#include "policy/quotas.h"
#include "snapshot/jobs.h"
#include "snapshot/ledger.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

static struct arena arena;
static case_list cases;

struct trial {
    struct ledger ledger;
    struct source_methods methods;
    const struct source_methods *usual;
    haggle_snapshot *snapshot;
    struct cycle *cycle;
    struct cycle_report report;
    struct file_ads listed;
    const struct submitter *lost;
    uint32_t lost_slot;
    unsigned turns, turns_cut_short, in_turn, with_limits;
};

static void open_trial(struct trial *trial, const struct recorded_case *recorded) {
    const haggle_snapshot_options options = {
        .folder = recorded->folder,
        .config = {.overrides = recorded->settings.items,
                   .override_count = recorded->settings.count},
        .threads = 2,
    };
    *trial = (struct trial){.cycle = cycle_create()};
    assert_int_equal(haggle_snapshot_load(&options, &trial->snapshot, NULL), HAGGLE_OK);
    trial->listed = trial->snapshot->slots;
}

static void close_trial(struct trial *trial) {
    cycle_destroy(trial->cycle);
    haggle_snapshot_destroy(trial->snapshot);
}

static struct source *new_source(struct trial *trial) {
    ledger_init(&trial->ledger, &arena, trial->snapshot);
    trial->usual = trial->ledger.source.methods;
    trial->methods = *trial->usual;
    trial->ledger.source.methods = &trial->methods;
    return &trial->ledger.source;
}

static void run(struct trial *trial) {
    const haggle_snapshot *snapshot = trial->snapshot;
    const struct cycle_options options = {&snapshot->settings, snapshot->threads,
                                          snapshot->summary.simd};
    haggle_error error;
    assert_true(cycle_run(trial->cycle, &trial->ledger.source, &options, &trial->report, &error));
}

static void assert_as_recorded(const struct trial *trial, const struct recorded_case *recorded) {
    const struct name name = NAME("Name");
    struct text_buffer rows = {.arena = &arena};
    for (size_t i = 0; i < trial->ledger.matches.count; i++) {
        const struct match *match = &trial->ledger.matches.items[i];
        const struct job *job =
            &trial->snapshot->jobs_of_request[match->request->index][match->job];
        const struct listed_ad slot = listed_ad(&trial->listed.list, 0, match->slot);
        buffer_format(&rows, "> %.*s#%lld.%lld %.*s %.*s\n", TEXT_ARGS(match->submitter->schedd),
                      (long long)job->kind->cluster, (long long)job->proc,
                      TEXT_ARGS(match->submitter->name),
                      TEXT_ARGS(ad_find(&slot.ad, &name)->literal.string));
    }
    if (!text_equal(buffer_text(&rows), (struct text){recorded->rows.data, recorded->rows.size})) {
        fail_msg("%s [%s]:\n%s", recorded->folder, recorded->name, buffer_text(&rows).data);
    }
}

static const struct request *next_request(struct source *source, const struct submitter *submitter,
                                          const struct request *after) {
    (void)source;
    const size_t next = after ? (size_t)(after - submitter->requests) + 1 : 0;
    return next < submitter->request_count ? &submitter->requests[next] : NULL;
}

/* The requests of one autocluster share their ad. */
static void add_digests(struct source *source) {
    struct submitter *submitters =
        arena_copy(&arena, source->submitters, source->submitter_count * sizeof *submitters);
    for (size_t i = 0; i < source->submitter_count; i++) {
        struct request *requests = arena_copy(&arena, submitters[i].requests,
                                              submitters[i].request_count * sizeof *requests);
        for (size_t j = 0; j < submitters[i].request_count; j++) {
            requests[j].digest = (uintptr_t)requests[j].ad;
        }
        submitters[i].requests = requests;
    }
    source->submitters = submitters;
}

static void add_contribution(struct left_out *sum, struct holding *holdings,
                             struct limit_use *limits, struct contribution own) {
    sum->least_weight = sum->slots++ ? fmin(sum->least_weight, own.total_weight) : own.total_weight;
    sum->has_consumption_policy |= own.has_consumption_policy;
    sum->pool_slots += own.in_pool_size;
    sum->pool_weight += own.in_pool_size ? own.total_weight : 0;
    sum->pool_cores += own.in_pool_size ? own.cores : 0;
    if (own.payer.data) {
        holdings[sum->holding_count++] = (struct holding){own.payer, own.weight};
    }
    for (size_t i = 0; i < COUNT_OF(own.limits); i++) {
        if (own.limits[i].size) {
            limits[sum->limit_count++] = (struct limit_use){own.limits[i], 1};
        }
    }
}

static void leave_out_slots(struct trial *trial, struct source *source) {
    const struct file_ads *all = &trial->snapshot->slots;
    const struct settings *settings = &trial->snapshot->settings;
    struct evaluator *evaluator = trial->snapshot->loaders[0].evaluator;
    const struct stored_ad **kept = ARENA_ARRAY(&arena, const struct stored_ad *, all->list.count);
    struct holding *holdings = ARENA_ARRAY(&arena, struct holding, all->list.count);
    struct limit_use *limits = ARENA_ARRAY(&arena, struct limit_use, (size_t)2 * all->list.count);
    source->left_out = (struct left_out){.holdings = holdings, .limits = limits};
    uint32_t count = 0;
    for (uint32_t i = 0; i < all->list.count; i++) {
        const struct listed_ad slot = listed_ad(&all->list, 0, i);
        if (slot_may_be_left_out(settings, evaluator, &arena, &slot.ad)) {
            add_contribution(&source->left_out, holdings, limits,
                             slot_contribution(settings, evaluator, &arena, &slot.ad));
        } else {
            kept[count++] = all->ads[i];
        }
    }
    file_ads_init(&trial->listed, &arena, all->file, kept, count);
    source->slots = &trial->listed.list;
}

/* Groups remember the cycle before, so their pools are only run once. */
static void short_cuts_change_no_match(void **state) {
    (void)state;
    uint64_t left_out = 0, compiled[3] = {0};
    for (size_t i = 0; i < cases.count; i++) {
        struct trial trial;
        open_trial(&trial, cases.items[i]);
        for (size_t cycle = 0; cycle < COUNT_OF(compiled); cycle++) {
            struct source *source = new_source(&trial);
            trial.methods.next_request = next_request;
            add_digests(source);
            leave_out_slots(&trial, source);
            run(&trial);
            assert_as_recorded(&trial, cases.items[i]);
            left_out += source->left_out.slots;
            if (groups_are_used(cycle_groups(trial.cycle))) {
                break;
            }
            compiled[cycle] += trial.report.counters.requests_compiled;
        }
        close_trial(&trial);
    }
    assert_true(left_out > cases.count);
    assert_true(compiled[2] < compiled[0] / 2);
}

static void open_pool(struct trial *trial, const char *folder) {
    open_trial(trial, &(struct recorded_case){.folder = folder});
    new_source(trial);
}

static enum delivery lose_the_first(struct source *source, const struct match *match) {
    struct trial *trial = (struct trial *)source;
    assert_ptr_not_equal(match->submitter, trial->lost);
    if (trial->lost) {
        return trial->usual->deliver(source, match);
    }
    trial->lost = match->submitter;
    trial->lost_slot = match->slot;
    return SUBMITTER_IS_LOST;
}

static void a_lost_submitter_leaves_its_slot_to_others(void **state) {
    (void)state;
    struct trial trial;
    open_pool(&trial, "pools/shares");
    trial.methods.deliver = lose_the_first;
    run(&trial);
    unsigned takers = 0;
    for (size_t i = 0; i < trial.ledger.matches.count; i++) {
        takers += trial.ledger.matches.items[i].slot == trial.lost_slot;
    }
    assert_int_equal(takers, 1);
    close_trial(&trial);
}

static bool begin_turn(struct source *source, const struct submitter *submitter) {
    struct trial *trial = (struct trial *)source;
    trial->lost = trial->lost ? trial->lost : submitter;
    trial->turns += submitter != trial->lost;
    trial->in_turn = 0;
    return submitter != trial->lost;
}

static enum turn_state allow_one_search(struct source *source, const struct submitter *submitter) {
    assert_ptr_not_equal(submitter, ((struct trial *)source)->lost);
    return ((struct trial *)source)->in_turn++ ? TURN_IS_OUT_OF_TIME : TURN_GOES_ON;
}

static void end_turn(struct source *source, const struct submitter *submitter, bool wants_more) {
    struct trial *trial = (struct trial *)source;
    assert_ptr_not_equal(submitter, trial->lost);
    assert_true(wants_more || trial->in_turn == 1);
    trial->turns_cut_short += trial->in_turn > 1;
}

static void a_turn_that_runs_out_of_time_resumes_in_the_next_spin(void **state) {
    (void)state;
    struct trial trial;
    open_pool(&trial, "pools/shares");
    trial.methods.begin_turn = begin_turn;
    trial.methods.check_turn = allow_one_search;
    trial.methods.end_turn = end_turn;
    run(&trial);
    assert_in_range(trial.ledger.matches.count, trial.ledger.source.submitter_count + 1,
                    trial.turns_cut_short);
    assert_in_range(trial.report.requests_considered, trial.ledger.matches.count, trial.turns);
    close_trial(&trial);
}

static void add_attribute(void *list, const struct name *name, const struct expr *value) {
    struct overlay_ad *ad = list;
    struct attribute *more = ARENA_ARRAY(&arena, struct attribute, ad->count + 1);
    for (size_t i = 0; i < ad->count; i++) {
        assert_false(name_equal(&ad->attributes[i].name, name));
        more[i] = ad->attributes[i];
    }
    more[ad->count] = (struct attribute){*name, value ? expr_copy(&arena, value) : NULL};
    *ad = overlay_ad(NULL, more, ad->count + 1);
}

static enum delivery check_the_ad(struct source *source, const struct match *match) {
    struct trial *trial = (struct trial *)source;
    struct overlay_ad changes = overlay_ad(NULL, NULL, 0);
    cycle_visit_match(trial->cycle, add_attribute, &changes);
    const struct name limits = NAME("MatchedConcurrencyLimits"),
                      group = NAME("RemoteNegotiatingGroup");
    const struct expr *matched = ad_find(&changes.ad, &limits);
    assert_int_equal(matched != NULL, match->limits.data != NULL);
    for (size_t i = 0; matched && match->limits.data && i < match->limits.size; i++) {
        assert_int_equal(matched->literal.string.data[i], ascii_lower(match->limits.data[i]));
    }
    trial->with_limits += matched != NULL;
    assert_true(text_equal(ad_find(&changes.ad, &group)->literal.string, TEXT("<none>")));
    return trial->usual->deliver(source, match);
}

static void a_matched_ad_gets_the_jobs_limits_and_group(void **state) {
    (void)state;
    struct trial trial;
    open_pool(&trial, "pools/limits");
    trial.methods.deliver = check_the_ad;
    run(&trial);
    assert_true(trial.with_limits > 0);
    close_trial(&trial);
}

/* Two equal groups that want all of three slots: 1.5 each, and the halves make one more. */
static void the_group_that_waited_longer_gets_the_spare_slot(void **state) {
    (void)state;
    for (size_t waiter = 0; waiter < 2; waiter++) {
        struct group root = {.accepts_surplus = true}, children[2];
        for (size_t i = 0; i < 2; i++) {
            children[i] = (struct group){.parent = &root,
                                         .configured_quota = 0.5,
                                         .accepts_surplus = true,
                                         .last_turn = i == waiter ? 100 : 160,
                                         .unmet = 3};
            LIST_PUSH(&arena, &root.children, &children[i]);
        }
        quotas_assign(&root, 3, false);
        quotas_allocate(&root, &arena, true);
        assert_true(children[waiter].allocated == 2 && children[waiter].had_turn);
        assert_true(children[!waiter].allocated == 1 && !children[!waiter].had_turn);
    }
}

int main(void) {
    cases = cases_read(&arena);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(short_cuts_change_no_match),
        cmocka_unit_test(a_lost_submitter_leaves_its_slot_to_others),
        cmocka_unit_test(a_turn_that_runs_out_of_time_resumes_in_the_next_spin),
        cmocka_unit_test(a_matched_ad_gets_the_jobs_limits_and_group),
        cmocka_unit_test(the_group_that_waited_longer_gets_the_spare_slot),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_release(&arena);
    return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
