#include "usage/report.h"

#include "classad/number.h"
#include "classad/print.h"
#include "usage/figures.h"
#include "usage/state.h"

/* Without -modular all customers share an ad, and the names of each one's end in its number. */
struct draft {
    struct books *books;
    struct arena *arena;
    struct report_ad ad;
    size_t number; /* 0 for none */
};

static void add(struct draft *draft, const char *name, struct value value) {
    struct text_buffer printed = {.arena = draft->arena};
    print_value(&printed, value, SYNTAX_OLD);
    const struct report_attribute attribute = {
        draft->number ? text_format(draft->arena, "%s%zu", name, draft->number) : text_of(name),
        buffer_text(&printed)};
    LIST_PUSH(draft->arena, &draft->ad.attributes, attribute);
}

static void add_figure(struct draft *draft, enum figure figure, double value) {
    add(draft, FIGURE_KINDS[figure].name.data,
        FIGURE_KINDS[figure].is_integer ? value_integer(real_to_integer(value))
                                        : value_real(value));
}

static double effective_priority(const struct customer *customer) {
    const struct standing standing = customer_standing(customer);
    return standing.real_priority * standing.factor;
}

static void add_identity(struct draft *draft, const struct customer *customer,
                         const struct group *group, double priority, double factor) {
    add(draft, "Name", value_string(customer->name));
    add(draft, "IsAccountingGroup", value_boolean(customer_is_group(customer)));
    add(draft, "AccountingGroup", value_string(group->name));
    add_figure(draft, FIGURE_PRIORITY, priority);
    add_figure(draft, FIGURE_FACTOR, factor);
}

static void add_use(struct draft *draft, const struct figures *figures) {
    add_figure(draft, FIGURE_RESOURCES_USED, figures->values[FIGURE_RESOURCES_USED]);
    add_figure(draft, FIGURE_WEIGHTED_RESOURCES_USED,
               figures->values[FIGURE_WEIGHTED_RESOURCES_USED]);
}

static void add_history(struct draft *draft, const struct figures *figures) {
    for (enum figure figure = FIGURE_ACCUMULATED_USAGE; figure <= FIGURE_LAST_USAGE_TIME;
         figure++) {
        add_figure(draft, figure, figures->values[figure]);
    }
}

static void add_quotas(struct draft *draft, const struct customer *customer) {
    const struct group *group = customer->group;
    const struct allotment *allotment = &customer->group_account->allotment;
    const char *policy = group->autoregroups      ? "regroup"
                         : group->accepts_surplus ? "byquota"
                                                  : "no";
    add(draft, "EffectiveQuota", value_real(allotment->quota));
    add(draft, "ConfigQuota", value_real(group->configured_quota));
    add(draft, "SubtreeQuota", value_real(allotment->subtree_quota));
    add(draft, "GroupSortKey", value_real(allotment->sort_key));
    add(draft, "SurplusPolicy", value_string(text_of(policy)));
    add(draft, "Requested", value_real(allotment->requested));
}

static void add_customer(struct draft *draft, const struct customer *customer) {
    add_identity(draft, customer, customer->group, effective_priority(customer),
                 customer_figure(customer, FIGURE_FACTOR));
    add_use(draft, &customer->figures);
    add_figure(draft, FIGURE_CEILING, figure_in_effect(customer, FIGURE_CEILING));
    add_figure(draft, FIGURE_FLOOR, figure_in_effect(customer, FIGURE_FLOOR));
    add(draft, "SubmitterShare", value_real(customer->allotment.share));
    add(draft, "SubmitterLimit", value_real(customer->allotment.limit));
}

/* Here a group's AccountingGroup is its parent. */
static void add_group(struct draft *draft, const struct customer *account,
                      const struct figures *figures, double priority, double factor) {
    const struct group *group = account->group;
    add_identity(draft, account, group->parent ? group->parent : group, priority, factor);
    add_use(draft, figures);
    add_history(draft, figures);
    add_quotas(draft, account);
}

static bool has(const struct report_ad *ad, struct text name) {
    for (size_t i = 0; i < ad->attributes.count; i++) {
        if (text_equal_nocase(ad->attributes.items[i].name, name)) {
            return true;
        }
    }
    return false;
}

