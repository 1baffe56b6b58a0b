#include "stand_ins/outcome.h"

#include "snapshot/jobs.h"

static uint64_t key_of(struct text submitter, struct text slot) {
    return hash_mix(text_hash(submitter), text_hash(slot));
}

/* `... Matched JOB SUBMITTER ADDRESS preempting USER ADDRESS SLOT`. 0 for any other line. */
static uint64_t key_of_line(struct text line) {
    struct text word = {0}, submitter, slot = {0};
    while (text_next_item(&line, " ", &word) && !text_equal(word, TEXT("Matched"))) {
    }
    if (!text_next_item(&line, " ", &word) || !text_next_item(&line, " ", &submitter)) {
        return 0;
    }
    while (text_next_item(&line, " ", &word)) {
        slot = text_equal(word, TEXT("(offline)")) ? slot : word;
    }
    return key_of(submitter, slot);
}

void order_handovers(struct stage *stage, struct text match_log) {
    const size_t count = stage->handovers.count;
    struct handover *ordered = ARENA_ARRAY(&stage->arena, struct handover, count);
    size_t *later = ARENA_ARRAY(&stage->arena, size_t, count), placed = 0;
    struct map earliest = {.arena = &stage->arena}; /* an index plus one; past the end for none */
    for (size_t i = count; i--;) {
        const struct handover *handover = &stage->handovers.items[i];
        union map_value *first =
            map_at(&earliest, key_of(handover->submitter->name, handover->slot));
        later[i] = first->number ? first->number : count + 1;
        first->number = i + 1;
    }
    for (struct text line; text_next_item(&match_log, "\n", &line);) {
        const uint64_t key = key_of_line(line), next = map_get(&earliest, key).number;
        if (next >= 1 && next <= count) {
            ordered[placed++] = stage->handovers.items[next - 1];
            map_at(&earliest, key)->number = later[next - 1];
        }
    }
    if (placed == count) {
        stage->handovers.items = ordered;
    } else {
        report_warning(NULL, NULL, 0,
                       "the MatchLog lacks some matches; they are in the order that they arrived");
    }
}

static bool is_same_match(const struct handover *theirs, const haggle_match *ours) {
    return theirs->job->kind->cluster == ours->cluster && theirs->job->proc == ours->proc &&
           text_equal(theirs->submitter->schedd, text_of(ours->schedd)) &&
           text_equal(theirs->slot, text_of(ours->slot));
}

/* Counted from 1; 0 if all rows are the same. */
static size_t first_difference(const struct outcome *outcome) {
    size_t count, row = 0;
    const haggle_match *ours = haggle_cycle_matches(outcome->own, &count);
    const size_t handed = outcome->stage->handovers.count;
    while (row < count && row < handed &&
           is_same_match(&outcome->stage->handovers.items[row], &ours[row])) {
        row++;
    }
    return row == count && row == handed ? 0 : row + 1;
}

struct costs {
    double wall, processor, ingest_processor, own_decide;
};

static struct costs costs_of(const struct outcome *outcome) {
    const struct reading *at = outcome->stage->readings;
    const struct reading *matching =
        &at[at[MATCHING_BEGAN].wall > 0 ? MATCHING_BEGAN : CYCLE_ENDED];
    return (struct costs){
        at[CYCLE_ENDED].wall - at[CYCLE_BEGAN].wall - outcome->stage->preparing_seconds,
        at[CYCLE_ENDED].processor - at[CYCLE_BEGAN].processor,
        matching->processor - at[CYCLE_BEGAN].processor,
        haggle_cycle_describe(outcome->own)->decide_seconds,
    };
}

json_t *outcome_costs(const struct outcome *outcome) {
    const struct costs costs = costs_of(outcome);
    return json_pack("{sI sf sf sf sf s{sf sf sb}}", "matches",
                     (json_int_t)outcome->stage->handovers.count, "wall_s", costs.wall, "cpu_s",
                     costs.processor, "ingest_cpu_s", costs.ingest_processor, "peak_mib",
                     (double)outcome->peak_kib / 1024, "haggle", "ingest_s",
                     outcome->own_ingest_seconds, "decide_s", costs.own_decide, "same_decisions",
                     first_difference(outcome) == 0);
}

static void print_summary(const struct outcome *outcome) {
    const struct costs costs = costs_of(outcome);
    const double own_whole = outcome->own_ingest_seconds + costs.own_decide;
    const double decide = costs.processor - costs.ingest_processor;
    printf("%-8s %12s %12s %9s\n", "", "negotiator", "haggle match", "ratio");
    printf("%-8s %10.3f s %10.3f s %8.1fx\n", "whole", costs.wall, own_whole,
           costs.wall / own_whole);
    printf("%-8s %10.3f s %10.3f s %8.1fx\n\n", "decide", decide, costs.own_decide,
           decide / costs.own_decide);
    printf("The negotiator made %zu matches, in %.3f s of processor time and %lu MiB.\n",
           outcome->stage->handovers.count, costs.processor, outcome->peak_kib / 1024);
    if (first_difference(outcome)) {
        printf("`haggle match` differs from match %zu on; `haggle diff` on the MatchLog that "
               "--logs keeps tells ties from disagreements.\n",
               first_difference(outcome));
    } else {
        puts("`haggle match` makes the same, in the same order.");
    }
}

bool print_outcome(const struct outcome *outcome, enum format format) {
    if (format == FORMAT_TABLE) {
        print_summary(outcome);
        return true;
    }
    struct arena arena = {0};
    json_t *rows = json_array();
    fputs(format == FORMAT_TSV ? "job\tsubmitter\tslot\n" : "", stdout);
    for (size_t i = 0; i < outcome->stage->handovers.count; i++) {
        const struct handover *match = &outcome->stage->handovers.items[i];
        const char *const cells[] = {
            text_format(&arena, "%.*s#%lld.%d", TEXT_ARGS(match->submitter->schedd),
                        (long long)match->job->kind->cluster, match->job->proc)
                .data,
            text_copy(&arena, match->submitter->name).data, match->slot.data};
        if (format == FORMAT_JSON) {
            rows = json_appended(rows,
                                 json_pack("{so so so}", "job", json_of_text(cells[0]), "submitter",
                                           json_of_text(cells[1]), "slot", json_of_text(cells[2])));
        }
        for (size_t cell = 0; format == FORMAT_TSV && cell < COUNT_OF(cells); cell++) {
            print_text(stdout, cells[cell]);
            putchar(cell + 1 < COUNT_OF(cells) ? '\t' : '\n');
        }
    }
    const bool printed =
        format == FORMAT_TSV ||
        print_json(stdout, json_pack("{so sO}", "costs", outcome_costs(outcome), "matches", rows));
    json_decref(rows);
    arena_release(&arena);
    return printed;
}
