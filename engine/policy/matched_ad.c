/* What the negotiator changes in a slot's ad before it sends that to the schedd. */
#include "match/slot_table.h"
#include "policy/inserted.h"
#include "policy/job_ad.h"

struct changes {
    struct cycle *cycle;
    struct map seen;
    attribute_visitor *visit;
    void *context;
};

/* The first value that a name is given counts. */
static void change(struct changes *changes, struct name name, const struct expr *value) {
    const size_t known = changes->seen.count;
    if (map_number(&changes->seen, text_hash_nocase(name.text)) == known) {
        changes->visit(changes->context, &name, value);
    }
}

static const struct expr *matched_limits(struct arena *scratch, struct text limits) {
    if (!limits.data) {
        return NULL;
    }
    char *lower = arena_alloc(scratch, limits.size);
    for (size_t i = 0; i < limits.size; i++) {
        lower[i] = ascii_lower(limits.data[i]);
    }
    return expr_literal(scratch, value_string((struct text){lower, limits.size}));
}

static void add_job(struct changes *changes) {
    struct cycle *cycle = changes->cycle;
    const struct ad *job = &cycle->delivering.job->ad;
    const struct name *names = cycle->words.job_attributes;
    change(changes, NAME("MatchedConcurrencyLimits"),
           matched_limits(&cycle->main->scratch, cycle->delivering.match->limits));
    change(changes, NAME("RemoteGroup"), ad_find(job, &names[JOB_GROUP]));
    change(changes, NAME("RemoteNegotiatingGroup"), ad_find(job, &names[JOB_NEGOTIATING_GROUP]));
    /* matchmakingProtocol() looks for this one in the slot, not in the job. */
    const struct listed_ad slot = table_original_ad(cycle->main, cycle->delivering.row);
    change(changes, NAME("RemoteAutoregroup"), ad_find(&slot.ad, &names[JOB_AUTOREGROUP]));
}

static void add_replacements(struct changes *changes) {
    const struct slot_table *table = &changes->cycle->matcher.table;
    for (size_t i = 0; i < table->changing.count; i++) {
        const struct column *column = table->changing.items[i];
        const struct expr *value = column->replacements[changes->cycle->delivering.row];
        if (value && !text_equal(column->name.text, TEXT(WAS_MATCHED))) {
            change(changes, column->name, value);
        }
    }
}

/* Requirements go back to the slot's own. */
static void add_amendments(struct changes *changes) {
    const struct amended_ads *ads = &changes->cycle->offers.ads;
    for (size_t i = 0; i < ads->amendments.count; i++) {
        const struct amendment *amendment = ads->amendments.items[i];
        const struct expr *value = amended_value(amendment, changes->cycle->delivering.match->slot);
        if (value && !text_equal(amendment->name.text, TEXT(WAS_MATCHED)) &&
            !text_equal_nocase(amendment->name.text, TEXT("Requirements"))) {
            change(changes, amendment->name, value);
        }
    }
}

void cycle_visit_match(struct cycle *cycle, attribute_visitor *visit, void *context) {
    struct arena *scratch = &cycle->main->scratch;
    const struct arena_mark mark = arena_mark(scratch);
    struct changes changes = {cycle, {.arena = scratch}, visit, context};
    add_job(&changes);
    add_replacements(&changes);
    add_amendments(&changes);
    arena_rewind(scratch, mark);
}