static void add_last_update(struct draft *draft) {
    add(draft, "LastUpdate", value_integer(draft->books->usage->last_update));
}

/* With all else that the customer's record has. A history that it lacks is left out, or
 * condor_userprio would show a last use in 1970. */
static struct report_ad whole_ad(struct books *books, struct arena *arena,
                                 const struct customer *customer) {
    struct draft draft = {.books = books, .arena = arena};
    add_last_update(&draft);
    add_customer(&draft, customer);
    add_figure(&draft, FIGURE_HIER_WEIGHTED_RESOURCES_USED,
               customer_figure(customer, FIGURE_HIER_WEIGHTED_RESOURCES_USED));
    if (customer_is_group(customer)) {
        add_quotas(&draft, customer);
    }
    for (enum figure figure = 0; figure < FIGURE_COUNT; figure++) {
        if (figure_is_set(&customer->figures, figure) && figure != FIGURE_UNCHARGED_TIME &&
            figure != FIGURE_WEIGHTED_UNCHARGED_TIME &&
            !has(&draft.ad, FIGURE_KINDS[figure].name)) {
            add_figure(&draft, figure, customer_figure(customer, figure));
        }
    }
    const extra_list *extras = &books_page(books, customer)->extras;
    for (size_t i = 0; i < extras->count; i++) {
        if (!has(&draft.ad, extras->items[i].name)) {
            LIST_PUSH(arena, &draft.ad.attributes,
                      (struct report_attribute){text_copy(arena, extras->items[i].name),
                                                text_copy(arena, extras->items[i].value)});
        }
    }
    return draft.ad;
}

struct report_ads report_customers(struct books *books, struct arena *arena) {
    struct report_ads report = {0};
    for (size_t i = 0; i < books->usage->customers.count; i++) {
        const struct customer *customer = books->usage->customers.items[i];
        if (customer->figures.exists) {
            LIST_PUSH(arena, &report.ads, whole_ad(books, arena, customer));
        }
    }
    return report;
}

static bool is_submitter(const struct customer *customer) {
    return customer->figures.exists && !customer_is_group(customer);
}

static bool is_active(const struct usage *usage, const struct customer *customer) {
    enum { DAY = 86400 }; /* how far back condor_userprio looks by default */
    return figure_is_set(&customer->figures, FIGURE_RESOURCES_USED) &&
           (customer_figure(customer, FIGURE_RESOURCES_USED) > 0 || customer->allotment.share > 0 ||
            customer_figure(customer, FIGURE_LAST_USAGE_TIME) + DAY > (double)usage->last_update);
}

static const struct customer *account_of_group(struct books *books, size_t index) {
    return usage_customer(books->usage, books->usage->groups.all.items[index]->name);
}

struct report_ads report_for_collector(struct books *books, struct arena *arena) {
    const struct usage *usage = books->usage;
    struct report_ads report = {0};
    for (size_t i = 0; i < usage->customers.count; i++) {
        const struct customer *customer = usage->customers.items[i];
        if (is_submitter(customer) && is_active(usage, customer)) {
            LIST_PUSH(arena, &report.ads, whole_ad(books, arena, customer));
        }
    }
    for (size_t i = 0; i < usage->groups.all.count; i++) {
        const struct customer *account = account_of_group(books, i);
        struct draft draft = {.books = books, .arena = arena};
        add_last_update(&draft);
        add_group(&draft, account, &account->figures, effective_priority(account),
                  customer_figure(account, FIGURE_FACTOR));
        LIST_PUSH(arena, &report.ads, draft.ad);
    }
    return report;
}

static struct figures rolled_up(struct usage *usage, const struct group *group) {
    static const enum figure summed[] = {FIGURE_RESOURCES_USED, FIGURE_WEIGHTED_RESOURCES_USED,
                                         FIGURE_ACCUMULATED_USAGE,
                                         FIGURE_WEIGHTED_ACCUMULATED_USAGE};
    struct figures total = usage_customer(usage, group->name)->figures;
    double *begin = &total.values[FIGURE_BEGIN_USAGE_TIME];
    double *last = &total.values[FIGURE_LAST_USAGE_TIME];
    for (size_t child = 0; child < group->children.count; child++) {
        const struct figures part = rolled_up(usage, group->children.items[child]);
        for (size_t i = 0; i < COUNT_OF(summed); i++) {
            total.values[summed[i]] += part.values[summed[i]];
        }
        *begin = fmin(*begin, part.values[FIGURE_BEGIN_USAGE_TIME]);
        *last = fmax(*last, part.values[FIGURE_LAST_USAGE_TIME]);
    }
    return total;
}

