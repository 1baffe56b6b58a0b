#include "live/accounting.h"

#include "policy/accountant.h"
#include "policy/slot_facts.h"
#include "usage/books.h"

static struct slot_use use_of(struct pool *pool, const struct ad_view *slot) {
    return (struct slot_use){.name = pool_string(pool, slot, NAME("Name")),
                             .address =
                                 text_or(pool_string(pool, slot, NAME("StartdIpAddr")), TEXT(""))};
}

static void survey_busy_slot(struct pool *pool, const struct ad_view *slot) {
    const struct arena_mark mark = arena_mark(&pool->scratch);
    const struct slot_facts facts =
        slot_facts_of(pool->live->setup.settings, pool->evaluator, &pool->scratch, &slot->ad);
    if (facts.payer.data) {
        struct slot_use use = use_of(pool, slot);
        use.customer = facts.payer;
        use.weight = facts.weight;
        use.limits = text_or(facts.limits[0], TEXT(""));
        books_survey(pool->live->options.books, &use);
    }
    arena_rewind(&pool->scratch, mark);
}

void accounting_begin(struct pool *pool) {
    struct books *books = pool->live->options.books;
    const struct name state_name = NAME("State");
    LIST(struct limit_use) limits = {0};
    books_begin_survey(books);
    for (uint32_t i = 0; i < pool->slots.list.count; i++) {
        const struct ad_view slot = slot_ad(pool, i);
        const struct text state = pool_string(pool, &slot, state_name);
        if (text_equal(state, TEXT("Claimed")) || text_equal(state, TEXT("Preempting"))) {
            survey_busy_slot(pool, &slot);
        } else if (text_equal(state, TEXT("Matched"))) {
            const struct slot_use use = use_of(pool, &slot);
            const struct text list = books_survey_matched(books, use.name, use.address);
            if (list.size) {
                LIST_PUSH(&pool->arena, &limits,
                          (struct limit_use){text_copy(&pool->arena, list), 1});
            }
        }
    }
    books_end_survey(books, pool->start_time);
    pool->source.left_out = (struct left_out){.limits = limits.items, .limit_count = limits.count};
    pool_take_standings(pool, books);
}

void pool_take_standings(struct pool *pool, struct books *books) {
    size_t count;
    const struct standing *standings = usage_standings(books_usage(books), &count);
    pool->source.standings = arena_copy(&pool->arena, standings, count * sizeof *standings);
    pool->source.standing_count = count;
}

void accounting_book(struct pool *pool, const struct match *match) {
    const struct ad_view slot = slot_ad(pool, match->slot);
    struct slot_use use = use_of(pool, &slot);
    use.customer = queue_of(pool, match->submitter)->account;
    use.weight = match->weight;
    use.limits = text_or(match->limits, TEXT(""));
    books_match(pool->live->options.books, &use, match->kind == HAGGLE_MATCH_CARVED,
                pool->start_time);
}

void accounting_end(struct pool *pool) {
    const struct live *live = pool->live;
    struct usage *usage = books_usage(live->options.books);
    for (size_t i = 0; i < usage->customers.count; i++) {
        usage->customers.items[i]->allotment = (struct allotment){0};
    }
    for (size_t i = 0; i < pool->queues.count; i++) {
        const struct text name = pool->queues.items[i].account;
        const struct account *account = account_find(cycle_accountant(live->cycle), name);
        struct allotment *allotment = &usage_customer(usage, name)->allotment;
        allotment->share = account->share;
        allotment->limit = account->share_weight;
    }
    const struct groups *groups = cycle_groups(live->cycle);
    for (size_t i = 0; i < groups->all.count; i++) {
        const struct group *group = groups->all.items[i];
        usage_customer(usage, group->name)->allotment =
            (struct allotment){.quota = group->quota,
                               .subtree_quota = group->subtree_quota,
                               .sort_key = group->sort_key,
                               .requested = group->demand};
    }
    haggle_error error;
    if (!books_save(live->options.books, &error)) {
        live_log(live, LIVE_ALWAYS, "ERROR: usage is not saved, and is kept in memory: %s: %s",
                 error.file, error.message);
    }
}
