/* Which slots pass which clause, which refuse the job, and who has those that fit. */
#include "base/sort.h"
#include "explain/case.h"

struct gatherer {
    struct job_case *job_case;
    const struct hosts *hosts;
    const struct ad *job;
    struct arena *scratch;
    haggle_clause *clauses;
    LIST(haggle_refusal) refusals;
    LIST(haggle_rival) rivals;
    struct map refusal_numbers, rival_numbers;
    bool *fits, *fits_drained; /* by slot */
};

/* How many clauses fail, and the first of them. */
struct failures {
    size_t count;
    struct conjunct first;
};

static void note_failure(struct failures *failures, struct conjunct clause) {
    failures->first = failures->count++ ? failures->first : clause;
}

/* Adds to `counts`, unless it is NULL. */
static struct failures test_job(const struct gatherer *gatherer, const struct ad *slot,
                                haggle_clause *counts, bool drained) {
    const conjunct_list *clauses = &gatherer->job_case->clauses;
    struct failures failures = {0};
    for (size_t i = 0; i < clauses->count; i++) {
        if (!holds_in(gatherer->hosts, clauses->items[i].tree, gatherer->job, slot)) {
            note_failure(&failures, clauses->items[i]);
        } else if (counts) {
            *(drained ? &counts[i].drained_alone : &counts[i].alone) += 1;
            *(drained ? &counts[i].drained_together : &counts[i].together) += !failures.count;
        }
    }
    return failures;
}

static struct failures test_slot(const struct gatherer *gatherer, const struct ad *slot) {
    const struct arena_mark mark = arena_mark(gatherer->scratch);
    const conjunct_list clauses = conjuncts_of(gatherer->scratch, slot);
    struct failures failures = {0};
    for (size_t i = 0; i < clauses.count; i++) {
        if (!holds_in(gatherer->hosts, clauses.items[i].tree, slot, gatherer->job)) {
            note_failure(&failures, clauses.items[i]);
        }
    }
    if (failures.count &&
        failures.first.tree->kind == EXPR_LITERAL) { /* it may be in the scratch */
        const struct value literal = failures.first.tree->literal;
        failures.first.tree = expr_literal(&gatherer->job_case->triage.arena, literal);
    }
    arena_rewind(gatherer->scratch, mark);
    return failures;
}

static void count_refusal(struct gatherer *gatherer, const struct conjunct *clause, uint32_t slot) {
    struct arena *arena = gatherer->job_case->arena;
    const uint32_t number =
        map_number(&gatherer->refusal_numbers, hash_mix(clause->tree->hash, clause->owner.hash));
    if (number == gatherer->refusals.count) {
        LIST_PUSH(arena, &gatherer->refusals,
                  (haggle_refusal){
                      text_copy(arena, clause->owner.text).data, printed(arena, clause->tree), 0,
                      text_copy(arena, slot_string(gatherer->hosts, slot, NAME("Name"))).data});
    }
    gatherer->refusals.items[number].slots++;
}

/* The first is kept, and free slots come first. */
static void note_near_miss(struct near_miss *miss, uint32_t entry, struct conjunct clause) {
    if (!miss->found) {
        *miss = (struct near_miss){true, entry, clause};
    }
}

static void examine_entry(struct gatherer *gatherer, uint32_t entry) {
    struct job_case *job_case = gatherer->job_case;
    const struct triage *triage = &job_case->triage;
    const bool drained = entry >= triage->first_drained;
    const uint32_t slot = triage->view.entries.items[entry].index;
    const struct listed_ad ad = listed_ad(&triage->view.list, 0, entry);
    const struct failures of_job =
        test_job(gatherer, &ad.ad, drained ? gatherer->clauses : NULL, true);
    if (of_job.count > 1) {
        return;
    }
    const struct failures of_slot = test_slot(gatherer, &ad.ad);
    /* A slot's test of its own size is no policy that could be relaxed. */
    const bool is_policy =
        !text_equal_nocase(of_slot.first.owner.text, TEXT("WithinResourceLimits"));
    if (of_job.count == 1 && !of_slot.count) {
        note_near_miss(&job_case->by_job, entry, of_job.first);
    } else if (!of_job.count && of_slot.count == 1 && is_policy) {
        note_near_miss(&job_case->by_slot, entry, of_slot.first);
    }
    if (drained && !of_job.count && of_slot.count) {
        count_refusal(gatherer, &of_slot.first, slot);
    } else if (drained && !of_job.count) {
        gatherer->fits_drained[slot] = true;
        job_case->result->fits_drained++;
    }
}

