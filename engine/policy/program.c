#include "policy/program.h"

#include "match/memo.h"

/* The parts that are kept for a digest. Any may be NULL. */
struct kept_program {
    struct fit *fit;
    const struct ranks *ranks;
    const struct gates *gates;
};

static struct kept_program *kept_for(const struct cycle *cycle, const struct request *request) {
    const unsigned variant = cycle->simplify_jobs + 2U * (cycle->carving != NULL);
    return memo_object(cycle->main, memo_key(MEMO_REQUEST, request->digest, variant),
                       sizeof(struct kept_program));
}

void program_recall(struct cycle *cycle, const struct request *request) {
    struct request_state *state = &cycle->requests[request->index];
    if (!request->digest || state->ranks) {
        return;
    }
    const struct kept_program *kept = kept_for(cycle, request);
    state->ranks = kept->ranks;
    state->gates = state->gates ? state->gates : kept->gates;
    if (kept->fit) {
        atomic_store_explicit(&state->fit, kept->fit, memory_order_release);
    }
}

static bool is_for_digest(const struct job_ad *job) {
    return job->request->digest && !job->reads->any;
}

static struct request_state *state_of(const struct job_ad *job) {
    return &job->cycle->requests[job->request->index];
}

static struct fit *compile_fit(const struct job_ad *job) {
    const struct cycle *cycle = job->cycle;
    const struct carving *carving = cycle->carving;
    struct fit *fit = ARENA_NEW(&job->pairing.worker->arena, struct fit);
    job->pairing.worker->counters.requests_compiled++;
    *job->reads = (struct job_reads){0};
    if (!carving || !carving->covers_all_rows) {
        fit->plain = requirements_compile(&job->pairing, cycle->simplify_jobs);
    }
    for (size_t i = 0; carving && i < carving->families.count && i < MAX_COMMON_BITES; i++) {
        fit->common_bites[i] =
            appetite_common_bite(&fit->appetite, cycle, &job->pairing, carving->families.items[i]);
    }
    /* Bites belong to this cycle's families. */
    fit->may_be_kept = is_for_digest(job) && !carving && !fit->plain.whole;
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
    if (job->reads->changing) {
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
    if (job->reads->changing) {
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
    if (fit->may_be_kept) {
        fit->may_be_kept = false;
        struct fit *copy = arena_copy(&job->cycle->main->kept, fit, sizeof *fit);
        requirements_keep(job->cycle->main, &copy->plain);
        kept_for(job->cycle, job->request)->fit = copy;
    }
    *job->reads = (struct job_reads){0};
    return fit;
}

void program_settle(const struct job_ad *job, struct fit *fit) {
    settle(job, &fit->version);
}

static void *store(const struct job_ad *job, const void *part, size_t size) {
    struct match_worker *worker = job->cycle->main;
    return arena_copy(is_for_digest(job) ? &worker->kept : &worker->arena, part, size);
}

const struct ranks *program_ranks(const struct job_ad *job) {
    struct request_state *state = state_of(job);
    if (state->ranks && is_current(job, state->ranks->version)) {
        return state->ranks;
    }
    const struct settings *settings = job->cycle->settings;
    const struct expr *const exprs[KEYS] = {
        [KEY_PRE_JOB] = settings->pre_job_rank,
        [KEY_JOB] = job->cycle->words.job_rank,
        [KEY_POST_JOB] = settings->post_job_rank,
        [KEY_PREEMPTION] = settings->consider_preemption ? settings->preemption_rank : NULL,
    };
    *job->reads = (struct job_reads){0};
    const bool irregular = job_is_irregular(&job->pairing);
    struct ranks ranks = {0};
    for (unsigned key = 0; key < KEYS; key++) {
        ranks.of_key[key] =
            formula_compile(&job->pairing, exprs[key] ? exprs[key] : job->cycle->words.never,
                            key == KEY_JOB ? SIDE_JOB : SIDE_SLOT, irregular);
    }
    settle(job, &ranks.version);
    state->ranks = store(job, &ranks, sizeof ranks);
    if (is_for_digest(job)) {
        kept_for(job->cycle, job->request)->ranks = state->ranks;
    }
    return state->ranks;
}

static struct formula compile_condition(const struct job_ad *job, const struct expr *expr,
                                        bool irregular) {
    return formula_as_condition(job->pairing.worker,
                                formula_compile(&job->pairing, expr, SIDE_SLOT, irregular));
}

const struct gates *program_gates(const struct job_ad *job) {
    struct request_state *state = state_of(job);
    if (state->gates && is_current(job, state->gates->version)) {
        return state->gates;
    }
    const struct vocabulary *words = &job->cycle->words;
    const struct expr *policy = job->cycle->settings->preemption_requirements;
    *job->reads = (struct job_reads){0};
    const bool irregular = job_is_irregular(&job->pairing);
    struct gates gates = {
        .prefers = compile_condition(job, words->prefers, irregular),
        .tolerates = compile_condition(job, words->tolerates, irregular),
        .may_preempt = compile_condition(job, policy ? policy : words->always, irregular),
    };
    settle(job, &gates.version);
    state->gates = store(job, &gates, sizeof gates);
    if (is_for_digest(job)) {
        kept_for(job->cycle, job->request)->gates = state->gates;
    }
    return state->gates;
}
