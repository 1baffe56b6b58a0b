#include "match/run.h"

#include "match/opaque.h"
#include "match/tracer.h"

struct step {
    const struct pairing *pairing;
    const struct kernels *kernels;
    uint32_t batch;
};

static void run(const struct step *step, const struct term *term, uint64_t active,
                struct batch *out);

/* Adds the term's values for `lanes` to a batch in which those are unsure. */
static void run_into(const struct step *step, const struct term *term, uint64_t lanes,
                     struct batch *out) {
    if (lanes) {
        struct batch part;
        run(step, term, lanes, &part);
        batch_merge(step->kernels, out, &part, lanes);
    }
}

static struct truth run_truth(const struct step *step, const struct term *term, uint64_t active,
                              struct batch *scratch) {
    if (!active) {
        batch_clear(scratch);
        return (struct truth){0};
    }
    run(step, term, active, scratch);
    const struct truth all = batch_truth(step->kernels, scratch);
    return (struct truth){all.yes & active, all.no & active, all.undefined & active,
                          all.error & active};
}

static struct truth negated(struct truth truth) {
    return (struct truth){truth.no, truth.yes, truth.undefined, truth.error};
}

/* `||` is `&&` with true and false exchanged. */
static void run_logical(const struct step *step, const struct term *term, uint64_t active,
                        struct batch *out) {
    const bool is_or = term->op == OP_OR;
    struct truth a = run_truth(step, term->operands[0], active, out);
    a = is_or ? negated(a) : a;
    /* A string on the left is an error too, but does not cut the evaluation short. */
    const uint64_t misfits = a.error & ~out->is[LANE_ERROR];
    const uint64_t open = a.yes | a.undefined;
    struct truth b = run_truth(step, term->operands[1], open | misfits, out);
    b = is_or ? negated(b) : b;
    const uint64_t sure = b.yes | b.no | b.undefined | b.error;
    const struct truth result = {
        .yes = a.yes & b.yes,
        .no = a.no | (open & b.no),
        .undefined = (open & b.undefined) | (a.undefined & b.yes),
        .error = (a.error & ~misfits) | (misfits & sure) | b.error,
    };
    batch_of_truth(out, is_or ? negated(result) : result);
}

static void run_conditional(const struct step *step, const struct term *term, uint64_t active,
                            struct batch *out) {
    const struct truth condition = run_truth(step, term->operands[0], active, out);
    batch_of_truth(out, (struct truth){.undefined = condition.undefined,
                                       .error = condition.error & out->is[LANE_ERROR]});
    run_into(step, term->operands[1], condition.yes, out);
    run_into(step, term->operands[2], condition.no, out);
}

static void run_elvis(const struct step *step, const struct term *term, uint64_t active,
                      struct batch *out) {
    run(step, term->operands[0], active, out);
    const uint64_t missing = out->is[LANE_UNDEFINED] & active;
    out->is[LANE_UNDEFINED] = 0;
    run_into(step, term->operands[1], missing, out);
}

static void run_strict(const struct step *step, const struct term *term, uint64_t active,
                       struct batch *out) {
    struct batch a, b;
    run(step, term->operands[0], active, &a);
    if (term->operands[1]) {
        run(step, term->operands[1], active, &b);
        batch_binary(step->kernels, (enum expr_op)term->op, &a, &b, active, out);
    } else {
        batch_unary(step->kernels, (enum expr_op)term->op, &a, active, out);
    }
}

static void run_choice(const struct step *step, const struct term *term, uint64_t active,
                       struct batch *out) {
    const uint64_t inside = active & (*term->rows)[step->batch];
    if (inside == active || !inside) {
        run(step, term->operands[inside ? 0 : 1], active, out);
        return;
    }
    batch_clear(out);
    run_into(step, term->operands[0], inside, out);
    run_into(step, term->operands[1], active & ~inside, out);
}

static void run_whole(const struct step *step, const struct term *term, uint64_t active,
                      struct batch *out) {
    run(step, term->operands[0], active, out);
    uint64_t reals = out->is[LANE_REAL] & active;
    if (reals) {
        out->lanes = memmove(out->storage, out->lanes, sizeof out->storage);
    }
    while (reals) {
        const unsigned lane = take_lane(&reals);
        const struct datum datum = datum_of_plain(whole_if_possible(out->storage[lane].real));
        out->is[LANE_REAL] &= ~lane_bit(lane);
        out->is[datum.type] |= lane_bit(lane);
        out->storage[lane] = datum.lane;
    }
}

static void run_operator(const struct step *step, const struct term *term, uint64_t active,
                         struct batch *out) {
    switch (term->op) {
    case OP_AND:
    case OP_OR:
        run_logical(step, term, active, out);
        break;
    case OP_CONDITIONAL:
        run_conditional(step, term, active, out);
        break;
    case OP_ELVIS:
        run_elvis(step, term, active, out);
        break;
    default:
        run_strict(step, term, active, out);
    }
}

static void run(const struct step *step, const struct term *term, uint64_t active,
                struct batch *out) {
    switch (term->kind) {
    case TERM_CONSTANT:
        batch_broadcast(step->kernels, out, (struct datum){(enum lane_type)term->op, term->lane});
        break;
    case TERM_VALUES:
        batch_load(out, &(*term->values)[step->batch]);
        break;
    case TERM_OPERATOR:
        run_operator(step, term, active, out);
        break;
    case TERM_CHOICE:
        run_choice(step, term, active, out);
        break;
    case TERM_WHOLE:
        run_whole(step, term, active, out);
        break;
    default:
        opaque_run(step->pairing, term->opaque, step->batch, active, out);
    }
}