static haggle_rival *rival_named(struct gatherer *gatherer, struct text name) {
    struct arena *arena = gatherer->job_case->arena;
    const uint32_t number = map_number(&gatherer->rival_numbers, text_hash(name));
    if (number == gatherer->rivals.count) {
        LIST_PUSH(arena, &gatherer->rivals,
                  (haggle_rival){.submitter = text_copy(arena, name).data});
    }
    return &gatherer->rivals.items[number];
}

static void examine_slot(struct gatherer *gatherer, uint32_t slot) {
    const haggle_snapshot *snapshot = gatherer->job_case->snapshot;
    haggle_explanation *result = gatherer->job_case->result;
    const struct listed_ad ad = listed_ad(&snapshot->slots.list, 0, slot);
    const bool is_free = slot_is_free(gatherer->hosts, slot);
    gatherer->fits[slot] = !test_job(gatherer, &ad.ad, gatherer->clauses, false).count &&
                           !test_slot(gatherer, &ad.ad).count;
    *(is_free ? &result->fits_free : &result->fits_claimed) += gatherer->fits[slot];
    if (!is_free && gatherer->fits_drained[snapshot->parent_of_slot[slot]]) {
        struct value user = slot_value(gatherer->hosts, slot, NAME("AccountingGroup"));
        user = user.type == VALUE_STRING ? user
                                         : slot_value(gatherer->hosts, slot, NAME("RemoteUser"));
        if (user.type == VALUE_STRING) {
            rival_named(gatherer, user.string)->held++;
        }
    }
}

static int larger_first(size_t a, size_t b) {
    return (a < b) - (a > b);
}

static int by_slots_refusing(const void *a, const void *b) {
    return larger_first(((const haggle_refusal *)a)->slots, ((const haggle_refusal *)b)->slots);
}

static int by_slots_won(const void *first, const void *second) {
    const haggle_rival *a = first, *b = second;
    return a->taken != b->taken ? larger_first(a->taken, b->taken) : larger_first(a->held, b->held);
}

void case_gather_evidence(struct job_case *job_case) {
    struct triage *triage = &job_case->triage;
    haggle_explanation *result = job_case->result;
    const uint32_t slots = job_case->snapshot->slots.list.count;
    job_case->clauses = conjuncts_of(&triage->arena, job_case->request->ad);
    struct gatherer gatherer = {
        .job_case = job_case,
        .hosts = &triage->hosts,
        .job = job_case->request->ad,
        .scratch = &job_case->snapshot->loaders[0].scratch,
        .clauses = ARENA_ARRAY(job_case->arena, haggle_clause, job_case->clauses.count),
        .refusal_numbers.arena = &triage->arena,
        .rival_numbers.arena = &triage->arena,
        .fits = ARENA_ARRAY(&triage->arena, bool, slots),
        .fits_drained = ARENA_ARRAY(&triage->arena, bool, slots),
    };
    for (size_t i = 0; i < job_case->clauses.count; i++) {
        gatherer.clauses[i].text = printed(job_case->arena, job_case->clauses.items[i].tree);
    }
    for (uint32_t entry = 0; entry < triage->view.list.count; entry++) {
        examine_entry(&gatherer, entry);
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        examine_slot(&gatherer, slot);
    }
    for (size_t i = 0; i < triage->trial.ledger.matches.count; i++) {
        const struct match *match = &triage->trial.ledger.matches.items[i];
        if (gatherer.fits[match->slot] &&
            !(match->request == job_case->request && match->job == job_case->position)) {
            rival_named(&gatherer, match->submitter->name)->taken++;
        }
    }
    sort_stably(gatherer.scratch, gatherer.refusals.items, gatherer.refusals.count,
                sizeof(haggle_refusal), by_slots_refusing);
    sort_stably(gatherer.scratch, gatherer.rivals.items, gatherer.rivals.count,
                sizeof(haggle_rival), by_slots_won);
    result->slots = slots;
    result->drained_slots = triage->view.list.count - triage->first_drained;
    result->clauses = gatherer.clauses;
    result->clause_count = job_case->clauses.count;
    result->refusals = gatherer.refusals.items;
    result->refusal_count = gatherer.refusals.count;
    result->rivals = gatherer.rivals.items;
    result->rival_count = gatherer.rivals.count;
}
