#include "policy/program.h"

static struct request_state *state_of(const struct job_ad *job) {
    return &job->cycle->requests[job->request->index];
}

static struct fit *compile_fit(const struct job_ad *job) {
    const struct cycle *cycle = job->cycle;
    const struct carving *carving = cycle->carving;
    struct fit *fit = ARENA_NEW(&job->pairing.worker->arena, struct fit);
    job->pairing.worker->counters.requests_compiled++;
    *job->read_changing = false;
    if (!carving || !carving->covers_all_rows) {
        fit->plain = requirements_compile(&job->pairing, cycle->simplify_jobs);
    }
    for (size_t i = 0; carving && i < carving->families.count && i < MAX_COMMON_BITES; i++) {
        fit->common_bites[i] =
            appetite_common_bite(&fit->appetite, cycle, &job->pairing, carving->families.items[i]);
    }
    return fit;
}

const struct fit *program_fit_ahead(const struct job_ad *job) {
    _Atomic(struct fit *) *published = &state_of(job)->fit;
    /* acquire pairs with the releases in this file, which publish a finished fit */
    struct fit *kept = atomic_load_explicit(published, memory_order_acquire);
    if (kept) {
        return kept;
    }
    struct fit *own = compile_fit(job);
    if (*job->read_changing) {
        return own; /* not the request's, but most of its clauses are */
    }
    return atomic_compare_exchange_strong_explicit(published, &kept, own, memory_order_acq_rel,
                                                   memory_order_acquire)
               ? own
               : kept;
}

static bool is_current(const struct job_ad *job, uint64_t version) {
    return version == 0 || version == job_ad_version(job);
}

static void settle(const struct job_ad *job, uint64_t *version) {
    if (*job->read_changing) {
        *version = job_ad_version(job);
    }
}

struct fit *program_fit(const struct job_ad *job) {
    _Atomic(struct fit *) *published = &state_of(job)->fit;
    struct fit *fit = atomic_load_explicit(published, memory_order_acquire);
    if (!fit || !is_current(job, fit->version)) {
        fit = compile_fit(job);
        settle(job, &fit->version);
        atomic_store_explicit(published, fit, memory_order_release);
    }
    *job->read_changing = false;
    return fit;
}

void program_settle(const struct job_ad *job, struct fit *fit) {
    settle(job, &fit->version);
}

static struct preferences *preferences_of(const struct job_ad *job) {
    struct request_state *state = state_of(job);
    if (!state->preferences) {
        state->preferences = ARENA_NEW(&job->pairing.worker->arena, struct preferences);
    }
    if (!is_current(job, state->preferences->version)) {
        *state->preferences = (struct preferences){0};
    }
    *job->read_changing = false;
    return state->preferences;
}

const struct preferences *program_ranks(const struct job_ad *job) {
    struct preferences *preferences = preferences_of(job);
    if (preferences->has_ranks) {
        return preferences;
    }
    const struct settings *settings = job->cycle->settings;
    const struct expr *const ranks[KEYS] = {
        [KEY_PRE_JOB] = settings->pre_job_rank,
        [KEY_JOB] = job->cycle->words.job_rank,
        [KEY_POST_JOB] = settings->post_job_rank,
        [KEY_PREEMPTION] = settings->consider_preemption ? settings->preemption_rank : NULL,
    };
    const bool irregular = job_is_irregular(&job->pairing);
    for (unsigned key = 0; key < KEYS; key++) {
        preferences->ranks[key] =
            formula_compile(&job->pairing, ranks[key] ? ranks[key] : job->cycle->words.never,
                            key == KEY_JOB ? SIDE_JOB : SIDE_SLOT, irregular);
    }
    preferences->has_ranks = true;
    settle(job, &preferences->version);
    return preferences;
}

static struct formula compile_condition(const struct job_ad *job, const struct expr *expr,
                                        bool irregular) {
    return formula_as_condition(job->pairing.worker,
                                formula_compile(&job->pairing, expr, SIDE_SLOT, irregular));
}

const struct preferences *program_gates(const struct job_ad *job) {
    struct preferences *preferences = preferences_of(job);
    if (preferences->has_gates) {
        return preferences;
    }
    const struct vocabulary *words = &job->cycle->words;
    const struct expr *policy = job->cycle->settings->preemption_requirements;
    const bool irregular = job_is_irregular(&job->pairing);
    preferences->prefers = compile_condition(job, words->prefers, irregular);
    preferences->tolerates = compile_condition(job, words->tolerates, irregular);
    preferences->may_preempt = compile_condition(job, policy ? policy : words->always, irregular);
    preferences->has_gates = true;
    settle(job, &preferences->version);
    return preferences;
}