/* `db.orders:2` counts 2 for ConcurrencyLimit_db_orders. Empty if that makes no name. */
static struct text limit_attribute(struct arena *arena, struct text item, double *amount) {
    const char *colon = memchr(item.data, ':', item.size);
    const size_t size = colon ? (size_t)(colon - item.data) : item.size;
    if (!colon || !read_real(arena, (struct text){colon + 1, item.size - size - 1}, amount) ||
        !(*amount > 0)) {
        *amount = 1;
    }
    struct text_buffer name = {.arena = arena};
    buffer_add(&name, TEXT("ConcurrencyLimit_"));
    for (size_t i = 0; i < size; i++) {
        const char c = (char)(item.data[i] == '.' ? '_' : ascii_lower(item.data[i]));
        if (!(c >= 'a' && c <= 'z') && !ascii_is_digit(c) && c != '_') {
            return TEXT("");
        }
        buffer_add_char(&name, c);
    }
    return size ? buffer_text(&name) : TEXT("");
}

static void add_limits(struct draft *draft) {
    struct map numbers = {.arena = draft->arena};
    LIST(struct limit_list) totals = {0};
    for (size_t i = 0; i < draft->books->limit_lists.count; i++) {
        struct limit_list list = draft->books->limit_lists.items[i];
        for (struct text item; text_next_item(&list.text, LIST_SEPARATORS, &item);) {
            double amount;
            const struct text name = limit_attribute(draft->arena, item, &amount);
            const uint32_t number = map_number(&numbers, text_hash(name));
            if (number >= totals.count) {
                LIST_PUSH(draft->arena, &totals, (struct limit_list){name, 0});
            }
            totals.items[number].uses += amount * list.uses;
        }
    }
    for (size_t i = 0; i < totals.count; i++) {
        if (totals.items[i].text.size) {
            add(draft, totals.items[i].text.data, value_real(totals.items[i].uses));
        }
    }
}

struct report_ad report_priorities(struct books *books, struct arena *arena, bool rolls_up) {
    struct usage *usage = books->usage;
    struct draft draft = {.books = books, .arena = arena};
    for (size_t i = 0; i < usage->groups.all.count; i++) {
        const struct customer *account = account_of_group(books, i);
        const struct figures figures =
            rolls_up ? rolled_up(usage, account->group) : account->figures;
        draft.number++;
        add_group(&draft, account, &figures, rolls_up ? 0 : effective_priority(account),
                  rolls_up ? figures.values[FIGURE_FACTOR] : account->group->priority_factor);
        add_figure(&draft, FIGURE_HIER_WEIGHTED_RESOURCES_USED,
                   figures.values[FIGURE_HIER_WEIGHTED_RESOURCES_USED]);
    }
    for (size_t i = 0; i < usage->customers.count; i++) {
        if (is_submitter(usage->customers.items[i])) {
            draft.number++;
            add_customer(&draft, usage->customers.items[i]);
            add_history(&draft, &usage->customers.items[i]->figures);
        }
    }
    const size_t count = draft.number;
    draft.number = 0;
    add(&draft, "NumSubmittors", value_integer((int64_t)count));
    add_last_update(&draft);
    add_limits(&draft);
    return draft.ad;
}

/* As in HTCondor, a group's list is empty. */
struct report_ad report_resources(struct books *books, struct arena *arena, struct text customer) {
    const size_t prefix = TEXT(RESOURCE_PREFIX).size;
    struct draft draft = {.books = books, .arena = arena};
    for (size_t i = 0; i < books->records.table.all.count; i++) {
        const struct record *record = books->records.table.all.items[i];
        const struct customer *holder = record->tenancy.customer;
        if (record->exists && holder && text_equal(holder->name, customer) &&
            !customer_is_group(holder)) {
            draft.number++;
            add(&draft, "Name",
                value_string((struct text){record->key.data + prefix, record->key.size - prefix}));
            add(&draft, "StartTime", value_integer(record->tenancy.start));
        }
    }
    return draft.ad;
}
