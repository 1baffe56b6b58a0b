#include "match/column_plan.h"

#include "base/map.h"

enum { SAMPLE_ROWS = 24, ROWS_FOR_A_COLUMN = 2, MAX_COLUMNS = 256 };

struct plan {
    struct arena *arena;
    struct map votes;
    LIST(struct name) names;
    uint64_t sample; /* a bit for the row that is being read */
};

static void vote(void *context, const struct name *name, enum reference_kind kind) {
    struct plan *plan = context;
    if (kind == REFERENCE_TARGET) {
        return;
    }
    uint64_t *votes = &map_at(&plan->votes, name->hash)->number;
    const bool was_elected = lane_count(*votes) >= ROWS_FOR_A_COLUMN;
    *votes |= plan->sample;
    if (!was_elected && lane_count(*votes) >= ROWS_FOR_A_COLUMN &&
        plan->names.count < MAX_COLUMNS) {
        LIST_PUSH(plan->arena, &plan->names, *name);
    }
}

void table_prepare_reachable(struct matcher *matcher, const struct name *names, size_t count) {
    struct match_worker *worker = &matcher->workers[0];
    const struct arena_mark mark = arena_mark(&worker->scratch);
    const uint32_t rows = matcher->table.rows;
    struct plan plan = {
        .arena = &worker->scratch, .votes.arena = &worker->scratch, .sample = ALL_LANES};
    const struct name requirements = NAME("Requirements");
    vote(&plan, &requirements, REFERENCE_MY);
    for (size_t i = 0; i < count; i++) {
        vote(&plan, &names[i], REFERENCE_MY);
    }
    for (size_t i = 0; rows && i < plan.names.count; i++) {
        for (unsigned sample = 0; sample < SAMPLE_ROWS; sample++) {
            const struct listed_ad ad =
                table_original_ad(worker, (uint32_t)((uint64_t)rows * sample / SAMPLE_ROWS));
            const struct expr *value = ad_find(&ad.ad, &plan.names.items[i]);
            plan.sample = lane_bit(sample);
            if (value) {
                expr_visit_names(value, vote, &plan);
            }
        }
    }
    table_prepare_columns(matcher, plan.names.items, plan.names.count);
    arena_rewind(&worker->scratch, mark);
}
