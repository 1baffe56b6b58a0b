#include "policy/accountant.h"

static bool account_has_name(const void *entry, const void *name) {
    return text_equal(((const struct account *)entry)->name, *(const struct text *)name);
}

struct account *account_find(const struct accountant *accountant, struct text name) {
    return set_find(&accountant->accounts, text_hash(name), account_has_name, &name);
}

double newcomer_factor(const struct settings *settings, const struct group *group,
                       struct text name) {
    const struct text nice = TEXT("nice-user");
    if (name.size >= nice.size && memcmp(name.data, nice.data, nice.size) == 0) {
        return settings->nice_factor;
    }
    if (group->priority_factor != 0) {
        return group->priority_factor;
    }
    const char *at = name.size ? memrchr(name.data, '@', name.size) : NULL;
    const struct text domain =
        at ? (struct text){at + 1, name.size - (size_t)(at + 1 - name.data)} : TEXT("");
    const struct text local = settings->local_domain.text;
    return local.size && !text_equal(local, domain) ? settings->remote_factor
                                                    : settings->default_factor;
}

static struct account *open_account(struct accountant *accountant,
                                    const struct standing *standing) {
    struct account *account = ARENA_NEW(accountant->arena, struct account);
    account->name = standing->name;
    account->group = group_of_submitter(accountant->groups, standing->name);
    account->ceiling = standing->ceiling;
    account->floor = standing->floor > 0 ? standing->floor : 0;
    account->number = ++accountant->count;
    account->factor = standing->factor >= LEAST_FACTOR
                          ? standing->factor
                          : newcomer_factor(accountant->settings, account->group, account->name);
    account->priority = fmax(standing->real_priority, BEST_REAL_PRIORITY) * account->factor;
    return set_add(&accountant->accounts, text_hash(account->name), account_has_name,
                   &account->name, &account->node);
}

struct account *account_of(struct accountant *accountant, struct text name) {
    struct account *account = account_find(accountant, name);
    return account ? account
                   : open_account(accountant, &(struct standing){.name = name, .ceiling = -1});
}

void accountant_init(struct accountant *accountant, struct arena *arena,
                     const struct settings *settings, const struct groups *groups,
                     const struct source *source) {
    *accountant = (struct accountant){.settings = settings, .groups = groups, .arena = arena};
    set_init(&accountant->accounts, arena, source->standing_count + source->submitter_count + 64);
    for (size_t i = source->standing_count; i-- > 0;) { /* of a repeated name, the last counts */
        open_account(accountant, &source->standings[i]);
    }
    for (size_t i = 0; i < groups->all.count; i++) {
        groups->all.items[i]->account = account_of(accountant, groups->all.items[i]->name);
    }
}

void account_charge(struct account *account, double weight) {
    struct account *group = account->group->account;
    account->usage = as_recorded(account->usage + weight);
    group->usage = as_recorded(group->usage + weight);
}