void term_run(const struct pairing *pairing, const struct term *term, uint32_t batch,
              uint64_t active, struct batch *out) {
    const struct step step = {pairing, pairing->worker->matcher->kernels, batch};
    trace_begin(pairing->worker, RUNNING_TERM, term);
    pairing->worker->counters.vector_evaluations += lane_count(active);
    run(&step, term, active, out);
    trace_end(pairing->worker);
}

struct datum term_run_once(const struct pairing *pairing, const struct term *term, uint32_t row) {
    trace_begin(pairing->worker, RUNNING_TERM, term);
    pairing->worker->counters.vector_evaluations++;
    const struct datum datum = term_run_row(pairing, term, row);
    trace_end(pairing->worker);
    return datum;
}

/* NULL if they would not hold, or there is no room for them. */
static struct verdicts *verdicts_of(struct match_worker *worker, struct term *term,
                                    uint32_t batch) {
    const struct slot_table *table = &worker->matcher->table;
    const bool is_dated = term->flags & TERM_VOLATILE;
    /* acquire pairs with the release in matcher_publish() */
    void *all = atomic_load_explicit(&term->verdicts, memory_order_acquire);
    if (!all && !(term->flags & TERM_FICKLE)) {
        all =
            matcher_cache_memory(worker, table->batches * (is_dated ? sizeof(struct dated_verdicts)
                                                                    : sizeof(struct verdicts)));
        all = all ? matcher_publish(worker, &term->verdicts, all) : NULL;
    }
    if (!all || !is_dated) {
        return all ? (struct verdicts *)all + batch : NULL;
    }
    struct dated_verdicts *dated = (struct dated_verdicts *)all + batch;
    if (dated->batch_changes != table->batch_changes[batch]) {
        *dated = (struct dated_verdicts){.batch_changes = table->batch_changes[batch]};
    }
    return &dated->verdicts;
}

/* Not a read-modify-write: bits that a race loses are merely worked out again. */
static void remember(_Atomic uint64_t *known, uint64_t rows) {
    atomic_store_explicit(known, atomic_load_explicit(known, memory_order_relaxed) | rows,
                          memory_order_relaxed);
}

static uint64_t test_row(const struct pairing *pairing, const struct term *term, uint32_t row,
                         uint64_t *unsure) {
    const struct datum datum = term_run_once(pairing, term, row);
    double real;
    *unsure |= datum.type == LANE_UNSURE ? lane_bit(row % LANES) : 0;
    return datum.type == LANE_UNSURE || (datum_as_real(datum, &real) && real != 0)
               ? lane_bit(row % LANES)
               : 0;
}

static uint64_t test_anew(const struct pairing *pairing, struct term *term, uint32_t batch,
                          uint64_t active, uint64_t *unsure) {
    const struct matcher *matcher = pairing->worker->matcher;
    if (term->flags & TERM_VOLATILE && is_one_lane(active)) {
        return test_row(pairing, term, batch * LANES + first_lane(active), unsure);
    }
    struct verdicts *verdicts = verdicts_of(pairing->worker, term, batch);
    /* The other lanes come free, and a later request will want them. */
    const uint64_t lanes = verdicts && !(term->flags & TERM_SCALAR) ? ALL_LANES : active;
    struct batch values;
    term_run(pairing, term, batch, lanes, &values);
    const uint64_t pass = lanes & batch_truth(matcher->kernels, &values).yes;
    const uint64_t fail = lanes & batch_sure(&values) & ~pass;
    if (verdicts) {
        remember(&verdicts->pass, pass);
        remember(&verdicts->fail, fail);
    }
    *unsure |= active & ~(pass | fail);
    return active & ~fail;
}

/* Side by side, so that a clause which only other rows have costs next to nothing. */
static uint64_t test_choice(const struct pairing *pairing, const struct term *term, uint32_t batch,
                            uint64_t active, uint64_t *unsure) {
    const uint64_t inside = active & (*term->rows)[batch], parts[] = {inside, active & ~inside};
    uint64_t passing = 0;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        struct term *side = term->operands[i];
        passing |= !parts[i] || (side->kind == TERM_CONSTANT && side->op == LANE_TRUE)
                       ? parts[i]
                       : term_test(pairing, side, batch, parts[i], unsure);
    }
    return passing;
}

uint64_t term_test_unknown(const struct pairing *pairing, struct term *term, uint32_t batch,
                           uint64_t active, uint64_t *unsure) {
    if (term->flags & TERM_VOLATILE && term->kind == TERM_CHOICE) {
        return test_choice(pairing, term, batch, active, unsure);
    }
    if (term->flags & (TERM_VOLATILE | TERM_SCALAR) && term->kind == TERM_OPERATOR &&
        term->op == OP_OR && !(term->operands[0]->flags & TERM_VOLATILE)) {
        /* Where a left side that can be remembered holds, so does the whole. */
        uint64_t doubted = 0;
        const uint64_t holding =
            term_test(pairing, term->operands[0], batch, active, &doubted) & ~doubted;
        return holding |
               (active & ~holding ? test_anew(pairing, term, batch, active & ~holding, unsure) : 0);
    }
    return test_anew(pairing, term, batch, active, unsure);
}
